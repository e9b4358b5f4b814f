"""The tests of all pairs of systems, and the clusters that follow, as sheets and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np

from ..core.wording import counted, listed, quoted
from ..evaluation.clusters import places
from ..evaluation.ranking import best_first
from ..evaluation.significance import SIGNIFICANT, Comparison, holm
from .formats import Json
from .method_notes import method_notes
from .score_sheets import tested_signatures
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


def clusters_sheet(comparisons: Sequence[Comparison]) -> Sheet:
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for each in comparisons:
        measurement = each.measurement
        names = list(measurement.corpus.systems)
        for place in places(each):
            at = place.system
            figures = map(float, (measurement.scores[at], each.low[at], each.high[at]))
            rows.append(
                [measurement.metric.title, place.cluster, place.rank_range, names[at], *figures]
            )
            kinds.append(kind_of(measurement.metric.card))
    headings = [
        Heading("Metric"),
        Heading("Cluster", "count", "No line can be drawn between the systems of one cluster"),
        Heading("Ranks", help="The ranks that the tests leave open"),
        Heading("System"),
        Heading("Score", "number"),
        Heading("Low", "number", "The lower end of the 95% interval"),
        Heading("High", "number", "The upper end of the 95% interval"),
    ]
    notes = [CLUSTER_RULE, *method_notes(comparisons, _WHAT_IS_TESTED, tests=1)]
    notes += tested_signatures(comparisons)
    return Sheet("Clusters", headings, rows, notes, row_kinds=kinds)


def pairs_sheet(comparisons: Sequence[Comparison]) -> Sheet:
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


def pair_grid_sheet(comparison: Comparison) -> Sheet:
    """One metric's uncorrected p-values, systems by systems. Columns go by the rows' numbers."""
    order, names = best_first(comparison.measurement), list(comparison.measurement.corpus.systems)
    rows: list[list[Value]] = []
    significant = set()
    for row, system in enumerate(order[:-1]):
        p_values = comparison.pair_p[system, order[row + 1 :]].tolist()
        cells = [""] * row + [format_value(p, "p") for p in p_values]
        rows.append([names[system], row + 1, *cells])
        significant |= {(row, row + 2 + at) for at, p in enumerate(p_values) if p < SIGNIFICANT}
    headings = [Heading("System"), Heading("No.", "count")]
    headings += [Heading(str(at), "p", names[system]) for at, system in enumerate(order[1:], 2)]
    return Sheet("p for each pair", headings, rows, best=frozenset(significant))


def clusters_sentence(comparison: Comparison) -> str:
    names, label = list(comparison.measurement.corpus.systems), comparison.measurement.metric.label
    clusters = [list(some) for _, some in groupby(places(comparison), lambda each: each.cluster)]
    if len(clusters) == 1:
        return f"On {label} the {len(names)} systems are one cluster: no line can be drawn between them."
    top = listed((quoted(names[each.system]) for each in clusters[0]), 4)
    leading = "share the first" if clusters[0][1:] else "is alone in the first"
    return f"On {label} the {len(names)} systems fall into {len(clusters)} clusters, and {top} {leading}."


def pairs_json(comparison: Comparison) -> list[Json]:
    """For each system in the corpus's order: its cluster, its ranks and its test against each other."""
    names = list(comparison.measurement.corpus.systems)
    entries: list[Json] = [{} for _ in names]
    for place in places(comparison):
        ranks = [place.best_rank, place.worst_rank]
        entries[place.system] = {"cluster": place.cluster, "rank_range": ranks, "pairs": {}}
    for ahead, behind, gap, raw_p, p in _pair_tests(comparison):
        entries[ahead]["pairs"][names[behind]] = {"gap": gap, "p": p, "p_uncorrected": raw_p}
        entries[behind]["pairs"][names[ahead]] = {"gap": -gap, "p": p, "p_uncorrected": raw_p}
    return entries


def _pair_tests(comparison: Comparison) -> Iterator[PairTest]:
    scores = comparison.measurement.scores
    pairs = list(combinations(best_first(comparison.measurement), 2))
    raw = np.array([comparison.pair_p[pair] for pair in pairs])
    for (ahead, behind), raw_p, p in zip(pairs, raw.tolist(), holm(raw).tolist(), strict=True):
        yield PairTest(ahead, behind, float(scores[ahead] - scores[behind]), raw_p, p)
