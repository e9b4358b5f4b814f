"""The tests of all pairs of systems, and the clusters that follow, as sheets and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np

from ..core.wording import counted, listed, quoted
from ..evaluation.clusters import places
from ..evaluation.ranking import best_first
from ..evaluation.significance import SIGNIFICANT, MetricComparison, holm
from .formats import Json
from .method_notes import method_notes
from .score_sheets import SCORE_HEADINGS, tested_signatures
from .sheet import Heading, Kind, Sheet, Value, format_value, kind_of

CLUSTER_RULE = (
    "As at WMT, a cluster ends where every system above is ahead of every system below at "
    "p < 0.05, uncorrected. A rank range runs from 1 + a system's significant losses to the number "
    "of systems less its significant wins."
)
_WHAT_IS_TESTED = "of every pair, two-sided"


class PairTest(NamedTuple):
    ahead: int
    behind: int
    gap: float
    raw_p: float
    p: float  # after Holm's correction over all pairs


def clusters_sheet(comparisons: Sequence[MetricComparison]) -> Sheet:
    """List each metric's systems, best first, with their clusters and ranges of ranks."""
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for each in comparisons:
        measurement = each.measurement
        names = list(measurement.corpus.systems)
        for place in places(each):
            system = place.system
            figures = map(float, (measurement.scores[system], each.low[system], each.high[system]))
            rows.append(
                [measurement.metric.title, place.cluster, place.rank_range, names[system], *figures]
            )
            kinds.append(kind_of(measurement.metric.card))
    headings = [
        Heading("Metric"),
        Heading("Cluster", "count", "No line can be drawn between the systems of one cluster"),
        Heading("Ranks", help="The ranks that the tests leave open"),
        Heading("System"),
        *SCORE_HEADINGS,
    ]
    notes = [CLUSTER_RULE, *method_notes(comparisons, _WHAT_IS_TESTED, tests=1)]
    notes += tested_signatures(comparisons)
    return Sheet("Clusters", headings, rows, notes, row_kinds=kinds)


def pairs_sheet(comparisons: Sequence[MetricComparison]) -> Sheet:
    """List the gap and the p-values of every pair of systems, for each metric."""
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for each in comparisons:
        metric, names = each.measurement.metric, list(each.measurement.corpus.systems)
        for ahead, behind, *figures in _pair_tests(each):
            rows.append([metric.title, names[ahead], names[behind], *figures])
            kinds.append(kind_of(metric.card))
    headings = [
        Heading("Metric"),
        Heading("System"),
        Heading("Against"),
        Heading("Gap", "number", "The system's score less the other's"),
        Heading("p uncorrected", "p", "The clusters rest on this"),
        Heading("p", "p", "After Holm's correction over all pairs"),
    ]
    pairs = len(rows) // max(1, len(comparisons))
    tested = f"{_WHAT_IS_TESTED}, with Holm's correction over {counted(pairs, 'pair')} in p"
    notes = method_notes(comparisons, tested, pairs) + tested_signatures(comparisons)
    return Sheet("All pairs", headings, rows, notes, row_kinds=kinds)


def pair_grid_sheet(comparison: MetricComparison) -> Sheet:
    """Lay out one metric's uncorrected p-values as a grid of systems, numbered best first."""
    order, names = best_first(comparison.measurement), list(comparison.measurement.corpus.systems)
    rows: list[list[Value]] = []
    significant = set()
    for row, system in enumerate(order[:-1]):
        cells: list[Value] = [names[system], row + 1, *[""] * row]  # each pair is shown once
        for p in comparison.pair_p[system, order[row + 1 :]].tolist():
            if p < SIGNIFICANT:
                significant.add((row, len(cells)))
            cells.append(format_value(p, "p"))
        rows.append(cells)
    headings = [Heading("System"), Heading("No.", "count")]
    for number, system in enumerate(order[1:], 2):
        headings.append(Heading(str(number), "p", names[system]))
    return Sheet("p for each pair", headings, rows, best=frozenset(significant))


def clusters_sentence(comparison: MetricComparison) -> str:
    """Say how many clusters there are, and which systems are in the first."""
    names, label = list(comparison.measurement.corpus.systems), comparison.measurement.metric.label
    clusters = [list(some) for _, some in groupby(places(comparison), lambda each: each.cluster)]
    if len(clusters) == 1:
        return f"On {label} the {len(names)} systems are one cluster: no line can be drawn between them."
    top = listed((quoted(names[each.system]) for each in clusters[0]), 4)
    leading = "share the first" if len(clusters[0]) > 1 else "is alone in the first"
    return f"On {label} the {len(names)} systems fall into {len(clusters)} clusters, and {top} {leading}."


def pairs_json(comparison: MetricComparison) -> list[Json]:
    """Return each system's cluster, ranks and tests against the others, in the corpus's order."""
    names = list(comparison.measurement.corpus.systems)
    entries: list[Json] = [{} for _ in names]
    for place in places(comparison):
        ranks = [place.best_rank, place.worst_rank]
        entries[place.system] = {"cluster": place.cluster, "rank_range": ranks, "pairs": {}}
    for ahead, behind, gap, raw_p, p in _pair_tests(comparison):
        entries[ahead]["pairs"][names[behind]] = {"gap": gap, "p": p, "p_uncorrected": raw_p}
        entries[behind]["pairs"][names[ahead]] = {"gap": -gap, "p": p, "p_uncorrected": raw_p}
    return entries


def _pair_tests(comparison: MetricComparison) -> Iterator[PairTest]:
    scores = comparison.measurement.scores
    pairs = list(combinations(best_first(comparison.measurement), 2))
    raw = np.array([comparison.pair_p[pair] for pair in pairs])
    for (ahead, behind), raw_p, p in zip(pairs, raw.tolist(), holm(raw).tolist(), strict=True):
        yield PairTest(ahead, behind, float(scores[ahead] - scores[behind]), raw_p, p)
