"""How a score, and its spread, change with the number of segments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..core import progress
from ..core.arrays import Floats, Ints, middle_95, seeded
from ..core.errors import InputError
from ..core.measurement import Measurement
from .bootstrap import resampling_counts

DEFAULT_SIZES: tuple[int | str, ...] = (1, 10, 100, 200, 300, 1000, "all")
DEFAULT_TRIALS = 200
MOST_TRIALS = 5000
_MOST_SIZES = 50
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class CurvePoint:
    """The mean score of subsets of one size, and the range that holds 95% of the trials."""

    size: int
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Curve:
    """Arrays are sizes x systems; `trials` is sizes x systems x trials."""

    measurement: Measurement
    sizes: list[int]
    mean: Floats
    trials: Floats
    segment_mean: Floats  # the mean of the segments' own scores, where `mean` pools them
    first: Floats  # the score of the first segments, in the corpus's order

    @property
    def band(self) -> tuple[Floats, Floats]:
        return middle_95(self.trials)

    def points(self, system: int) -> list[CurvePoint]:
        columns = (column[:, system].tolist() for column in (self.mean, *self.band))
        return [CurvePoint(*point) for point in zip(self.sizes, *columns, strict=True)]


def parse_sizes(sizes: str | Iterable[int | str]) -> list[int | str]:
    """Sizes from a list, or from text such as '1, 10, all'."""
    if isinstance(sizes, str):
        sizes = re.sub(r"(?<=\d),(?=0\d\d\b)", "", sizes)  # 1,000 is one size; 1,100 is two
    words = sizes.replace(",", " ").split() if isinstance(sizes, str) else list(map(str, sizes))
    for word in words:
        if word.lower() != "all" and not (word.isdecimal() and len(word) < 10 and int(word)):
            raise InputError(f"{word!r} is not a size. Give whole numbers from 1 up, or 'all'.")
    if not 0 < len(words) <= _MOST_SIZES:
        raise InputError(f"Give from 1 to {_MOST_SIZES} sizes, such as 1, 10, 100, all.")
    return [int(word) if word.isdecimal() else "all" for word in words]


def size_curves(
    measurements: Iterable[Measurement], sizes: Iterable[int | str], trials: int, seed: int
) -> dict[str, Curve]:
    """By metric id, for the metrics that have a score. All metrics and systems share the subsets."""
    wanted = parse_sizes(sizes)
    if not 1 <= trials <= MOST_TRIALS:
        raise InputError(f"The number of trials must be from 1 to {MOST_TRIALS:,}.")
    measurements = list(measurements)
    curves = {
        curve.measurement: curve
        for group in grouped_by_segments(measurements)
        for curve in _curves(group, wanted, trials, seed)
    }
    return {each.metric.card.id: curves[each] for each in measurements if each in curves}


def grouped_by_segments(measurements: Iterable[Measurement]) -> list[list[Measurement]]:
    """Those that have a score. One group scored the same segments, and so can share draws."""
    groups: dict[bytes, list[Measurement]] = {}
    for measurement in measurements:
        if measurement.rows is not None:
            groups.setdefault(measurement.scored_segments.tobytes(), []).append(measurement)
    return list(groups.values())


def _curves(
    group: list[Measurement], wanted: list[int | str], trials: int, seed: int
) -> Iterator[Curve]:
    segments = group[0].scored_segments
    total = len(segments)
    sizes = sorted(
        {size for each in wanted if (size := total if each == "all" else int(each)) <= total}
    )
    found: list[dict[int, list[Floats]]] = [{} for _ in group]
    for number, size in enumerate(sizes):
        for subsets, weights in _draws(total, size, trials, seed):
            for at, measurement in enumerate(group):
                done = (number + at / len(group)) / len(sizes)
                progress.report(f"Drawing subsets of {size:,}", done)
                if size >= measurement.metric.card.fewest_segments:
                    scores = _score_draws(measurement, segments[subsets], weights)
                    found[at].setdefault(size, []).append(scores)
    for measurement, by_size in zip(group, found, strict=True):
        if by_size:
            plain, restored, averaged = np.stack(
                [np.concatenate(parts, axis=-1) for parts in by_size.values()], axis=1
            )
            first = [measurement.combine(measurement.rows_of(segments[:n]).sum(1)) for n in by_size]
            yield Curve(
                measurement,
                list(by_size),
                plain.mean(-1),
                restored,
                averaged.mean(-1),
                np.array(first),
            )


def _draws(total: int, size: int, trials: int, seed: int) -> Iterator[tuple[Ints, Floats]]:
    """Subsets without replacement, and weights that give them the spread of fresh test sets.

    Subsets of one corpus overlap, so their variance is too small by the factor 1 - size/total,
    and is 0 at full size. Bootstrap weights, shrunk towards 1 by the root of size/total, add back
    exactly the missing part (the rescaling of Rao and Wu 1988).
    """
    random = seeded(seed, size)
    at_once = max(1, _CELLS_AT_ONCE // total)
    for start in range(0, trials, at_once):
        count = min(at_once, trials - start)
        subsets = np.array(
            [np.sort(random.choice(total, size, replace=False)) for _ in range(count)]
        )
        yield subsets, 1 + np.sqrt(size / total) * (resampling_counts(random, count, size) - 1)


def _score_draws(measurement: Measurement, subsets: Ints, weights: Floats) -> Floats:
    """The plain score, the weighted score and the mean of segment scores: 3 x systems x trials."""
    trials, size = subsets.shape
    if measurement.reweigh and size < len(measurement.scored_segments):
        plain, weighted, averaged = [], [], []
        for subset, its_weights in zip(subsets, weights, strict=True):
            rows = measurement.rows_of(subset)
            plain.append(rows.sum(axis=1))
            weighted.append(its_weights @ rows)
            averaged.append(measurement.combine(rows).mean(axis=1))
        sums = np.stack([plain, weighted]).swapaxes(1, 2)
        return np.stack([*measurement.combine(sums), np.transpose(averaged)])
    used, columns = np.unique(subsets, return_inverse=True)
    spread = np.zeros((2, trials, len(used)))
    cells = np.arange(trials)[:, None], columns.reshape(subsets.shape)
    spread[0][cells], spread[1][cells] = 1, weights
    scores = measurement.combine(spread[:, None] @ measurement.scored_rows[:, used])
    return np.stack([*scores, measurement.segment_scores[:, used] @ spread[0].T / size])
