"""The verdict on each system against a baseline, from scores and findings that are ready."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..core.arrays import Flags
from ..core.measurement import Measurement, number_or_none
from ..findings.findings import Findings
from ..findings.registry import KINDS
from . import verdict_wording as wording
from .bootstrap import MOST_RESAMPLES
from .finding_tests import findings_tests
from .groups import grouping_tag, groups_of
from .headline import question_of
from .people import People
from .plan import Plan, Question
from .ranking import best_first
from .segments import lead
from .significance import SIGNIFICANT, MetricComparison, compare_systems, holm
from .standing import MetricTest, Outcome, Say, Standing, grouped_by_evidence, is_big_enough

_MANY_RESAMPLES = 10_000


@dataclass(frozen=True)
class Evidence:
    """All that a verdict is drawn from."""

    question: Question
    deciding: Sequence[Measurement]
    beside: Sequence[Measurement]
    findings: Findings
    kept: Flags  # by segment: whether it counts

    def among(self, kept: Flags) -> "Evidence":
        """The same on only some of its segments."""
        kept = kept & self.kept
        items = tuple(each for each in self.findings.items if kept[each.segment])
        deciding, beside = (
            [each.among(kept) for each in some] for some in (self.deciding, self.beside)
        )
        return Evidence(self.question, deciding, beside, replace(self.findings, items=items), kept)

    @property
    def question_ids(self) -> list[str]:
        """The ids of the segments that count or, where those are samples, of their questions."""
        return self.findings.corpus.questions_of(np.flatnonzero(self.kept).tolist())

    @property
    def voting(self) -> list[Measurement]:
        """A metric with no score, or with only a partial one, has no vote."""
        return [each for each in self.deciding if each.rows is not None and not each.is_partial]

    @property
    def say_of_findings(self) -> Say:
        if self.question in (Question.MEANING, Question.WORDING):
            return Say.CONTRADICT if self.voting else Say.DECIDE
        return Say.DECIDE if self.question == Question.FAITHFUL and not self.voting else Say.NONE

    @property
    def is_meaning_unchecked(self) -> bool:
        """Whether overlap metrics have a vote, and no model has read the outputs."""
        metrics = [each.metric for each in self.voting if self.question != Question.PEOPLE]
        has_a_model = any(KINDS[kind].needs_model for kind in self.findings.kinds)
        has_a_model = has_a_model or any(each.checks_meaning for each in metrics)
        return Question.WORDING in map(question_of, metrics) and not has_a_model


@dataclass(frozen=True)
class Figures:
    """One system on one metric. All are None if it has no score, and the last two on one segment."""

    score: float | None = None
    gap: float | None = None  # the score less the baseline's
    interval: tuple[float, float] | None = None  # 95%, of the score
    p: float | None = None  # after Holm's correction over the systems; None for the baseline


@dataclass(frozen=True)
class SystemVerdict:
    name: str
    outcome: Outcome | None  # None for the baseline
    sentence: str
    improved: tuple[int, ...]  # segments, by their place in the corpus
    regressed: tuple[int, ...]
    metrics: Mapping[str, Figures]
    findings: Mapping[str, int]  # by kind: the outputs that have one
    flagged: int  # the outputs that have any finding
    findings_p: float | None
    limit: str  # "in wording" or "on findings", if it is better or worse by those alone

    @property
    def word(self) -> str:
        """The outcome for people to read, which claims no more than its metrics know."""
        return f"{self.outcome} {self.limit}".strip() if self.outcome else "baseline"


@dataclass(frozen=True)
class Verdict:
    evidence: Evidence
    sentence: str  # about all the systems
    baseline: int
    systems: Sequence[SystemVerdict]  # in the corpus's order
    ranking: Sequence[int]  # the systems, best first
    comparisons: Mapping[str, MetricComparison]  # by metric id
    resample_by: str  # the tag whose groups every test takes whole
    people: People | None = None  # if there are marks, whether or not they decide

    @property
    def question(self) -> Question:
        return self.evidence.question

    @property
    def measurements(self) -> list[Measurement]:
        return [*self.evidence.deciding, *self.evidence.beside]

    @property
    def shown(self) -> list[int]:
        """The systems that it is about, in order. Of a history's runs, those are two."""
        judged = [at for at, each in enumerate(self.systems) if each.outcome]
        if len(judged) > 1:
            return list(self.ranking)
        pair = sorted([self.baseline, *judged])
        runs = self.evidence.findings.corpus.latest_runs
        return sorted(pair, key=lambda at: runs.index(self.systems[at].name)) if runs else pair

    @property
    def title(self) -> str:
        """The heading that goes before the verdict's sentence.

        Such as "Mixed:", where one system was judged and the sentence does not say as much.
        """
        judged = [each for each in self.systems if each.outcome]
        if (
            len(judged) != 1
            or judged[0].outcome == Outcome.UNCLEAR
            or self.question == Question.PEOPLE
        ):
            return ""
        return f"{judged[0].word.capitalize()}:"

    @property
    def headline(self) -> str:
        return f"{self.title} {self.sentence}".strip()

    @property
    def headline_parts(self) -> list[str]:
        """The headline's first sentence, which a page sets in bold, and any rest."""
        quoted_or_end = re.finditer(r'"[^"]*"|\. (?=[A-Z\d"])', self.headline)
        end = next((each.end() for each in quoted_or_end if each[0] == ". "), None)
        return [self.headline[: end - 1], self.headline[end:]] if end else [self.headline]


def verdict_on(evidence: Evidence, plan: Plan) -> Verdict:
    """Tests each system against the baseline, and words the result."""
    findings, voting = evidence.findings, evidence.voting
    corpus, measurements = findings.corpus, [*evidence.deciding, *evidence.beside]
    names = list(corpus.systems)
    base = corpus.system_number(plan.baseline) if plan.baseline else 0
    tag, flags = grouping_tag(corpus, plan.resample_by), findings.flags()
    ranking = best_first(voting[0]) if voting else np.argsort(flags.sum(1), kind="stable").tolist()
    comparisons = {}
    if measurements:
        how = plan.test, _enough_resamples(plan.resamples, voting, len(names)), plan.seed, tag
        comparisons = compare_systems(measurements, names[base], *how, also=pairwise(ranking))

    groups = groups_of(corpus, tag)
    if groups is not None:
        groups = groups.among(np.flatnonzero(evidence.kept))
    tested = findings_tests(flags[:, evidence.kept], base, groups)
    if runs := [name for name in corpus.latest_runs if name != names[base]]:
        # Of a history, only the latest run is judged, so no other test needs allowing for.
        latest = names.index(runs[-1])
        tested = {latest: replace(tested[latest], p=tested[latest].raw_p)}
        comparisons = {name: replace(each, p=each.raw_p) for name, each in comparisons.items()}
    standings = {
        system: Standing(
            [_metric_test(each, comparisons, system, base) for each in voting],
            its_findings,
            evidence.say_of_findings,
        )
        for system, its_findings in tested.items()
    }
    setting = wording.VerdictContext(
        findings,
        voting,
        base,
        size=int(evidence.kept.sum()),
        meaning_is_unchecked=evidence.is_meaning_unchecked,
        why_unscored=_why_unscored(evidence),
        resample_by=tag,
        groups=len(groups or ()),
    )

    systems = []
    for system, name in enumerate(names):
        standing = standings.get(system)
        improved, regressed = _changed_segments(evidence, standing, system, base)
        if standing:
            sentence = wording.against_baseline(setting, system, standing)
        else:
            sentence = wording.on_its_own(setting, system)
        figures = {m.metric.card.id: _figures(m, comparisons, system, base) for m in measurements}
        systems.append(
            SystemVerdict(
                name=name,
                outcome=standing.outcome if standing else None,
                sentence=sentence,
                improved=tuple(np.flatnonzero(improved).tolist()),
                regressed=tuple(np.flatnonzero(regressed).tolist()),
                metrics=figures,
                findings=findings.counts(system),
                flagged=int(flags[system].sum()),
                findings_p=standing.findings.p if standing else None,
                limit=wording.limit_of(standing) if standing else "",
            )
        )
    if len(standings) > 1:
        steps = _clear_steps(voting[0], comparisons, ranking) if voting else []
        opening = wording.of_many(setting, standings, ranking, steps)
    else:
        opening = systems[next(iter(standings), base)].sentence
    return Verdict(evidence, opening, base, systems, ranking, comparisons, tag)


def _why_unscored(evidence: Evidence) -> str:
    """Why no metric has a vote, if the cause can be said in a few words."""
    if any(each.is_partial for each in evidence.deciding):
        return "its score is partial"
    if evidence.question == Question.FAITHFUL:
        return "the model of faithfulness has not run"
    return "" if any(evidence.findings.corpus.reference_sets) else "there are no references"


def _enough_resamples(asked: int, voting: Sequence[Measurement], systems: int) -> int:
    """The number of resamples to draw.

    It is as many as were asked for, unless the corrections would keep even the least p unclear.
    """
    groups = grouped_by_evidence([each.metric for each in voting])
    correction = (systems - 1) * (len(groups) + 1) * max(map(len, groups), default=0)
    if correction / (asked + 1) < SIGNIFICANT or asked < 100:  # which compare_systems refuses
        return asked
    return min(MOST_RESAMPLES, max(_MANY_RESAMPLES, round(correction / SIGNIFICANT)))


def _figures(
    measurement: Measurement, comparisons: Mapping[str, MetricComparison], system: int, base: int
) -> Figures:
    if measurement.rows is None:
        return Figures()
    score = float(measurement.scores[system])
    gap = score - float(measurement.scores[base])
    tested = comparisons.get(measurement.metric.card.id)
    if tested is None:
        return Figures(score, gap)
    interval = float(tested.low[system]), float(tested.high[system])
    return Figures(score, gap, interval, number_or_none(tested.p[system]))


def _metric_test(
    measurement: Measurement, comparisons: Mapping[str, MetricComparison], system: int, base: int
) -> MetricTest:
    figures = _figures(measurement, comparisons, system, base)
    return MetricTest(measurement.metric, figures.score or 0, figures.gap or 0, figures.p or 1)


def _clear_steps(
    measurement: Measurement, comparisons: Mapping[str, MetricComparison], ranking: Sequence[int]
) -> list[bool]:
    """For each system of the ranking but the last, whether it is clearly ahead of the next."""
    pairs, scores = list(pairwise(ranking)), measurement.scores
    if not (tested := comparisons.get(measurement.metric.card.id)):
        return [False] * len(pairs)
    p_values = holm(np.array([tested.pair_p[pair] for pair in pairs]))
    return [
        bool(p < SIGNIFICANT) and is_big_enough(measurement.metric, scores[one] - scores[other])
        for (one, other), p in zip(pairs, p_values, strict=True)
    ]


def _changed_segments(
    evidence: Evidence, standing: Standing | None, system: int, base: int
) -> tuple[Flags, Flags]:
    """The segments that improved, and those that regressed, by what decided the verdict.

    That is the first metric with a vote that is not tied. Where the findings had a say, gaining or
    losing a kind of finding comes first, and an output that does both is neither.
    """
    findings = evidence.findings
    change = np.zeros(len(findings.corpus))
    clear = [test.metric for test in standing.clear_metrics] if standing else []
    for measurement in sorted(evidence.voting, key=lambda each: each.metric not in clear):
        change = np.where(change == 0, np.nan_to_num(lead(measurement, system, base)), change)
    gained, lost = np.zeros((2, len(change)), dtype=bool)
    for kind in findings.kinds if standing and standing.rests_on_findings else ():
        flags = findings.flags(kind)
        gained |= flags[system] & ~flags[base]
        lost |= flags[base] & ~flags[system]
    return ~gained & (lost | (change > 0)), ~lost & (gained | (change < 0))
