"""The base of the metrics on contextual vectors: the choice of model and layer, and its notes."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.metric import Rows
from ...core.options import Value, option
from . import packages
from .catalogue import fetch, short_name
from .encoder import Encoded, Encoder
from .encoder_facts import SHAPES, facts_for, published_layers, shape_of
from .loading import loaded
from .model_metric import ModelMetric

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
    """Load an encoder at the layer that bert-score's authors tuned for it."""
    packages.require("bert_score")  # for its table of layers
    return loaded(Encoder, name, published_layers()[name])


@dataclass(frozen=True)
class EncodedMetric(ModelMetric):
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
        """The layer to read: the user's choice, else the usual one."""
        shape = shape_of(self.model)
        if shape and self.layer > shape.layers:
            raise NoScore(
                f"{self.model} has {shape.layers} layers, so it has no layer {self.layer}."
            )
        return self.layer or self.usual_layer(last=shape.layers if shape else 0)

    def usual_layer(self, last: int) -> int:
        """The one that bert-score's authors tuned for the model, else the last."""
        facts = facts_for(self.model)
        return facts.layer if facts else last

    def signature_fields(self, segments: int) -> dict[str, Value]:
        try:
            return self.settings | {"layer": self.tuned_layer}
        except NoScore:
            return self.settings

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        if self.layer:
            return []
        facts = facts_for(self.model)
        if facts is None:
            return ["bert-score's table has no layer for this model, so its last layer is used."]
        if facts.guessed_from:
            return [
                f"This model has the {facts.guessed_from} of {facts.name}, so its published "
                "settings are used."
            ]
        return []

    def encoder(self) -> Encoder:
        packages.require("bert_score")  # for its table of layers
        if self.model not in SHAPES:
            fetch(self.model)  # its layers are known only once it is here
        return loaded(Encoder, self.model, self.tuned_layer)

    def rows(self, batch: Batch) -> Rows:
        encoder = self.encoder()
        texts = encoder.encode(batch.texts)
        has_unknown, was_windowed, is_unreadable = [], [], []
        for ours, theirs in batch.candidates():
            references = [texts[at] for at in theirs]
            involved = [texts[ours], *references]
            has_unknown.append(any(text.is_unknown.any() for text in involved))
            was_windowed.append(any(text.windows > 1 for text in involved))
            is_unreadable.append(all(text.is_unreadable for text in references))

        unknown_note = (
            f"{self.model} cannot read some of this text, and takes all that it cannot read for "
            "the same word."
        )
        window_note = (
            f"Text longer than the model's window of {encoder.network.window} pieces was cut into "
            "windows, which are read separately."
        )
        unreadable = f"{self.model} cannot read this text: it knows none of the reference's words."
        rows = self.encoded_rows(batch, encoder, texts)
        notes = rows.notes | {
            unknown_note: np.array(has_unknown),
            window_note: np.array(was_windowed),
        }
        left_out = {unreadable: np.array(is_unreadable)} | rows.left_out
        return replace(rows, notes=notes, left_out=left_out)
