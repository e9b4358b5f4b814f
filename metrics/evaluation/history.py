"""A test set's history: each run's score, each step between two runs, and each question's record.

It is a view of the evaluation. The metric, its rows, the intervals and the test are the verdict's.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..core import progress
from ..core.arrays import Flags, Floats
from ..core.errors import InputError
from ..core.measurement import Measurement
from ..core.metric import Metric
from ..scorers.answers.correct import Correct
from ..scorers.answers.corrections import NO_CORRECTIONS, Corrections
from ..scorers.engine import measure
from .corrected import regraded
from .evaluate import segments_tagged
from .groups import Groups, grouping_tag, groups_of
from .history_changes import Changes, Track, changes_in_grades, changes_in_scores
from .history_scores import Measure, is_right_or_wrong, measured_editions, rows_by_question
from .history_timeline import Timeline
from .plan import Plan
from .significance import SIGNIFICANT, Method, holm, intervals_of, paired_p
from .standing import Outcome, is_big_enough


@dataclass(frozen=True)
class RunStep:
    """A run against the one before it. Questions go by their number."""

    run: int
    shared: int  # the questions that have a score in both runs; the gap and p are of those
    fixed: tuple[int, ...]
    broken: tuple[int, ...]
    added: tuple[int, ...]
    removed: tuple[int, ...]
    reworded: tuple[int, ...]
    gap: float | None
    raw_p: float
    p: float  # after Holm's correction over the steps
    outcome: Outcome


@dataclass(frozen=True, eq=False)
class History:
    timeline: Timeline
    measured: Sequence[Measurement]  # by edition
    kept: Flags  # by question: whether it counts
    values: Floats  # runs x questions: the question's score, or NaN
    changes: Changes
    scores: Floats  # by run, on its own questions
    intervals: tuple[Floats, Floats]  # 95%
    steps: Sequence[RunStep]
    method: Method

    @property
    def runs(self) -> tuple[str, ...]:
        return self.timeline.runs

    @property
    def measurement(self) -> Measurement:
        """That of the latest run that has a score, for the metric's name and signature."""
        newest_first = (self.measured[at] for at in reversed(self.timeline.edition_of))
        return next(each for each in newest_first if each.rows is not None)

    @property
    def metric(self) -> Metric:
        """Without any edition's corrections, whose number is in its label."""
        metric = self.measurement.metric
        return (
            replace(metric, corrections=NO_CORRECTIONS) if isinstance(metric, Correct) else metric
        )

    @property
    def is_corrected(self) -> bool:
        """Whether any grade was set by hand."""
        metrics = (each.metric for each in self.measured)
        return any(isinstance(each, Correct) and each.corrections.segments for each in metrics)

    @property
    def is_graded(self) -> bool:
        """Whether outputs are right or wrong."""
        return self.changes.is_right is not None

    @property
    def latest(self) -> RunStep | None:
        return self.steps[-1] if self.steps else None

    @cached_property
    def tracks(self) -> dict[int, Track]:
        """By question, for those that have a score in any run."""
        scored = np.flatnonzero(~np.isnan(self.values).all(axis=0)).tolist()
        return {question: self.changes.track(question) for question in scored}


def history_of(
    timeline: Timeline,
    plan: Plan,
    measure: Measure = measure,
    scored: Collection[str] = (),
    corrections: Sequence[Corrections] = (),
) -> History:
    """Follows the plan's deciding metric through the runs.

    `measure` may take rows from a cache. `scored` is as for `headline_for`. `corrections` has each
    edition's, in place of the plan's, which are for the segments of one corpus.
    """
    questions = timeline.questions
    kept, tag = segments_tagged(questions, plan.tag), grouping_tag(questions, plan.resample_by)
    measured = measured_editions(timeline, plan, kept, measure, scored)
    if corrections:
        measured = list(map(regraded, measured, corrections))
    metric = next(each.metric for each in measured if each.rows is not None)
    rows = rows_by_question(timeline, measured)
    rows[:, ~kept] = 0
    if not rows[..., -1].any():
        raise InputError(f"{metric.label} has no score for any of these questions.")
    by_run = Measurement(metric, questions, rows)
    values = by_run.combine(rows)
    find_changes = changes_in_grades if is_right_or_wrong(measured) else changes_in_scores
    changes = find_changes(values, metric.card)

    method = Method(resamples=plan.resamples, seed=plan.seed, resample_by=tag)
    groups = groups_of(questions, tag)
    if groups is None and any(each.sampling for each in timeline.editions):
        groups = Groups(np.arange(len(questions)))  # each question is the group of its samples
    intervals = intervals_of(by_run, method, groups)
    steps = _steps(timeline, kept, changes, by_run, method, groups)
    return History(
        timeline, measured, kept, values, changes, by_run.scores, intervals, steps, method
    )


def _steps(
    timeline: Timeline,
    kept: Flags,
    changes: Changes,
    by_run: Measurement,
    method: Method,
    groups: Groups | None,
) -> list[RunStep]:
    rows, is_asked, count = by_run.scored_rows, timeline.is_asked & kept, len(timeline.runs) - 1
    steps = []
    for run in range(1, count + 1):
        progress.report("Testing each step", run / count)
        is_shared = (rows[run - 1 : run + 1, :, -1] > 0).all(axis=0)
        shared = np.flatnonzero(is_shared)
        gap, p = None, 1.0
        if len(shared):
            pair = rows[run - 1 : run + 1, shared]
            before, after = by_run.combine(pair.sum(axis=1))
            gap = float(after - before)
            units = pair if groups is None else groups.among(shared).sums(pair)
            p = paired_p(by_run, units, method, tests=count)
        steps.append(
            RunStep(
                run,
                len(shared),
                fixed=_numbers(is_shared & (changes.moves[run] > 0)),
                broken=_numbers(is_shared & (changes.moves[run] < 0)),
                added=_numbers(is_asked[run] & ~is_asked[run - 1]),
                removed=_numbers(is_asked[run - 1] & ~is_asked[run]),
                reworded=_numbers(timeline.is_reworded[run] & is_asked[run - 1]),
                gap=gap,
                raw_p=p,
                p=p,
                outcome=Outcome.UNCLEAR,
            )
        )
    corrected = holm(np.array([step.raw_p for step in steps])).tolist()
    return [
        replace(step, p=p, outcome=outcome_of(by_run.metric, step.gap, p))
        for step, p in zip(steps, corrected, strict=True)
    ]


def outcome_of(metric: Metric, gap: float | None, p: float) -> Outcome:
    if not gap or p >= SIGNIFICANT or not is_big_enough(metric, gap):
        return Outcome.UNCLEAR
    return Outcome.BETTER if (gap > 0) == metric.card.higher_is_better else Outcome.WORSE


def _numbers(flags: Flags) -> tuple[int, ...]:
    return tuple(np.flatnonzero(flags).tolist())
