"""Intervals that resample whole segments, because the outputs of one segment go together."""

import numpy as np

from ..core.arrays import Floats
from ..evaluation.bootstrap import DEFAULT_RESAMPLES, Bootstrap, Estimate

FEWEST_SEGMENTS = 5
_LARGE_RESAMPLES = 200
LARGE = 12_000  # judged outputs; beyond this, intervals are narrow and resamples are dear


def resample_count(points: int) -> int:
    return DEFAULT_RESAMPLES if points <= LARGE else _LARGE_RESAMPLES


def segment_draws(segments: int, resamples: int, seed: int) -> Floats:
    """Resamples x segments: how often each was drawn. No rows if there are too few to draw from."""
    if segments < FEWEST_SEGMENTS:
        return np.zeros((0, segments))
    return Bootstrap(resamples, seed).all_draws(segments)


def estimate(value: float, resampled: Floats) -> Estimate:
    """A resample has no correlation when it happens to be constant. Too many, and no interval."""
    return Estimate(float(value), resampled, least_defined=0.9)
