"""Google's BLEU, as NLTK computes it."""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats, ratio
from ...core.batch import Batch
from ...core.evidence import Working
from ...core.metric import Card, Rows
from ...core.options import option
from .ngram_evidence import ngram_view
from .tokenised import Tokenised


@dataclass(frozen=True)
class Gleu(Tokenised):
    """Google's BLEU: the lesser of n-gram precision and recall.

    A row is the shared n-grams and the n-grams of the longer side, for the best reference.
    """

    card = Card(
        id="gleu",
        name="GLEU",
        family="Word overlap",
        idea="The lower of precision and recall over all 1- to 4-grams together. It needs no "
        "smoothing, so it is steadier than BLEU on one sentence.",
        blind_spots="Like BLEU, it sees only identical words.",
        formula="shared n-grams / n-grams of the longer side",
        citation="Wu et al. 2016",
        held_to="NLTK",
        departures="This is Google's GLEU, not the grammar-correction metric of the same name.",
        needs_only_texts=True,
    )

    order: int = option(4, "Longest n-gram", bounds=(1, 9))

    @property
    def variants(self) -> list[str]:
        return [f"n={self.order}"] if self.order != 4 else []

    def rows(self, batch: Batch) -> Rows:
        shared, longer = self._by_pair(batch)
        best = batch.layout.best_pairs(ratio(shared, longer))
        return Rows(np.column_stack([shared[best], longer[best]]))

    def score(self, sums: Floats, count: Floats) -> Floats:
        return ratio(sums[..., 0], sums[..., 1])

    def working(self, output: Batch) -> Working:
        shared, longer = self._by_pair(output)
        best = int(ratio(shared, longer).argmax())
        view = ngram_view(output, self.splitter, range(1, self.order + 1), only=best)
        working = Working([view])
        counts = [len(view.matches.unclipped(order)) for order in view.matches.counts]
        total = working.step("Shared", sum(counts), " + ".join(["{}"] * len(counts)), *counts)
        working.share(self.label, total, working.step("N-grams of the longer side", longer[best]))
        return working

    def _by_pair(self, batch: Batch) -> tuple[Floats, Floats]:
        """For each pair, count the shared n-grams and the n-grams of its longer side."""
        layout, tokens = batch.layout, batch.tokens(self.splitter)
        orders = [tokens.ngrams(order) for order in range(1, self.order + 1)]
        shared = np.sum([ngrams.overlap for ngrams in orders], axis=0)
        totals = np.sum([ngrams.totals for ngrams in orders], axis=0)
        return shared, np.maximum(totals[layout.pair_candidate], totals[layout.pair_reference])
