"""How one system stands against the baseline: the results of its tests, and what they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ..metric import Metric
from .significance import SIGNIFICANT
from .witnesses import Witness, simes, witness_of

# A gap in findings that is too small to decide a verdict still contradicts the metrics, if it has
# this p and concerns this share of the outputs.
_SUSPICIOUS_P = 0.2
_NOTABLE_SHARE = 0.02
# Copying the references wins on overlap whatever it gets wrong. So a gap this wide contradicts a
# lead on overlap alone, whatever its p.
_WIDE_RATIO = 1.75
_WIDE_SHARE = 0.1


class Outcome(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    MIXED = "mixed"
    UNCLEAR = "no clear difference"


@dataclass(frozen=True)
class MetricTest:
    metric: Metric
    gap: float  # the system's score less the baseline's
    p: float  # after Holm's correction over the systems

    @property
    def witness(self) -> Witness:
        return witness_of(self.metric)

    @property
    def favours_system(self) -> bool:
        return (self.gap > 0) == self.metric.card.higher_is_better


@dataclass(frozen=True)
class FindingsTest:
    outputs: int
    flagged: int  # the system's outputs that have a finding
    flagged_in_baseline: int
    raw_p: float
    p: float  # after Holm's correction over the systems

    @property
    def favours_system(self) -> bool:
        return self.flagged < self.flagged_in_baseline

    @property
    def is_notable(self) -> bool:
        gap = abs(self.flagged - self.flagged_in_baseline)
        return self.p < SIGNIFICANT or gap >= _NOTABLE_SHARE * self.outputs

    @property
    def is_wide(self) -> bool:
        fewer, more = sorted((self.flagged, self.flagged_in_baseline))
        gap = more - fewer
        return gap > 1 and gap / self.outputs >= _WIDE_SHARE and more >= _WIDE_RATIO * fewer


@dataclass(frozen=True)
class Standing:
    metrics: Sequence[MetricTest]
    findings: FindingsTest

    @property
    def p(self) -> float:
        """The p-value of all the tests together.

        Each witness counts once, however many metrics it has.
        """
        groups = grouped_by_witness([test.metric for test in self.metrics])
        by_witness = [simes(self.metrics[at].p for at in group) for group in groups]
        return simes([*by_witness, self.findings.p])

    @property
    def clear_metrics(self) -> list[MetricTest]:
        if self.p >= SIGNIFICANT:
            return []
        return [test for test in self.metrics if test.p < SIGNIFICANT]

    @property
    def is_clear_on_wording_alone(self) -> bool:
        return {test.witness for test in self.clear_metrics} == {Witness.WORDING}

    @property
    def has_clear_findings(self) -> bool:
        return self.p < SIGNIFICANT and self.findings.p < SIGNIFICANT

    @property
    def outcome(self) -> Outcome:
        if self.p >= SIGNIFICANT:
            return Outcome.UNCLEAR
        sides = {test.favours_system for test in self.clear_metrics}
        is_suspicious = self.findings.is_notable and self.findings.raw_p < _SUSPICIOUS_P
        if is_suspicious or (self.findings.is_wide and self.is_clear_on_wording_alone):
            sides.add(self.findings.favours_system)
        if len(sides) > 1:
            return Outcome.MIXED
        return Outcome.BETTER if True in sides else Outcome.WORSE


def grouped_by_witness(metrics: Sequence[Metric]) -> list[list[int]]:
    """The metrics' places, by witness. Each of the user's columns is a witness of its own."""
    groups: dict[Witness | str, list[int]] = {}
    for at, metric in enumerate(metrics):
        witness = witness_of(metric)
        groups.setdefault(metric.card.id if witness == Witness.COLUMN else witness, []).append(at)
    return list(groups.values())
