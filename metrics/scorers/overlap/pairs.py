"""Ways to compare each candidate with each of its references, one pair at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.process import cdist, cpdist

from ...core.arrays import Flags, Ints, ranges, slices_within, starts_of
from ...core.progress import with_checkpoints
from ...text.batch_layout import BatchLayout
from ...text.ngrams import Tokens

TOO_SLOW_IN_POOL = "it would search for an alignment with every reference of the pool in turn"

_TOKENS_AT_ONCE = 50_000  # on one side. So many are compared within a tenth of a second.


class Side(NamedTuple):
    """The tokens of some pairs' candidates, or of their references, laid end to end."""

    lengths: Ints  # for each pair
    pair: Ints  # for each token, counting these pairs from 0
    position: Ints  # in its text
    ids: Ints


def sides_of_pairs(tokens: Tokens, pairs: Ints) -> Iterator[tuple[Ints, Side, Side]]:
    """Yield the pairs in chunks: their numbers, their candidates' tokens and their references'."""
    ours, theirs = tokens.layout.pair_candidate[pairs], tokens.layout.pair_reference[pairs]
    starts = starts_of(tokens.lengths)

    def side(texts: Ints) -> Side:
        lengths = tokens.lengths[texts]
        pair = np.repeat(np.arange(len(texts)), lengths)
        position = ranges(np.zeros_like(lengths), lengths)
        return Side(lengths, pair, position, tokens.ids[starts[texts][pair] + position])

    sizes = tokens.lengths[ours] + tokens.lengths[theirs]
    for part in with_checkpoints(slices_within(sizes, 2 * _TOKENS_AT_ONCE)):
        yield pairs[part], side(ours[part]), side(theirs[part])


def compare_pairs(
    layout: BatchLayout, sequences: Sequence[str], scorer: Callable[..., int]
) -> Ints:
    """Apply a rapidfuzz scorer to each pair. It works in chunks, so that it can be cancelled."""
    texts, lengths = np.array(sequences, dtype=object), np.fromiter(map(len, sequences), int)

    def compare(how: Callable[..., Ints], ours: Ints, theirs: Ints) -> Ints:
        return how(texts[ours].tolist(), texts[theirs].tolist(), scorer=scorer, dtype=np.int64)

    if layout.groups > 1:
        ours, theirs = layout.pair_candidate, layout.pair_reference
        parts = slices_within(lengths[ours] * lengths[theirs], _TOKENS_AT_ONCE**2)
        return np.hstack(
            [compare(cpdist, ours[part], theirs[part]) for part in with_checkpoints(parts)]
        )
    # Every candidate meets every reference, as in a pool.
    ours, theirs = layout.candidates, layout.references
    values = np.empty((len(ours), len(theirs)), dtype=np.int64)
    for rows in slices_within(lengths[ours], _TOKENS_AT_ONCE):
        for columns in with_checkpoints(slices_within(lengths[theirs], _TOKENS_AT_ONCE)):
            values[rows, columns] = compare(cdist, ours[rows], theirs[columns])
    return values.ravel()


def longer_than(tokens: Tokens, limit: int) -> Flags:
    """For each candidate, whether it or one of its references has more tokens than the limit."""
    is_long = tokens.lengths > limit
    has_long_reference = tokens.layout.sum_over_references(is_long.astype(int)) > 0
    flags: Flags = is_long[tokens.layout.candidates] | has_long_reference
    return flags


def position_bits(text: str) -> dict[str, int]:
    """Map each token of a text to an integer in which the bits of its positions are set."""
    where: dict[str, int] = {}
    for position, token in enumerate(text):
        where[token] = where.get(token, 0) | 1 << position
    return where
