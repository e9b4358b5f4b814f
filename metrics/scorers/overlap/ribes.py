"""RIBES, as NLTK computes it, but with a suffix array in place of its search for unique contexts."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...core import progress
from ...core.arrays import Floats, Ints, renumbered
from ...core.batch import Batch
from ...core.evidence import Link, LinkView, Working
from ...core.metric import Card, Rows
from ...text.ngrams import Tokens
from .pairs import TOO_SLOW_IN_POOL, Side, longer_than, sides_of_pairs
from .tokenised import Tokenised

_PRECISION_EXPONENT = 0.25
_PENALTY_EXPONENT = 0.10
MOST_TOKENS = 20_000
_NO_CONTEXT = 1 << 30  # wider than any


@dataclass(frozen=True)
class Ribes(Tokenised):
    card = Card(
        id="ribes",
        name="RIBES",
        family="Alignment",
        idea="The share of pairs of aligned words that keep the reference's order, times mild "
        "penalties for unaligned words and for shortness.",
        blind_spots="A few words in the right order score high, however much else is wrong.",
        formula="share of pairs in order × precision^0.25 × BP^0.1",
        citation="Isozaki et al. 2010",
        held_to="NLTK",
        is_slow=True,
        not_in_pool=TOO_SLOW_IN_POOL,
        needs_only_texts=True,
    )

    def rows(self, batch: Batch) -> Rows:
        layout, tokens = batch.layout, batch.tokens(self.splitter)
        too_long = longer_than(tokens, MOST_TOKENS)
        pairs = np.flatnonzero(~np.repeat(too_long, layout.references_per_candidate))
        scores, aligned = _scores(tokens, pairs)
        best = layout.best_pairs(scores)
        most_aligned = np.maximum.reduceat(aligned, layout.first_pair)
        note = "Only one word aligns, which has no order to judge, so RIBES is 0."
        reason = f"Aligning words for RIBES is too costly beyond {MOST_TOKENS:,} words."
        return Rows(scores[best, None], {note: most_aligned == 1}, {reason: too_long})

    def working(self, output: Batch) -> Working:
        tokens = output.tokens(self.splitter)
        *references, ours = tokens.strings
        ranks = list(zip(*_scores(tokens, np.arange(len(references))), strict=True))
        best = ranks.index(max(ranks))
        ((_, our_side, their_side),) = sides_of_pairs(tokens, np.array([best]))
        found = _positions_in_reference(our_side, their_side).tolist()
        aligned = {here: there for here, there in enumerate(found) if there >= 0}
        positions = np.array(list(aligned.values()))
        out_of_order = np.triu(positions[:, None] >= positions, 1)
        crosses = np.ravel((out_of_order | out_of_order.T).any(axis=0))
        links = [
            Link(here, there, "crossing" if is_crossing else "match")
            for (here, there), is_crossing in zip(aligned.items(), crosses, strict=True)
        ]
        spans = [self.splitter.spans(output.texts[at]) for at in (-1, best)]
        working = Working([LinkView(best, spans[0], spans[1], links)])
        pairs = math.comb(len(links), 2)
        order = working.share("Pairs in order", pairs - out_of_order.sum(), pairs)
        precision = working.share("Aligned", len(links), len(ours))
        lengths = len(references[best]), max(1, len(ours))
        penalty = min(1.0, math.exp(1 - lengths[0] / lengths[1]))
        working.step("Penalty", penalty, "min(1, exp(1 − {} / {}))", *lengths)
        value = order * precision**_PRECISION_EXPONENT * penalty**_PENALTY_EXPONENT
        working.step(self.label, value, "{} × {}^0.25 × {}^0.1", order, precision, penalty)
        if not pairs:
            working.reason = "Fewer than two words align, so there is no order to judge."
        elif order < 0.8:
            working.reason = f"{out_of_order.sum()} of {pairs} pairs of links cross."
        return working


def _scores(tokens: Tokens, pairs: Ints) -> tuple[Floats, Ints]:
    """For each pair of the batch, its score and how many words aligned; 0 if not among `pairs`."""
    scores, aligned = np.zeros(tokens.layout.pair_count), np.zeros(tokens.layout.pair_count, int)
    for chunk, ours, theirs in sides_of_pairs(tokens, pairs):
        positions = _positions_in_reference(ours, theirs)
        counts = np.bincount(ours.pair[positions >= 0], minlength=len(chunk))
        aligned[chunk] = counts
        found = positions[positions >= 0].tolist()
        by_pair = [found[start:end] for start, end in pairwise([0, *np.cumsum(counts).tolist()])]
        scores[chunk] = list(map(_score, by_pair, ours.lengths.tolist(), theirs.lengths.tolist()))
    return scores, aligned


def _score(positions: list[int], candidate_length: int, reference_length: int) -> float:
    """The score of a candidate whose aligned words have these positions in the reference."""
    if len(positions) < 2:
        return 0.0
    seen: list[int] = []
    in_order = 0
    for position in positions:
        before = bisect_left(seen, position)
        in_order += before
        seen.insert(before, position)
    precision = len(positions) / candidate_length
    penalty = min(1.0, math.exp(1 - reference_length / candidate_length))
    order = in_order / math.comb(len(positions), 2)
    return order * math.pow(precision, _PRECISION_EXPONENT) * math.pow(penalty, _PENALTY_EXPONENT)


def _positions_in_reference(ours: Side, theirs: Side) -> Ints:
    """Align each candidate word: return its position in the reference, or -1.

    A word is aligned by the shortest phrase, starting or ending at it, that each text has exactly
    once. In a tie, the phrase that starts at it wins.
    """
    after, by_after = _shortest_unique_contexts(ours, theirs, step=1)
    before, by_before = _shortest_unique_contexts(ours, theirs, step=-1)
    # NLTK widens a context only so far, which can rule out one that reaches the first word.
    is_tried = before < np.maximum(ours.position, ours.lengths[ours.pair] - ours.position + 1)
    return np.where(is_tried & (before < after), by_before, by_after)


def _shortest_unique_contexts(ours: Side, theirs: Side, step: int) -> tuple[Ints, Ints]:
    """Find the shortest phrase from each candidate word that each text has exactly once.

    `step` is 1 to read forwards and -1 to read backwards. Returns, for each candidate word, how many
    further words the phrase has, and the word's position in the reference or -1.
    """
    split, pair = len(ours.ids), np.r_[ours.pair, theirs.pair]
    ids, position = np.r_[ours.ids, theirs.ids], np.r_[ours.position, theirs.position]
    lengths = np.r_[ours.lengths[ours.pair], theirs.lengths[theirs.pair]]
    words_left = lengths - 1 - position if step > 0 else position
    order, shared = _sorted_phrases(pair * (int(ids.max(initial=0)) + 1) + ids, words_left, step)

    # A phrase occurs exactly twice if two neighbours in the suffix array share more words with
    # each other than with their other neighbours. One must be in each text.
    beside = np.r_[0, shared, 0]
    with_others = np.maximum(beside[:-2], beside[2:])
    here, there = np.minimum(order[:-1], order[1:]), np.maximum(order[:-1], order[1:])
    is_unique = (shared > with_others) & (here < split) & (there >= split)
    widths, found = np.full(split, _NO_CONTEXT), np.full(split, -1)
    widths[here[is_unique]] = with_others[is_unique]
    found[here[is_unique]] = position[there[is_unique]]
    return widths, found


def _sorted_phrases(words: Ints, words_left: Ints, step: int) -> tuple[Ints, Ints]:
    """Build a suffix array by prefix doubling: the words, sorted by the phrases that they begin.

    Also returns how many words each phrase shares with the next in that order. `words_left` counts
    the words that follow each in its text. The doubling stops once no three phrases are equal, so two
    that are still equal may share more than is returned.
    """
    ranks = [renumbered(words)]  # of the phrases of 1, 2, 4 and more words
    while np.bincount(ranks[-1]).max(initial=0) > 2:
        progress.checkpoint()
        width, count = 2 ** (len(ranks) - 1), len(words)
        # A phrase that meets the end of its text is like no other.
        rest = np.where(
            words_left >= width, np.roll(ranks[-1], -step * width), count + np.arange(count)
        )
        ranks.append(renumbered(ranks[-1] * 2 * count + rest))
    order = np.argsort(ranks[-1])
    first, second = order[:-1], order[1:]
    shared, most = (
        np.zeros(len(first), dtype=int),
        np.minimum(words_left[first], words_left[second]),
    )
    for power, rank in reversed(list(enumerate(ranks))):
        ours, theirs = (rank.take(each + step * shared, mode="clip") for each in (first, second))
        shared += ((shared <= most) & (ours == theirs)) << power
    return order, shared
