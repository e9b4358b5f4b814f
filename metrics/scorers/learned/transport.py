"""Optimal transport between two weighted sets of vectors, which all the mover metrics share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats, ratio
from ...core.evidence import Link, LinkView, Working, spelled
from ...core.wording import quoted
from ...text.tokenizers import Span
from . import packages
from .loading import one_at_a_time

MOST_UNITS = 2000
TOO_MANY_UNITS = f"Optimal transport is too costly beyond {MOST_UNITS:,} words."
FARTHEST = 2.0  # between vectors no longer than 1; it stands in where one side has nothing to move


@dataclass(frozen=True)
class Bag:
    """A text's units, which are words or sentences, each with a vector and a weight."""

    spans: Sequence[Span]
    vectors: Floats
    weights: Floats


def unit(vectors: Floats) -> Floats:
    """Scale vectors to length 1."""
    return ratio(vectors, np.linalg.norm(vectors, axis=-1, keepdims=True))


def cheapest_flow(ours: Bag, theirs: Bag) -> tuple[Floats, Floats]:
    """How much weight moves between each two units, and their Euclidean distances."""
    packages.require("ot")
    with one_at_a_time:
        from ot import emd  # late: it imports torch and scikit-learn
        from scipy.spatial.distance import cdist

    distances = cdist(ours.vectors, theirs.vectors)
    shares = (
        np.asarray(bag.weights, dtype=float) / bag.weights.sum(dtype=float)
        for bag in (ours, theirs)
    )
    # Among equally cheap flows, prefer the one that keeps repeated words in their order.
    apart = np.subtract.outer(*map(np.arange, distances.shape)) / max(distances.shape)
    return emd(*shares, distances + 1e-9 * apart**2, numItermax=10_000_000), distances


def distance(ours: Bag, theirs: Bag) -> float:
    """Return the earth mover's distance between two bags."""
    if not (0 < len(ours.spans) <= MOST_UNITS and 0 < len(theirs.spans) <= MOST_UNITS):
        return FARTHEST
    flow, distances = cheapest_flow(ours, theirs)
    return float((flow * distances).sum())


def flow_working(texts: Sequence[str], bags: Sequence[Bag]) -> tuple[Working, float]:
    """Make the working of the flow from the last bag to the nearest other one. Also return its cost."""
    *references, ours = bags
    nearest = int(np.argmin([distance(ours, theirs) for theirs in references]))
    theirs, working = references[nearest], Working()
    if not ours.spans or not theirs.spans:
        working.reason = (
            "One side has no word with a vector, which counts as the farthest distance."
        )
        return working, working.step("Distance", FARTHEST)
    flow, distances = cheapest_flow(ours, theirs)
    links = [Link(int(i), int(j), "flow", float(flow[i, j])) for i, j in np.argwhere(flow > 1e-12)]
    working.views.append(LinkView(nearest, ours.spans, theirs.spans, links))

    def length(move: Link) -> float:
        return float(distances[move.here, move.there])

    moves = [link for link in links if length(link) > 1e-6]
    moves.sort(key=lambda move: -move.weight * length(move))
    costs = [move.weight * length(move) for move in moves]
    # The formula spells out the three costliest moves, and sums up the rest.
    terms: list[str] = []
    numbers: list[float] = []
    for move in moves[:3]:
        terms.append("{} × {}")
        numbers += [move.weight, length(move)]
    if len(moves) > 3:
        terms.append("{}")
        numbers.append(sum(costs[3:]))
    formula = " + ".join(terms)
    total = working.step("Weight × distance, costliest first", sum(costs), formula, *numbers)
    if total > 1e-3 and len(moves) > 1 and costs[0] > total / 3:
        here = spelled(texts[-1], ours.spans)[moves[0].here]
        there = spelled(texts[nearest], theirs.spans)[moves[0].there]
        working.reason = (
            f"Moving {quoted(here)} to {quoted(there)} is {costs[0] / total:.0%} of the cost."
        )
    return working, total
