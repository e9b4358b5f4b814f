"""BLEURT: a learned score for a candidate, from a reference."""

from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Self

from ...core.arrays import Flags, Floats
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.evidence import TableView, Working
from ...core.metric import Card, Rows
from ...core.options import option
from .catalogue import short_name
from .encoded_metric import NEEDS_A_MODEL_PER_PAIR
from .entailment import CUT_NOTE
from .inference import pair_reader
from .model_metric import ModelMetric

_DEFAULT = "bleurt-base-512"
_CHECKPOINTS = {_DEFAULT: "BLEURT base (English only)", "BLEURT-20": "BLEURT-20 (multilingual)"}
_ENGLISH_ONLY = ("bleurt-tiny", "bleurt-base", "bleurt-large")
_UNCHECKED_NOTE = (
    "BLEURT is unchecked against published values: it has been held to bleurt-pytorch only on tiny "
    "checkpoints."
)


@dataclass(frozen=True)
class Bleurt(ModelMetric):
    card = Card(
        id="bleurt",
        name="BLEURT",
        family="Learned",
        idea="A BERT that reads the reference and the candidate together, and was trained to "
        "predict human ratings of translations.",
        formula="w · BERT([CLS] reference [SEP] candidate [SEP]) + b",
        blind_spots="It cannot show its reasons, its scale is not bounded, and it is least "
        "reliable on text unlike the translations that it was trained on. The default checkpoint "
        "knows only English; BLEURT-20 knows many languages.",
        citation="Sellam et al. 2020",
        held_to="transformers and bleurt-pytorch, on tiny checkpoints; published values are unchecked",
        departures="It runs a PyTorch conversion of a checkpoint, and takes the best reference.",
        low=None,
        high=None,
        is_fraction=False,
        needs_model=True,
        not_in_pool=NEEDS_A_MODEL_PER_PAIR,
    )

    model: str = option(_DEFAULT, "Checkpoint", choices=_CHECKPOINTS, open_ended=True)

    @property
    def variants(self) -> list[str]:
        is_default = short_name(self.model) == _DEFAULT
        return ["unchecked"] if is_default else [PurePath(self.model).name, "unchecked"]

    def fitted_to(self, corpus: Corpus) -> Self:
        return replace(self, model=short_name(self.model))

    def models(self) -> dict[str, str]:
        return {self.model: "pairs"}

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        is_english_only = PurePath(self.model).name.startswith(_ENGLISH_ONLY)
        if corpus.profile.language == "en" or not is_english_only:
            return [_UNCHECKED_NOTE]
        return [
            _UNCHECKED_NOTE,
            f"{self.model} was trained on English only, and this text looks like another language. "
            "The checkpoint BLEURT-20 is multilingual.",
        ]

    def rows(self, batch: Batch) -> Rows:
        ratings, was_cut = self._rate(batch)
        best = batch.layout.best_pairs(ratings)
        return Rows(ratings[best, None], {CUT_NOTE: was_cut[best]})

    def working(self, output: Batch) -> Working:
        ratings = self._rate(output)[0].tolist()
        rows = list(zip(output.texts[:-1], ratings, strict=True))
        working = Working([TableView(["Reference", "Predicted rating"], rows)])
        working.step(self.label, max(ratings))
        return working

    def _rate(self, batch: Batch) -> tuple[Floats, Flags]:
        """Return each pair's rating, and whether the pair was cut to fit."""
        reader = pair_reader(self.model)
        if len(reader.labels) != 1:
            raise NoScore(
                f"{self.model} is not a BLEURT checkpoint: it gives {len(reader.labels)} numbers, not one."
            )
        pairs = [(batch.texts[theirs], batch.texts[ours]) for ours, theirs in batch.layout.pairs()]
        logits, was_cut = reader.read(pairs)
        return logits[:, 0], was_cut
