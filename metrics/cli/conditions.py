"""The conditions of `compare --fail-if`: verdicts, and bounds on scores and counts of findings."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..core.arrays import Flags
from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.measurement import Measurement
from ..core.metric import COLUMN_PREFIX, Metric
from ..core.wording import quoted
from ..evaluation.standing import Outcome, Say
from ..evaluation.verdict import SystemVerdict, Verdict
from ..findings.registry import KINDS
from ..human.column_metric import ColumnMetric
from ..reports.score_sheets import reasons_and_notes
from ..scorers.learned.packages import INSTALL_ADVICE
from ..scorers.registry import configure

OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
BOUND = re.compile(r"([^<>]++)([<>]=?)\s*([-+]?(?:\d++\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")
_MOST_ABSENT = 0.05  # of the segments
_FINDINGS = "findings"


@dataclass(frozen=True)
class Bound:
    """A limit on a metric's score or, with no metric, on the outputs that have findings."""

    text: str
    operator: str
    limit: float
    metric: str | None = None
    kind: str | None = None  # of finding; None for any

    def value(
        self, system: SystemVerdict, measured: Mapping[str, Measurement], kept: Flags
    ) -> float:
        if self.metric is None:
            return system.findings[self.kind] if self.kind else system.flagged
        measurement = measured[self.metric].among(kept)
        if measurement.reason:
            raise InputError(f"{quoted(self.text)} cannot be checked. {measurement.reason}")
        return float(measurement.scores[measurement.corpus.system_number(system.name)])


@dataclass(frozen=True)
class Conditions:
    outcomes: Sequence[Outcome]
    bounds: Sequence[Bound]

    @property
    def metric_ids(self) -> list[str]:
        return [bound.metric for bound in self.bounds if bound.metric]

    @property
    def kinds(self) -> list[str]:
        return [bound.kind for bound in self.bounds if bound.kind]

    def that_hold(self, verdict: Verdict, measured: Mapping[str, Measurement]) -> list[str]:
        """A line for each condition that holds. The baseline is exempt, unless it is alone."""
        evidence = verdict.evidence
        if self.outcomes and not evidence.voting and evidence.say_of_findings == Say.NONE:
            why = " ".join(reasons_and_notes(evidence.deciding))
            raise InputError(f"There is no verdict to --fail-if on. {why}")
        if self.outcomes and any(each.reason == INSTALL_ADVICE for each in evidence.deciding):
            raise InputError(f"--fail-if cannot judge without a model. {INSTALL_ADVICE}")
        lines = []
        for system in [each for each in verdict.systems if each.outcome] or verdict.systems:
            name = quoted(system.name, 120)
            if system.outcome in self.outcomes:
                lines.append(f"the verdict on {name} is {system.outcome}")
            for bound in self.bounds:
                value = bound.value(system, measured, verdict.evidence.kept)
                if OPERATORS[bound.operator](value, bound.limit):
                    lines.append(f"{bound.text} holds for {name}, which has {value:g}")
        return lines


def check_gate(conditions: Conditions, corpus: Corpus, allows_absent_rows: bool) -> None:
    """Refuses a corpus that the conditions could pass only for lack of evidence."""
    if conditions.outcomes and len(corpus.systems) < 2:
        raise InputError("A verdict needs two systems, and there is only one to --fail-if on.")
    reading = corpus.reading
    if not reading or allows_absent_rows or not (conditions.outcomes or conditions.bounds):
        return
    if reading.absent > _MOST_ABSENT * reading.questions:
        raise InputError(
            f"A system has no row for {reading.absent:,} of the {reading.questions:,} segments, so "
            "--fail-if would judge only the rest. Give --missing empty to count those as empty "
            "answers, or --missing skip to leave them out."
        )


def parse_conditions(given: Iterable[str], metrics: Sequence[Metric]) -> Conditions:
    """Parses conditions such as "worse,chrf<0.4". A bound may name any column in `metrics`."""
    outcomes, bounds = [], []
    for text in (part.strip() for each in given for part in each.split(",")):
        words = re.sub(r"[-_]", " ", text.lower())
        if words in list(Outcome):
            outcomes.append(Outcome(words))
        else:
            bounds.append(_bound(text, metrics))
    return Conditions(outcomes, bounds)


def _bound(text: str, metrics: Sequence[Metric]) -> Bound:
    match = BOUND.fullmatch(text)
    if not match:
        raise InputError(
            f"{quoted(text)} is not a condition. Give a verdict ({', '.join(Outcome)}), or a bound "
            "in quotes, such as 'chrf<0.4' or 'findings.number>0'."
        )
    name, sign, limit = match[1].strip(), match[2], float(match[3])
    if name.lower() == _FINDINGS:
        return Bound(text, sign, limit)
    if name.lower().startswith(f"{_FINDINGS}."):
        kind = name.lower().removeprefix(f"{_FINDINGS}.")
        if kind not in KINDS:
            raise InputError(
                f"There is no kind of finding called {quoted(kind)}. There are: {', '.join(KINDS)}."
            )
        return Bound(text, sign, limit, kind=kind)
    card = _metric_called(name, metrics).card
    if card.is_fraction and card.high is not None and limit > card.high:
        raise InputError(
            f"In {quoted(text)}, the bound is beyond {card.name}'s highest score, {card.high:g}. "
            f"Scores are fractions here, so {limit:g} points is {limit / 100:g}."
        )
    return Bound(text, sign, limit, metric=card.id)


def _metric_called(name: str, metrics: Sequence[Metric]) -> Metric:
    for metric in metrics:
        if isinstance(metric, ColumnMetric):
            if metric.column.lower() == name.lower().removeprefix(COLUMN_PREFIX):
                return metric
    found, *others = configure([name])
    if others:
        raise InputError(f"A bound is on one metric, and {quoted(name)} stands for several.")
    return found
