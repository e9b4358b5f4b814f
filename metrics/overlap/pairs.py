"""Ways to compare each candidate with each of its references, one pair at a time."""

from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz.process import cdist, cpdist

from ..arrays import Flags, Ints
from ..text.layout import Layout
from ..text.ngrams import Tokens

TOO_SLOW_IN_POOL = "it would search for an alignment with every reference of the pool in turn"


def compare_pairs(layout: Layout, sequences: Sequence[str], scorer: Callable[..., int]) -> Ints:
    """A rapidfuzz scorer's value for each pair."""
    compare: Callable[..., Ints] = cdist
    ours, theirs = layout.candidates, layout.references
    if layout.groups > 1:
        compare, ours, theirs = cpdist, layout.pair_candidate, layout.pair_reference
    sides = ([sequences[text] for text in side.tolist()] for side in (ours, theirs))
    return compare(*sides, scorer=scorer, dtype=np.int64).ravel()


def longer_than(tokens: Tokens, limit: int) -> Flags:
    """For each candidate, whether it or one of its references has more tokens than the limit."""
    is_long = tokens.lengths > limit
    has_long_reference = tokens.layout.sum_over_references(is_long.astype(int)) > 0
    flags: Flags = is_long[tokens.layout.candidates] | has_long_reference
    return flags


def bit_places(text: str) -> dict[str, int]:
    """For each token, a number whose set bits are its places."""
    where: dict[str, int] = {}
    for place, token in enumerate(text):
        where[token] = where.get(token, 0) | 1 << place
    return where
