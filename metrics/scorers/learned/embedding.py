"""The three embedding metrics that dialogue research uses, as Liu et al. 2016 define them."""

from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import Floats, ratio
from ...core.batch import Batch
from ...core.evidence import GridView, HeatView, Working, spelled
from ...core.metric import Card
from .encoded_metric import NEEDS_A_MODEL_PER_PAIR
from .transport import Bag, unit
from .word_metric import DEFAULT_VECTORS, BagMetric


@dataclass(frozen=True)
class EmbeddingAverage(BagMetric):
    card = Card(
        id="embedding-average",
        name="Embedding Average",
        family="Word vectors",
        idea="The cosine between the two texts' mean word vectors.",
        formula="cos(mean of the candidate's vectors, mean of the reference's vectors)",
        blind_spots="Word order is lost, and the means of any two long texts are alike.",
        citation="Wieting et al. 2016; Liu et al. 2016",
        held_to="worked examples",
        departures=DEFAULT_VECTORS,
        low=-1,
        needs_model=True,
        not_in_pool=NEEDS_A_MODEL_PER_PAIR,
    )

    def shares(self, bag: Bag) -> Floats:
        """Return a row for each word. The rows add up to the text's vector."""
        return bag.vectors / len(bag.vectors)

    def compare(self, ours: Bag, theirs: Bag) -> float:
        if not ours.spans or not theirs.spans:
            return 0.0
        return min(1.0, float(unit(self.shares(ours).sum(0)) @ unit(self.shares(theirs).sum(0))))

    def working(self, output: Batch) -> Working:
        best, ours, theirs = self.best_pair(output)
        if not ours.spans or not theirs.spans:
            return super().working(output)
        target = unit(self.shares(theirs).sum(0))
        length = float(np.linalg.norm(self.shares(ours).sum(0)))
        parts = ratio(self.shares(ours) @ target, length).tolist()
        view = HeatView(
            f"its part of the cosine with ref {best + 1}", ours.spans, parts, max(parts)
        )
        working = Working([view])
        formula = " + ".join(["{}"] * len(parts)) if len(parts) <= 12 else ""
        working.step(self.label, sum(parts), formula, *parts)
        return working


@dataclass(frozen=True)
class VectorExtrema(EmbeddingAverage):
    card = replace(
        EmbeddingAverage.card,
        id="vector-extrema",
        name="Vector Extrema",
        idea="In each dimension, keep the value farthest from 0 among the text's words, which "
        "favours unusual words. The score is the cosine of the two results.",
        formula="cos(extrema of the candidate's vectors, extrema of the reference's vectors)",
        blind_spots="Word order is lost, and one rare word can dominate.",
        citation="Forgues et al. 2014; Liu et al. 2016",
    )

    def shares(self, bag: Bag) -> Floats:
        vectors = bag.vectors
        chosen = np.where(vectors.max(0) > -vectors.min(0), vectors.argmax(0), vectors.argmin(0))
        shares: Floats = vectors * (np.arange(len(vectors))[:, None] == chosen)
        return shares


@dataclass(frozen=True)
class GreedyMatching(BagMetric):
    card = replace(
        EmbeddingAverage.card,
        id="greedy-matching",
        name="Greedy Matching",
        idea="Each word takes the cosine of its most similar word on the other side. The score "
        "is the mean of the two directions.",
        formula="(mean best cosine of candidate words + mean best cosine of reference words) / 2",
        blind_spots="Word order is lost, and opposites often have similar vectors.",
        citation="Rus and Lintean 2012; Liu et al. 2016",
    )

    def compare(self, ours: Bag, theirs: Bag) -> float:
        if not ours.spans or not theirs.spans:
            return 0.0
        cosines = unit(ours.vectors) @ unit(theirs.vectors).T
        return min(1.0, float(cosines.max(1).mean() + cosines.max(0).mean()) / 2)

    def working(self, output: Batch) -> Working:
        best, ours, theirs = self.best_pair(output)
        if not ours.spans or not theirs.spans:
            return super().working(output)
        cosines = unit(ours.vectors) @ unit(theirs.vectors).T
        words = spelled(output.texts[-1], ours.spans), spelled(output.texts[best], theirs.spans)
        grid = GridView.of_best_matches(best, *words, cosines)
        working = Working([grid])
        from_candidate = working.mean("Candidate", grid.chosen_by_rows)
        from_reference = working.mean("Reference", grid.chosen_by_columns)
        working.mean(self.label, [from_candidate, from_reference])
        return working
