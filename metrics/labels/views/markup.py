"""Labels, spans and word pieces as HTML. Every text is escaped here."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from html import escape

from ...evaluation.bootstrap import Estimate
from ...reading.ordering import sorted_values
from ...reports.markup import framed_table, pick_attributes, system_html
from ...reports.sheet import NO_VALUE, format_value
from ..classes import ClassScores
from ..evaluation import Evaluation, SpanScores
from ..model import Labelling
from ..spans import OUTSIDE, Outcome, Span, is_span_tag, type_of
from ..tagging import Tagging
from .sheets import best_systems, headline_scores, in_context, is_error, kind_of_scores

MOST_LABELS_DRAWN = 50
_MOST_WORDS_DRAWN = 500  # of one sentence


def summary_html(evaluation: Evaluation, x100: bool) -> str:
    """A row for each system, with each score's interval beside it."""
    kind = kind_of_scores(evaluation)
    scores = {name: headline_scores(evaluation, each) for name, each in evaluation.systems.items()}
    best = {title: best_systems(evaluation, title) for title in next(iter(scores.values()))}

    def cell(estimate: Estimate | None, is_best: bool) -> str:
        if estimate is None:
            return f'<td class="figure">{NO_VALUE}</td>'
        ends = " to ".join(format_value(end, kind, x100) for end in estimate.interval or ())
        value = format_value(estimate.value, kind, x100)
        classes = "figure best" if is_best else "figure"
        return f'<td class="{classes}"><span>{value}</span><small>{ends}</small></td>'

    titles = [f"{title} ↓" if is_error(title) else title for title in best]
    head = "".join(f'<th scope="col" class="figure">{title}</th>' for title in titles)
    body = "".join(
        f'<tr><th scope="row">{system_html(name, number)}</th>'
        + "".join(cell(estimate, name in best[title]) for title, estimate in each.items())
        + "</tr>"
        for number, (name, each) in enumerate(scores.items())
    )
    return framed_table("Scores", f'<th scope="col">System</th>{head}', body, "label-summary")


def confusion_html(scores: ClassScores, picked: tuple[str, str]) -> str:
    """The confusion matrix as an HTML table.

    A cell reports its (gold, predicted) as JSON. Its shade is its share of the gold row.
    """
    uses = {label: row.support + row.predicted for label, row in scores.labels.items()}
    by_use = sorted(uses, key=lambda label: (label not in picked, -uses[label]))
    labels = _in_reading_order(by_use[:MOST_LABELS_DRAWN])

    def cell(gold: str, predicted: str) -> str:
        if not (count := scores.confusion[gold, predicted]):
            return "<td></td>"
        share = count / scores.labels[gold].support
        about = escape(f"Gold {gold}, predicted {predicted}: {count:,} ({share:.0%} of {gold})")
        action = pick_attributes(json.dumps([gold, predicted]), (gold, predicted) == picked)
        return (
            f'<td class="{"hit" if gold == predicted else "miss"}" style="--shade:{12 + 50 * share:.0f}%" '
            f'title="{about}" aria-label="{about}"{action}>{count:,}</td>'
        )

    def heading(label: str, scope: str) -> str:
        return f'<th scope="{scope}" title="{escape(label)}"><span>{escape(label)}</span></th>'

    head = '<th class="corner">predicted →<br>gold ↓</th>' + "".join(
        heading(each, "col") for each in labels
    )
    body = "".join(
        f"<tr>{heading(gold, 'row')}{''.join(cell(gold, found) for found in labels)}</tr>"
        for gold in labels
    )
    is_crowded = sum(len(label) + 2 for label in labels) > 75
    return framed_table("Confusion", head, body, "confusion crowded" if is_crowded else "confusion")


def examples_html(labelling: Labelling, items: Iterable[int]) -> str:
    def example(item: int) -> str:
        before, text, after = map(escape, in_context(labelling, item))
        place = labelling.places[labelling.unit_of[item]]
        if labelling.task.has_sentences:
            number = item - labelling.starts[labelling.unit_of[item]] + 1
            text = f"{before} <mark>{text}</mark> {after}" if text else f"token {number}"
        return f'<li><span dir="auto">{text}</span> <small>· {escape(place)}</small></li>'

    return f'<ul class="label-examples" tabindex="0" aria-label="Examples">{"".join(map(example, items))}</ul>'


def spans_html(labelling: Labelling, system: str, spans: SpanScores, units: Iterable[int]) -> str:
    """Each sentence twice: with the gold spans, and with the predicted ones."""

    def marked(items: slice, its_spans: Sequence[Span], outcomes: Sequence[Outcome]) -> str:
        end = min(items.stop, items.start + _MOST_WORDS_DRAWN)
        words = [
            escape(labelling.texts[item]) or f"w{item - items.start + 1}"
            for item in range(items.start, end)
        ]
        for at in range(bisect_left(its_spans, (items.start,)), bisect_left(its_spans, (end,))):
            span, outcome = its_spans[at], outcomes[at]
            verdict = "✓" if outcome == Outcome.RIGHT else f"✗ {outcome}"
            first, last = span.start - items.start, min(span.end, end) - 1 - items.start
            words[first] = (
                f'<mark class="{"hit" if outcome == Outcome.RIGHT else "miss"}">{words[first]}'
            )
            words[last] += f" <small>{escape(span.type)} {verdict}</small></mark>"
        ellipsis = " …" if end < items.stop else ""
        return f'<p dir="auto">{" ".join(words)}{ellipsis}</p>'

    who = system_html(system, list(labelling.systems).index(system))
    cards = (
        f'<div class="card"><small>{escape(labelling.places[unit])}</small>'
        f"<b>Gold</b>{marked(labelling.items_of(unit), spans.gold, spans.gold_outcomes)}"
        f"<b>{who}</b>{marked(labelling.items_of(unit), spans.predicted, spans.predicted_outcomes)}</div>"
        for unit in units
    )
    return f'<div class="label-spans">{"".join(cards)}</div>'


def pieces_html(tagging: Tagging, sentences: Iterable[int]) -> str:
    """Each word above its pieces, its tag and, where there is one, a gold tag that differs."""

    def card(number: int) -> str:
        gold, stacks = tagging.gold_tags(number), []
        for at, word in enumerate(tagging.sentences[number][:_MOST_WORDS_DRAWN]):
            pieces = "".join(
                f'<code title="{escape(each.tag)}, {each.probability:.0%}">{escape(each.text)}</code>'
                for each in word.pieces
            )
            is_wrong = gold is not None and gold[at] != word.tag
            look = "miss" if is_wrong else "quiet" if word.tag == OUTSIDE else "hit"
            rows = [f"<b>{escape(word.text)}</b>", f"<span>{pieces}</span>"]
            cross = " ✗" if is_wrong else ""
            rows.append(f'<span class="tag {look}">{escape(word.tag)}{cross}</span>')
            if gold:
                rows.append(f"<span>{escape(gold[at])}</span>")
            stacks.append(f'<div class="word">{"".join(rows)}</div>')
        row_names = ["word", "pieces", "tag"]
        if gold:
            row_names.append("gold")
        key = "".join(f"<span>{name}</span>" for name in row_names)
        return f'<div class="card"><div class="key quiet">{key}</div>{"".join(stacks)}</div>'

    return f'<div class="word-pieces">{"".join(map(card, sentences))}</div>'


def _in_reading_order(labels: list[str]) -> list[str]:
    """B-PER beside I-PER, numbers by size, and O last."""
    kind_of = {label: (type_of(label) if is_span_tag(label) else "") or label for label in labels}
    place_of = {kind: at for at, kind in enumerate(sorted_values(kind_of.values()))}
    return sorted(labels, key=lambda label: (label == OUTSIDE, place_of[kind_of[label]], label))
