"""Scores a history's runs by the metric that would decide a verdict, or else by their findings."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..core import progress
from ..core.arrays import Flags, Floats
from ..core.batch import Batch
from ..core.corpus import Corpus
from ..core.errors import InputError, NoScore
from ..core.measurement import Measurement
from ..core.metric import Card, Metric, Rows
from .evaluate import counted_findings, metrics_to_score
from .headline import headline_for
from .history_timeline import Timeline
from .plan import Plan, Question

Measure = Callable[[Corpus, Sequence[Metric]], Mapping[str, Measurement]]


@dataclass(frozen=True)
class NoFindings(Metric):
    """Stands in where no metric has a vote, as the findings do in a verdict."""

    card = Card(
        id="no-findings",
        name="Outputs with no findings",
        family="Findings",
        idea="The share of outputs in which no finding was made.",
        blind_spots="An output with no finding may still be wrong.",
        citation="ScoreLens's own rules",
        held_to="the findings",
        needs_references=False,
    )

    def rows(self, batch: Batch) -> Rows:
        raise NoScore("It is counted from the findings.")


def measured_editions(
    timeline: Timeline, plan: Plan, kept: Flags, measure: Measure, scored: Collection[str]
) -> list[Measurement]:
    """By edition, the first metric that has a vote on the `kept` questions."""
    if plan.question == Question.PEOPLE:
        raise InputError("A history follows a metric, and people's marks are none.")
    questions = timeline.questions
    if not kept.all() and not questions.pool:
        questions = questions.with_segments(np.flatnonzero(kept).tolist())
    headline = headline_for(questions, plan, scored)
    can_run = metrics_to_score(headline, plan)
    deciding = [each for each in headline.deciding if each in can_run or each.card.id in scored]
    reasons = []
    for metric in deciding:
        measured = _of_each(timeline, partial(_by_metric, measure, metric))
        if any(each.rows is not None for each in measured):
            return measured
        reasons.append(measured[-1].reason)
    if reasons or plan.headline or not plan.kinds:
        why = reasons[0] if reasons else "None of these metrics says which output is better."
        raise InputError(f"There is no score to follow over the runs. {why}")
    return _of_each(timeline, partial(_without_findings, plan=plan))


def rows_by_question(timeline: Timeline, measured: Sequence[Measurement]) -> Floats:
    """Runs x questions x statistics. A row is the mean of its samples', or zeros without a score."""
    width = next(each.rows.shape[-1] for each in measured if each.rows is not None)
    rows = np.zeros((*timeline.is_asked.shape, width))
    for edition, measurement in enumerate(measured):
        if measurement.rows is None:
            continue
        own = measurement.scored_rows
        if sampling := measurement.corpus.sampling:
            sums = np.add.reduceat(own, sampling.starts, axis=1)
            own = sums / np.where(sums[..., -1:] > 0, sums[..., -1:], 1)
        rows[np.ix_(np.array(timeline.runs_in(edition)), timeline.questions_in[edition])] = own
    if timeline.skips_failed:
        rows[timeline.has_failed] = 0
    return rows


def is_right_or_wrong(measured: Sequence[Measurement]) -> bool:
    """Whether every output scores 0 or 1, as with `correct`, or a column of passes."""
    scores = (each.segment_scores for each in measured if each.rows is not None)
    return all(np.isin(each[~np.isnan(each)], (0, 1)).all() for each in scores)


def _of_each(timeline: Timeline, measure: Callable[[Corpus], Measurement]) -> list[Measurement]:
    measured, count = [], len(timeline.editions)
    for done, edition in enumerate(timeline.editions):
        with progress.stage("Scoring the runs", done / count, (done + 1) / count):
            measured.append(measure(edition))
    return measured


def _by_metric(measure: Measure, metric: Metric, corpus: Corpus) -> Measurement:
    return measure(corpus, [metric])[metric.card.id]


def _without_findings(corpus: Corpus, plan: Plan) -> Measurement:
    is_clear = ~counted_findings(corpus, plan)[0].flags()
    return Measurement(NoFindings(), corpus, np.stack([is_clear, np.ones(is_clear.shape)], axis=-1))
