"""Gold and predicted values, checked and aligned. Nothing after the readers sees a file."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np

from ..core.arrays import Floats, Ints, starts_of


class Task(StrEnum):
    CLASSES = "classes"
    TAGS = "tags"
    SPANS = "spans"
    NUMBERS = "numbers"

    @property
    def has_sentences(self) -> bool:
        return self in (Task.TAGS, Task.SPANS)


@dataclass(frozen=True, eq=False)
class Labelling:
    """Gold values and each system's predictions, item by item.

    An item is one token, or one row. A unit is what is resampled: a sentence, or one row.
    """

    task: Task
    gold: list[str] = field(repr=False)  # for each item, like `systems` and `texts`
    systems: dict[str, list[str]] = field(repr=False)
    texts: list[str] = field(repr=False)
    lengths: list[int] = field(repr=False)  # for each unit, like `places`
    places: list[str] = field(repr=False)
    scores: dict[str, dict[str, Floats]] = field(default_factory=dict, repr=False)  # system, label
    notices: list[str] = field(default_factory=list)

    @cached_property
    def starts(self) -> Ints:
        return starts_of(np.array(self.lengths))

    @cached_property
    def unit_of(self) -> Ints:
        """Each item's unit."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def items_of(self, unit: int) -> slice:
        return slice(int(self.starts[unit]), int(self.starts[unit]) + self.lengths[unit])

    @property
    def item_noun(self) -> str:
        return "token" if self.task.has_sentences else "item"

    @property
    def unit_noun(self) -> str:
        return "sentence" if self.task.has_sentences else "item"
