from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from rapidfuzz.distance import Levenshtein

from ..arrays import Floats, ratio
from ..evidence import Link, LinkView, Working
from ..metric import Card, Metric, Rows
from ..text.batch import Batch
from ..text.tokenizers import Span
from .pairs import compare_pairs
from .tokenised import Tokenised, lowercase_option


@dataclass(frozen=True)
class _ErrorRate(Metric):
    """A row is the edits and the length of the reference that gives the lowest rate."""

    @abstractmethod
    def _sequences(self, batch: Batch) -> list[str]: ...

    @abstractmethod
    def _spans(self, text: str) -> list[Span]: ...

    def working(self, output: Batch) -> Working:
        *references, ours = self._sequences(output)
        rates = [Levenshtein.distance(ours, theirs) / max(1, len(theirs)) for theirs in references]
        best = rates.index(min(rates))
        links = [
            Link(
                edit.src_start + step,
                edit.dest_start + step,
                "match" if edit.tag == "equal" else "substitute",
            )
            for edit in Levenshtein.opcodes(ours, references[best])
            if edit.tag in ("equal", "replace")
            for step in range(edit.src_end - edit.src_start)
        ]
        view = LinkView(
            best, self._spans(output.texts[-1]), self._spans(output.texts[best]), links, True
        )
        return edits_working(self.label, view, len(references[best]))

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
        formula="(substitutions + extra + missing) / length of the reference",
        citation="Levenshtein 1966",
        held_to="jiwer",
        departures="With several references, each segment takes the one with the lowest rate.",
        high=None,
        higher_is_better=False,
    )
    by_script: ClassVar = Tokenised.by_script | {"spaced": "none"}

    def _sequences(self, batch: Batch) -> list[str]:
        return batch.tokens(self.splitter).strings

    def _spans(self, text: str) -> list[Span]:
        return self.splitter.spans(text)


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

    def _spans(self, text: str) -> list[Span]:
        inner = range(len(text) - len(text.lstrip()), len(text.rstrip()))
        return [(at, at + 1) for at in inner for _ in (text[at].lower() if self.lowercase else "x")]


def edits_working(label: str, view: LinkView, length: float, shifts: int | None = None) -> Working:
    working = Working([view])
    counts = [] if shifts is None else [working.step("Shifts", shifts)]
    counts += [
        working.step("Substituted", sum(link.kind == "substitute" for link in view.links)),
        working.step("Extra", len(view.candidate_spans) - len(view.links)),
        working.step("Missing", len(view.reference_spans) - len(view.links)),
    ]
    formula = f"({' + '.join(['{}'] * len(counts))}) / {{}}"
    if working.step(label, ratio(sum(counts), length), formula * bool(length), *counts, length) > 1:
        working.reason = "It takes more edits than the reference is long, so the rate passes 1."
    return working
