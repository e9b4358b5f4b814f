"""chrF and chrF++, as sacrebleu computes them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import Floats, Ints, f_score, ratio
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.evidence import Working
from ...core.metric import Card, Metric, Rows
from ...core.options import option
from ...text.ngrams import Counts
from ...text.tokenizers import Tokenizer
from .ngram_evidence import ngram_view
from .sacrebleu_signature import sacrebleu_signature
from .tokenised import lowercase_option

Triple = tuple[Floats, Floats, Floats | Ints]  # n-grams in the candidate, in the reference, in both


@dataclass(frozen=True)
class Chrf(Metric):
    """chrF: the F-score of character n-grams.

    A row holds three counts for each order: the n-grams in the candidate, in the reference that
    scores best, and in both.
    """

    card = Card(
        id="chrf",
        name="chrF",
        family="Character overlap",
        idea="The F-score over character 1- to 6-grams, with recall weighted twice as much as "
        "precision. A word in the wrong form still earns part of the credit.",
        blind_spots="Words that look alike match whatever they mean, and synonyms earn nothing.",
        formula="5 × P × R / (4 × P + R); P and R are means over the orders",
        citation="Popović 2015",
        held_to="sacrebleu",
        needs_only_texts=True,
    )

    order: int = option(6, "Longest character n-gram", bounds=(1, 9))
    beta: float = option(2.0, "Weight of recall", bounds=(0.1, 10))
    lowercase: bool = lowercase_option(False)

    @property
    def variants(self) -> list[str]:
        variants = []
        if self.beta != 2:
            variants.append(f"β={self.beta:g}")
        if self.order != 6:
            variants.append(f"n={self.order}")
        return variants

    def sacrebleu_signature(self, corpus: Corpus) -> str | None:
        if self.beta != 2:  # which its signature does not record
            return None
        return sacrebleu_signature(
            "CHRF", corpus.reference_counts, char_order=self.order, lowercase=self.lowercase,
            word_order=2 if isinstance(self, ChrfPlusPlus) else 0,
        )  # fmt: skip

    def rows(self, batch: Batch) -> Rows:
        best = self._best_pairs(batch)
        columns: list[Floats | Ints] = []
        for ngrams in self._orders(batch):
            columns += _triple(ngrams, best)
        return Rows(np.column_stack(columns))

    def score(self, sums: Floats, count: Floats) -> Floats:
        return f_score(*_averages(_triples_in(sums)), self.beta)

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        precision, recall = _averages(_triples_in(sums))
        return {"precision": float(precision), "recall": float(recall)}

    def working(self, output: Batch) -> Working:
        best, working = int(self._best_pairs(output)[0]), Working()
        precisions, recalls = [], []
        for tokenizer, orders in self._tokenizers_and_orders():
            view = ngram_view(output, tokenizer, orders, only=best)
            # Letters repeat all the time, so clipped ones are not worth showing.
            marks = [mark for mark in view.matches.marks if not mark.clipped]
            working.views.append(replace(view, matches=replace(view.matches, marks=marks)))
            for order, (_, ours) in view.matches.counts.items():
                if ours and (theirs := output.tokens(tokenizer).ngrams(order).totals[best]):
                    precisions.append(len(view.matches.unclipped(order)) / ours)
                    recalls.append(len(view.matches.unclipped(order)) / theirs)
        recall_weight = self.beta**2 / (1 + self.beta**2)
        working.f_score(
            self.label, working.mean("P", precisions), working.mean("R", recalls), recall_weight
        )
        return working

    def _tokenizers_and_orders(self) -> list[tuple[Tokenizer, range]]:
        return [(Tokenizer("char", self.lowercase), range(1, self.order + 1))]

    def _orders(self, batch: Batch) -> list[Counts]:
        """Return the n-gram counts of every order."""
        counts = []
        for tokenizer, orders in self._tokenizers_and_orders():
            counts += [batch.tokens(tokenizer).ngrams(order) for order in orders]
        return counts

    def _best_pairs(self, batch: Batch) -> Ints:
        """For each candidate, return its pair with the reference that scores best."""
        every_pair = slice(None)
        precision, recall = _averages(_triple(ngrams, every_pair) for ngrams in self._orders(batch))
        # Out of 100, so that rounding breaks ties as it does in sacrebleu.
        return batch.layout.best_pairs(100 * f_score(precision, recall, self.beta))


@dataclass(frozen=True)
class ChrfPlusPlus(Chrf):
    card = replace(
        Chrf.card,
        id="chrf++",
        name="chrF++",
        idea="chrF with word unigrams and bigrams counted beside the character n-grams.",
        citation="Popović 2017",
    )

    def _tokenizers_and_orders(self) -> list[tuple[Tokenizer, range]]:
        return [
            *super()._tokenizers_and_orders(),
            (Tokenizer("chrf-words", self.lowercase), range(1, 3)),
        ]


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
