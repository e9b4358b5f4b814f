"""People's marks on some of a corpus's outputs, in the form that a verdict needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from ..core.arrays import Flags, Floats


class Scale(Enum):
    RIGHT_OR_WRONG = auto()
    CHOICE = auto()  # A, B or equal
    RATING = auto()


@dataclass(frozen=True, eq=False)
class Marks:
    """NaN stands for no mark. Several marks of one output have been averaged."""

    scale: Scale
    values: Floats  # systems x segments; higher is better. Choices leave it empty.
    # By pair of systems, in both orders: for each segment, 1 if the first was chosen, 0 for a tie
    # and -1 if the second was.
    choices: Mapping[tuple[int, int], Floats] = field(default_factory=dict)
    count: int = 0  # as they were given
    raters: int = 0  # 0 if the marks do not say who gave them
    source: str = ""  # a file's name, or a study's
    dimension: str = ""
    were_dealt: bool = False  # ScoreLens drew the segments at random, and hid the systems' names
    skipped: int = 0  # dealt, and passed over
    waiting: int = (
        0  # marks that are left out until outputs that were dealt before them have theirs
    )
    notes: Mapping[tuple[int, int], str] = field(default_factory=dict)  # by system and segment
    doubt: str = ""  # why they are no sample, if their source already shows that

    def of_system(self, system: int) -> Flags:
        """By segment, whether the system's output has a mark, or was part of a choice."""
        its_choices = [each for (one, _), each in self.choices.items() if one == system]
        return np.asarray(~np.isnan([self.values[system], *its_choices]).all(axis=0))

    @property
    def segments(self) -> Flags:
        """By segment, whether it has any mark."""
        return np.asarray(np.any([self.of_system(at) for at in range(len(self.values))], axis=0))
