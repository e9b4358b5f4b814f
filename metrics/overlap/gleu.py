from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, ratio
from ..metric import Card, Rows
from ..options import option
from ..text.batch import Batch
from .tokenised import Tokenised


@dataclass(frozen=True)
class Gleu(Tokenised):
    """A row is the shared n-grams and the n-grams of the longer side, for the best reference."""

    card = Card(
        id="gleu",
        name="GLEU",
        family="Word overlap",
        idea="The lower of precision and recall over all 1- to 4-grams together. It needs no "
        "smoothing, so it is steadier than BLEU on one sentence.",
        blind_spots="Like BLEU, it sees only identical words.",
        citation="Wu et al. 2016",
        held_to="NLTK",
        departures="This is Google's GLEU, not the grammar-correction metric of the same name.",
    )

    order: int = option(4, "Longest n-gram", bounds=(1, 9))

    @property
    def variants(self) -> list[str]:
        return [f"n={self.order}"] * (self.order != 4)

    def rows(self, batch: Batch) -> Rows:
        layout, tokens = batch.layout, batch.tokens(self.splitter)
        orders = [tokens.ngrams(order) for order in range(1, self.order + 1)]
        shared = np.sum([ngrams.overlap for ngrams in orders], axis=0)
        totals = np.sum([ngrams.totals for ngrams in orders], axis=0)
        longer = np.maximum(totals[layout.pair_candidate], totals[layout.pair_reference])
        best = layout.best_pairs(ratio(shared, longer))
        return Rows(np.column_stack([shared[best], longer[best]]))

    def score(self, sums: Floats, count: Floats) -> Floats:
        return ratio(sums[..., 0], sums[..., 1])
