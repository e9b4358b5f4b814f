"""An explanation as HTML: a card for each output, with its evidence and its formula."""

from collections.abc import Sequence
from html import escape

from ..core.evidence import (
    AnswerView,
    GridView,
    HeatView,
    LinkView,
    NgramView,
    RewriteView,
    Step,
    SupportView,
    TableView,
    View,
    Working,
    figure,
)
from ..evaluation.explanation import Explanation
from .grades import answer_tags
from .highlight import ngram_html, reference_label, typed_html, who_html
from .links import links_html
from .marked_text import marked_html
from .markup import message_html
from .rewrite import rewrite_html
from .sheet import format_value, kind_of
from .support import support_html

_MOST_VIEWS = 4
_MOST_TABLE_ROWS = 200
_MOST_GRID_SIDE = 70


def explanation_html(explanation: Explanation, x100: bool, has_roles: bool = False) -> str:
    """With `has_roles`, the last output is marked as the bad one, and the others as good."""
    if explanation.reason:
        return message_html("info", explanation.reason)
    roles = dict.fromkeys(explanation.workings, "good" if has_roles else "")
    if has_roles:
        roles[list(roles)[-1]] = "bad"
    cards = "".join(_card(explanation, system, x100, role) for system, role in roles.items())
    width = max(
        _width_needed(explanation, *each, has_roles) for each in explanation.workings.items()
    )
    return f'<div class="cards" style="--card-width:{width:.0f}rem">{cards}</div>{_anchors(explanation, x100)}'


def _texts(explanation: Explanation, system: str) -> list[str]:
    corpus, segment = explanation.measurement.corpus, explanation.segment
    return [*corpus.references[segment], corpus.systems[system][segment]]


def _width_needed(explanation: Explanation, system: str, working: Working, is_tight: bool) -> float:
    """The width that a card needs, in rem.

    Linked lines and heat maps cannot wrap, so their cards may need a row each. Marked text can,
    and with `is_tight` it does, to keep two cards side by side.
    """
    texts, needs = _texts(explanation, system), [9.0]
    for view in working.views:
        if isinstance(view, NgramView):
            width = max(5 + 4.2 * min(4, len(view.matches.counts)), min(26, 0.5 * len(texts[-1])))
            needs.append(min(19, width) if is_tight else width)
        elif isinstance(view, LinkView):
            needs.append(4 + 0.5 * max(len(texts[-1]), len(texts[view.reference])))
        elif isinstance(view, GridView):
            needs.append(6 + 1.4 * len(view.columns))
        elif isinstance(view, SupportView | AnswerView):
            needs.append(24)
        elif isinstance(view, TableView):
            needs.append(5.5 * len(view.headings))
    return max(needs)


def _card(explanation: Explanation, system: str, x100: bool, role: str) -> str:
    working, texts = explanation.workings[system], _texts(explanation, system)
    title = who_html(explanation.measurement.corpus, system)
    if role:
        title = f'<span>{title} <span class="role">{role}</span></span>'
    views = working.views[:_MOST_VIEWS]
    parts = [_view(view, texts, title if at == 0 else "") for at, view in enumerate(views)]
    if not views or not isinstance(
        views[0], NgramView | LinkView | HeatView | RewriteView | SupportView | AnswerView
    ):
        parts.insert(
            0, f'<div class="heading">{title}</div>{typed_html("candidate", texts[-1], [])}'
        )
    scaled = x100 and explanation.measurement.metric.card.is_fraction
    steps = "".join(_step(step, step is working.steps[-1], scaled) for step in working.steps)
    if reading := explanation.reads_as(working.score):
        steps += f'<span class="reading">to this metric, it reads as {reading}</span>'
    reason = f'<p class="reason">{escape(working.reason)}</p>' if working.reason else ""
    return f'<div class="card {role}">{"".join(parts)}<p class="steps">{steps}</p>{reason}</div>'


def _step(step: Step, is_result: bool, scaled: bool) -> str:
    value = figure(step.value).strip("()")
    if is_result and scaled:
        value += f" ({100 * step.value:.2f} at ×100)"
    formula = f"{escape(step.formula)} = " if step.formula and step.formula != value else ""
    classes = "step result" if is_result else "step"
    return f'<span class="{classes}"><i>{escape(step.name)}</i> = {formula}<b>{value}</b></span> '


def _anchors(explanation: Explanation, x100: bool) -> str:
    kind = kind_of(explanation.measurement.metric.card)
    anchors = "".join(
        f'<span title="{escape(anchor.text[:300])}">{name} text <b>{format_value(anchor.score, kind, x100)}</b></span>'
        for name, anchor in explanation.anchors.items()
    )
    return f'<p class="anchors"><span>For this reference:</span>{anchors}</p>' if anchors else ""


def _view(view: View, texts: Sequence[str], title: str) -> str:
    if isinstance(view, NgramView):
        return ngram_html(view, texts, title)
    if isinstance(view, LinkView):
        return links_html(view, view.texts or texts, title)
    if isinstance(view, SupportView):
        return support_html(view, texts[-1], title)
    if isinstance(view, RewriteView):
        return rewrite_html(view, texts, title)
    if isinstance(view, AnswerView):
        return _answer(view, texts[-1], title)
    if isinstance(view, HeatView):
        return _heat(view, texts[-1], title)
    return _grid(view, texts) if isinstance(view, GridView) else _table(view)


def _answer(view: AnswerView, text: str, title: str) -> str:
    marked = marked_html(
        text, (), wrapped=[(view.span, answer_tags(view.is_right))] if view.span else []
    )
    return f'<div class="heading">{title}</div><p class="typed" dir="auto">{marked}</p>'


def _heat(view: HeatView, text: str, title: str) -> str:
    decimals = 1 if view.hottest > 2 else 2
    attributes = [
        f' data-value="{value:z.{decimals}f}" style="--heat:{max(0, min(1, value / (view.hottest or 1))):.0%}"'
        for value in view.values
    ]
    return (
        f'<div class="heading">{title}<span class="legend">under each: {escape(view.unit)}</span></div>'
        f'<div class="heat">{typed_html("candidate", text, view.spans, attributes)}</div>'
    )


def _grid(view: GridView, texts: Sequence[str]) -> str:
    low, high = float(view.values.min()), float(view.values.max())
    rows, columns = view.rows[:_MOST_GRID_SIDE], view.columns[:_MOST_GRID_SIDE]

    def cell(row: int, column: int) -> str:
        value = float(view.values[row, column])
        chosen = "by-row" if view.row_choices.get(row) == column else ""
        if view.column_choices.get(column) == row:
            chosen += " by-column"
        shade = ((value - low) / (high - low or 1)) ** 2
        shown = f"{value:.2f}".replace("1.00", "1").removeprefix("0") if chosen else ""
        hint = escape(f"{rows[row]} and {columns[column]}: {value:.3f}")
        return f'<td class="{chosen}" style="--heat:{shade:.0%}" title="{hint}">{shown}</td>'

    head = "".join(f"<th><span>{escape(name)}</span></th>" for name in columns)
    body = "".join(
        f"<tr><th>{escape(name)}</th>{''.join(cell(row, column) for column in range(len(columns)))}</tr>"
        for row, name in enumerate(rows)
    )
    legend = '<span class="by-row">best of its row (P)</span><span class="by-column">best of its column (R)</span>'
    if max(view.values.shape) > _MOST_GRID_SIDE:
        legend += f"<span>the first {_MOST_GRID_SIDE} are drawn</span>"
    corner = f'<th class="quiet">{reference_label(view.reference, texts)} →</th>'
    return (
        '<div class="heatmap" tabindex="0">'
        f'<table aria-label="Similarities"><tr>{corner}{head}</tr>{body}</table></div>'
        f'<p class="legend">{legend}</p>'
    )


def _table(view: TableView) -> str:
    def cell(value: str | float, tag: str = "td") -> str:
        text = (
            escape(value)
            if isinstance(value, str)
            else f"{value:z.3f}"
            if isinstance(value, float)
            else value
        )
        return f'<{tag} class="{"text" if isinstance(value, str) else "figure"}">{text}</{tag}>'

    if not view.rows:
        return ""
    kinds = ["text" if isinstance(value, str) else "figure" for value in view.rows[0]]
    head = "".join(
        f'<th class="{kind}">{escape(name)}</th>'
        for name, kind in zip(view.headings, kinds, strict=True)
    )
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in view.rows[:_MOST_TABLE_ROWS])
    if (more := len(view.rows) - _MOST_TABLE_ROWS) > 0:
        body += f'<tr><td class="quiet">and {more:,} more</td></tr>'
    table = f'<table class="sheet"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    return f'<div class="scroller evidence" tabindex="0">{table}</div>'
