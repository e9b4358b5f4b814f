"""One evaluation of a corpus: its scores, findings, verdict and warnings.

Pages, commands, reports and Python's functions all call `evaluate`, and only present its result.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..core import progress
from ..core.arrays import Flags
from ..core.checks import check_corpus
from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.measurement import Measurement
from ..core.metric import Metric
from ..core.wording import listed, quoted
from ..findings.findings import Findings
from ..findings.model import Finding
from ..findings.search import find
from ..reading.names import names_tasks
from ..reading.ordering import sorted_values
from ..scorers.engine import measure
from .answer_counts import AnswerCounts, answer_counts
from .caveats import with_caveats
from .corrected import corrected, corrections_with
from .groups import grouping_tag
from .headline import Headline, headline_for
from .identities import output_key
from .people_verdict import decided_by_people, people_on
from .plan import Plan, Question
from .verdict import Evidence, Verdict, verdict_on

_MOST_TASKS = 60
_NOT_RUN = "Its model runs only when it is asked for."


@dataclass(frozen=True, eq=False)
class Evaluation:
    plan: Plan
    verdict: Verdict
    fine: Findings  # those that were marked as fine, and so do not count
    answers: Sequence[AnswerCounts]  # by system, if `correct` is in the headline
    task_tag: str
    tasks: Mapping[str, Verdict]  # by the value of that tag

    @property
    def corpus(self) -> Corpus:
        return self.findings.corpus

    @property
    def findings(self) -> Findings:
        return self.verdict.evidence.findings

    @cached_property
    def warnings(self) -> list[str]:
        """What in the input may spoil the scores."""
        return check_corpus(self.corpus)


def evaluate(
    corpus: Corpus,
    plan: Plan,
    measured: Mapping[str, Measurement] | None = None,
    findings: Findings | None = None,
) -> Evaluation:
    """Scores what the verdict needs, looks for findings, and gives the verdict.

    `measured` and `findings` are those that the caller has already.
    """
    check_plan(corpus, plan)
    runs = corpus.latest_runs
    if len(runs) > 1 and not plan.baseline:
        plan = replace(plan, baseline=runs[-2])  # the latest run is set against the one before
    counted, found = counted_findings(corpus, plan, findings)
    verdicts = _Verdicts(corpus, plan, measured or {}, counted)
    verdict = with_caveats(verdicts.among(segments_tagged(corpus, plan.tag)), plan)
    graded = [m for m in verdict.measurements if m.metric.card.id == "correct" and not m.reason]
    answers = [answer_counts(each, at) for each in graded for at in range(len(corpus.systems))]
    task_tag = "" if plan.tag else _task_tag(corpus)
    values = sorted_values(set(corpus.tags[task_tag]) - {""}) if task_tag else []
    tasks = {
        value: verdicts.among(segments_tagged(corpus, (task_tag, value)))
        for value in progress.with_checkpoints(values)
    }
    return Evaluation(plan, verdict, found.without(fine=counted.items), answers, task_tag, tasks)


def counted_findings(
    corpus: Corpus, plan: Plan, findings: Findings | None = None
) -> tuple[Findings, Findings]:
    """The findings of the plan's kinds: without those that are marked as fine, and with them."""
    if findings is None:
        findings = find(corpus, plan.kinds, allows_fences=allows_fences(plan.metrics))
        if set(plan.kinds) - set(findings.kinds):  # a verdict without them could pass a gate
            raise InputError(" ".join(findings.without(findings.kinds).notes))
    found = findings.without(set(findings.kinds) - set(plan.kinds))
    names = set(plan.fine)
    fine = [each for each in found.items if names and finding_name(each, corpus) in names]
    return found.without(fine=fine), found


def check_plan(corpus: Corpus, plan: Plan) -> None:
    """Refuses a baseline or a tag that the corpus lacks. It scores nothing, so it can come first."""
    if plan.baseline:
        corpus.system_number(plan.baseline)
    if plan.question == Question.PEOPLE and not plan.marks:
        raise InputError("The question “people” needs people's marks.", flag="--human")
    grouping_tag(corpus, plan.resample_by)
    segments_tagged(corpus, plan.tag)


def metrics_to_score(headline: Headline, plan: Plan) -> list[Metric]:
    """The headline's metrics, but for those with a model if the plan may not run one."""
    return [
        each
        for each in headline.metrics
        if plan.runs_models or each.card.id in plan.added or not each.card.needs_model
    ]


def allows_fences(metrics: Sequence[Metric]) -> bool:
    """Whether the user has said that JSON in a code fence is as good as bare JSON."""
    return any(metric.settings.get("fenced") for metric in metrics)


def finding_name(finding: Finding, corpus: Corpus) -> str:
    """What a finding is remembered by: its output's key, a space, and what it says."""
    output = list(corpus.systems.values())[finding.system][finding.segment]
    says = json.dumps([finding.kind, finding.span, finding.message])
    return f"{output_key(corpus, finding.segment, output)} {says}"


class _Verdicts:
    """Gives the verdict on any part of a corpus, and scores the corpus only once for them all."""

    def __init__(
        self, corpus: Corpus, plan: Plan, measured: Mapping[str, Measurement], findings: Findings
    ) -> None:
        self._plan, self._findings = plan, findings
        self._scores = _Scores(corpus, plan, measured)
        self._everything = np.ones(len(corpus), dtype=bool)
        self._people = people_on(self._evidence(self._everything), plan) if plan.marks else None
        self._corrections = corrections_with(self._people) if self._people else plan.corrections

    def among(self, kept: Flags) -> Verdict:
        """The metrics' verdict on these segments, unless people's marks can decide it."""
        uncorrected = self._evidence(kept)
        evidence = corrected(uncorrected, self._corrections)
        verdict = verdict_on(evidence if kept.all() else evidence.among(kept), self._plan)
        if not self._people:
            return verdict
        deciding_metric = next(iter(uncorrected.voting), None)
        people = replace(self._people, helper=deciding_metric, kept=kept)
        verdict = replace(verdict, people=people)
        if self._plan.question in (None, Question.PEOPLE) and people.can_decide:
            return decided_by_people(verdict, people)
        return verdict

    def _evidence(self, kept: Flags) -> Evidence:
        """The whole corpus's scores, by the metrics that suit these segments."""
        headline = self._scores.headline_among(kept)
        deciding, beside = self._scores.of(headline.deciding), self._scores.of(headline.beside)
        return Evidence(headline.question, deciding, beside, self._findings, self._everything)


class _Scores:
    """A corpus's measurements. Each is made when a headline first needs it."""

    def __init__(self, corpus: Corpus, plan: Plan, measured: Mapping[str, Measurement]) -> None:
        self._corpus, self._plan, self._measured = corpus, plan, dict(measured)
        self._scored = [name for name, each in measured.items() if each.rows is not None]

    def headline_among(self, kept: Flags) -> Headline:
        """The headline that suits these segments, which are then scored with the others."""
        corpus = self._corpus
        is_whole = kept.all() or corpus.pool
        part = corpus if is_whole else corpus.with_segments(np.flatnonzero(kept).tolist())
        plan = (
            self._plan if any(part.references) or is_whole else replace(self._plan, question=None)
        )
        headline = headline_for(part, plan, self._scored)
        lacking = [m for m in metrics_to_score(headline, plan) if m.card.id not in self._measured]
        self._measured |= measure(corpus, lacking)
        return headline

    def of(self, metrics: Sequence[Metric]) -> list[Measurement]:
        return [
            self._measured.get(each.card.id) or Measurement(each, self._corpus, reason=_NOT_RUN)
            for each in metrics
        ]


def segments_tagged(corpus: Corpus, tag: tuple[str, ...]) -> Flags:
    """By segment, whether it has a tag's value. With no tag, every segment has."""
    if not tag:
        return np.ones(len(corpus), dtype=bool)
    name, value = tag
    if name not in corpus.tags:
        known = listed(map(quoted, corpus.tags), 20) or "none"
        raise InputError(f"There is no tag called {quoted(name)}. The corpus has {known}.")
    if value not in corpus.tags[name]:
        known = listed(map(quoted, sorted_values(set(corpus.tags[name]))), 20)
        raise InputError(
            f"No segment has {quoted(value)} as its {quoted(name)}. There are: {known}."
        )
    return np.array([each == value for each in corpus.tags[name]])


def _task_tag(corpus: Corpus) -> str:
    """The tag that divides a mixed test set into tasks, or ""."""
    for name, values in corpus.tags.items():
        if names_tasks(name) and 1 < len(set(values)) <= min(_MOST_TASKS, len(values) / 2):
            return name
    return ""
