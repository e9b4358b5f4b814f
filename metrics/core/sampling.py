"""Several outputs of one system for one question, as epochs and repeats give."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Sampling:
    """Each sample of a question is a segment, and a question's segments follow each other.

    A question has as many segments as the system with the most samples of it. A system with fewer
    fills them by repeating its samples in turn, and `weights` makes up for that.
    """

    ids: tuple[str, ...]  # of the questions
    counts: Mapping[str, tuple[int, ...]]  # by system: how many samples of each question it has

    @cached_property
    def sizes(self) -> Ints:
        """How many segments each question has."""
        sizes: Ints = np.max(list(self.counts.values()), axis=0)
        return sizes

    @cached_property
    def question_of(self) -> Ints:
        """By segment, the number of its question."""
        return np.repeat(np.arange(len(self.ids)), self.sizes)

    @cached_property
    def starts(self) -> Ints:
        """By question, its first segment."""
        return np.cumsum(self.sizes) - self.sizes

    @property
    def is_even(self) -> bool:
        return len({count for counts in self.counts.values() for count in counts}) == 1

    @property
    def description(self) -> str:
        """Such as "3" or "2 to 5": the samples of a question."""
        fewest, most = min(map(min, self.counts.values())), int(self.sizes.max())
        return str(most) if fewest == most else f"{fewest} to {most}"

    def segments_of(self, system: str, question: int) -> range:
        """The segments that hold a system's samples of a question, each once."""
        start = int(self.starts[question])
        return range(start, start + self.counts[system][question])

    def weights(self, systems: Sequence[str]) -> Floats:
        """Systems x segments. Each question weighs the same, and so does each of its samples."""
        most, rows = int(self.sizes.max()), []
        for system in systems:
            row: list[float] = []
            for size, count in zip(self.sizes.tolist(), self.counts[system], strict=True):
                uses = Counter(at % count for at in range(size))
                row += [most / (count * uses[at % count]) for at in range(size)]
            rows.append(row)
        return np.array(rows)
