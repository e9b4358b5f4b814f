"""Unclipped n-gram precision and recall, which show why BLEU clips."""

from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import Floats, f_score, ratio
from ...core.batch import Batch
from ...core.evidence import Working
from ...core.metric import Card, Rows
from ...core.options import option
from ...text.matches import Matches
from .ngram_evidence import ngram_view
from .tokenised import Tokenised


@dataclass(frozen=True)
class Exact(Tokenised):
    """The share of each side's n-grams that the other side has, without clipping.

    A row holds the candidate's found and total n-grams, the same for the references, and whether
    the candidate is identical to a reference.
    """

    card = Card(
        id="exact",
        name="Unclipped n-grams",
        family="Word overlap",
        idea="Precision is the share of the candidate's n-grams that occur in a reference, and "
        "recall the share of all references' n-grams that occur in the candidate. The score is "
        "their F. Beside it stands the share of segments identical to a reference.",
        blind_spots="Nothing is clipped, so repeating one right word gives full precision.",
        formula="2 × P × R / (P + R), with no clipping",
        citation="The unmodified precision of Papineni et al. 2002",
        held_to="a plain count in the tests",
        needs_only_texts=True,
    )

    order: int = option(1, "N-gram length", bounds=(1, 9))

    @property
    def label(self) -> str:
        return f"Unclipped {self.order}-grams"

    def rows(self, batch: Batch) -> Rows:
        layout, ngrams = batch.layout, batch.tokens(self.splitter).ngrams(self.order)
        in_references = np.bincount(ngrams.run, ngrams.count * ngrams.in_reference)[ngrams.run]
        columns = [
            ngrams.per_candidate(ngrams.count * (in_references > 0)),
            ngrams.totals[layout.candidates],
            ngrams.per_candidate(in_references),
            layout.sum_over_references(ngrams.totals),
        ]
        texts = [(text.lower() if self.lowercase else text).strip() for text in batch.texts]
        identical = [
            texts[text] in texts[references.start : references.stop]
            for text, references in batch.candidates()
        ]
        return Rows(np.column_stack([*columns, identical]))

    def score(self, sums: Floats, count: Floats) -> Floats:
        return f_score(ratio(sums[..., 0], sums[..., 1]), ratio(sums[..., 2], sums[..., 3]))

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        precision, recall = ratio(sums[[0, 2]], sums[[1, 3]])
        return {"precision": precision, "recall": recall, "identical": sums[4] / count}

    def notes(self, sums: Floats, count: float) -> list[str]:
        return [] if sums[3] else [f"The references are too short to have {self.order}-grams."]

    def working(self, output: Batch) -> Working:
        view = ngram_view(output, self.splitter, [self.order])
        marks = [replace(mark, clipped=False) for mark in view.matches.marks]
        *theirs, ours = (self.splitter.ngrams(text, self.order) for text in output.texts)
        matches = Matches(marks, {self.order: (len(marks), ours.total())})
        working = Working([replace(view, matches=matches)])
        found = sum(count for each in theirs for gram, count in each.items() if gram in ours)
        precision = working.share("P", len(marks), ours.total())
        recall = working.share("R", found, sum(each.total() for each in theirs))
        working.f_score(self.label, precision, recall)
        if (repeats := len(marks) - len(view.matches.unclipped(self.order))) > 1:
            working.reason = f"Nothing is clipped, so {repeats} repeats earn credit."
        return working
