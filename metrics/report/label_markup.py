"""Labels, spans and word pieces as HTML. Every text is escaped here."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from html import escape

from ..labels.bootstrap import Estimate
from ..labels.classes import ClassScores
from ..labels.evaluation import Evaluation, SpanScores
from ..labels.model import Labelling
from ..labels.spans import OUTSIDE, Outcome, Span, is_span_tag
from ..labels.tagging import Tagging
from .label_sheets import best_systems, headline_scores, in_context, is_error, kind_of_scores
from .markup import framed_table, pick_attributes, system_html
from .sheet import NO_VALUE, format_value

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
        return (
            f'<td class="figure{" best" * is_best}"><span>{value}</span><small>{ends}</small></td>'
        )

    head = "".join(f'<th scope="col" class="figure">{t}{" ↓" * is_error(t)}</th>' for t in best)
    body = "".join(
        f'<tr><th scope="row">{system_html(name, number)}</th>'
        + "".join(cell(estimate, name in best[title]) for title, estimate in each.items())
        + "</tr>"
        for number, (name, each) in enumerate(scores.items())
    )
    return framed_table("Scores", f'<th scope="col">System</th>{head}', body, "label-summary")


def confusion_html(scores: ClassScores, picked: tuple[str, str]) -> str:
    """A cell reports its (gold, predicted) as JSON. Its shade is its share of the gold row."""
    uses = {label: row.support + row.predicted for label, row in scores.labels.items()}
    by_use = sorted(uses, key=lambda label: (label not in picked, -uses[label]))
    labels = sorted(by_use[:MOST_LABELS_DRAWN], key=_reading_order)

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
    return framed_table("Confusion", head, body, "confusion" + " crowded" * is_crowded)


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

    def marked(items: slice, its_spans: Sequence[Span], fates: Sequence[Outcome]) -> str:
        end = min(items.stop, items.start + _MOST_WORDS_DRAWN)
        words = [
            escape(labelling.texts[item]) or f"w{item - items.start + 1}"
            for item in range(items.start, end)
        ]
        for at in range(bisect_left(its_spans, (items.start,)), bisect_left(its_spans, (end,))):
            span, fate = its_spans[at], fates[at]
            verdict = "✓" if fate == Outcome.RIGHT else f"✗ {fate}"
            first, last = span.start - items.start, min(span.end, end) - 1 - items.start
            words[first] = (
                f'<mark class="{"hit" if fate == Outcome.RIGHT else "miss"}">{words[first]}'
            )
            words[last] += f" <small>{escape(span.type)} {verdict}</small></mark>"
        return f'<p dir="auto">{" ".join(words)}{" …" * (end < items.stop)}</p>'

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
            rows.append(f'<span class="tag {look}">{escape(word.tag)}{" ✗" * is_wrong}</span>')
            rows += [f"<span>{escape(gold[at])}</span>"] if gold else []
            stacks.append(f'<div class="word">{"".join(rows)}</div>')
        key = "".join(
            f"<span>{row}</span>" for row in ["word", "pieces", "tag", *["gold"] * bool(gold)]
        )
        return f'<div class="card"><div class="key quiet">{key}</div>{"".join(stacks)}</div>'

    return f'<div class="word-pieces">{"".join(map(card, sentences))}</div>'


def _reading_order(label: str) -> tuple[bool, str, str]:
    """B-PER beside I-PER, 2 before 10, and O last."""
    kind = label[2:] if is_span_tag(label) else label
    return label == OUTSIDE, re.sub(r"\d+", lambda digits: digits[0].zfill(9), kind or label), label
