"""Optimal transport on contextual vectors: MoverScore and Sentence Mover's Similarity."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.evidence import Working
from ...core.metric import Card, Rows
from ...text.sentences import sentence_spans
from ...text.tokenizers import Span
from ..overlap.pairs import longer_than
from .encoded_metric import NEEDS_A_MODEL_PER_PAIR, EncodedMetric
from .encoder import Encoded, Encoder
from .transport import MOST_UNITS, TOO_MANY_UNITS, Bag, distance, flow_working
from .word_metric import WORDS


@dataclass(frozen=True)
class _Mover(EncodedMetric):
    @abstractmethod
    def bag(self, corpus: Corpus, encoder: Encoder, text: str, encoded: Encoded) -> Bag:
        """Return a text's units, with their vectors and weights."""

    @abstractmethod
    def similarity(self, distances: Floats) -> tuple[Floats, str]:
        """The score for a distance, and its formula."""

    def encoded_rows(self, batch: Batch, encoder: Encoder, texts: Sequence[Encoded]) -> Rows:
        bags = [
            self.bag(batch.corpus, encoder, *each) for each in zip(batch.texts, texts, strict=True)
        ]
        nearest = [
            min(distance(bags[ours], bags[r]) for r in theirs)
            for ours, theirs in batch.candidates()
        ]
        scores, _ = self.similarity(np.array(nearest))
        return Rows(scores[:, None])

    def working(self, output: Batch) -> Working:
        encoder = self.encoder()
        pairs = zip(output.texts, encoder.encode(output.texts), strict=True)
        bags = [self.bag(output.corpus, encoder, text, encoded) for text, encoded in pairs]
        working, total = flow_working(output.texts, bags)
        score, formula = self.similarity(np.array(total))
        working.step(self.label, score, formula, total)
        return working


@dataclass(frozen=True)
class MoverScore(_Mover):
    card = Card(
        id="moverscore",
        name="MoverScore",
        family="Contextual vectors",
        idea="Word Mover's Distance on vectors in context, with rare words weighing more. Unlike "
        "in BERTScore, a word's weight can be spent only once.",
        formula="1 / (1 + min over flows T of Σ T(i, j) × |vector i − vector j|)",
        blind_spots="Opposites are close, and even unrelated text scores about 0.5.",
        citation="Zhao et al. 2019",
        held_to="a plain linear programme in the tests",
        departures="It uses the model's last layer, as the authors' second version does, where "
        "the paper pools five layers of a fine-tuned BERT. The idf of both sides comes from the "
        "references; on one segment all words weigh the same. [CLS] and [SEP] weigh nothing. The "
        "best reference counts.",
        needs_model=True,
        not_in_pool=NEEDS_A_MODEL_PER_PAIR,
    )

    @property
    def variants(self) -> list[str]:
        return ["one layer"]

    @property
    def has_frozen_weights(self) -> bool:
        return True

    def models(self) -> dict[str, str]:
        return {self.model: "texts again"}

    def usual_layer(self, last: int) -> int:
        return last

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        return []  # bert-score's table plays no part

    def bag(self, corpus: Corpus, encoder: Encoder, text: str, encoded: Encoded) -> Bag:
        spans, pieces = _first_pieces(text, encoded)
        frequencies, references = encoder.document_frequencies(corpus)
        idf = np.log((references + 1) / (frequencies[encoded.ids[pieces]] + 1))
        weights = idf if len(corpus) > 1 and idf.any() else np.ones(len(idf))
        return Bag(spans, encoded.vectors[pieces], weights)

    def similarity(self, distances: Floats) -> tuple[Floats, str]:
        return 1 / (1 + distances), "1 / (1 + {})"

    def rows(self, batch: Batch) -> Rows:
        rows, too_long = super().rows(batch), longer_than(batch.tokens(WORDS), MOST_UNITS)
        return replace(rows, left_out=rows.left_out | {TOO_MANY_UNITS: too_long})


@dataclass(frozen=True)
class SentenceMover(_Mover):
    card = replace(
        MoverScore.card,
        id="sentence-mover",
        name="Sentence Mover's",
        idea="Optimal transport between whole sentences, each the mean of its words' vectors and "
        "weighing as much as it has words. It suits text of several sentences.",
        formula="exp(−min over flows T of Σ T(i, j) × |sentence i − sentence j|)",
        blind_spots="The order of sentences is ignored, and one wrong word hardly moves a mean.",
        citation="Clark et al. 2019",
        departures="Word vectors come from BERTScore's model, not GloVe or ELMo, and stop words stay.",
    )

    @property
    def variants(self) -> list[str]:
        return ["BERT"]

    def bag(self, corpus: Corpus, encoder: Encoder, text: str, encoded: Encoded) -> Bag:
        words, pieces = _first_pieces(text, encoded)
        sentences = sentence_spans(text)
        sentence_starts = [start for start, _ in sentences]
        word_starts = [start for start, _ in words]
        sentence_of = np.searchsorted(sentence_starts, word_starts, "right") - 1
        used, sizes = np.unique(sentence_of, return_counts=True)
        means = [encoded.vectors[pieces[sentence_of == at]].mean(axis=0) for at in used]
        return Bag([sentences[at] for at in used], np.array(means), sizes.astype(float))

    def similarity(self, distances: Floats) -> tuple[Floats, str]:
        return np.exp(-distances), "exp(−{})"

    def rows(self, batch: Batch) -> Rows:
        counts = [len(sentence_spans(text)) for text in batch.texts]
        too_long = [
            max(counts[at] for at in (ours, *theirs)) > MOST_UNITS
            for ours, theirs in batch.candidates()
        ]
        rows, reason = super().rows(batch), TOO_MANY_UNITS.replace("words", "sentences")
        return replace(rows, left_out=rows.left_out | {reason: np.array(too_long)})


def _first_pieces(text: str, encoded: Encoded) -> tuple[list[Span], Ints]:
    """Return the span of each word, and the position of the word piece that begins it."""
    inner = np.flatnonzero(~encoded.is_marker & (encoded.spans[:, 1] > 0))
    words = WORDS.spans(text) if len(inner) else []
    found = np.searchsorted(encoded.spans[inner, 1], [start for start, _ in words], "right")
    return words, inner[np.minimum(found, len(inner) - 1)]
