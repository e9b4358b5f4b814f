"""The percentile bootstrap behind every interval: of metrics, of agreement and of labels."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from ..core import progress
from ..core.arrays import Floats, middle_95, seeded
from ..core.errors import InputError

DEFAULT_RESAMPLES = 1000
MOST_RESAMPLES = 100_000
_CELLS_AT_ONCE = 500_000
_RESAMPLES_AT_ONCE = 2000

# From how often each unit is drawn, a row for each resample, to each statistic's values.
Statistics = Callable[[Floats], Mapping[str, Floats]]


@dataclass(frozen=True)
class Estimate:
    """A value, and what it was in each resample: NaN where a resample leaves it undefined."""

    value: float
    resampled: Floats = field(default_factory=lambda: np.zeros(0), repr=False, compare=False)
    least_defined: float = 0.5  # the share of the resamples that an interval needs

    @property
    def interval(self) -> tuple[float, float] | None:
        defined = self.resampled[np.isfinite(self.resampled)]
        if len(defined) <= self.least_defined * len(self.resampled):
            return None
        low, high = middle_95(defined)
        return float(low), float(high)

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The paired difference. Every system is given the same resamples."""
        return Estimate(self.value - other.value, self.resampled - other.resampled)


@dataclass(frozen=True)
class Bootstrap:
    """Resamples units, such as segments or sentences, with replacement."""

    resamples: int = DEFAULT_RESAMPLES
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.resamples <= MOST_RESAMPLES:
            raise InputError(f"The number of resamples must be from 0 to {MOST_RESAMPLES:,}.")

    def draws(self, units: int) -> Iterator[Floats]:
        """How often each unit is drawn: resamples x units, in batches that fit in memory."""
        random = seeded(self.seed)
        step = max(1, min(_RESAMPLES_AT_ONCE, _CELLS_AT_ONCE // units))
        for done in range(0, self.resamples, step):
            progress.report("Resampling", done / self.resamples)
            yield resampling_counts(random, min(step, self.resamples - done), units)

    def all_draws(self, units: int) -> Floats:
        """The same in one array, for statistics that look at every resample together."""
        return seeded(self.seed).multinomial(units, np.full(units, 1 / units), self.resamples) * 1.0

    def run(self, units: int, statistics: Statistics) -> dict[str, Floats]:
        """Each statistic's value in every resample. One unit alone gives no resamples."""
        batches = [statistics(np.zeros((0, units)))]
        if units > 1:
            batches += map(statistics, self.draws(units))
        return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def resampling_counts(random: np.random.Generator, resamples: int, size: int) -> Floats:
    """How often each of `size` items is drawn in each resample."""
    drawn = random.integers(size, size=(resamples, size)) + size * np.arange(resamples)[:, None]
    return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)
