"""COMET: a learned score for a translation, from its source and a reference."""

from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Self

import numpy as np

from ...core.arrays import Flags, Floats
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.evidence import TableView, Working
from ...core.metric import Card, Rows
from ...core.options import option
from ...core.tasks import NO_SOURCE, is_translation
from .catalogue import short_name
from .comet_network import CometNetwork
from .encoded_metric import NEEDS_A_MODEL_PER_PAIR
from .loading import loaded
from .model_metric import ModelMetric

DEFAULT_CHECKPOINT = "wmt22-comet-da"
_CUT_NOTE = "A text is longer than the model's window, so its end was cut, as COMET's package does."
_UNCHECKED_NOTE = (
    "COMET is unchecked against published values: it has been held to its own package only on tiny "
    "checkpoints."
)
_EMPTY_NOTE = "The output is empty. COMET still rates it, and that rating is not 0."


@dataclass(frozen=True)
class Comet(ModelMetric):
    card = Card(
        id="comet",
        name="COMET",
        family="Learned",
        idea="A multilingual encoder makes one vector each of the source, the translation and the "
        "reference. A small network, trained on human ratings of translations, turns the three "
        "into a rating.",
        formula="network(c, r, c × r, |c − r|, c × s, |c − s|), for the vectors of the candidate, "
        "the reference and the source",
        blind_spots="It cannot show its reasons, and is mild on a wrong number or name. An empty "
        "output, or one in the wrong language, can score well above 0. Scores of different "
        "checkpoints or language pairs cannot be compared.",
        citation="Rei et al. 2020 and 2022",
        held_to="unbabel-comet, on tiny checkpoints; published values are unchecked",
        departures="COMET's package takes one reference. With several, the best counts.",
        low=None,
        high=None,
        needs_model=True,
        needs_sources=True,
        not_in_pool=NEEDS_A_MODEL_PER_PAIR,
    )

    model: str = option(
        DEFAULT_CHECKPOINT,
        "Checkpoint",
        choices={DEFAULT_CHECKPOINT: "Unbabel/wmt22-comet-da"},
        open_ended=True,
    )

    @property
    def variants(self) -> list[str]:
        is_default = short_name(self.model) == DEFAULT_CHECKPOINT
        return ["unchecked"] if is_default else [PurePath(self.model).name, "unchecked"]

    def fitted_to(self, corpus: Corpus) -> Self:
        return replace(self, model=short_name(self.model))

    def suits(self, corpus: Corpus) -> bool:
        return is_translation(corpus)

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        if is_translation(corpus):
            return [_UNCHECKED_NOTE]
        return [
            _UNCHECKED_NOTE,
            "COMET was trained on translations, and these texts do not look like any.",
        ]

    def models(self) -> dict[str, str]:
        return {self.model: "texts and source"}

    def rows(self, batch: Batch) -> Rows:
        layout = batch.layout
        ratings, was_cut = self._rate(batch)
        best = layout.best_pairs(ratings)
        is_empty = np.array([not batch.texts[at].strip() for at in layout.candidates])
        lacks_source = np.array([not source.strip() for source in batch.sources])
        return Rows(
            ratings[best, None],
            {_CUT_NOTE: was_cut[best], _EMPTY_NOTE: is_empty},
            {NO_SOURCE: lacks_source[layout.candidate_group]},
        )

    def working(self, output: Batch) -> Working:
        ratings, source = self._rate(output)[0].tolist(), output.sources[0]
        rows = [(source, *each) for each in zip(output.texts, ratings, strict=False)]
        working = Working([TableView(["Source", "Reference", "Predicted rating"], rows)])
        working.step(self.label, max(ratings))
        return working

    def _rate(self, batch: Batch) -> tuple[Floats, Flags]:
        """Each pair's rating, and whether one of its three texts was cut."""
        layout, network = batch.layout, loaded(CometNetwork, self.model)
        embedded = network.embed([*batch.texts, *batch.sources])
        vectors = np.array([each.vector for each in embedded])
        was_cut = np.array([each.was_cut for each in embedded])
        sources = len(batch.texts) + layout.group_of[layout.pair_candidate]
        ours, theirs = layout.pair_candidate, layout.pair_reference
        ratings = network.rate(vectors[sources], vectors[ours], vectors[theirs])
        return ratings, was_cut[sources] | was_cut[ours] | was_cut[theirs]
