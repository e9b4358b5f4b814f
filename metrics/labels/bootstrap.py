"""Percentile intervals from resampling units: sentences, or rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from .. import progress
from ..arrays import Floats, middle_95, seeded
from ..errors import InputError

DEFAULT_RESAMPLES = 1000
MOST_RESAMPLES = 10_000
_CELLS_AT_ONCE = 1_000_000

# From how often each unit is drawn, a row for each resample, to each statistic's values.
Statistics = Callable[[Floats], Mapping[str, Floats]]


@dataclass(frozen=True)
class Estimate:
    value: float
    resampled: Floats = field(repr=False, compare=False)  # NaN where it is undefined

    @property
    def interval(self) -> tuple[float, float] | None:
        defined = self.resampled[np.isfinite(self.resampled)]
        if 2 * len(defined) <= len(self.resampled):
            return None
        low, high = middle_95(defined)
        return float(low), float(high)

    def __sub__(self, other: "Estimate") -> "Estimate":
        """Paired, because every system is given the same resamples."""
        return Estimate(self.value - other.value, self.resampled - other.resampled)


@dataclass(frozen=True)
class Bootstrap:
    resamples: int = DEFAULT_RESAMPLES
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.resamples <= MOST_RESAMPLES:
            raise InputError(f"The number of resamples must be from 0 to {MOST_RESAMPLES:,}.")

    def run(self, units: int, statistics: Statistics) -> dict[str, Floats]:
        random = seeded(self.seed)
        total = self.resamples if units > 1 else 0
        step = max(1, _CELLS_AT_ONCE // units)
        batches = [statistics(np.zeros((0, units)))]
        for done in range(0, total, step):
            progress.report("Resampling", done / total)
            draws = (random.integers(units, size=units) for _ in range(min(step, total - done)))
            counts = [np.bincount(draw, minlength=units) for draw in draws]
            batches.append(statistics(np.array(counts, dtype=float)))
        return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
