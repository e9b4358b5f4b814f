"""Every score of every system for one `Labelling`."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from ..core import progress
from ..core.wording import listed, quoted
from ..evaluation.bootstrap import Bootstrap, Estimate
from .classes import NOTHING, ClassScores, score_classes
from .curves import Curves, curves_of
from .input_warnings import input_warnings
from .model import Labelling, Task
from .numbers import score_numbers
from .spans import Outcome, Span, outcomes, spans_of


@dataclass(frozen=True)
class SpanScores:
    gold: list[Span] = field(repr=False)
    predicted: list[Span] = field(repr=False)
    gold_outcomes: list[Outcome] = field(repr=False)
    predicted_outcomes: list[Outcome] = field(repr=False)
    scores: ClassScores

    @property
    def tally(self) -> Counter[Outcome]:
        """What became of the gold spans, and the predicted spans that touch none."""
        spurious = [each for each in self.predicted_outcomes if each == Outcome.SPURIOUS]
        return Counter(self.gold_outcomes + spurious)


@dataclass(frozen=True)
class SystemScores:
    classes: ClassScores | None = None
    spans: SpanScores | None = None
    numbers: dict[str, Estimate | None] = field(default_factory=dict)
    curves: dict[str, Curves] = field(default_factory=dict)  # by label
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Evaluation:
    labelling: Labelling
    bootstrap: Bootstrap
    systems: dict[str, SystemScores]
    warnings: list[str]

    @property
    def has_spans(self) -> bool:
        return any(each.spans for each in self.systems.values())

    @property
    def notes(self) -> list[str]:
        return [f"{name}: {note}" for name, each in self.systems.items() for note in each.notes]


def evaluate(labelling: Labelling, bootstrap: Bootstrap) -> Evaluation:
    systems, count = {}, len(labelling.systems)
    gold_spans = _all_spans(labelling, labelling.gold) if labelling.task == Task.SPANS else []
    for at, name in enumerate(labelling.systems):
        with progress.stage(f"Scoring {name}", at / count, (at + 1) / count):
            if labelling.task == Task.NUMBERS:
                systems[name] = _of_numbers(labelling, name, bootstrap)
            else:
                systems[name] = _of_labels(labelling, name, gold_spans, bootstrap)
    return Evaluation(labelling, bootstrap, systems, input_warnings(labelling))


def _of_numbers(labelling: Labelling, name: str, bootstrap: Bootstrap) -> SystemScores:
    gold, predicted = (
        np.array(side, dtype=float) for side in (labelling.gold, labelling.systems[name])
    )
    numbers = score_numbers(gold, predicted, bootstrap)
    notes = []
    if numbers["r2"] is None:
        notes.append("The gold values do not vary, so R² and the correlations are undefined.")
    elif numbers["r2"].value < 0:
        notes.append(
            "R² is below 0: always giving the gold mean would have a smaller squared error."
        )
    if numbers["r2"] and numbers["pearson"] is None:
        notes.append("The predictions do not vary, so the correlations are undefined.")
    return SystemScores(numbers=numbers, notes=notes)


def _of_labels(
    labelling: Labelling, name: str, gold_spans: list[Span], bootstrap: Bootstrap
) -> SystemScores:
    predicted = labelling.systems[name]
    classes = score_classes(
        labelling.gold, predicted, labelling.unit_of, len(labelling.lengths), bootstrap
    )
    notes = _absences(classes, "tag" if labelling.task.has_sentences else "label")
    spans = None
    if labelling.task == Task.SPANS:
        spans = _of_spans(labelling, gold_spans, _all_spans(labelling, predicted), bootstrap)
        notes = _span_notes(labelling, predicted, spans) + notes
    curves = {}
    for label, scores in labelling.scores.get(name, {}).items():
        has_label = np.array([each == label for each in labelling.gold])
        if has_label.all():
            notes.append(f"Every item is {quoted(label)} in gold, so it has no curves.")
        else:
            curves[label] = curves_of(has_label, scores, bootstrap)
    return SystemScores(classes, spans, curves=curves, notes=notes)


def _all_spans(labelling: Labelling, tags: list[str]) -> list[Span]:
    sentences = map(labelling.items_of, range(len(labelling.lengths)))
    return [span for items in sentences for span in spans_of(tags[items], items.start)]


def _of_spans(
    labelling: Labelling, gold: list[Span], predicted: list[Span], bootstrap: Bootstrap
) -> SpanScores | None:
    """Each stretch that either side marks is an item, whose label is its type on that side."""
    sides = [{span[:2]: span.type for span in side} for side in (gold, predicted)]
    if not (stretches := sorted(sides[0].keys() | sides[1].keys())):
        return None
    true, said = ([side.get(stretch, NOTHING) for stretch in stretches] for side in sides)
    unit_of = labelling.unit_of[[start for start, _ in stretches]]
    return SpanScores(
        gold,
        predicted,
        outcomes(gold, predicted, Outcome.MISSED),
        outcomes(predicted, gold, Outcome.SPURIOUS),
        score_classes(true, said, unit_of, len(labelling.lengths), bootstrap),
    )


def _span_notes(labelling: Labelling, predicted: list[str], spans: SpanScores | None) -> list[str]:
    if spans is None:
        return ["Neither it nor the gold tags mark a span, so it has no span scores."]
    notes = _absences(spans.scores, "type")
    marks_ends = [
        any(tag[0] in "ESLU" for tag in set(side)) for side in (labelling.gold, predicted)
    ]
    if spans.gold and spans.predicted and marks_ends[0] != marks_ends[1]:
        notes.append(
            "One side is BIO and the other BIOES. That lowers the token scores, not the span scores."
        )
    if unopened := sum(predicted[span.start][0] in "IEL" for span in spans.predicted):
        notes.append(
            f"Of its {len(spans.predicted):,} spans, {unopened:,} began with an I- or E- tag. They "
            "count as spans, as in conlleval."
        )
    return notes


def _absences(scores: ClassScores, noun: str) -> list[str]:
    """Where scikit-learn would warn of a division by zero."""
    never_said = [quoted(label) for label, row in scores.labels.items() if not row.predicted]
    never_true = [quoted(label) for label, row in scores.labels.items() if not row.support]
    cases = [(never_said, "never predicted", "precision"), (never_true, "never in gold", "recall")]
    return [
        f"The {noun}s {listed(labels)} are {fact}, so their {part} is undefined and counts as 0."
        if len(labels) > 1
        else f"The {noun} {labels[0]} is {fact}, so its {part} is undefined and counts as 0."
        for labels, fact, part in cases
        if labels
    ]
