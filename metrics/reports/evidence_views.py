"""Draws each kind of view that a metric gives as the evidence for a score."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ..core.evidence import (
    AnswerView,
    CheckedSentence,
    GridView,
    HeatView,
    LinkView,
    NgramView,
    RewriteView,
    SupportView,
    TableView,
    View,
)
from .highlight import ngram_html, reference_label, token_pieces
from .links import links_html
from .marked_text import marked_runs
from .templating import render

_MOST_TABLE_ROWS = 200
_MOST_GRID_SIDE = 70


class _GridCell(NamedTuple):
    figure: str
    heat: float
    hint: str
    is_best_of_row: bool
    is_best_of_column: bool


def view_html(view: View, texts: Sequence[str], title: Markup) -> Markup:
    """Draw a view. `texts` are the references and then the candidate.

    A grid and a table show neither the title nor the candidate.
    """
    match view:
        case NgramView():
            return ngram_html(view, texts, title)
        case LinkView():
            return links_html(view, view.texts or texts, title)
        case SupportView():
            return _support_html(view, texts[-1], title)
        case RewriteView():
            return _rewrite_html(view, texts, title)
        case AnswerView():
            return _answer_html(view, texts[-1], title)
        case HeatView():
            return _heat_html(view, texts[-1], title)
        case GridView():
            return _grid_html(view, texts)
        case TableView():
            return _table_html(view)


def _support_html(view: SupportView, text: str, title: Markup) -> Markup:
    parts: list[tuple[str, CheckedSentence | None, str]] = []

    def add_unchecked(between: str) -> None:
        if between.strip():
            parts.append((between.strip(), None, ""))

    position = 0
    for sentence in view.sentences:
        start, end = sentence.span
        add_unchecked(text[position:start])
        # Rounded down, so that a sentence just short of the threshold does not seem to reach it.
        support = math.floor(100 * sentence.support) / 100
        parts.append((text[start:end], sentence, f"{support:.2f}"))
        position = end
    add_unchecked(text[position:])
    return render("evidence.html", "support", title, f"{view.threshold:g}", parts)


def _rewrite_html(view: RewriteView, texts: Sequence[str], title: Markup) -> Markup:
    kept_or_added = [edit for edit in view.edits if edit.operation != "deleted"]
    deleted = [edit for edit in view.edits if edit.operation == "deleted"]
    return render(
        "evidence.html",
        "rewrite",
        title,
        candidate=token_pieces(texts[-1], [edit.span for edit in kept_or_added]),
        candidate_edits=kept_or_added,
        source=token_pieces(view.source, [edit.span for edit in deleted]),
        source_edits=deleted,
        references=len(texts) - 1,
    )


def _answer_html(view: AnswerView, text: str, title: Markup) -> Markup:
    spans = [view.span] if view.span else []
    runs = marked_runs(text, emphasised=spans, emphasis="right" if view.is_right else "wrong")
    return render("evidence.html", "answer", title, runs)


def _heat_html(view: HeatView, text: str, title: Markup) -> Markup:
    decimals = 1 if view.hottest > 2 else 2
    values = []
    for value in view.values:
        heat = value / (view.hottest or 1)
        values.append((f"{value:z.{decimals}f}", max(0, min(1, heat))))
    pieces = token_pieces(text, view.spans)
    return render("evidence.html", "heat", title, view.unit, pieces, values)


def _grid_html(view: GridView, texts: Sequence[str]) -> Markup:
    low, high = float(view.values.min()), float(view.values.max())
    rows, columns = view.rows[:_MOST_GRID_SIDE], view.columns[:_MOST_GRID_SIDE]

    def cell(row: int, column: int) -> _GridCell:
        value = float(view.values[row, column])
        is_best_of_row = view.row_choices.get(row) == column
        is_best_of_column = view.column_choices.get(column) == row
        figure = ""
        if is_best_of_row or is_best_of_column:  # ".93" and "1" fit in a small cell
            figure = f"{value:.2f}".replace("1.00", "1").removeprefix("0")
        heat = ((value - low) / (high - low or 1)) ** 2
        hint = f"{rows[row]} and {columns[column]}: {value:.3f}"
        return _GridCell(figure, heat, hint, is_best_of_row, is_best_of_column)

    return render(
        "evidence.html",
        "grid",
        reference_label(view.reference, texts),
        columns,
        rows=[
            (name, [cell(row, column) for column in range(len(columns))])
            for row, name in enumerate(rows)
        ],
        cut_at=_MOST_GRID_SIDE if max(view.values.shape) > _MOST_GRID_SIDE else None,
    )


def _table_html(view: TableView) -> Markup:
    if not view.rows:
        return Markup()
    shown = view.rows[:_MOST_TABLE_ROWS]
    return render("evidence.html", "table", view.headings, shown, len(view.rows) - len(shown))
