"""Intervals for each system's score, and paired tests of each system against a baseline."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from .. import progress
from ..arrays import Floats, middle_95, seeded
from ..errors import InputError
from ..measurement import Measurement
from .curve import grouped_by_segments, resampling_counts

TESTS = {"bootstrap": "Paired bootstrap", "randomization": "Approximate randomisation"}
DEFAULT_RESAMPLES = 1000
MOST_RESAMPLES = 100_000
SIGNIFICANT = 0.05
_CELLS_AT_ONCE = 4_000_000
_TIE = 1e-10  # sums of floats in another order differ by less than this


@dataclass(frozen=True)
class Comparison:
    """One metric's figures by system. The baseline's own p is NaN."""

    measurement: Measurement
    baseline: int
    low: Floats
    high: Floats
    raw_p: Floats
    p: Floats  # after Holm's correction over the systems


def compare_systems(
    measurements: Iterable[Measurement],
    baseline: str,
    test: str = "bootstrap",
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = 0,
) -> dict[str, Comparison]:
    """By metric id, for the metrics that scored two segments or more. Corpus weights are frozen."""
    measurements = list(measurements)
    base = measurements[0].corpus.system_number(baseline)
    if test not in TESTS:
        raise InputError(f"There is no test called {test!r}. Choose from {', '.join(TESTS)}.")
    if not 100 <= resamples <= MOST_RESAMPLES:
        raise InputError(f"The number of resamples must be from 100 to {MOST_RESAMPLES:,}.")
    return {
        comparison.measurement.metric.card.id: comparison
        for group in grouped_by_segments(measurements)
        if len(group[0].scored_segments) > 1
        for comparison in _compare(group, base, test, resamples, seed)
    }


def holm(p_values: Floats) -> Floats:
    """Holm's step-down correction (1979)."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def _compare(
    group: list[Measurement], base: int, test: str, resamples: int, seed: int
) -> Iterator[Comparison]:
    segments = group[0].scored_segments
    random = seeded(seed)
    coins = random.spawn(1)[0]  # apart, so that the intervals are the same under either test
    resampled: list[list[Floats]] = [[] for _ in group]
    swapped: list[list[Floats]] = [[] for _ in group]
    at_once = max(1, min(2000, _CELLS_AT_ONCE // len(segments)))
    for start in range(0, resamples, at_once):
        count = min(at_once, resamples - start)
        counts = resampling_counts(random, count, len(segments))
        swaps = coins.integers(2, size=counts.shape).astype(float) if test != "bootstrap" else None
        for at, measurement in enumerate(group):
            progress.report("Resampling", (start + count * at / len(group)) / resamples)
            rows = measurement.rows_of(segments)
            resampled[at].append(measurement.combine(counts @ rows))
            if swaps is not None:
                swapped[at].append(_gaps_after_swaps(measurement, rows, base, swaps))

    for measurement, its_scores, its_gaps in zip(group, resampled, swapped, strict=True):
        scores = np.concatenate(its_scores, axis=1)
        observed = (measurement.scores - measurement.scores[base])[:, None]
        # If the systems were equal, gaps would scatter around 0 as these do around the observed.
        by_chance = (
            np.concatenate(its_gaps, axis=1) if its_gaps else scores - scores[base] - observed
        )
        raw_p = ((abs(by_chance) >= abs(observed) - _TIE).sum(axis=1) + 1) / (resamples + 1)
        others = np.arange(len(raw_p)) != base
        p = np.full(len(raw_p), np.nan)
        p[others], raw_p[base] = holm(raw_p[others]), np.nan
        low, high = middle_95(scores)
        yield Comparison(measurement, base, low, high, raw_p, p)


def _gaps_after_swaps(measurement: Measurement, rows: Floats, base: int, swaps: Floats) -> Floats:
    """Each system's lead when it trades outputs with the baseline in a random half of segments."""
    traded = swaps @ (rows - rows[base])
    sums = rows.sum(axis=1, keepdims=True)
    gaps: Floats = measurement.combine(sums - traded) - measurement.combine(sums[base] + traded)
    return gaps
