"""The n-grams that one system gets right and another misses."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..core import progress
from ..core.batch import Batch
from ..core.corpus import Corpus
from ..text.ngrams import Tokens
from ..text.tokenizers import Tokenizer

ORDERS = (1, 2, 3, 4)
_SEGMENTS_AT_ONCE = 2000


@dataclass(frozen=True)
class NgramGap:
    ngram: str
    first: int  # clipped matches, as BLEU counts them
    second: int


def ngram_gaps(
    corpus: Corpus, first: str, second: str, tokenizer: Tokenizer, most: int = 15
) -> dict[int, tuple[list[NgramGap], list[NgramGap]]]:
    """By order, the n-grams that the first system matches more often, and those of the second."""
    tallies = {order: (Counter[str](), Counter[str]()) for order in ORDERS}
    outputs = list(zip(corpus.systems[first], corpus.systems[second], strict=True))
    segments = [at for at, references in enumerate(corpus.references) if references]
    step = len(corpus) if corpus.pool else _SEGMENTS_AT_ONCE
    for start in range(0, len(segments), step):
        progress.report("Comparing n-grams", start / len(segments))
        block = segments[start : start + step]
        groups = [(corpus.references[at], list(outputs[at])) for at in block]
        if corpus.pool:
            groups = [(corpus.references[0], [text for pair in outputs for text in pair])]
        tokens = Batch(groups, corpus, block).tokens(tokenizer)
        for order, sides in tallies.items():
            _count_matches(tokens, order, sides)
    return {order: _widest(*sides, most) for order, sides in tallies.items()}


def _count_matches(tokens: Tokens, order: int, sides: tuple[Counter[str], Counter[str]]) -> None:
    """Counts each n-gram's matches. The batch's candidates alternate between the two systems."""
    ngrams = tokens.ngrams(order)
    start_of = np.zeros(len(ngrams.key_of_unit), dtype=int)
    start_of[ngrams.unit[ngrams.entry_of_occurrence]] = tokens.ngram_starts(order)
    side_of = tokens.layout.candidate_of[ngrams.text] % 2
    for side, tally in enumerate(sides):
        matched = ngrams.clipped * (~ngrams.in_reference & (side_of == side))
        totals = np.bincount(ngrams.unit, matched).astype(int)
        units = np.flatnonzero(totals)
        spelled = tokens.ids[start_of[units, None] + np.arange(order)].tolist()
        for ids, total in zip(spelled, totals[units].tolist(), strict=True):
            tally[" ".join(map(tokens.vocabulary.__getitem__, ids))] += total


def _widest(
    first: Counter[str], second: Counter[str], most: int
) -> tuple[list[NgramGap], list[NgramGap]]:
    ahead, behind = (
        [
            NgramGap(text, first[text], second[text])
            for text in sorted(lead, key=lambda t: (-lead[t], t))[:most]
        ]
        for lead in (first - second, second - first)
    )
    return ahead, behind
