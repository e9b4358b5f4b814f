"""The verdict on each system against a baseline, for the pages, the report and the command line."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Flags
from ..bootstrap import DEFAULT_RESAMPLES, MOST_RESAMPLES
from ..findings.findings import Findings
from ..findings.registry import KINDS
from ..measurement import Measurement, number_or_none
from . import verdict_wording as wording
from .groups import Groups, groups_by
from .segments import lead
from .significance import SIGNIFICANT, Comparison, compare_systems, holm
from .standing import FindingsTest, MetricTest, Outcome, Standing, grouped_by_witness
from .witnesses import Witness, grouped_mcnemar, mcnemar, witness_of

_MANY_RESAMPLES = 10_000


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
    rests_on_wording: bool  # better or worse by overlap metrics alone

    @property
    def word(self) -> str:
        """The outcome for people to read, which claims no more than its witnesses know."""
        return f"{self.outcome} in wording" if self.rests_on_wording else self.outcome or "baseline"


@dataclass(frozen=True)
class Verdict:
    sentence: str  # about the whole corpus
    baseline: int
    systems: Sequence[SystemVerdict]  # in the corpus's order
    meaning_is_unchecked: bool  # overlap metrics were weighed, and no model read the outputs
    measurements: Sequence[Measurement]
    comparisons: Mapping[str, Comparison]  # by metric id, for charts
    resamples: int
    seed: int
    resample_by: str = ""  # the tag whose groups every test takes whole

    @property
    def title(self) -> str:
        """The heading that goes before the verdict's sentence.

        Such as "Mixed:", where one system was judged and the sentence does not say as much.
        """
        judged = [each for each in self.systems if each.outcome]
        if len(judged) != 1 or judged[0].outcome == Outcome.UNCLEAR:
            return ""
        return f"{judged[0].word.capitalize()}:"

    @property
    def headline(self) -> str:
        return f"{self.title} {self.sentence}".strip()


def verdict_on(
    headline: Iterable[Measurement],
    findings: Findings,
    baseline: str | None = None,
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = 0,
    resample_by: str = "",
) -> Verdict:
    """Weighs the headline metrics and the findings. The baseline defaults to the first system.

    A metric that has no score, or that only describes the text, is reported but has no vote.
    """
    measurements, corpus = list(headline), findings.corpus
    names = list(corpus.systems)
    base = 0 if baseline is None else corpus.system_number(baseline)
    voting = [m for m in measurements if m.rows is not None and m.metric.card.judges_quality]
    resamples = _enough_resamples(resamples, voting, len(names))
    groups = groups_by(corpus, resample_by) if resample_by else None
    comparisons = {}
    if measurements:
        comparisons = compare_systems(
            measurements, names[base], resamples=resamples, seed=seed, resample_by=resample_by
        )

    standings = {
        system: Standing([_metric_test(m, comparisons, system, base) for m in voting], its_findings)
        for system, its_findings in _findings_tests(findings.flags(), base, groups).items()
    }
    meaning_is_unchecked = _is_meaning_unchecked(voting, findings)
    setting = wording.Setting(findings, base, meaning_is_unchecked, resample_by, len(groups or ()))
    flags_by_kind = [findings.flags(kind) for kind in findings.kinds]
    flagged = findings.flags().sum(axis=1)

    systems = []
    for system, name in enumerate(names):
        standing = standings.get(system)
        improved, regressed = _changed_segments(voting, flags_by_kind, system, base, len(corpus))
        if standing:
            sentence = wording.against_baseline(setting, system, standing)
        else:
            sentence = wording.on_its_own(setting, system, voting)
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
                flagged=int(flagged[system]),
                findings_p=standing.findings.p if standing else None,
                rests_on_wording=bool(standing and wording.rests_on_wording(standing)),
            )
        )
    if len(names) > 2:
        opening = wording.of_many(setting, standings)
    elif len(names) == 2:
        opening = systems[1 - base].sentence
    else:
        opening = systems[base].sentence
    return Verdict(
        opening,
        base,
        systems,
        meaning_is_unchecked,
        measurements,
        comparisons,
        resamples,
        seed,
        resample_by,
    )


def _is_meaning_unchecked(voting: Sequence[Measurement], findings: Findings) -> bool:
    witnesses = {witness_of(each.metric) for each in voting}
    is_checked = Witness.MEANING in witnesses or any(KINDS[k].needs_model for k in findings.kinds)
    return Witness.WORDING in witnesses and not is_checked


def _enough_resamples(asked: int, voting: Sequence[Measurement], systems: int) -> int:
    """The number of resamples to draw.

    It is as many as were asked for, unless the corrections would keep even the least p unclear.
    """
    groups = grouped_by_witness([each.metric for each in voting])
    correction = (systems - 1) * (len(groups) + 1) * max(map(len, groups), default=0)
    if correction / (asked + 1) < SIGNIFICANT or asked < 100:  # which compare_systems refuses
        return asked
    return min(MOST_RESAMPLES, max(_MANY_RESAMPLES, round(correction / SIGNIFICANT)))


def _figures(
    measurement: Measurement, comparisons: Mapping[str, Comparison], system: int, base: int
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
    measurement: Measurement, comparisons: Mapping[str, Comparison], system: int, base: int
) -> MetricTest:
    figures = _figures(measurement, comparisons, system, base)
    return MetricTest(measurement.metric, figures.gap or 0.0, figures.p or 1.0)


def _findings_tests(flags: Flags, base: int, groups: Groups | None) -> dict[int, FindingsTest]:
    """Tests each other system's findings against the baseline's."""
    others = [system for system in range(len(flags)) if system != base]
    test = mcnemar if groups is None else partial(grouped_mcnemar, groups=groups)
    raw = [test(flags[system], flags[base]) for system in others]
    outputs, flagged = flags.shape[1], flags.sum(axis=1).tolist()
    return {
        system: FindingsTest(outputs, flagged[system], flagged[base], raw_p, p)
        for system, raw_p, p in zip(others, raw, holm(np.array(raw)).tolist(), strict=True)
    }


def _changed_segments(
    voting: Sequence[Measurement], flags_by_kind: Sequence[Flags], system: int, base: int, size: int
) -> tuple[Flags, Flags]:
    """The segments that improved, and those that regressed.

    Gaining or losing a kind of finding decides, and an output that does both is neither. Where the
    findings are the same, the most telling metric that is not tied decides.
    """
    change = np.zeros(size)
    for measurement in sorted(voting, key=lambda each: witness_of(each.metric)):
        change = np.where(change == 0, np.nan_to_num(lead(measurement, system, base)), change)
    gained, lost = np.zeros(size, dtype=bool), np.zeros(size, dtype=bool)
    for flags in flags_by_kind:
        gained |= flags[system] & ~flags[base]
        lost |= flags[base] & ~flags[system]
    return ~gained & (lost | (change > 0)), ~lost & (gained | (change < 0))
