"""The outputs about which a metric and the people differ most."""

from dataclasses import dataclass

import numpy as np

from ..measurement import Measurement
from .agreement import merits
from .judgments import Verdicts


@dataclass(frozen=True)
class Outlier:
    """A place is the share of the rated outputs that rank lower, counting ties as half."""

    system: int
    segment: int
    metric_place: float
    human_place: float


def widest_gaps(measurement: Measurement, verdicts: Verdicts, most: int) -> list[Outlier]:
    """By rank, because the two scales have nothing in common."""
    from scipy.stats import rankdata  # late: slow to import

    metric, human = merits(measurement), verdicts.means
    systems, segments = np.nonzero(~np.isnan(metric + human))
    ours, theirs = ((rankdata(v[systems, segments]) - 0.5) / len(systems) for v in (metric, human))
    outputs = list(verdicts.corpus.systems.values())
    found: dict[tuple[int, str], Outlier] = {}
    for at in np.argsort(-abs(ours - theirs), kind="stable"):
        if len(found) == most:
            break
        system, segment = int(systems[at]), int(segments[at])
        outlier = Outlier(system, segment, float(ours[at]), float(theirs[at]))
        # Systems often give the same text, which would fill the list with one case.
        found.setdefault((segment, outputs[system][segment]), outlier)
    return list(found.values())
