"""Labels, spans and word pieces as HTML."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...evaluation.bootstrap import Estimate
from ...reading.ordering import sorted_values
from ...reports.brief import brief_value
from ...reports.sheet import NO_VALUE
from ...reports.templating import render
from ..classes import ClassScores
from ..evaluation import Evaluation, SpanScores
from ..model import Labelling
from ..spans import OUTSIDE, Outcome, Span, is_span_tag, type_of
from ..tagging import Tagging
from .sheets import best_systems, headline_scores, in_context, is_error, kind_of_scores

MOST_LABELS_DRAWN = 50
_MOST_WORDS_DRAWN = 500  # of one sentence
_WIDEST_HEADINGS = 75  # characters of the confusion matrix's labels, before they are turned


class _Phrase(NamedTuple):
    """The words of a span, or one word outside any span, which has no type and no outcome."""

    text: str
    type: str = ""
    outcome: Outcome | None = None


def summary_html(evaluation: Evaluation, x100: bool) -> Markup:
    """Draw a row for each system, with each score's interval beside it."""
    kind = kind_of_scores(evaluation)
    scores = {name: headline_scores(evaluation, each) for name, each in evaluation.systems.items()}
    best = {title: best_systems(evaluation, title) for title in next(iter(scores.values()))}

    def cell(estimate: Estimate | None, is_best: bool) -> tuple[str, str, bool] | None:
        if estimate is None:
            return None
        ends = [brief_value(end, kind, x100) for end in estimate.interval or ()]
        interval = ends[0] + " to " + ends[1] if ends else ""
        return brief_value(estimate.value, kind, x100), interval, is_best

    titles = [f"{title} ↓" if is_error(title) else title for title in best]
    rows = {
        name: [cell(estimate, name in best[title]) for title, estimate in estimates.items()]
        for name, estimates in scores.items()
    }
    return render("labels.html", "summary", titles, rows, NO_VALUE)


def confusion_html(scores: ClassScores, picked: tuple[str, str]) -> Markup:
    """Draw the confusion matrix of the commonest labels and the picked ones.

    A cell reports its (gold, predicted) as JSON. Its shade is its share of the gold row.
    """
    uses = {label: row.support + row.predicted for label, row in scores.labels.items()}
    by_use = sorted(uses, key=lambda label: (label not in picked, -uses[label]))
    labels = _in_reading_order(by_use[:MOST_LABELS_DRAWN])

    def cell(gold: str, predicted: str) -> tuple[str, int, float, str]:
        count = scores.confusion[gold, predicted]
        share = count / scores.labels[gold].support if count else 0
        return predicted, count, share, json.dumps([gold, predicted])

    rows = {gold: [cell(gold, predicted) for predicted in labels] for gold in labels}
    is_crowded = sum(len(label) + 2 for label in labels) > _WIDEST_HEADINGS
    return render("labels.html", "confusion", rows, picked, is_crowded)


def examples_html(labelling: Labelling, items: Iterable[int]) -> Markup:
    """List these items, each in its sentence if it has one, with its place in the file."""
    examples = []
    for item in items:
        unit = labelling.unit_of[item]
        token = item - labelling.starts[unit] + 1 if labelling.task.has_sentences else None
        examples.append((in_context(labelling, item), token, labelling.places[unit]))
    return render("labels.html", "examples", examples)


def spans_html(
    labelling: Labelling, system: str, spans: SpanScores, units: Iterable[int]
) -> Markup:
    """Draw each sentence twice: with the gold spans, and with the predicted ones."""
    sentences = []
    for unit in units:
        items = labelling.items_of(unit)
        drawn = range(items.start, items.stop)[:_MOST_WORDS_DRAWN]
        gold = _phrases(labelling, drawn, spans.gold, spans.gold_outcomes)
        predicted = _phrases(labelling, drawn, spans.predicted, spans.predicted_outcomes)
        sentences.append((labelling.places[unit], gold, predicted, drawn.stop < items.stop))
    return render("labels.html", "spans", system, list(labelling.systems).index(system), sentences)


def _phrases(
    labelling: Labelling, items: range, spans: Sequence[Span], outcomes: Sequence[Outcome]
) -> list[_Phrase]:
    """Group a sentence's words by the spans that start in it. `spans` are those of the whole file."""
    # A file of tags alone has no words, so they are numbered.
    words = [labelling.texts[item] or f"w{number}" for number, item in enumerate(items, 1)]
    phrases: list[_Phrase] = []
    position = 0
    for at in range(bisect_left(spans, (items.start,)), bisect_left(spans, (items.stop,))):
        start, end = spans[at].start - items.start, spans[at].end - items.start
        phrases += [_Phrase(word) for word in words[position:start]]
        phrases.append(_Phrase(" ".join(words[start:end]), spans[at].type, outcomes[at]))
        position = end
    return phrases + [_Phrase(word) for word in words[position:]]


def pieces_html(tagging: Tagging, sentences: Iterable[int]) -> Markup:
    """Draw each word above its pieces, its tag and its gold tag, if it has one."""
    shown = [
        (tagging.sentences[number][:_MOST_WORDS_DRAWN], tagging.gold_tags(number))
        for number in sentences
    ]
    return render("labels.html", "word_pieces", shown, OUTSIDE)


def _in_reading_order(labels: list[str]) -> list[str]:
    """Sort labels so that B-PER is beside I-PER, numbers go by size, and O is last."""
    types = {label: label for label in labels}
    for label in labels:
        if is_span_tag(label) and type_of(label):
            types[label] = type_of(label)
    places = {name: place for place, name in enumerate(sorted_values(types.values()))}
    return sorted(labels, key=lambda label: (label == OUTSIDE, places[types[label]], label))
