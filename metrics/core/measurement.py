"""One metric's rows for a corpus. Every figure about the metric is derived from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from .arrays import Flags, Floats, Ints
from .corpus import Corpus
from .metric import OWN_FAMILIES, Metric
from .options import Value, written
from .version import __version__
from .wording import named_segments

NO_REFERENCE = "There is no reference to compare with."

_NO_SCORES = "None of these segments has a score."
_MOST_FAILURES = 0.05  # the share of segments that may lack a score before it is partial


@dataclass(frozen=True)
class Result:
    """A score with its signature and notes, or no score and the reason.

    `parts` holds figures beside the score, such as precision and recall. `segments` holds each
    segment's own score, or None for a segment that was left out. `sacrebleu_signature` is given
    where sacrebleu computes the same score. `reasons` holds a judge's words on each segment.
    """

    score: float | None
    label: str
    signature: str
    notes: tuple[str, ...] = ()
    reason: str | None = None
    parts: Mapping[str, float] = field(default_factory=dict)
    segments: tuple[float | None, ...] = field(default=(), repr=False)
    sacrebleu_signature: str | None = field(default=None, repr=False)
    reasons: tuple[str, ...] = field(default=(), repr=False)

    def as_json(self) -> dict[str, Any]:
        about = {"label": self.label, "signature": self.signature, "notes": list(self.notes)}
        if self.sacrebleu_signature:
            about["sacrebleu_signature"] = self.sacrebleu_signature
        return {"score": self.score, **self.parts, **about, "reason": self.reason}


@dataclass(frozen=True, eq=False)
class Measurement:
    """One metric's statistics for every output of a corpus.

    `rows` is systems x segments x statistics, or None when there is a `reason` instead.

    A row's last statistic is 1, so that a sum knows how many segments it holds. A segment that
    was left out has a row of zeros in every system.
    """

    metric: Metric
    corpus: Corpus
    rows: Floats | None = None
    reason: str | None = None
    notes: Mapping[str, Flags] = field(default_factory=dict)  # each systems x segments
    left_out: Mapping[str, Flags] = field(default_factory=dict)  # each by segment
    reweigh: Callable[[Ints], Floats] | None = None
    reasons: Sequence[Sequence[str]] = ()  # a judge's words, by system and segment

    @cached_property
    def scored_rows(self) -> Floats:
        """The rows to add up. They are weighted where questions have unequal numbers of samples."""
        assert self.rows is not None, self.reason
        sampling = self.corpus.sampling
        if sampling is None or sampling.is_even:
            return self.rows
        return self.rows * sampling.weights(list(self.corpus.systems))[..., None]

    def among(self, kept: Flags) -> "Measurement":
        """The measurement of only these segments. Corpus weights stay those of the whole."""
        if self.rows is None or kept.all():
            return self
        if not self.rows[0, kept, -1].any():
            return Measurement(
                self.metric, self.corpus, reason=next(iter(self.left_out), _NO_SCORES)
            )
        notes = {note: flags & kept for note, flags in self.notes.items()}
        left_out = {why: flags & kept for why, flags in self.left_out.items() if flags[kept].any()}
        rows = self.rows * kept[:, None]
        return replace(self, rows=rows, notes=notes, left_out=left_out, reweigh=None)

    @property
    def is_partial(self) -> bool:
        """Whether a judge, a model, a column or a user's function failed on more than a few segments.

        Those that are left are no fair sample: they may be the short ones, or the easy ones.
        """
        card = self.metric.card
        can_fail = card.needs_model or self.metric.sends_text or card.family in OWN_FAMILIES
        if self.rows is None or not can_fail:
            return False
        causes = [flags for why, flags in self.left_out.items() if why != NO_REFERENCE]
        lacking = int(np.any(causes, axis=0).sum()) if causes else 0
        return lacking > max(1, _MOST_FAILURES * (lacking + len(self.scored_segments)))

    @property
    def title(self) -> str:
        """The metric's title in a table, which says if its score is partial."""
        return f"{self.metric.title} (partial)" if self.is_partial else self.metric.title

    @cached_property
    def scored_segments(self) -> Ints:
        return np.flatnonzero(self.scored_rows[0, :, -1])

    def rows_of(self, segments: Ints) -> Floats:
        """The rows that these scored segments would have as a corpus of their own."""
        if self.reweigh and len(segments) < len(self.scored_segments):
            return self.reweigh(segments)
        return self.scored_rows[:, segments]

    def combine(self, sums: Floats) -> Floats:
        """Turn sums of rows into scores, over any leading axes. A sum of no segments gives NaN."""
        count = sums[..., -1]
        return np.where(count > 0, self.metric.score(sums[..., :-1], count), np.nan)

    @cached_property
    def scores(self) -> Floats:
        """The corpus score of each system."""
        return self.combine(self.scored_rows.sum(axis=1))

    @cached_property
    def segment_scores(self) -> Floats:
        """The score of each output, as systems x segments. NaN where a segment was left out."""
        assert self.rows is not None, self.reason
        return self.combine(self.rows) if len(self.corpus) > 1 else self.scores[:, None]

    @property
    def signature(self) -> str:
        fewest, most = self.corpus.reference_counts
        references: Value = most if fewest == most else "var"
        if self.corpus.pool:
            references = f"pool-{most}"
        segments = len(self.corpus) if self.rows is None else len(self.scored_segments)
        fields: dict[str, Value] = {"nrefs": references} if self.metric.uses_references else {}
        fields |= self.metric.signature_fields(segments)
        if revisions := self.metric.revisions():
            fields["revision"] = "+".join(revisions)
        if self.corpus.cleaning and self.metric.reads_text:
            fields["clean"] = self.corpus.cleaning
        if self.corpus.sampling:
            fields["samples"] = self.corpus.sampling.description.replace(" to ", "-")
        settings = (f"{name}:{written(value)}" for name, value in fields.items())
        return "|".join([self.metric.card.id, *settings, f"scorelens:{__version__}"])

    @property
    def sacrebleu_signature(self) -> str | None:
        """sacrebleu's signature, or None if it would score other text from the same files."""
        corpus = self.corpus
        is_changed = corpus.pool or corpus.sampling or (corpus.leftovers and corpus.is_clean)
        if self.rows is None or self.left_out or is_changed:
            return None
        return self.metric.sacrebleu_signature(self.corpus)

    @property
    def signatures(self) -> list[str]:
        """Our signature, and sacrebleu's too if it gives the same score."""
        if theirs := self.sacrebleu_signature:
            return [self.signature, f"{self.metric.label} in sacrebleu: {theirs}"]
        return [self.signature]

    def result(self, system: int) -> Result:
        label = self.metric.label
        reasons = tuple(self.reasons[system]) if self.reasons else ()
        if self.rows is None:
            nothing = (None,) * len(self.corpus)
            return Result(
                None, label, self.signature, reason=self.reason, segments=nothing, reasons=reasons
            )
        sums = self.rows[system].sum(axis=0)
        parts = self.metric.parts(sums[:-1], sums[-1])
        segments = self.segment_scores[system].tolist()
        for at in np.flatnonzero(np.isnan(self.segment_scores[system])):
            segments[at] = None
        return Result(
            score=float(self.scores[system]),
            label=label,
            signature=self.signature,
            notes=tuple(self.notes_for(system)),
            parts={name: float(value) for name, value in parts.items()},
            segments=tuple(segments),
            sacrebleu_signature=self.sacrebleu_signature,
            reasons=reasons,
        )

    def notes_for(self, system: int) -> list[str]:
        sums = self.scored_rows[system].sum(axis=0)
        notes = self.metric.corpus_notes(self.corpus) + self.metric.notes(sums[:-1], sums[-1])
        name = list(self.corpus.systems)[system]
        notes += self.metric.system_notes(self.corpus, name, self.scored_rows[system, :, :-1])
        if self.is_partial:
            scored = f"{len(self.scored_segments):,} of {len(self.corpus):,}"
            notes.append(f"The score is partial, from {scored} segments, so it has no vote.")
        for note, flags in self.notes.items():
            if flags[system].any():
                where = f"In {self._named(flags[system])}: {note}"
                notes.append(note if flags[system].all() else where)
        for reason, flags in self.left_out.items():
            notes.append(f"Left out for every system: {self._named(flags)}. {reason}")
        return notes

    def _named(self, flags: Flags) -> str:
        return named_segments([self.corpus.ids[at] for at in np.flatnonzero(flags)], 3)


def number_or_none(value: float) -> float | None:
    """Turn NaN, which marks a missing value inside arrays, into None for callers."""
    return None if np.isnan(value) else float(value)
