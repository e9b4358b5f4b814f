"""How one system stands against the baseline: the results of its tests, and what they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from ..core.metric import Metric
from .headline import question_of
from .plan import Question
from .significance import SIGNIFICANT, simes

# Below this, an overlap metric orders two systems against people too often, however sure its test
# is. `python -m benchmarks.verdicts --gaps` has the evidence.
SMALLEST_GAP = 0.015
_HAVE_A_SMALLEST_GAP = "chrf chrf++ bleu meteor rouge1 rouge2 rougeL rougeLsum".split()

# A gap in findings that is too small to be sure of still contradicts the metrics, if it has this p
# and concerns this share of the outputs.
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


class Say(Enum):
    """What the findings may do to a verdict."""

    NONE = auto()  # they are only shown
    CONTRADICT = auto()  # they can make it mixed
    DECIDE = auto()  # no metric has a vote


def is_big_enough(metric: Metric, gap: float) -> bool:
    """Whether people are likely to see a gap of this size."""
    return metric.card.id not in _HAVE_A_SMALLEST_GAP or abs(gap) >= SMALLEST_GAP


@dataclass(frozen=True)
class MetricTest:
    metric: Metric
    score: float
    gap: float  # the system's score less the baseline's
    p: float  # after Holm's correction over the systems

    @property
    def question(self) -> Question:
        return question_of(self.metric)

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
    metrics: Sequence[MetricTest]  # of those that have a vote
    findings: FindingsTest
    say: Say

    @property
    def p(self) -> float:
        """The p-value of all the tests together. Metrics that answer one question count once."""
        groups = grouped_by_evidence([test.metric for test in self.metrics])
        p_values = [simes(self.metrics[at].p for at in group) for group in groups]
        return simes(p_values if self.say == Say.NONE else [*p_values, self.findings.p])

    @property
    def clear_metrics(self) -> list[MetricTest]:
        if self.p >= SIGNIFICANT:
            return []
        return [t for t in self.metrics if t.p < SIGNIFICANT and is_big_enough(t.metric, t.gap)]

    @property
    def is_clear_on_wording_alone(self) -> bool:
        return {test.question for test in self.clear_metrics} == {Question.WORDING}

    @property
    def has_clear_findings(self) -> bool:
        is_joint = self.say == Say.NONE or self.p < SIGNIFICANT
        return is_joint and self.findings.p < SIGNIFICANT

    @property
    def rests_on_findings(self) -> bool:
        """Whether the findings decide the outcome, or make it mixed."""
        clear, findings = self.clear_metrics, self.findings
        if self.say != Say.CONTRADICT:
            return self.say == Say.DECIDE
        if not clear:  # fewer findings alone do not show that a system is better
            return self.has_clear_findings and not findings.favours_system
        if any(test.question == Question.OWN for test in clear):
            return False
        is_suspicious = findings.is_notable and findings.raw_p < _SUSPICIOUS_P
        is_telling = is_suspicious or (findings.is_wide and self.is_clear_on_wording_alone)
        return is_telling and any(test.favours_system != findings.favours_system for test in clear)

    @property
    def outcome(self) -> Outcome:
        sides = {test.favours_system for test in self.clear_metrics}
        if self.say == Say.DECIDE:
            sides = {self.findings.favours_system} if self.has_clear_findings else set()
        elif self.rests_on_findings or len(sides) > 1:
            return Outcome.MIXED
        if not sides:
            return Outcome.UNCLEAR
        return Outcome.BETTER if True in sides else Outcome.WORSE


def grouped_by_evidence(metrics: Sequence[Metric]) -> list[list[int]]:
    """The metrics' places, by the question that they answer. Each of the user's own stands alone."""
    groups: dict[str, list[int]] = {}
    for at, metric in enumerate(metrics):
        question = question_of(metric)
        groups.setdefault(metric.card.id if question == Question.OWN else question, []).append(at)
    return list(groups.values())
