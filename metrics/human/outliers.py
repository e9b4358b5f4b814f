"""The outputs about which a metric and the people differ most."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.measurement import Measurement
from .agreement import merits
from .judgments import Verdicts, without_noise

Direction = Literal["either", "too high", "too low"]
FAR_APART = 0.5  # of the ranking


@dataclass(frozen=True)
class Outlier:
    """An output that a metric and the people rank far apart.

    A place is the share of the rated outputs that rank lower, counting ties as half.
    """

    system: int
    segment: int
    metric_place: float
    human_place: float


def widest_gaps(
    measurement: Measurement, verdicts: Verdicts, most: int, direction: Direction = "either"
) -> list[Outlier]:
    """The outputs that the metric and the people rank furthest apart.

    `direction` keeps those that the metric ranks higher than the people do, or lower.
    """
    systems, segments, ours, theirs = _places(measurement, verdicts)
    gaps = {"either": abs(ours - theirs), "too high": ours - theirs, "too low": theirs - ours}[
        direction
    ]
    outputs = list(verdicts.corpus.systems.values())
    found: dict[tuple[int, str], Outlier] = {}
    for at in np.argsort(-gaps, kind="stable"):
        if len(found) == most or (direction != "either" and gaps[at] <= 0):
            break
        system, segment = int(systems[at]), int(segments[at])
        outlier = Outlier(system, segment, float(ours[at]), float(theirs[at]))
        # Systems often give the same text, which would fill the list with one case.
        found.setdefault((segment, outputs[system][segment]), outlier)
    return list(found.values())


def count_far_apart(measurement: Measurement, verdicts: Verdicts) -> tuple[int, int, int]:
    """How many outputs the metric ranks far too high, how many far too low, and of how many."""
    _, _, ours, theirs = _places(measurement, verdicts)
    gaps = without_noise(ours - theirs)
    return int((gaps > FAR_APART).sum()), int((gaps < -FAR_APART).sum()), len(gaps)


def _places(measurement: Measurement, verdicts: Verdicts) -> tuple[Ints, Ints, Floats, Floats]:
    """Each rated output's system and segment, and its places by the metric and by the people.

    Ranks are compared, because the two scales have nothing in common.
    """
    from scipy.stats import rankdata  # late: slow to import

    metric, human = merits(measurement), verdicts.means
    systems, segments = np.nonzero(~np.isnan(metric + human))
    ours, theirs = ((rankdata(v[systems, segments]) - 0.5) / len(systems) for v in (metric, human))
    return systems, segments, ours, theirs
