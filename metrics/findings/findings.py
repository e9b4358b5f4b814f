"""The findings of a corpus, and the ways to count them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..core.arrays import Flags
from ..core.corpus import Corpus
from ..core.wording import listed
from .model import Finding
from .registry import parse_kinds


@dataclass(frozen=True, eq=False)
class Findings:
    corpus: Corpus
    kinds: tuple[str, ...]  # the ids that were looked for
    items: tuple[Finding, ...]  # by segment, then system, then place in the output
    # By kind: why it skipped outputs. Each reason completes a sentence that starts with the id.
    skipped: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        """Sentences on what was not looked at. Kinds with the same reason share one."""
        kinds_by_reason: dict[str, list[str]] = {}
        for kind, reasons in self.skipped.items():
            for reason in reasons:
                kinds_by_reason.setdefault(reason, []).append(kind)
        return [
            f"{listed(kinds, most=len(kinds)).capitalize()} {reason}"
            for reason, kinds in kinds_by_reason.items()
        ]

    def of(self, system: int, segment: int) -> list[Finding]:
        """The findings of one output, in the order of its text."""
        return list(self._by_output.get((system, segment), ()))

    def flags(self, kind: str | None = None) -> Flags:
        """Return a systems x segments array: whether each output has a finding, of this kind or any."""
        flagged = np.zeros((len(self.corpus.systems), len(self.corpus)), dtype=bool)
        for finding in self.items:
            if kind in (None, finding.kind):
                flagged[finding.system, finding.segment] = True
        return flagged

    def counts(self, system: int) -> dict[str, int]:
        """Count the system's outputs that have each kind of finding. Zeros are included."""
        counts = dict.fromkeys(self.kinds, 0)
        flagged = {(each.kind, each.segment) for each in self.items if each.system == system}
        for kind, _ in flagged:
            counts[kind] += 1
        return counts

    def without(self, kinds: Iterable[str] = (), fine: Iterable[Finding] = ()) -> "Findings":
        """A copy with these kinds switched off, and these findings marked as fine."""
        off, dropped = set(kinds), set(fine)
        return Findings(
            self.corpus,
            tuple(kind for kind in self.kinds if kind not in off),
            tuple(each for each in self.items if each.kind not in off and each not in dropped),
            {kind: reasons for kind, reasons in self.skipped.items() if kind not in off},
        )

    def merged(self, other: "Findings") -> "Findings":
        """The findings of two searches of one corpus, such as the rules' and the model's."""
        return Findings(
            self.corpus,
            parse_kinds([*self.kinds, *other.kinds]),
            in_reading_order(dict.fromkeys([*self.items, *other.items])),
            {**self.skipped, **other.skipped},
        )

    @cached_property
    def _by_output(self) -> dict[tuple[int, int], list[Finding]]:
        grouped: dict[tuple[int, int], list[Finding]] = {}
        for finding in self.items:
            grouped.setdefault((finding.system, finding.segment), []).append(finding)
        return grouped


def in_reading_order(items: Iterable[Finding]) -> tuple[Finding, ...]:
    """Sort findings by segment, system and span. Those with no span come after an output's others."""
    return tuple(sorted(items, key=lambda f: (f.segment, f.system, f.span is None, f.span or ())))
