"""Grades that a person has set right, and answers that they have accepted beside the references."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False)
class Corrections:
    # Whether an output is right, by its segment and its text, so that equal outputs share a mark.
    grades: Mapping[tuple[int, str], bool] = field(default_factory=dict)
    accepted: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # by segment

    def __len__(self) -> int:
        return len(self.grades)

    @property
    def segments(self) -> set[int]:
        return {segment for segment, _ in self.grades}.union(self.accepted)


NO_CORRECTIONS = Corrections()
