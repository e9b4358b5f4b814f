"""Whether a test set is large enough to tell two systems apart."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, seeded
from ..measurement import Measurement
from ..wording import counted, quoted
from .curve import Curve, resampling_counts
from .ranking import merit

_Z = 1.96  # a gap of this many standard errors is significant at 5%, and flips in 2.5% of test sets
_RESAMPLES = 1000
_FEWEST_SEGMENTS = 10
_BEYOND_REACH = 10_000_000


@dataclass(frozen=True)
class Need:
    segments: int | None  # None where the corpus cannot say
    is_extrapolated: bool
    sentence: str


def flip_rates(curve: Curve, first: int, second: int) -> Floats:
    """By size, the share of trials that rank two systems against the corpus. A tie is half."""
    measurement = curve.measurement
    overall = np.sign(np.subtract(*merit(measurement, measurement.scores)[[first, second]]))
    merits = merit(measurement, curve.trials)
    rates: Floats = (1 - overall * np.sign(merits[:, first] - merits[:, second])).mean(axis=1) / 2
    return rates


def segments_needed(measurement: Measurement, first: int, second: int, seed: int = 0) -> Need:
    """The size at which the gap is 1.96 standard errors, which shrink with the root of the size."""
    total, label = len(measurement.scored_segments), measurement.metric.label
    merits = merit(measurement, measurement.scores)
    ahead, behind = sorted((first, second), key=lambda system: -merits[system])
    names = [quoted(list(measurement.corpus.systems)[system]) for system in (ahead, behind)]
    gap = merits[ahead] - merits[behind]
    if not gap:
        return Need(
            None, False, f"{names[0]} and {names[1]} tie on {label}: there is no gap to detect."
        )
    opening = f"{names[0]} leads {names[1]} on {label}"
    if total < _FEWEST_SEGMENTS:
        return Need(
            None, False, f"{opening}, but {total} segments are too few to say how many it takes."
        )

    rows = measurement.rows_of(measurement.scored_segments)[[ahead, behind]]
    random = seeded(seed)
    gaps = [
        np.subtract(*measurement.combine(resampling_counts(random, 50, total) @ rows))
        for _ in range(_RESAMPLES // 50)
    ]
    exact = max(1.0, total * (_Z * float(np.std(gaps)) / gap) ** 2)
    if exact > _BEYOND_REACH:
        return Need(None, True, f"{opening}, by so little that no test set would show it reliably.")
    step = 10 ** max(0, int(math.log10(exact)) - 1)  # two digits are all that the estimate has
    needed = math.ceil(exact / step) * step
    if exact <= total:
        needed = min(needed, total)
        enough = f"a gap this size needs about {counted(needed, 'segment')}, so these {total:,} are enough"
        return Need(needed, False, f"{opening}: {enough}.")
    return Need(
        needed,
        True,
        f"{opening}, but these {total:,} segments are too few: a gap this size needs about "
        f"{needed:,} (extrapolated, and only if the gap is real).",
    )
