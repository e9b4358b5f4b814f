from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from rapidfuzz.distance import Levenshtein

from ..arrays import Floats, ratio
from ..metric import Card, Metric, Rows
from ..text.batch import Batch
from .pairs import compare_pairs
from .tokenised import Tokenised, lowercase_option


@dataclass(frozen=True)
class _ErrorRate(Metric):
    """A row is the edits and the length of the reference that gives the lowest rate."""

    @abstractmethod
    def _sequences(self, batch: Batch) -> list[str]: ...

    def rows(self, batch: Batch) -> Rows:
        layout, sequences = batch.layout, self._sequences(batch)
        edits = compare_pairs(layout, sequences, Levenshtein.distance)
        lengths = np.array([len(sequence) for sequence in sequences])[layout.pair_reference]
        best = layout.best_pairs(-edits / np.maximum(lengths, 1))
        return Rows(np.column_stack([edits[best], lengths[best]]).astype(float))

    def score(self, sums: Floats, count: Floats) -> Floats:
        return ratio(sums[..., 0], sums[..., 1])


@dataclass(frozen=True)
class WordErrorRate(_ErrorRate, Tokenised):
    card = Card(
        id="wer",
        name="WER",
        family="Edits",
        idea="The word insertions, deletions and substitutions that turn the candidate into the "
        "reference, per reference word.",
        blind_spots="A phrase in another place counts as many errors, and every error is equal.",
        citation="Levenshtein 1966",
        held_to="jiwer",
        departures="With several references, each segment takes the one with the lowest rate.",
        high=None,
        higher_is_better=False,
    )
    by_script: ClassVar = Tokenised.by_script | {"spaced": "none"}

    def _sequences(self, batch: Batch) -> list[str]:
        return batch.tokens(self.splitter).strings


@dataclass(frozen=True)
class CharacterErrorRate(_ErrorRate):
    card = replace(
        WordErrorRate.card,
        id="cer",
        name="CER",
        idea="The character insertions, deletions and substitutions that turn the candidate into "
        "the reference, per reference character. Spaces count.",
    )

    lowercase: bool = lowercase_option(False)

    def _sequences(self, batch: Batch) -> list[str]:
        return [(text.lower() if self.lowercase else text).strip() for text in batch.texts]
