"""What metrics on contextual vectors share: the choice of model, and notes on its limits."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..corpus.model import Corpus
from ..errors import NoScore
from ..metric import Metric, Rows
from ..options import Value, option
from ..text.batch import Batch
from .catalogue import fetch, short_name
from .encoder import Encoded, Encoder
from .encoder_facts import facts_for, published_facts, shape_of
from .loading import loaded

ENGLISH_MODEL = "distilbert-base-uncased"
MULTILINGUAL_MODEL = "bert-base-multilingual-cased"
NEEDS_A_MODEL_PER_PAIR = "it would compare vectors with every reference of the pool in turn"
_MODELS = {
    "auto": "By language",
    ENGLISH_MODEL: "DistilBERT (quick)",
    "roberta-large": "RoBERTa large (as in papers)",
    "bert-base-uncased": "BERT base",
    MULTILINGUAL_MODEL: "Multilingual BERT",
}


def model_for(corpus: Corpus, name: str) -> str:
    if name != "auto":
        return short_name(name)
    return ENGLISH_MODEL if corpus.profile.language == "en" else MULTILINGUAL_MODEL


def published_encoder(name: str) -> Encoder:
    return loaded(Encoder, name, published_facts()[name].layer)


@dataclass(frozen=True)
class EncodedMetric(Metric):
    model: str = option(
        "auto",
        "Model",
        "'auto' takes DistilBERT for English and multilingual BERT for other languages.",
        choices=_MODELS,
        open_ended=True,
    )
    layer: int = option(0, "Layer (0 takes the one tuned for the model)", bounds=(0, 48))

    @abstractmethod
    def encoded_rows(self, batch: Batch, encoder: Encoder, texts: Sequence[Encoded]) -> Rows: ...

    def fitted_to(self, corpus: Corpus) -> Self:
        return replace(self, model=model_for(corpus, self.model))

    def models(self) -> dict[str, str]:
        return {self.model: "texts"}

    @property
    def tuned_layer(self) -> int:
        """The model must be here, unless it is one with published facts."""
        facts = facts_for(self.model)
        shape = facts.shape if facts else shape_of(self.model)
        layers = int(shape[2]) if shape else 0
        if self.layer > layers:
            raise NoScore(f"{self.model} has {layers} layers, so it has no layer {self.layer}.")
        return self.layer or (facts.layer if facts else layers)

    def signature_fields(self, segments: int) -> dict[str, Value]:
        try:
            return self.settings | {"layer": self.tuned_layer}
        except NoScore:
            return self.settings

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        if self.model in published_facts() or self.layer:
            return []
        if facts := facts_for(self.model):
            return [
                f"This model has the shape of {facts.name}, so its published settings are used."
            ]
        return ["No tuned layer is published for this model, so its last layer is used."]

    def encoder(self) -> Encoder:
        if self.model not in published_facts():
            fetch(self.model)
        return loaded(Encoder, self.model, self.tuned_layer)

    def rows(self, batch: Batch) -> Rows:
        encoder = self.encoder()
        texts = encoder.encode(batch.texts)
        sides = [(texts[ours], [texts[r] for r in theirs]) for ours, theirs in batch.candidates()]
        everything = [[ours, *theirs] for ours, theirs in sides]
        window = encoder.network.window
        notes = {
            f"{self.model} cannot read some of this text, and takes all that it cannot read for "
            "the same word.": [any(text.is_unknown.any() for text in each) for each in everything],
            f"Text longer than the model's window of {window} pieces was cut into windows, which "
            "are read separately.": [any(text.windows > 1 for text in each) for each in everything],
        }
        left_out = {
            f"{self.model} cannot read this text: it knows none of the reference's words.": [
                all(text.is_unreadable for text in theirs) for _, theirs in sides
            ],
        }
        rows = self.encoded_rows(batch, encoder, texts)
        return replace(
            rows,
            notes=rows.notes | {note: np.array(flags) for note, flags in notes.items()},
            left_out={why: np.array(flags) for why, flags in left_out.items()} | rows.left_out,
        )
