"""Word Mover's Distance, as gensim computes it."""

from dataclasses import dataclass, replace

import numpy as np

from ...core.batch import Batch
from ...core.evidence import Working
from ...core.metric import Card, Rows
from ..overlap.pairs import longer_than
from .encoded_metric import NEEDS_A_MODEL_PER_PAIR
from .transport import FARTHEST, MOST_UNITS, TOO_MANY_UNITS, Bag, distance, flow_working, unit
from .word_metric import DEFAULT_VECTORS, WORDS, BagMetric


@dataclass(frozen=True)
class WordMoversDistance(BagMetric):
    card = Card(
        id="wmd",
        name="Word Mover's Distance",
        family="Word vectors",
        idea="The least distance that the candidate's words must travel, in the space of word "
        "vectors, to become the reference's words.",
        formula="min over flows T of Σ T(i, j) × |vector i − vector j|",
        blind_spots="Word order is lost, so swapped roles cost nothing.",
        citation="Kusner et al. 2015",
        held_to="gensim",
        departures="Vectors have length 1 and stop words stay, as in gensim. A candidate with no "
        "known word gets 2, the greatest distance, where gensim gives infinity. " + DEFAULT_VECTORS,
        high=FARTHEST,
        higher_is_better=False,
        is_fraction=False,
        needs_model=True,
        not_in_pool=NEEDS_A_MODEL_PER_PAIR,
    )

    def bags(self, batch: Batch) -> list[Bag]:
        return [
            replace(bag, vectors=unit(np.atleast_2d(bag.vectors))) for bag in super().bags(batch)
        ]

    def compare(self, ours: Bag, theirs: Bag) -> float:
        return distance(ours, theirs)

    def rows(self, batch: Batch) -> Rows:
        rows, too_long = super().rows(batch), longer_than(batch.tokens(WORDS), MOST_UNITS)
        return replace(rows, left_out=rows.left_out | {TOO_MANY_UNITS: too_long})

    def working(self, output: Batch) -> Working:
        return flow_working(output.texts, self.bags(output))[0]
