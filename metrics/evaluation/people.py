"""What people's marks say of each system, with a metric's help on the outputs that have none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..core.arrays import Flags, Floats, Ints
from ..core.corpus import Corpus
from ..core.measurement import Measurement
from ..scorers.answers.corrections import Corrections
from .anytime import half_width, more_to_settle, p_value
from .groups import groups_of
from .marks import Marks, Scale
from .prediction_powered import GapEstimate, SystemValues, estimate_gap
from .ranking import merit
from .sample_check import outputs_equal
from .significance import SIGNIFICANT, holm


@dataclass(frozen=True)
class PeopleFigures:
    """One system's. The gap, its 95% interval and its p are against the baseline."""

    marked: int  # outputs
    score: float | None = None  # the mean mark, or the share of choices won, on the whole corpus
    gap: float | None = None
    interval: tuple[float, float] | None = None
    p: float | None = None  # after Holm's correction over the systems


@dataclass(frozen=True, eq=False)
class People:
    """A sample of marks, set against a corpus."""

    marks: Marks
    corpus: Corpus
    helper: Measurement | None  # the metric that predicts the unmarked outputs
    corrections: Corrections
    kept: Flags  # by segment: whether it counts
    baseline: int
    resample_by: str
    doubt: str  # why the marks are no sample. They then have no gaps, and decide nothing.

    @cached_property
    def gaps(self) -> dict[int, GapEstimate]:
        """By system, for those that the marks can set against the baseline."""
        others = (at for at in range(len(self.corpus.systems)) if at != self.baseline)
        estimates = {at: self.gap(at, self.baseline) for at in others if not self.doubt}
        return {
            at: each for at, each in estimates.items() if each and (each.marked or each.is_complete)
        }

    @property
    def can_decide(self) -> bool:
        if len(self.corpus.systems) == 1:
            return not self.doubt and self.level(0) is not None
        return bool(self.gaps)

    @property
    def is_complete(self) -> bool:
        """Whether the marks leave nothing to estimate."""
        if self.gaps:
            return all(each.is_complete for each in self.gaps.values())
        return bool(self.marks.of_system(self.baseline)[self.kept].all())

    @cached_property
    def figures(self) -> list[PeopleFigures]:
        raw = [p_value(each, self.marks.were_dealt) for each in self.gaps.values()]
        p_values = dict(zip(self.gaps, holm(np.array(raw)).tolist(), strict=True))
        figures = []
        for system in range(len(self.corpus.systems)):
            marked = int(self.marks.of_system(system)[self.kept].sum())
            its = PeopleFigures(marked, self._score(system))
            if gap := self.gaps.get(system):
                interval = self.interval(gap, -self._span, self._span)
                its = replace(its, gap=gap.value, interval=interval, p=p_values[system])
            figures.append(its)
        return figures

    def gap(self, one: int, other: int) -> GapEstimate | None:
        """None unless the marks bear on this pair."""
        sides = self._sides(one, other)
        if not all((~np.isnan(side.marks)).any() for side in sides):
            return None
        differs = ~outputs_equal(self.corpus, one, other)[self.kept]
        estimate = estimate_gap(*sides, differs, self._groups, self._step)
        return replace(estimate, value=float(np.clip(estimate.value, -self._span, self._span)))

    def level(self, system: int) -> GapEstimate | None:
        """The system's mean mark on the whole corpus. None if it has no mark of its own."""
        side = self._side(system)
        if np.isnan(side.marks).all():
            return None
        everything = np.ones(len(side.marks), dtype=bool)
        return estimate_gap(
            side, SystemValues.zero(len(everything)), everything, self._groups, self._step
        )

    def interval(self, estimate: GapEstimate, least: float, most: float) -> tuple[float, float]:
        half = half_width(estimate, self.marks.were_dealt)
        return max(least, estimate.value - half), min(most, estimate.value + half)

    def is_too_early(self, estimate: GapEstimate) -> bool:
        return half_width(estimate, self.marks.were_dealt) == np.inf

    def clear_steps(self, ranking: Sequence[int]) -> list[bool]:
        """For each system of the ranking but the last, whether it is clearly ahead of the next."""
        steps = [self.gap(one, other) for one, other in pairwise(ranking)]
        raw = [
            p_value(each, self.marks.were_dealt) if each and each.value > 0 else 1 for each in steps
        ]
        return [bool(p < SIGNIFICANT) for p in holm(np.array(raw))]

    def more_marks(self, system: int) -> int | None:
        """About how many more marks would settle a system's verdict. None if all are too few."""
        estimate = self.gaps[system]
        more = more_to_settle(estimate, self.marks.were_dealt, SIGNIFICANT / len(self.gaps))
        return more and max(1, round(more * self.marks.count / estimate.marked))

    def leads(self, system: int) -> Floats:
        """By segment, how far people put the system above the baseline. NaN without both marks."""
        ours, theirs = self._sides(system, self.baseline)
        leads = np.full(len(self.corpus), np.nan)
        leads[self.kept] = ours.marks - theirs.marks
        return leads

    @cached_property
    def metric_agreement(self) -> tuple[int, int] | None:
        """How often the metric agrees with the marks, and out of how many.

        A grade is set against a right or a wrong. Any other score is asked for the better of two
        outputs, where people saw a difference.
        """
        if self.helper is None:
            return None
        predicted, outputs = self.helper.segment_scores, list(self.corpus.systems.values())
        if self.marks.scale == Scale.RIGHT_OR_WRONG and self.helper.metric.card.id == "correct":
            has_both = ~np.isnan(self.marks.values + predicted) & self.kept
            agrees = {
                (segment, outputs[system][segment]): bool(
                    abs(self.marks.values[system, segment] - predicted[system, segment]) <= 0.5
                )
                for system, segment in np.argwhere(has_both).tolist()
            }
            return sum(agrees.values()), len(agrees)
        agreed = total = 0
        for system in self.gaps:
            theirs = np.sign(np.nan_to_num(self.leads(system)))
            ours = np.sign(self.predicted[system] - self.predicted[self.baseline])
            agreed, total = agreed + int((theirs * ours > 0).sum()), total + int(abs(theirs).sum())
        return agreed, total

    @cached_property
    def predicted(self) -> Floats:
        return predictions(self.helper, self.corpus)

    @cached_property
    def ends(self) -> tuple[float, float]:
        """The lowest mark and the highest. Those of ratings are the ones that were given."""
        values = self.marks.values
        if self.marks.scale != Scale.RATING:
            return 0.0, 1.0
        return float(np.nanmin(values)), float(np.nanmax(values))

    @property
    def _span(self) -> float:
        return self.ends[1] - self.ends[0] or 1.0

    @cached_property
    def _step(self) -> float:
        """The usual size of a disagreement: for ratings, the distance between two random ones."""
        if self.marks.scale != Scale.RATING:
            return 1.0
        return float(np.sqrt(2) * np.nanstd(self.marks.values)) or 1.0

    @cached_property
    def _groups(self) -> Ints:
        groups, kept = groups_of(self.corpus, self.resample_by), np.flatnonzero(self.kept)
        return np.arange(len(kept)) if groups is None else groups.among(kept).group_of

    def _side(self, system: int) -> SystemValues:
        settled, outputs = np.full(len(self.corpus), np.nan), list(self.corpus.systems.values())
        if self.marks.scale == Scale.RIGHT_OR_WRONG:
            for (segment, output), is_right in self.corrections.grades.items():
                if outputs[system][segment] == output:
                    settled[segment] = is_right
        return SystemValues(self.marks.values[system], self.predicted[system], settled).among(
            self.kept
        )

    def _sides(self, one: int, other: int) -> tuple[SystemValues, SystemValues]:
        """A choice is a gap already, so it stands on one side, with nothing on the other."""
        if self.marks.scale != Scale.CHOICE:
            return self._side(one), self._side(other)
        nothing = np.full(len(self.corpus), np.nan)
        chosen = self.marks.choices.get((one, other), nothing)
        side = SystemValues(chosen, self.predicted[one] - self.predicted[other], nothing)
        return side.among(self.kept), SystemValues.zero(int(self.kept.sum()))

    def _score(self, system: int) -> float | None:
        """Another system's score is the baseline's plus its gap, so that the two figures agree."""
        if self.marks.scale == Scale.CHOICE:
            gaps = {at: each.value for at, each in self.gaps.items()}
            if gaps:
                gaps[self.baseline] = -float(np.mean(list(gaps.values())))
            return (1 + gaps[system]) / 2 if system in gaps else None
        gap = self.gaps.get(system)
        level = self.level(self.baseline if gap else system)
        if level is None or self.doubt:
            return None
        return float(np.clip(level.value + (gap.value if gap else 0), *self.ends))


def predictions(helper: Measurement | None, corpus: Corpus) -> Floats:
    """Systems x segments: the metric's scores, higher for better, with its mean where it has none."""
    if helper is None:
        return np.zeros((len(corpus.systems), len(corpus)))
    scores = merit(helper, helper.segment_scores)
    return np.nan_to_num(scores, nan=float(np.nanmean(scores)))
