"""ROUGE-L and ROUGE-Lsum: longest common subsequences."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from rapidfuzz.distance import LCSseq

from ..arrays import Ints
from ..evidence import Link, LinkView, View
from ..text.batch import Batch
from ..text.sentences import split_sentences
from .pairs import TOO_SLOW_IN_POOL, bit_places, compare_pairs
from .rouge import Rouge, Rouge1


@dataclass(frozen=True)
class RougeL(Rouge):
    card = replace(
        Rouge1.card,
        id="rougeL",
        name="ROUGE-L",
        idea="The F-score of the longest sequence of words that both texts have in the same "
        "order, with gaps allowed.",
        blind_spots="Only one sequence counts, so two clauses that change places lose one.",
    )
    units = "words"

    def overlap(self, batch: Batch) -> tuple[Ints, Ints]:
        tokens = batch.tokens(self.splitter)
        return compare_pairs(batch.layout, tokens.strings, LCSseq.similarity), tokens.lengths

    def evidence(self, output: Batch, reference: int) -> tuple[View, int]:
        strings, sides = output.tokens(self.splitter).strings, (-1, reference)
        ours, theirs = (self._sentences(output.texts[at], strings[at]) for at in sides)
        links = [Link(*pair) for pair in _union_links(ours, theirs)]
        spans = [self.splitter.spans(output.texts[at]) for at in sides]
        return LinkView(reference, spans[0], spans[1], links), len(links)

    def _sentences(self, text: str, tokens: str) -> list[str]:
        return [tokens]


@dataclass(frozen=True)
class RougeLsum(RougeL):
    card = replace(
        RougeL.card,
        id="rougeLsum",
        name="ROUGE-Lsum",
        idea="ROUGE-L sentence by sentence, so that the order of the sentences does not matter.",
        blind_spots="It depends on where sentences are split, and ignores how they connect.",
        departures="A text without line breaks is split into sentences by rule; rouge-score takes "
        "it for one sentence. " + RougeL.card.departures,
        is_slow=True,
        not_in_pool=TOO_SLOW_IN_POOL,
    )

    def overlap(self, batch: Batch) -> tuple[Ints, Ints]:
        shared, lengths = super().overlap(batch)
        strings = batch.tokens(self.splitter).strings
        sentences = list(map(self._sentences, batch.texts, strings))
        pairs = batch.layout.pairs()
        for pair, (ours, theirs) in enumerate(pairs):
            if len(sentences[ours]) > 1 or len(sentences[theirs]) > 1:
                shared[pair] = len(_union_links(sentences[ours], sentences[theirs]))
        return shared, lengths

    def _sentences(self, text: str, tokens: str) -> list[str]:
        sentences = split_sentences(text)
        if len(sentences) < 2:
            return [tokens]
        cuts = accumulate((len(self.splitter(sentence)) for sentence in sentences), initial=0)
        return [tokens[start:end] for start, end in pairwise(cuts)]


def _union_links(candidate: list[str], reference: list[str]) -> list[tuple[int, int]]:
    """Reference words in a longest subsequence with any candidate sentence, clipped."""
    links, unspent = [], Counter("".join(candidate))
    our_starts = list(accumulate(map(len, candidate), initial=0))
    for start, sentence in zip(accumulate(map(len, reference), initial=0), reference, strict=False):
        where, partner_of = bit_places(sentence), dict[int, int]()
        for our_start, ours in zip(our_starts, candidate, strict=False):
            partner_of |= {
                there: our_start + here for here, there in _subsequence(ours, sentence, where)
            }
        for there in sorted(partner_of):
            if unspent[sentence[there]]:
                unspent[sentence[there]] -= 1
                links.append((partner_of[there], start + there))
    return links


def _subsequence(candidate: str, reference: str, where: dict[str, int]) -> list[tuple[int, int]]:
    """The places on both sides of the longest common subsequence that rouge-score would pick."""
    # Bit j of a row is clear where the subsequence grows at reference word j (Hyyrö 2004).
    rows = [(1 << len(reference)) - 1]
    for word in candidate:
        matched = rows[-1] & where.get(word, 0)
        rows.append((rows[-1] + matched) | (rows[-1] - matched))
    places = []
    here, there = len(candidate), len(reference)
    while here and there:
        if candidate[here - 1] == reference[there - 1]:
            here, there = here - 1, there - 1
            places.append((here, there))
        elif rows[here] >> (there - 1) & 1:
            there -= 1
        else:
            here -= 1
    return places
