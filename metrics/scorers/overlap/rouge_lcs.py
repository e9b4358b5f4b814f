"""ROUGE-L and ROUGE-Lsum: longest common subsequences."""

from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from rapidfuzz.distance import LCSseq

from ...core.arrays import Ints
from ...core.batch import Batch
from ...core.evidence import Link, LinkView, View
from ...core.progress import with_checkpoints
from ...text.sentences import split_sentences
from .pairs import TOO_SLOW_IN_POOL, compare_pairs
from .rouge import Rouge, Rouge1
from .subsequences import union_links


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
        strings = output.tokens(self.splitter).strings
        ours = self._sentences(output.texts[-1], strings[-1])
        theirs = self._sentences(output.texts[reference], strings[reference])
        links = [Link(*pair) for pair in union_links(ours, theirs)]
        spans = [self.splitter.spans(output.texts[at]) for at in (-1, reference)]
        return LinkView(reference, spans[0], spans[1], links), len(links)

    def _sentences(self, text: str, tokens: str) -> list[str]:
        """Cut a text's token string into sentences. ROUGE-L takes the text for one sentence."""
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
        sentences = list(map(self._sentences, with_checkpoints(batch.texts, every=20), strings))
        pairs = batch.layout.pairs()
        for pair, (ours, theirs) in enumerate(pairs):
            if len(sentences[ours]) > 1 or len(sentences[theirs]) > 1:
                shared[pair] = len(union_links(sentences[ours], sentences[theirs]))
        return shared, lengths

    def _sentences(self, text: str, tokens: str) -> list[str]:
        sentences = split_sentences(text)
        if len(sentences) < 2:
            return [tokens]
        cuts = accumulate((len(self.splitter(sentence)) for sentence in sentences), initial=0)
        return [tokens[start:end] for start, end in pairwise(cuts)]
