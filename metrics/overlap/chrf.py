from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints, f_score, ratio
from ..metric import Card, Metric, Rows
from ..options import option
from ..text.batch import Batch
from ..text.ngrams import Counts
from ..text.tokenizers import Tokenizer
from .tokenised import lowercase_option

Triple = tuple[Floats, Floats, Floats | Ints]  # n-grams in the candidate, in the reference, in both


@dataclass(frozen=True)
class Chrf(Metric):
    """A row is a triple for each order, against the reference that scores best."""

    card = Card(
        id="chrf",
        name="chrF",
        family="Character overlap",
        idea="The F-score over character 1- to 6-grams, with recall weighted twice as much as "
        "precision. A word in the wrong form still earns part of the credit.",
        blind_spots="Words that look alike match whatever they mean, and synonyms earn nothing.",
        citation="Popović 2015",
        held_to="sacrebleu",
    )

    order: int = option(6, "Longest character n-gram", bounds=(1, 9))
    beta: float = option(2.0, "Weight of recall", bounds=(0.1, 10))
    lowercase: bool = lowercase_option(False)

    @property
    def variants(self) -> list[str]:
        return [f"β={self.beta:g}"] * (self.beta != 2) + [f"n={self.order}"] * (self.order != 6)

    def rows(self, batch: Batch) -> Rows:
        orders = self._orders(batch)
        per_pair = _averages(_triple(ngrams, slice(None)) for ngrams in orders)
        best = batch.layout.best_pairs(100 * f_score(*per_pair, self.beta))
        return Rows(np.column_stack([part for ngrams in orders for part in _triple(ngrams, best)]))

    def score(self, sums: Floats, count: Floats) -> Floats:
        return f_score(*_averages(_triples_in(sums)), self.beta)

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        precision, recall = _averages(_triples_in(sums))
        return {"precision": float(precision), "recall": float(recall)}

    def _orders(self, batch: Batch) -> list[Counts]:
        characters = batch.tokens(Tokenizer("char", self.lowercase))
        return [characters.ngrams(order) for order in range(1, self.order + 1)]


@dataclass(frozen=True)
class ChrfPlusPlus(Chrf):
    card = replace(
        Chrf.card,
        id="chrf++",
        name="chrF++",
        idea="chrF with word unigrams and bigrams counted beside the character n-grams.",
        citation="Popović 2017",
    )

    def _orders(self, batch: Batch) -> list[Counts]:
        words = batch.tokens(Tokenizer("chrf-words", self.lowercase))
        return [*super()._orders(batch), words.ngrams(1), words.ngrams(2)]


def _triple(ngrams: Counts, pairs: Ints | slice) -> Triple:
    in_reference = ngrams.totals[ngrams.layout.pair_reference[pairs]]
    # An order that the reference is too short for is not held against the candidate.
    in_candidate = ngrams.totals[ngrams.layout.pair_candidate[pairs]] * (in_reference > 0)
    return in_candidate, in_reference, ngrams.overlap[pairs]


def _triples_in(sums: Floats) -> Iterable[Triple]:
    for at in range(0, sums.shape[-1], 3):
        yield sums[..., at], sums[..., at + 1], sums[..., at + 2]


def _averages(triples: Iterable[Triple]) -> tuple[Floats, Floats]:
    """Mean precision and recall over the orders that both sides have."""
    precision = recall = orders = np.zeros(())
    for in_candidate, in_reference, shared in triples:
        precision = precision + ratio(shared, in_candidate)
        recall = recall + ratio(shared, in_reference)
        orders = orders + ((in_candidate > 0) & (in_reference > 0))
    return ratio(precision, orders), ratio(recall, orders)
