"""Which system each metric puts first, and where metrics disagree."""

from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np

from ..arrays import Floats
from ..measurement import Measurement
from ..wording import counted, listed, quoted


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


def ranking_verdict(measurements: Collection[Measurement]) -> list[str]:
    """Sentences on who comes first, and on how far the metrics' rankings differ.

    Metrics that only describe the text, such as Distinct, have no vote. Nor have those that
    scored far fewer segments than the others.
    """
    scored = [
        each for each in measurements if each.rows is not None and each.metric.card.judges_quality
    ]
    most = max((len(each.scored_segments) for each in scored), default=0)
    scored = [each for each in scored if 2 * len(each.scored_segments) >= most]
    if not scored or len(scored[0].corpus.systems) < 2:
        return []
    names = [quoted(name) for name in scored[0].corpus.systems]
    backers: dict[str, list[str]] = {}
    for each in scored:
        firsts = [name for name, place in zip(names, ranks(each), strict=True) if place == 1]
        leader = firsts[0] if len(firsts) == 1 else f"a tie of {listed(firsts, most=3)}"
        backers.setdefault(leader, []).append(each.metric.label)
    leader, *rivals = sorted(backers, key=lambda name: -len(backers[name]))
    share = f"{len(backers[leader])} of {len(scored)} metrics" if rivals else "every metric"
    share += " of quality" * (len(scored) < sum(each.rows is not None for each in measurements))
    sentences = [f"First by {share}: {leader}."]
    others = "The metrics disagree. Also first"
    if rivals and len(backers[rivals[0]]) == len(backers[leader]):
        sentences, others = (
            ["The metrics disagree, and no system has the most first places."],
            "First",
        )
        rivals = [leader, *rivals]
    if rivals:
        dissent = "; ".join(f"{name} by {listed(backers[name], most=4)}" for name in rivals[:4])
        sentences.append(f"{others}: {dissent}.")
    if len(names) > 2 and len(scored) > 1:
        sentences.append(_widest_disagreement(scored))
    return sentences


def _widest_disagreement(scored: Sequence[Measurement]) -> str:
    def swapped(pair: tuple[Measurement, Measurement]) -> int:
        one, other = (np.subtract.outer(ranks(each), ranks(each)) for each in pair)
        return int((one * other < 0).sum()) // 2

    pair = max(combinations(scored, 2), key=swapped)
    if not swapped(pair):
        return "No two metrics put a pair of systems in opposite orders."
    systems = len(pair[0].corpus.systems)
    return (
        f"{pair[0].metric.label} and {pair[1].metric.label} differ most: they put {swapped(pair)} "
        f"of {counted(systems * (systems - 1) // 2, 'pair')} of systems in opposite orders."
    )
