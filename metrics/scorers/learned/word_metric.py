"""The bases of the metrics on fixed word vectors."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.metric import Rows
from ...core.options import option
from ...text.tokenizers import Tokenizer
from .catalogue import revision
from .encoded_metric import ENGLISH_MODEL, MULTILINGUAL_MODEL, model_for, published_encoder
from .encoder_facts import SHAPES
from .loading import loaded
from .model_metric import ModelMetric
from .transport import Bag
from .word_vectors import EncoderVectors, FileVectors, WordVectors

WORDS = Tokenizer("unicode-words", lowercase=True)
DEFAULT_VECTORS = (
    "By default a word's vector is the mean of its pieces in the input layer of BERTScore's "
    "model; the paper used word2vec, and such a file can be named."
)
_SOURCES = {
    "auto": "By language",
    ENGLISH_MODEL: "DistilBERT's input layer",
    MULTILINGUAL_MODEL: "Multilingual BERT's input layer",
}


@dataclass(frozen=True)
class WordVectorMetric(ModelMetric):
    vectors: str = option("auto", "Word vectors", choices=_SOURCES, open_ended=True)

    def fitted_to(self, corpus: Corpus) -> Self:
        return replace(self, vectors=model_for(corpus, self.vectors))

    def models(self) -> dict[str, str]:
        return {self.vectors: "words"} if self.vectors in SHAPES else {}

    def revisions(self) -> list[str]:
        return list(filter(None, [revision(self.vectors)]))  # of a file of vectors too

    def word_vectors(self) -> WordVectors:
        if self.vectors in SHAPES:
            return EncoderVectors(published_encoder(self.vectors))
        return loaded(FileVectors, self.vectors)

    def bags(self, batch: Batch) -> list[Bag]:
        """Each text's words that have a vector, all of equal weight."""
        tokens = batch.tokens(WORDS)
        known = self.word_vectors().look_up(tokens.vocabulary)
        bags = []
        for at, text in enumerate(batch.texts):
            spans, vectors = [], []
            for span, word in zip(WORDS.spans(text), tokens.words(at), strict=True):
                if word in known:
                    spans.append(span)
                    vectors.append(known[word])
            bags.append(Bag(spans, np.array(vectors), np.ones(len(spans))))
        return bags


@dataclass(frozen=True)
class BagMetric(WordVectorMetric):
    """Compares two bags of word vectors, and takes the best reference."""

    @abstractmethod
    def compare(self, ours: Bag, theirs: Bag) -> float: ...

    def rows(self, batch: Batch) -> Rows:
        layout, bags = batch.layout, self.bags(batch)
        pairs = layout.pairs()
        values = np.array([self.compare(bags[ours], bags[theirs]) for ours, theirs in pairs])
        best = layout.best_pairs(values if self.card.higher_is_better else -values)
        sizes = np.array([len(bag.spans) for bag in bags])
        dropped = batch.tokens(WORDS).lengths - sizes
        has_dropped = dropped[layout.candidates] + layout.sum_over_references(dropped) > 0
        return Rows(
            values[best, None],
            {"Some words have no vector and were skipped.": has_dropped},
            {"No word of the references has a vector.": layout.sum_over_references(sizes) == 0},
        )

    def best_pair(self, output: Batch) -> tuple[int, Bag, Bag]:
        """Return the best reference's number, the candidate's bag and that reference's bag."""
        *references, ours = self.bags(output)
        best = int(np.argmax([self.compare(ours, theirs) for theirs in references]))
        return best, ours, references[best]
