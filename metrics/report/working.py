"""An explanation as HTML: a card for each output, with its evidence and its formula."""

import json
from collections.abc import Sequence
from html import escape

from ..analysis.explanation import Explanation
from ..evidence import (
    GridView,
    HeatView,
    LinkView,
    NgramView,
    Step,
    TableView,
    View,
    Working,
    figure,
)
from .highlight import ngram_html, reference_label, typed_html, who_html
from .markup import message_html
from .sheet import format_value, kind_of

_MOST_VIEWS = 4
_MOST_TABLE_ROWS = 200
_MOST_GRID_SIDE = 70
_LINK_NAMES = {
    **{"match": "same", "stem": "same stem", "synonym": "synonym", "substitute": "substituted"},
    **{"shift": "shifted", "crossing": "crosses another", "flow": "weight moved"},
}


def explanation_html(explanation: Explanation, x100: bool) -> str:
    if explanation.reason:
        return message_html("info", explanation.reason)
    cards = "".join(_card(explanation, system, x100) for system in explanation.workings)
    width = max(_width_needed(explanation, *each) for each in explanation.workings.items())
    return f'<div class="cards" style="--card-width:{width:.0f}rem">{cards}</div>{_anchors(explanation, x100)}'


def _texts(explanation: Explanation, system: str) -> list[str]:
    corpus, segment = explanation.measurement.corpus, explanation.segment
    return [*corpus.references[segment], corpus.systems[system][segment]]


def _width_needed(explanation: Explanation, system: str, working: Working) -> float:
    """In rem. Linked lines and heat maps cannot wrap, so their cards may need a row each."""
    texts, needs = _texts(explanation, system), [9.0]
    for view in working.views:
        if isinstance(view, NgramView):
            needs += [5 + 4.2 * min(4, len(view.matches.counts)), min(26, 0.5 * len(texts[-1]))]
        elif isinstance(view, LinkView):
            needs.append(4 + 0.5 * max(len(texts[-1]), len(texts[view.reference])))
        elif isinstance(view, GridView):
            needs.append(6 + 1.4 * len(view.columns))
        elif isinstance(view, TableView):
            needs.append(5.5 * len(view.headings))
    return max(needs)


def _card(explanation: Explanation, system: str, x100: bool) -> str:
    working, texts = explanation.workings[system], _texts(explanation, system)
    title = who_html(explanation.measurement.corpus, system)
    views = working.views[:_MOST_VIEWS]
    parts = [_view(view, texts, title * (at == 0)) for at, view in enumerate(views)]
    if not views or not isinstance(views[0], NgramView | LinkView | HeatView):
        parts.insert(
            0, f'<div class="heading">{title}</div>{typed_html("candidate", texts[-1], [])}'
        )
    scaled = x100 and explanation.measurement.metric.card.is_fraction
    steps = "".join(_step(step, step is working.steps[-1], scaled) for step in working.steps)
    if reading := explanation.reads_as(working.score):
        steps += f'<span class="reading">to this metric, it reads as {reading}</span>'
    reason = f'<p class="reason">{escape(working.reason)}</p>' * bool(working.reason)
    return f'<div class="card">{"".join(parts)}<p class="steps">{steps}</p>{reason}</div>'


def _step(step: Step, is_result: bool, scaled: bool) -> str:
    value = figure(step.value).strip("()") + f" ({100 * step.value:.2f} at ×100)" * (
        is_result and scaled
    )
    formula = f"{escape(step.formula)} = " if step.formula and step.formula != value else ""
    return f'<span class="step{" result" * is_result}"><i>{escape(step.name)}</i> = {formula}<b>{value}</b></span> '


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
        return _links(view, texts, title)
    if isinstance(view, HeatView):
        return _heat(view, texts[-1], title)
    return _grid(view, texts) if isinstance(view, GridView) else _table(view)


def _links(view: LinkView, texts: Sequence[str], title: str) -> str:
    links = [
        [link.here, link.there, link.kind, round(link.weight, 4), link.chunk] for link in view.links
    ]
    kinds = {link.kind for link in view.links}
    legend = "".join(
        f'<span class="key {kind}">{name}</span>'
        for kind, name in _LINK_NAMES.items()
        if kind in kinds
    )
    sides = []
    for side, at, spans, edit in (
        ("candidate", -1, view.candidate_spans, "extra"),
        ("reference", view.reference, view.reference_spans, "missing"),
    ):
        linked = {link.here if at < 0 else link.there for link in view.links}
        loose = f' class="{edit}" title="{edit}"' if view.unlinked_are_edits else ' class="loose"'
        legend += f'<span class="{edit}">{edit}</span>' * (
            view.unlinked_are_edits and len(linked) < len(spans)
        )
        sides.append(
            typed_html(
                side, texts[at], spans, ["" if n in linked else loose for n in range(len(spans))]
            )
        )
    legend += "<span>numbers: chunks</span>" * any(link.chunk for link in view.links)
    return (
        f'<div class="heading">{title}<span class="legend">{legend}</span></div>'
        f'<div class="linked"><span class="label">{reference_label(view.reference, texts)}</span>'
        f'<div class="lines" data-links="{escape(json.dumps(links))}">{"".join(sides)}</div></div>'
    )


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
        chosen = "by-row" * (view.row_choices.get(row) == column) + " by-column" * (
            view.column_choices.get(column) == row
        )
        shade = ((value - low) / (high - low or 1)) ** 2
        shown = f"{value:.2f}".replace("1.00", "1").removeprefix("0") * bool(chosen)
        hint = escape(f"{rows[row]} and {columns[column]}: {value:.3f}")
        return f'<td class="{chosen}" style="--heat:{shade:.0%}" title="{hint}">{shown}</td>'

    head = "".join(f"<th><span>{escape(name)}</span></th>" for name in columns)
    body = "".join(
        f"<tr><th>{escape(name)}</th>{''.join(cell(row, column) for column in range(len(columns)))}</tr>"
        for row, name in enumerate(rows)
    )
    is_cut = max(view.values.shape) > _MOST_GRID_SIDE
    legend = '<span class="by-row">best of its row (P)</span><span class="by-column">best of its column (R)</span>'
    legend += f"<span>the first {_MOST_GRID_SIDE} are drawn</span>" * is_cut
    corner = f'<th class="quiet">{reference_label(view.reference, texts)} →</th>'
    return (
        f'<div class="heatmap"><table aria-label="Similarities"><tr>{corner}{head}</tr>{body}</table></div>'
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
    return f'<div class="scroller evidence">{table}</div>'
