"""BERTScore, as the bert-score package computes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...core.arrays import Floats, f_score, ratio
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.evidence import GridView, Working, spelled
from ...core.metric import Card, PrecisionRecall, Rows
from ...core.options import Value, option
from .encoded_metric import NEEDS_A_MODEL_PER_PAIR, EncodedMetric
from .encoder import Encoded, Encoder
from .encoder_facts import facts_for

_LANGUAGES = {
    "auto": "As the references",
    "en": "English",
    "cs": "Czech",
    "de": "German",
    "es": "Spanish",
    "et": "Estonian",
    "fi": "Finnish",
    "fr": "French",
    "it": "Italian",
    "lv": "Latvian",
    "pt": "Portuguese",
    "zh": "Chinese",
}


@dataclass(frozen=True)
class BertScore(EncodedMetric, PrecisionRecall):
    card = Card(
        id="bertscore",
        name="BERTScore",
        family="Contextual vectors",
        idea="Each word piece is paired with the most similar piece on the other side, by the "
        "cosine of their vectors in context. The score is the F of the two mean similarities.",
        blind_spots="Opposites occur in similar contexts, so 'yes' and 'no' are close. Unrelated "
        "text scores far above 0 unless rescaled, and models cannot be compared.",
        formula="2 × P × R / (P + R); P and R are the mean best cosines of each side's pieces",
        citation="Zhang et al. 2020",
        held_to="bert-score",
        departures="The default model is smaller than the paper's roberta-large. Long text is "
        "read in windows, where bert-score cuts it. With several references P, R and F are each "
        "the highest, as in bert-score.",
        low=None,
        needs_model=True,
        not_in_pool=NEEDS_A_MODEL_PER_PAIR,
    )

    idf: bool = option(False, "Weigh by idf", "Words in many references count less.")
    rescale: bool = option(False, "Rescale", "Unrelated text then scores about 0.")
    language: str = option("auto", "Language of the baseline", choices=_LANGUAGES)

    @property
    def variants(self) -> list[str]:
        variants = []
        if self.idf:
            variants.append("idf")
        if self.rescale:
            variants.append("rescaled")
        return variants

    @property
    def has_frozen_weights(self) -> bool:
        return self.idf

    def fitted_to(self, corpus: Corpus) -> Self:
        language = corpus.profile.language if self.language == "auto" else self.language
        return replace(super().fitted_to(corpus), language=language)

    def signature_fields(self, segments: int) -> dict[str, Value]:
        fields = super().signature_fields(segments)
        return {name: value for name, value in fields.items() if self.rescale or name != "language"}

    def encoded_rows(self, batch: Batch, encoder: Encoder, texts: Sequence[Encoded]) -> Rows:
        weights = self.weights(batch.corpus, encoder, texts)
        precision, recall = greedy_pairs(batch, texts, weights)
        per_pair = np.column_stack([f_score(precision, recall), precision, recall])
        values = np.maximum.reduceat(per_pair, batch.layout.first_pair)
        is_weightless = []
        for ours, theirs in batch.candidates():
            both_have_weight = weights[ours].any() and any(weights[at].any() for at in theirs)
            is_weightless.append(self.idf and not texts[ours].is_empty and not both_have_weight)
        note = "Every word of one side is in all references, so its idf is 0 and it scores 0."
        baseline = self.baseline()
        return Rows((values - baseline) / (1 - baseline), {note: np.array(is_weightless)})

    def weights(self, corpus: Corpus, encoder: Encoder, texts: Sequence[Encoded]) -> list[Floats]:
        """For each text, return its word pieces' weights, which add up to 1."""
        shares = list(map(uniform_shares, texts))
        if not self.idf:
            return shares
        frequencies, references = encoder.document_frequencies(corpus)
        if references < 2:
            raise NoScore("idf needs several references: with one, every weight is 0.")
        idf = np.log((references + 1) / (frequencies + 1))
        raw = [each * idf[text.ids] for each, text in zip(shares, texts, strict=True)]
        return [ratio(each, each.sum()) for each in raw]

    def working(self, output: Batch) -> Working:
        encoder = self.encoder()
        texts = encoder.encode(output.texts)
        shares, ours = self.weights(output.corpus, encoder, texts), texts[-1]
        precisions, recalls = greedy_pairs(output, texts, shares)
        best = int(f_score(precisions, recalls).argmax())
        if ours.is_empty or texts[best].is_empty:
            return super().working(output)
        labels = [_piece_labels(output.texts[at], texts[at]) for at in (-1, best)]
        grid = GridView.of_best_matches(
            best, labels[0], labels[1], ours.vectors @ texts[best].vectors.T
        )
        for choices, text in ((grid.row_choices, ours), (grid.column_choices, texts[best])):
            for marker in np.flatnonzero(text.is_marker).tolist():
                del choices[marker]  # a marker can be chosen, but does not choose
        working = Working([grid])

        def add_mean(name: str, cosines: list[float], text: int) -> float:
            if not self.idf:
                return working.mean(name, cosines)
            weights = shares[text][~texts[text].is_marker]
            return working.step(f"{name} by idf", weights @ cosines)

        precision = add_mean("P", grid.chosen_by_rows, -1)
        recall = add_mean("R", grid.chosen_by_columns, best)
        f = working.f_score("F" if self.rescale else self.label, precision, recall)
        if self.rescale:
            low = float(self.baseline()[0])
            working.step(self.label, (f - low) / (1 - low), "({} − {}) / (1 − {})", f, low, low)
        return working

    def baseline(self) -> Floats:
        """Return the F, precision and recall that rescaling maps to 0."""
        if not self.rescale:
            return np.zeros(3)
        facts = facts_for(self.model)
        if not facts or not facts.baselines or self.tuned_layer != facts.layer:
            raise NoScore("No rescaling baseline is known for this model and layer.")
        if self.language not in facts.baselines:
            raise NoScore(
                f"{facts.name} has no rescaling baseline for this language. It has them for: "
                f"{', '.join(facts.baselines)}."
            )
        precision, recall, f = facts.baselines[self.language]
        return np.array([f, precision, recall])


def uniform_shares(text: Encoded) -> Floats:
    """Give a text's word pieces equal weights that add up to 1, and its markers 0."""
    return ratio(~text.is_marker, (~text.is_marker).sum())


def greedy_pairs(
    batch: Batch, texts: Sequence[Encoded], shares: list[Floats]
) -> tuple[Floats, Floats]:
    """Match each word piece with its most similar one. Returns each pair's precision and recall."""
    pairs = batch.layout.pairs()
    precision, recall = np.transpose(
        [_greedy(texts[c], texts[r], shares[c], shares[r]) for c, r in pairs]
    )
    return precision, recall


def _piece_labels(text: str, encoded: Encoded) -> list[str]:
    labels = spelled(text, encoded.spans.tolist())
    return [label or ("[end]" if at else "[start]") for at, label in enumerate(labels)]


def _greedy(ours: Encoded, theirs: Encoded, our_shares: Floats, their_shares: Floats) -> Floats:
    if ours.is_empty or theirs.is_empty:
        return np.zeros(2)
    cosines = ours.vectors @ theirs.vectors.T
    return np.minimum([cosines.max(axis=1) @ our_shares, cosines.max(axis=0) @ their_shares], 1)
