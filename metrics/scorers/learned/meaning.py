"""Meaning: a blend of BERTScore's similarity and an entailment model's agreement."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...core.arrays import Floats, f_score
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.evidence import Working
from ...core.metric import Card, Rows
from ...core.options import Value, option
from . import meaning_fitted
from .bertscore import greedy_pairs, uniform_shares
from .catalogue import short_name
from .encoded_metric import ENGLISH_MODEL, NEEDS_A_MODEL_PER_PAIR, EncodedMetric
from .encoder import Encoded, Encoder
from .encoder_facts import facts_for
from .entailment import (
    CUT_NOTE,
    both_ways,
    directions_view,
    english_only_note,
    inference_model_option,
    inference_reason,
)
from .inference import CONTRADICTS, DEFAULT_MODEL, ENTAILS

WEIGHT = 0.45  # from benchmarks/fit_meaning.py
_FITTED_PARTS = "similarity", "entailment_log_odds", "contradiction_log_odds", "log_repeats"
_VARIANTS = {"blend": "The plain blend", "fitted": "Fitted on DEMETR (for sentences)"}


@dataclass(frozen=True)
class Meaning(EncodedMetric):
    """A blend of similarity and entailment.

    A row is the score and then its parts, for the reference that scores best.
    """

    card = Card(
        id="meaning",
        name="Meaning",
        family="Entailment",
        idea="A blend of two views. Similarity is rescaled BERTScore, which grades wording. "
        "Agreement is entailment less contradiction in both directions, which catches a "
        "negation, swapped roles or a wrong number.",
        formula="(1 − w) × similarity + w × agreement; agreement = (1 + entails − contradicts) / 2",
        blind_spots="It inherits the entailment model's errors and its English, and compares with "
        "the reference, so another valid reply in a dialogue still scores low.",
        citation="After MENLI, Chen and Eger 2023",
        held_to="bert-score and transformers, blended in the tests",
        departures="This is ScoreLens's own blend. MENLI rescales by each test set's range; this "
        "uses fixed scales, so that one pair can be scored. The variant 'fitted' is a logistic "
        "regression on similarity, the log-odds of entailment and of contradiction, and repeats. "
        "It is made for single sentences, and gives an exact copy a little under 1.",
        needs_model=True,
        not_in_pool=NEEDS_A_MODEL_PER_PAIR,
    )

    entailment_model: str = inference_model_option()
    weight: float = option(WEIGHT, "Weight of agreement", bounds=(0, 1))
    variant: str = option(
        "blend",
        "Variant",
        "'fitted' also catches omissions, additions and loops. It has its own weights.",
        choices=_VARIANTS,
    )

    @property
    def is_fitted(self) -> bool:
        return self.variant == "fitted"

    def signature_fields(self, segments: int) -> dict[str, Value]:
        fields = super().signature_fields(segments)
        if self.is_fitted:  # which has its own weights
            return {name: value for name, value in fields.items() if name != "weight"}
        return fields

    @property
    def variants(self) -> list[str]:
        if self.is_fitted:
            return ["fitted"]
        return [f"w={self.weight:g}"] if self.weight != WEIGHT else []

    def fitted_to(self, corpus: Corpus) -> Self:
        return replace(
            super().fitted_to(corpus), entailment_model=short_name(self.entailment_model)
        )

    def models(self) -> dict[str, str]:
        return super().models() | {self.entailment_model: "two ways"}

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        notes = super().corpus_notes(corpus) + english_only_note(corpus, self.entailment_model)
        if self.is_fitted and (self.model, self.entailment_model) != (ENGLISH_MODEL, DEFAULT_MODEL):
            notes.append(f"The weights were fitted for {ENGLISH_MODEL} and {DEFAULT_MODEL} only.")
        return notes

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        names = _FITTED_PARTS if self.is_fitted else ("similarity", "agreement")
        return dict(zip(names, sums[1:] / count, strict=True))

    def encoded_rows(self, batch: Batch, encoder: Encoder, texts: Sequence[Encoded]) -> Rows:
        forward, backward, was_cut = both_ways(self.entailment_model, batch)
        values = self._blend(batch, texts, forward, backward)
        return Rows(values[batch.layout.best_pairs(values[:, 0])], {CUT_NOTE: was_cut})

    def working(self, output: Batch) -> Working:
        forward, backward, _ = both_ways(self.entailment_model, output)
        values = self._blend(output, self.encoder().encode(output.texts), forward, backward)
        best = int(values[:, 0].argmax())
        ways = forward[best], backward[best]
        working = Working([directions_view(*ways, best)], reason=inference_reason(*ways))
        if self.is_fitted:
            if output.texts[-1].strip():
                meaning_fitted.add_steps(working, self.label, values[best, 1:])
            else:
                working.step(self.label, 0)
            return working
        similarity = working.step("Similarity", values[best, 1])
        entails = working.mean("Entails", [way[ENTAILS] for way in ways])
        contradicts = working.mean("Contradicts", [way[CONTRADICTS] for way in ways])
        agreement = working.step(
            "Agreement", (1 + entails - contradicts) / 2, "(1 + {} − {}) / 2", entails, contradicts
        )
        blend = (1 - self.weight) * similarity + self.weight * agreement
        terms = 1 - self.weight, similarity, self.weight, agreement
        working.step(self.label, blend, "{} × {} + {} × {}", *terms)
        return working

    def _blend(
        self, batch: Batch, texts: Sequence[Encoded], forward: Floats, backward: Floats
    ) -> Floats:
        """Return a row for each pair: its score, and then its parts."""
        facts = facts_for(self.model)
        if not facts or "en" not in facts.baselines or self.tuned_layer != facts.layer:
            raise NoScore(
                "Meaning needs a rescaling baseline, and none is known for this model and layer."
            )
        _, _, baseline = facts.baselines.get(batch.corpus.profile.language, facts.baselines["en"])
        raw = f_score(*greedy_pairs(batch, texts, list(map(uniform_shares, texts))))
        similarity = np.maximum(0, (raw - baseline) / (1 - baseline))
        if self.is_fitted:
            pairs = [(batch.texts[c], batch.texts[r]) for c, r in batch.layout.pairs()]
            repeated = [meaning_fitted.repeats(*pair) for pair in pairs]
            features = meaning_fitted.features(similarity, forward, backward, repeated)
            is_empty = [not candidate.strip() for candidate, _ in pairs]
            scores = np.where(is_empty, 0, meaning_fitted.probability(features))
            return np.column_stack([scores, features])
        mean = (forward + backward) / 2
        agreement = (1 + mean[:, ENTAILS] - mean[:, CONTRADICTS]) / 2
        return np.column_stack(
            [(1 - self.weight) * similarity + self.weight * agreement, similarity, agreement]
        )
