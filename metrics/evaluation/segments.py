"""Ways to pick the segments worth reading."""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import Floats, Ints, seeded
from ..core.corpus import Corpus
from ..core.measurement import Measurement
from .ranking import merit


def search(corpus: Corpus, query: str, systems: Sequence[str]) -> Ints:
    """Segments whose id, source, tags, references or these systems' outputs contain the text."""
    wanted = query.strip().casefold()
    if not wanted:
        return np.arange(len(corpus))
    columns = [corpus.ids, *corpus.tags.values(), *(corpus.systems[name] for name in systems)]
    columns += [corpus.sources] if corpus.sources else []
    columns += [] if corpus.pool else [tuple(map("\n".join, corpus.references))]
    return np.flatnonzero(
        [wanted in "\n".join(row).casefold() for row in zip(*columns, strict=True)]
    )


def random_sample(segments: Ints, size: int, seed: int) -> Ints:
    """Random segments. A larger sample with the same seed holds the smaller one."""
    return seeded(seed).permutation(segments)[:size]


def highest_first(segments: Ints, values: Floats) -> Ints:
    """Sorts the segments by falling value. Those without a value come last."""
    return segments[np.argsort(-values[segments], kind="stable")]


def lead(measurement: Measurement, first: int, second: int) -> Floats:
    """By segment, how much better the first system does than the second.

    Samples are not paired, so each has the lead on its whole question.
    """
    if sampling := measurement.corpus.sampling:
        sums = np.add.reduceat(measurement.scored_rows[[first, second]], sampling.starts, axis=1)
        scores = measurement.combine(sums)[:, sampling.question_of]
    else:
        scores = measurement.segment_scores[[first, second]]
    gaps: Floats = np.subtract(*merit(measurement, scores))
    return gaps


def disagreement(one: Measurement, other: Measurement, system: int) -> Floats:
    """By segment, how far apart two metrics place it among this system's outputs, from 0 to 1."""
    places = (_percentiles(merit(each, each.segment_scores[system])) for each in (one, other))
    distances: Floats = abs(np.subtract(*places))
    return distances


def _percentiles(values: Floats) -> Floats:
    ordered = np.sort(values[~np.isnan(values)])
    middle = (np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")) / 2
    return np.where(np.isnan(values), np.nan, middle / len(ordered))
