"""Ranks that allow for chance, from the tests of all pairs, as in WMT's findings."""

from dataclasses import dataclass

from .ranking import best_first, merit
from .significance import SIGNIFICANT, MetricComparison


@dataclass(frozen=True)
class Place:
    system: int
    cluster: int  # from 1
    best_rank: int  # 1 + the systems that are significantly ahead of it
    worst_rank: int  # all systems, less those that are significantly behind it

    @property
    def rank_range(self) -> str:
        if self.best_rank == self.worst_rank:
            return str(self.best_rank)
        return f"{self.best_rank}–{self.worst_rank}"


def places(comparison: MetricComparison) -> list[Place]:
    """Each system's place, best first, from a comparison of all pairs.

    A cluster ends where every system above is significantly ahead of every system below. As in
    WMT, the p-values are not corrected.
    """
    measurement = comparison.measurement
    order, merits = best_first(measurement), merit(measurement, measurement.scores)
    beats = (comparison.pair_p < SIGNIFICANT) & (merits[:, None] > merits)
    found, cluster = [], 0
    for at, system in enumerate(order):
        if beats[order[:at]][:, order[at:]].all():  # as it is for the first, with none above
            cluster += 1
        losses, wins = int(beats[:, system].sum()), int(beats[system].sum())
        found.append(Place(system, cluster, losses + 1, len(order) - wins))
    return found
