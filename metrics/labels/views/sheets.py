"""Scores of labels and numbers as sheets."""

from collections.abc import Sequence

from ...core.wording import counted
from ...evaluation.bootstrap import Estimate
from ...reports.sheet import Heading, Kind, Sheet, Value
from ..classes import ClassScores, Row
from ..evaluation import Evaluation, SystemScores
from ..model import Labelling, Task
from ..numbers import ERRORS, TITLES
from ..tagging import Tagging

_FEW_UNITS = 10
_CONTEXT = 8  # words on either side of a token


def headline_scores(evaluation: Evaluation, system: SystemScores) -> dict[str, Estimate | None]:
    """A system's main scores, by title. Systems are ranked by the first."""
    if system.classes is None:
        return {TITLES[name]: system.numbers[name] for name in ["rmse", *TITLES]}
    accuracy, means = system.classes.accuracy, system.classes.means
    if evaluation.has_spans:
        spans = system.spans.scores.means["micro"] if system.spans else None
        return {
            "Span F1": spans.f1 if spans else None,
            "Span precision": spans.precision if spans else None,
            "Span recall": spans.recall if spans else None,
            "Token accuracy": accuracy,
            "Token macro F1": means["macro"].f1,
        }
    return {
        "Accuracy": accuracy,
        "Macro precision": means["macro"].precision,
        "Macro recall": means["macro"].recall,
        "Macro F1": means["macro"].f1,
        "Weighted F1": means["weighted"].f1,
    }


def is_error(title: str) -> bool:
    return title in [TITLES[name] for name in ERRORS]


def kind_of_scores(evaluation: Evaluation) -> Kind:
    return "number" if evaluation.labelling.task == Task.NUMBERS else "fraction"


def best_systems(evaluation: Evaluation, title: str) -> list[str]:
    """The systems with the best value of this score. Empty if fewer than two have one."""
    sign = -1 if is_error(title) else 1
    values = {
        name: sign * estimate.value
        for name, system in evaluation.systems.items()
        if (estimate := headline_scores(evaluation, system)[title])
    }
    if len(values) < 2:
        return []
    return [name for name, value in values.items() if value == max(values.values())]


def method_note(evaluation: Evaluation) -> str:
    labelling, bootstrap = evaluation.labelling, evaluation.bootstrap
    size = counted(len(labelling.gold), labelling.item_noun)
    if labelling.task.has_sentences:
        size += f" in {counted(len(labelling.lengths), 'sentence')}"
    if len(labelling.lengths) < 2:
        return f"{size}. Intervals need at least two {labelling.unit_noun}s."
    if not bootstrap.resamples:
        return f"{size}."
    note = (
        f"{size}. Intervals are 95%, from {counted(bootstrap.resamples, 'bootstrap resample')} of "
        f"the {labelling.unit_noun}s (seed {bootstrap.seed})."
    )
    if len(labelling.lengths) < _FEW_UNITS:
        note += " With so few, they are far too narrow to trust."
    return note


def summary_sheet(evaluation: Evaluation) -> Sheet:
    kind = kind_of_scores(evaluation)
    rows: list[list[Value]] = [
        [name, title, *_with_interval(estimate)]
        for name, system in evaluation.systems.items()
        for title, estimate in headline_scores(evaluation, system).items()
    ]
    headings = [Heading("System"), Heading("Metric"), *_interval_headings("Score", kind)]
    return Sheet("Scores", headings, rows, [method_note(evaluation), *evaluation.notes])


def per_label_sheet(scores: dict[str, ClassScores], noun: str) -> Sheet:
    """A row for each label, then the means. With one system, it has no column of systems."""

    def values(row: Row) -> list[Value]:
        return [
            row.precision.value,
            row.recall.value,
            *_with_interval(row.f1),
            row.support,
            row.predicted,
        ]

    rows: list[list[Value]] = [
        [name, label, *values(row)]
        for name, each in scores.items()
        for label, row in [*each.labels.items(), *((f"{m} mean", r) for m, r in each.means.items())]
    ]
    headings = [
        Heading("System"),
        Heading(noun.capitalize()),
        Heading("Precision", "fraction", "The share of its predictions that are right"),
        Heading("Recall", "fraction", "The share of its gold cases that are found"),
        *_interval_headings("F1", "fraction"),
        Heading("Support", "count", "How often it is in gold"),
        Heading("Predicted", "count"),
    ]
    if len(scores) < 2:
        headings, rows = headings[1:], [row[1:] for row in rows]
    return Sheet(f"Scores by {noun}", headings, rows)


def detail_sheets(evaluation: Evaluation, names: Sequence[str]) -> list[Sheet]:
    """These systems' scores by span type, if there are spans, and then by label."""
    systems = {name: evaluation.systems[name] for name in names}
    spans = {name: each.spans.scores for name, each in systems.items() if each.spans}
    classes = {name: each.classes for name, each in systems.items() if each.classes}
    noun = "tag" if evaluation.labelling.task.has_sentences else "label"
    return [per_label_sheet(*both) for both in ((spans, "span type"), (classes, noun)) if both[0]]


def areas_sheet(evaluation: Evaluation) -> Sheet:
    rows: list[list[Value]] = [
        [name, label, *_with_interval(curves.auc), *_with_interval(curves.average_precision)]
        for name, system in evaluation.systems.items()
        for label, curves in system.curves.items()
    ]
    headings = [Heading("System"), Heading("Label"), *_interval_headings("ROC AUC", "fraction")]
    return Sheet(
        "Areas under the curves",
        headings + _interval_headings("Average precision", "fraction"),
        rows,
    )


def confusion_sheet(scores: ClassScores) -> Sheet:
    rows: list[list[Value]] = [[*pair, count] for pair, count in scores.confusion.most_common()]
    return Sheet(
        "Confusion", [Heading("Gold"), Heading("Predicted"), Heading("Count", "count")], rows
    )


def examples_sheet(labelling: Labelling, system: str, items: Sequence[int]) -> Sheet:
    is_numbers = labelling.task == Task.NUMBERS
    has_text = any(labelling.texts)
    rows = []
    for item in items:
        gold, found = labelling.gold[item], labelling.systems[system][item]
        row: list[Value] = [labelling.places[labelling.unit_of[item]]]
        if has_text:
            before, text, after = in_context(labelling, item)
            row.append(f"{before} [{text}] {after}".strip() if before or after else text)
        row += (
            [float(gold), float(found), float(found) - float(gold)] if is_numbers else [gold, found]
        )
        rows.append(row)
    kind: Kind = "number" if is_numbers else "text"
    headings = [Heading("Where")]
    if has_text:
        headings.append(Heading("Text"))
    headings += [Heading("Gold", kind), Heading("Predicted", kind)]
    if is_numbers:
        headings.append(Heading("Error", kind))
    return Sheet("Examples", headings, rows)


def in_context(labelling: Labelling, item: int) -> tuple[str, str, str]:
    """An item's text, between the words before and after it."""
    unit, texts = labelling.items_of(labelling.unit_of[item]), labelling.texts
    start, end = max(unit.start, item - _CONTEXT), min(unit.stop, item + 1 + _CONTEXT)
    before, after = texts[start:item], texts[item + 1 : end]
    if start > unit.start:
        before = ["…", *before]
    if end < unit.stop:
        after = [*after, "…"]
    return " ".join(before), texts[item], " ".join(after)


def tagged_sheet(tagging: Tagging) -> Sheet:
    rows: list[list[Value]] = []
    for number, sentence in enumerate(tagging.sentences):
        gold = tagging.gold_tags(number) or []
        for at, word in enumerate(sentence):
            pieces = " ".join(piece.text for piece in word.pieces)
            rows.append(
                [
                    number + 1,
                    word.text,
                    pieces,
                    *gold[at : at + 1],
                    word.tag,
                    word.pieces[0].probability,
                ]
            )
    headings = [Heading("Sentence", "count"), Heading("Word"), Heading("Pieces")]
    if tagging.labelling:
        headings.append(Heading("Gold"))
    return Sheet(
        "Tagged words", [*headings, Heading("Predicted"), Heading("Probability", "fraction")], rows
    )


def _with_interval(estimate: Estimate | None) -> list[Value]:
    if estimate is None:
        return [None] * 3
    return [estimate.value, *(estimate.interval or (None, None))]


def _interval_headings(name: str, kind: Kind) -> list[Heading]:
    ends = [Heading(f"{name} {end}", kind, "Of the 95% interval") for end in ("low", "high")]
    return [Heading(name, kind), *ends]
