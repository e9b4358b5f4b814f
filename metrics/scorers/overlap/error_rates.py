"""Word and character error rates: WER and CER."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein

from ...core.arrays import Floats, ratio, seeded
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.evidence import Link, LinkKind, LinkView, Working
from ...core.metric import Card, Metric, Rows
from ...core.options import option
from ...text.normalizers import NORMALIZERS, normalized
from ...text.tokenizers import Span
from .pairs import compare_pairs
from .tokenised import Tokenised, lowercase_option

_SAMPLE_CHARACTERS = 12_000  # of one system's segments, read again to find what its edits are
_SHARE_WORTH_A_NOTE = 0.25
_CURLY_APOSTROPHE = regex.compile(r"\w’\w")


@dataclass(frozen=True)
class _ErrorRate(Metric):
    """The base of the word and character error rates.

    A row holds the edits, the length of the closest reference, and the edits again if that
    reference is blank.
    """

    normalizer: str = option(
        "none",
        "Normaliser",
        "It rewrites both texts before they are compared.",
        choices=NORMALIZERS,
    )

    @abstractmethod
    def _sequences(self, batch: Batch) -> list[str]:
        """Return each text as a string with one character for each unit that is compared."""

    @abstractmethod
    def _spans(self, text: str) -> list[Span]:
        """Return the span of each of those units in the text."""

    @property
    def scores_silence(self) -> bool:
        return True

    @property
    def variants(self) -> list[str]:
        return [] if self.normalizer == "none" else [self.normalizer]

    def system_notes(self, corpus: Corpus, system: str, rows: Floats) -> list[str]:
        """Say so if many edits are only about how the same words were written down."""
        if corpus.pool or self.normalizer not in ("none", "whisper-english"):
            return []
        segments = _sample_with_edits(corpus, system, rows[:, 0])
        if not segments:
            return []
        groups = [(corpus.references[at] or [""], [corpus.systems[system][at]]) for at in segments]
        sample = Batch(groups, corpus, segments)
        if self.normalizer == "whisper-english":
            if not any(map(_CURLY_APOSTROPHE.search, sample.texts)):
                return []
            return [
                "Whisper's normaliser knows only the straight apostrophe: it reads don’t as two words, don t."
            ]
        edits_if_normalized = replace(self, normalizer="plain").rows(sample).values[:, 0].sum()
        share = 1 - edits_if_normalized / rows[segments, 0].sum()
        if share < _SHARE_WORTH_A_NOTE:
            return []
        amount = "All or nearly all" if share >= 0.95 else f"About {round(share, 1):.0%}"
        return [
            f"{amount} of the edits are for letter case, punctuation, curly apostrophes or numbers "
            "written as words. The option normalizer=plain leaves those out; speech papers use "
            "whisper-english."
        ]

    def notes(self, sums: Floats, count: float) -> list[str]:
        if not sums[2]:
            return []
        return [
            f"With a blank reference, all that is said counts as inserted: {sums[2]:,.0f} edits."
        ]

    def working(self, output: Batch) -> Working:
        output = self._normalized(output)
        *references, ours = self._sequences(output)
        rates = [Levenshtein.distance(ours, theirs) / max(1, len(theirs)) for theirs in references]
        best = rates.index(min(rates))
        links = _aligned_units(ours, references[best])
        spans = self._spans(output.texts[-1]), self._spans(output.texts[best])
        view = LinkView(best, *spans, links, unlinked_are_edits=True, texts=output.texts)
        return edits_working(self.label, view, len(references[best]))

    def rows(self, batch: Batch) -> Rows:
        layout, sequences = batch.layout, self._sequences(self._normalized(batch))
        edits = compare_pairs(layout, sequences, Levenshtein.distance)
        lengths = np.array([len(sequence) for sequence in sequences])[layout.pair_reference]
        best = layout.best_pairs(-edits / np.maximum(lengths, 1))
        over_silence = np.where(lengths[best] == 0, edits[best], 0)
        return Rows(np.column_stack([edits[best], lengths[best], over_silence]).astype(float))

    def score(self, sums: Floats, count: Floats) -> Floats:
        return sums[..., 0] / np.maximum(sums[..., 1], 1)

    def _normalized(self, batch: Batch) -> Batch:
        if self.normalizer == "none":
            return batch
        return _rewritten(batch, self.normalizer)


def _aligned_units(candidate: str, reference: str) -> list[Link]:
    """Link the units that a shortest edit script keeps or substitutes."""
    links = []
    for edit in Levenshtein.opcodes(candidate, reference):
        if edit.tag in ("equal", "replace"):
            kind: LinkKind = "match" if edit.tag == "equal" else "substitute"
            for step in range(edit.src_end - edit.src_start):
                links.append(Link(edit.src_start + step, edit.dest_start + step, kind))
    return links


def _rewritten(batch: Batch, normalizer: str) -> Batch:
    groups = [
        (
            [normalized(normalizer, text) for text in references],
            [normalized(normalizer, text) for text in candidates],
        )
        for references, candidates in batch.groups
    ]
    return Batch(groups, batch.corpus, batch.segments)


def _sample_with_edits(corpus: Corpus, system: str, edits: Floats) -> list[int]:
    """Some of the segments that have an edit, drawn at random. In a small corpus, all of them."""
    segments, characters = [], 0
    for at in seeded(0).permutation(np.flatnonzero(edits)):
        if characters > _SAMPLE_CHARACTERS:
            break
        segments.append(int(at))
        characters += len(corpus.systems[system][at]) + sum(map(len, corpus.references[at]))
    return segments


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
        departures="With several references, each segment takes the one with the lowest rate. "
        "Unlike jiwer, it splits at a tab or a line break too, and splits scripts without spaces.",
        high=None,
        higher_is_better=False,
        needs_only_texts=True,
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
        departures="With several references, each segment takes the one with the lowest rate.",
    )

    lowercase: bool = lowercase_option(False)

    def _sequences(self, batch: Batch) -> list[str]:
        return [(text.lower() if self.lowercase else text).strip() for text in batch.texts]

    def _spans(self, text: str) -> list[Span]:
        spans = []
        for at in range(len(text) - len(text.lstrip()), len(text.rstrip())):
            units = len(text[at].lower()) if self.lowercase else 1  # İ becomes two characters
            spans += [(at, at + 1)] * units
        return spans


def edits_working(label: str, view: LinkView, length: float, shifts: int | None = None) -> Working:
    """Make the working of an edit rate from its alignment. TER also has `shifts`."""
    working = Working([view])
    counts = [] if shifts is None else [working.step("Shifts", shifts)]
    counts += [
        working.step("Substituted", sum(link.kind == "substitute" for link in view.links)),
        working.step("Extra", len(view.candidate_spans) - len(view.links)),
        working.step("Missing", len(view.reference_spans) - len(view.links)),
    ]
    formula = f"({' + '.join(['{}'] * len(counts))}) / {{}}" if length else ""
    rate = working.step(label, ratio(sum(counts), length), formula, *counts, length)
    if rate > 1:
        working.reason = "It takes more edits than the reference is long, so the rate passes 1."
    return working
