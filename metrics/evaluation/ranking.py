"""The order in which a metric puts the systems."""

import numpy as np

from ..core.arrays import Floats
from ..core.measurement import Measurement


def merit(measurement: Measurement, scores: Floats) -> Floats:
    """Scores turned so that higher is better, and rounded so that equal ones tie."""
    return np.round(scores if measurement.metric.card.higher_is_better else -scores, 12)


def ranks(measurement: Measurement) -> list[int]:
    """Each system's place, from 1. Systems that tie share a place."""
    merits = merit(measurement, measurement.scores)
    return [int((merits > each).sum()) + 1 for each in merits]


def best_first(measurement: Measurement) -> list[int]:
    places = ranks(measurement)
    return sorted(range(len(places)), key=places.__getitem__)
