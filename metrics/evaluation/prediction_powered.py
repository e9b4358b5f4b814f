"""Estimates the gap that people would find on a whole corpus, from a sample of marks and a metric.

This is prediction-powered inference with a tuned weight (Angelopoulos, Duchi and Zrnic 2023): the
marks' own gap, corrected by how far the metric says that the sample lies from the whole corpus.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..core.arrays import Flags, Floats, Ints

# Two made-up disagreements keep the interval open while the metric and the marks have never differed.
_PRIOR_DISAGREEMENTS = 2
_NEGLIGIBLE = 1e-18


class SystemValues(NamedTuple):
    """One system's values, by segment. NaN stands for no mark."""

    marks: Floats  # of the random sample
    predicted: Floats  # a metric's scores, higher for better
    settled: Floats  # marks from outside the sample, which speak only for their own outputs

    def among(self, kept: Flags) -> "SystemValues":
        return SystemValues(self.marks[kept], self.predicted[kept], self.settled[kept])

    @staticmethod
    def zero(size: int) -> "SystemValues":
        """Values to subtract where a level is wanted, and not a gap."""
        return SystemValues(np.zeros(size), np.zeros(size), np.full(size, np.nan))


@dataclass(frozen=True)
class GapEstimate:
    value: float
    standard_error: float
    marked: int  # the segments whose outputs differ or, where they come in groups, their groups
    markable: int  # how many of those the corpus has
    is_complete: bool  # every output that bears on the gap is marked
    slope: float  # how much a mark rises with the metric; 0 if the metric is of no help

    @property
    def degrees_of_freedom(self) -> int:
        return self.marked - (2 if self.slope else 1)


def estimate_gap(
    one: SystemValues, other: SystemValues, differs: Flags, groups: Ints, step: float
) -> GapEstimate:
    """How far the first side's marks lie above the second's, on average over all segments.

    Only the segments in which the outputs differ are estimated. The rest have no gap, unless people
    marked one. `groups` numbers each segment's group, and `step` is the usual size of a
    disagreement. The two sides need not be marked on the same segments.
    """
    gaps = np.where(differs, 0.0, np.nan_to_num(one.marks - other.marks))
    sample = min((differs & ~np.isnan(side.marks) for side in (one, other)), key=np.sum)
    marked, markable = (len(np.unique(groups[each])) for each in (sample, differs))
    is_complete = bool(sample.sum() == differs.sum())
    if not marked:
        return GapEstimate(float(gaps.mean()), 0.0, 0, markable, is_complete, 0.0)

    fit = _fit(one.among(differs), other.among(differs))
    gaps[differs] = fit.gap
    errors = (gaps - gaps.mean()) / len(gaps)
    errors[differs] += differs.mean() * fit.errors
    variance = (np.bincount(groups, errors) ** 2).sum()
    variance += _PRIOR_DISAGREEMENTS * (differs.mean() * step / sample.sum()) ** 2
    variance *= fit.widening * marked / max(1, marked - (2 if fit.slope else 1))
    return GapEstimate(
        float(gaps.mean()), float(np.sqrt(variance)), marked, markable, is_complete, fit.slope
    )


class _Mean(NamedTuple):
    value: float
    errors: Floats  # by segment: its part in the mean's error. Their squares sum to the variance.


class _Fit(NamedTuple):
    gap: float
    errors: Floats
    slope: float
    widening: float  # of the variance, since the slope is itself an estimate


def _fit(one: SystemValues, other: SystemValues) -> _Fit:
    """Regresses the marks' gap on the metric's, and reads it off at the whole corpus's."""
    samples = ~np.isnan(one.marks), ~np.isnan(other.marks)
    everything = np.ones(len(one.marks), dtype=bool)
    by_marks = _mean_gap(one.marks, other.marks, *samples)
    in_sample = _mean_gap(one.predicted, other.predicted, *samples)
    in_corpus = _mean_gap(one.predicted, other.predicted, everything, everything)
    spread = in_sample.errors @ in_sample.errors
    if np.all(samples) or spread < _NEGLIGIBLE:
        slope = 0.0
    else:  # a metric that runs against the marks is left out, and not turned round
        slope = max(0.0, float(by_marks.errors @ in_sample.errors / spread))

    shift = in_corpus.value - in_sample.value
    gap = by_marks.value + slope * shift + _surprise(one, slope) - _surprise(other, slope)
    errors = by_marks.errors + slope * (in_corpus.errors - in_sample.errors)
    widening = 1 + shift**2 / spread / min(map(np.sum, samples)) if slope else 1.0
    return _Fit(gap, errors, slope, float(widening))


def _mean_gap(ours: Floats, theirs: Floats, our_sample: Flags, their_sample: Flags) -> _Mean:
    one, other = _mean(ours, our_sample), _mean(theirs, their_sample)
    return _Mean(one.value - other.value, one.errors - other.errors)


def _mean(values: Floats, sample: Flags) -> _Mean:
    mean = float(values[sample].mean())
    return _Mean(mean, np.where(sample, values - mean, 0) / sample.sum())


def _surprise(side: SystemValues, slope: float) -> float:
    """How far a side's mean moves when its settled outputs take the place of their predictions."""
    sample = ~np.isnan(side.marks)
    expected = side.marks[sample].mean() + slope * (side.predicted - side.predicted[sample].mean())
    return float(np.nansum((side.settled - expected)[~sample]) / len(sample))
