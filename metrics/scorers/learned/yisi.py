"""YiSi-1: greedy matching of word pieces, weighted by idf, with an F-score that favours recall."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats, ratio
from ...core.batch import Batch
from ...core.evidence import GridView, Working, spelled
from ...core.metric import Card, PrecisionRecall, Rows
from .encoded_metric import NEEDS_A_MODEL_PER_PAIR, EncodedMetric
from .encoder import Encoded, Encoder

_RECALL_WEIGHT = 0.7


@dataclass(frozen=True)
class YiSi(EncodedMetric, PrecisionRecall):
    card = Card(
        id="yisi",
        name="YiSi-1",
        family="Contextual vectors",
        idea="Each word piece takes its most similar piece on the other side, weighted by a "
        "smoothed idf. The F-score leans towards recall.",
        formula="P × R / (0.7 × P + 0.3 × R), with weights ln(1 + (N + 1) / (references with it + 1))",
        blind_spots="Opposites are close, and unrelated text scores far above 0.",
        citation="Lo 2019",
        held_to="a plain implementation in the tests",
        departures="Single pieces on BERTScore's model and layer, without the optional semantic "
        "roles. The weights of both sides come from the references.",
        needs_model=True,
        not_in_pool=NEEDS_A_MODEL_PER_PAIR,
    )

    @property
    def has_frozen_weights(self) -> bool:
        return True

    def encoded_rows(self, batch: Batch, encoder: Encoder, texts: Sequence[Encoded]) -> Rows:
        values = _by_pair(batch, texts, _weights(batch, encoder, texts))
        return Rows(values[batch.layout.best_pairs(values[:, 0])])

    def working(self, output: Batch) -> Working:
        encoder = self.encoder()
        texts = encoder.encode(output.texts)
        weights = _weights(output, encoder, texts)
        best = int(_by_pair(output, texts, weights)[:, 0].argmax())
        if texts[-1].is_empty or texts[best].is_empty:
            return super().working(output)
        ours, theirs = (
            _pieces(output.texts[-1], texts[-1]),
            _pieces(output.texts[best], texts[best]),
        )
        grid = GridView.of_best_matches(best, ours, theirs, _cosines(texts[-1], texts[best]))
        working = Working([grid])
        precision = working.share("P", float(weights[-1] @ grid.chosen_by_rows), weights[-1].sum())
        recall = working.share(
            "R", float(weights[best] @ grid.chosen_by_columns), weights[best].sum()
        )
        working.f_score(self.label, precision, recall, _RECALL_WEIGHT)
        return working


def _pieces(text: str, encoded: Encoded) -> list[str]:
    return spelled(text, encoded.spans[~encoded.is_marker].tolist())


def _weights(batch: Batch, encoder: Encoder, texts: Sequence[Encoded]) -> list[Floats]:
    frequencies, references = encoder.document_frequencies(batch.corpus)
    return [
        np.log(1 + (references + 1) / (frequencies[text.ids[~text.is_marker]] + 1))
        for text in texts
    ]


def _cosines(ours: Encoded, theirs: Encoded) -> Floats:
    return np.clip(ours.vectors[~ours.is_marker] @ theirs.vectors[~theirs.is_marker].T, 0, 1)


def _by_pair(batch: Batch, texts: Sequence[Encoded], weights: list[Floats]) -> Floats:
    """Return a row of F, precision and recall for each pair."""
    precision, recall = np.zeros((2, batch.layout.pair_count))
    for pair, (ours, theirs) in enumerate(batch.layout.pairs()):
        if (cosines := _cosines(texts[ours], texts[theirs])).size:
            precision[pair] = np.average(cosines.max(axis=1), weights=weights[ours])
            recall[pair] = np.average(cosines.max(axis=0), weights=weights[theirs])
    f = ratio(precision * recall, _RECALL_WEIGHT * precision + (1 - _RECALL_WEIGHT) * recall)
    return np.column_stack([f, precision, recall])
