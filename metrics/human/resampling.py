"""Intervals that resample whole segments, because the outputs of one segment go together."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, middle_95, seeded

RESAMPLES = 1000
FEWEST_SEGMENTS = 5
_LARGE_RESAMPLES = 200
LARGE = 12_000  # judged outputs; beyond this, intervals are narrow and resamples are dear


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float] | None = None  # 95%


def resample_count(points: int) -> int:
    return RESAMPLES if points <= LARGE else _LARGE_RESAMPLES


def segment_draws(segments: int, resamples: int, seed: int) -> Floats:
    """Resamples x segments: how often each was drawn. No rows if there are too few to draw from."""
    if segments < FEWEST_SEGMENTS:
        return np.zeros((0, segments))
    return seeded(seed).multinomial(segments, np.full(segments, 1 / segments), resamples) * 1.0


def estimate(value: float, resampled: Floats) -> Estimate:
    """A resample has no value (NaN) when it happens to be constant. Too many, and no interval."""
    usable = resampled[np.isfinite(resampled)]
    if len(usable) <= 0.9 * len(resampled):
        return Estimate(float(value))
    low, high = map(float, middle_95(usable))
    return Estimate(float(value), (low, high))
