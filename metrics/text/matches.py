"""Which n-grams of one candidate matched which of its references, for drawing on the text."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np
from rapidfuzz.distance import Prefix

from ..core.arrays import Ints
from .ngrams import Tokens

_CONTEXT = 6  # tokens either side that decide which of several equal n-grams belong together
_MOST_PAIRINGS = 400  # beyond this, equal n-grams are paired from left to right
_MOST_REFERENCES = 50  # of a pool, that are tried as the match of one n-gram


@dataclass(frozen=True)
class MatchedNgram:
    """An n-gram of the candidate that some reference has. Positions count tokens."""

    order: int
    start: int
    reference: int
    partner: int  # where it starts in that reference
    clipped: bool  # a repeat beyond what any one reference has: it earns nothing
    also_in: tuple[int, ...]  # the other references that have it


@dataclass(frozen=True)
class Matches:
    marks: list[MatchedNgram]
    counts: dict[int, tuple[int, int]]  # by order: n-grams matched, and n-grams in the candidate

    def unclipped(self, order: int) -> list[MatchedNgram]:
        """Return the marks of one order that count towards the score: those that are not clipped."""
        return [mark for mark in self.marks if mark.order == order and not mark.clipped]


def find_matches(tokens: Tokens, orders: Iterable[int] = (1, 2, 3, 4)) -> Matches:
    """Finds the n-grams of one candidate, the last text, that its references have.

    The marks come from the counts that BLEU uses, so the unclipped ones add up to them.
    """
    marks: list[MatchedNgram] = []
    counts = {}
    for order in orders:
        ngrams = tokens.ngrams(order)
        counts[order] = int(ngrams.per_candidate(ngrams.clipped)[0]), int(ngrams.totals[-1])
        marks += _marks_of_order(tokens, order)
    return Matches(marks, counts)


def _marks_of_order(tokens: Tokens, order: int) -> list[MatchedNgram]:
    """Mark each matched n-gram, with the reference in which it has the most similar context."""
    ngrams, strings = tokens.ngrams(order), tokens.strings
    candidate = len(strings) - 1
    clipped = ngrams.clipped
    matched = np.flatnonzero((ngrams.text == candidate) & (clipped > 0))
    starts_by_unit = _starts_of(ngrams.unit[matched], tokens, order)

    marks = []
    for entry in matched:
        starts = starts_by_unit[int(ngrams.unit[entry])]
        ours = starts.pop(candidate)
        with_enough = [
            reference for reference in starts if len(starts[reference]) >= clipped[entry]
        ]
        pairings = {
            reference: _pair_up(strings[candidate], ours, strings[reference], starts[reference])
            for reference in with_enough[:_MOST_REFERENCES]
        }
        best = max(pairings, key=lambda reference: pairings[reference][0])
        _, partners = pairings[best]
        others = tuple(reference for reference in starts if reference != best)
        for start in ours:
            partner = partners.get(start, starts[best][0])
            marks.append(MatchedNgram(order, start, best, partner, start not in partners, others))
    return sorted(marks, key=lambda mark: mark.start)


def _starts_of(units: Ints, tokens: Tokens, order: int) -> dict[int, dict[int, list[int]]]:
    """Return where each of these n-grams starts, by unit and then by text."""
    ngrams = tokens.ngrams(order)
    position_in_text = tokens.lengths[tokens.text_of] - tokens.remaining
    is_wanted = np.isin(ngrams.unit, units)[ngrams.entry_of_occurrence]
    entries = ngrams.entry_of_occurrence[is_wanted]
    positions = position_in_text[tokens.ngram_starts(order)][is_wanted]

    starts: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    columns = ngrams.unit[entries].tolist(), ngrams.text[entries].tolist(), positions.tolist()
    for unit, text, position in zip(*columns, strict=True):
        starts[unit][text].append(position)
    return starts


def _pair_up(
    candidate: str, ours: list[int], reference: str, theirs: list[int]
) -> tuple[int, dict[int, int]]:
    """Pair the occurrences of one n-gram in two texts, those with most context in common first.

    Returns the tokens of shared context in all, and our start -> their start.
    """
    if len(ours) * len(theirs) > _MOST_PAIRINGS:
        return 0, dict(zip(ours, theirs, strict=False))

    def context(here: int, there: int) -> int:
        after = candidate[here : here + _CONTEXT], reference[there : there + _CONTEXT]
        before = candidate[:here][: -_CONTEXT - 1 : -1], reference[:there][: -_CONTEXT - 1 : -1]
        return Prefix.similarity(*after) + Prefix.similarity(*before)

    shared = {pair: context(*pair) for pair in product(ours, theirs)}
    partners: dict[int, int] = {}
    for here, there in sorted(shared, key=lambda pair: -shared[pair]):
        if here not in partners and there not in partners.values():
            partners[here] = there
    return sum(shared[pair] for pair in partners.items()), partners
