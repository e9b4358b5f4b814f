"""ROUGE-N, and what all kinds of ROUGE share."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ...core.arrays import Floats, Ints, f_score, ratio
from ...core.batch import Batch
from ...core.evidence import View, Working
from ...core.metric import Card, PrecisionRecall, Rows
from ...core.options import Value, option
from ...text.tokenizers import Tokenizer
from .ngram_evidence import ngram_view

_SEVERAL_REFERENCES = {"best": "The best one (rouge-score)", "pooled": "All, pooled (ROUGE-1.5.5)"}


def references_option(default: str) -> str:
    return option(default, "With several references", choices=_SEVERAL_REFERENCES)


@dataclass(frozen=True)
class Rouge(PrecisionRecall):
    """The base of all kinds of ROUGE: an F-score of shared units, such as words or word pairs."""

    units: ClassVar[str]  # what they are called in a message

    stem: bool = option(False, "Stem words", "Porter's stemmer, which is for English.")
    references: str = references_option("best")

    @abstractmethod
    def overlap(self, batch: Batch) -> tuple[Floats | Ints, Floats | Ints]:
        """The units that each pair shares, and the units that each text has."""

    @abstractmethod
    def evidence(self, output: Batch, reference: int) -> tuple[View, int]:
        """What the output shares with one reference, and how many units that is."""

    def working(self, output: Batch) -> Working:
        shared, totals = self.overlap(output)
        best = int(f_score(ratio(shared, totals[-1]), ratio(shared, totals[:-1])).argmax())
        used = list(range(len(shared))) if self.references == "pooled" else [best]
        views, counts = zip(*(self.evidence(output, reference) for reference in used), strict=True)
        working = Working(list(views))
        ours, theirs = float(totals[-1] * len(used)), float(totals[used].sum())
        working.precision_recall_f(self.label, sum(counts), ours, theirs)
        if not sum(counts):
            working.reason = f"The texts share no {self.units}."
        elif ours > 1.5 * theirs:
            working.reason = (
                "The candidate is much longer than the reference, so precision holds F down."
            )
        elif theirs > 1.5 * ours:
            working.reason = (
                "The candidate is much shorter than the reference, so recall holds F down."
            )
        return working

    @property
    def splitter(self) -> Tokenizer:
        return Tokenizer("unicode-words", lowercase=True, stemmed=self.stem)

    @property
    def variants(self) -> list[str]:
        variants = []
        if self.stem:
            variants.append("stemmed")
        if self.references != self.options()["references"].default:
            variants.append(f"{self.references} references")
        return variants

    def signature_fields(self, segments: int) -> dict[str, Value]:
        return {"tokenizer": self.splitter.name, **self.settings}

    def rows(self, batch: Batch) -> Rows:
        layout = batch.layout
        shared, totals = self.overlap(batch)
        ours, theirs = totals[layout.pair_candidate], totals[layout.pair_reference]
        if self.references == "pooled":
            shared, ours, theirs = map(layout.sum_over_pairs, (shared, ours, theirs))
        else:
            best = layout.best_pairs(f_score(ratio(shared, ours), ratio(shared, theirs)))
            shared, ours, theirs = shared[best], ours[best], theirs[best]
        precision, recall = ratio(shared, ours), ratio(shared, theirs)
        has_none = layout.sum_over_references(totals) == 0
        for at in np.flatnonzero(ours == 0):  # a blank output's 0 needs no explaining
            has_none[at] |= bool(batch.texts[layout.candidates[at]].strip())
        return Rows(
            np.column_stack([f_score(precision, recall), precision, recall]),
            {f"One side has no {self.units}, which scores 0.": has_none},
        )


@dataclass(frozen=True)
class Rouge1(Rouge):
    card = Card(
        id="rouge1",
        name="ROUGE-1",
        family="ROUGE",
        idea="The F-score of the words that candidate and reference share, ignoring case and "
        "punctuation.",
        blind_spots="Word order is invisible to it, and synonyms earn nothing.",
        formula="2 × P × R / (P + R); P = shared / the candidate's, R = shared / the reference's",
        citation="Lin 2004",
        held_to="rouge-score, and ROUGE-1.5.5's published output",
        departures="Words in every script are kept, and unspaced scripts are split into "
        "characters; rouge-score deletes all but a-z and 0-9.",
        needs_only_texts=True,
    )
    units = "words"
    order: ClassVar[int] = 1

    def overlap(self, batch: Batch) -> tuple[Ints, Floats]:
        ngrams = batch.tokens(self.splitter).ngrams(self.order)
        return ngrams.overlap, ngrams.totals

    def evidence(self, output: Batch, reference: int) -> tuple[View, int]:
        view = ngram_view(output, self.splitter, [self.order], only=reference)
        return view, len(view.matches.unclipped(self.order))


@dataclass(frozen=True)
class Rouge2(Rouge1):
    card = replace(
        Rouge1.card,
        id="rouge2",
        name="ROUGE-2",
        idea="The F-score of the pairs of adjacent words that candidate and reference share.",
        blind_spots="A good summary in other words can score 0.",
    )
    units = "pairs of words"
    order: ClassVar[int] = 2
