"""A history's grid: a row for each question, and a column for each run."""

from collections.abc import Container, Mapping
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from ..core.wording import distinct_labels, shortened
from ..evaluation.history import History
from ..evaluation.history_groups import QuestionGroup, edits_of, record_of
from .history_line import short_score
from .history_sheets import question_text, samples_right
from .templating import render

MOST_COLUMNS = 60

_WIDE_COLUMNS = 8  # with more, the runs' names stand upright
_LONGEST_LABEL = 14
_LONGEST_QUESTION = 200
_SIGNS = {"added": "+", "reworded": "✎", "failed request": "!"}


class _Cell(NamedTuple):
    run: int
    text: str
    classes: str
    hint: str  # the same in words
    signs: str


class _Row(NamedTuple):
    question: int
    id: str
    text: str
    record: list[str]
    cells: list[_Cell | None]  # None where the run did not have the question


class _Section(NamedTuple):
    group: QuestionGroup
    size: int
    rows: list[_Row]


def grid_html(
    history: History,
    groups: Mapping[QuestionGroup, list[int]],
    shown: Mapping[QuestionGroup, int],
    runs: range,
    x100: bool,
    popovers: Container[tuple[int, int]] | None = None,
) -> Markup:
    """Draws these runs, for as many questions of each group as `shown` says.

    A click reports "cell RUN QUESTION", or "more GROUP". In a file, which has no server to report
    to, the cells in `popovers` open theirs instead.
    """
    labels = distinct_labels(history.runs, _LONGEST_LABEL)
    sections = [
        _Section(
            group, len(questions), [_row(history, q, runs, x100) for q in questions[: shown[group]]]
        )
        for group, questions in groups.items()
    ]
    cells = (cell for each in sections for row in each.rows for cell in row.cells if cell)
    used = set("".join(cell.signs for cell in cells))
    return render(
        "history.html",
        "grid",
        columns=[(history.runs[run], labels[run]) for run in runs],
        sections=sections,
        legend=[f"{sign} {meaning}" for meaning, sign in _SIGNS.items() if sign in used],
        is_narrow=len(runs) > _WIDE_COLUMNS,
        popovers=popovers,
    )


def _row(history: History, question: int, runs: range, x100: bool) -> _Row:
    is_asked = history.timeline.is_asked[:, question].tolist()
    return _Row(
        question,
        history.timeline.ids[question],
        shortened(question_text(history, question), _LONGEST_QUESTION),
        # In a few columns, the cells themselves show when it broke.
        (record_of if len(history.runs) > _WIDE_COLUMNS else edits_of)(history, question),
        [_cell(history, run, question, x100) if is_asked[run] else None for run in runs],
    )


def _cell(history: History, run: int, question: int, x100: bool) -> _Cell:
    timeline, is_right = history.timeline, history.changes.is_right
    value, move = history.values[run, question], history.changes.moves[run, question]
    change = "" if not move else "fixed" if move > 0 else "broken"
    if np.isnan(value):
        text, grade = "–", "unscored"
    elif is_right is None:
        arrow = (
            "" if not move else "▲" if (move > 0) == history.metric.card.higher_is_better else "▼"
        )
        text, grade = arrow + short_score(history, value, x100), ""
    else:
        sign, grade = ("✓", "right") if is_right[run, question] else ("✗", "wrong")
        text = f"{sign} {samples_right(history, run, question)}".strip()
    facts = {
        "added": run > 0 and not timeline.is_asked[run - 1, question],
        "reworded": timeline.is_reworded[run, question],
        "failed request": timeline.has_failed[run, question],
    }
    holding = [fact for fact, holds in facts.items() if holds]
    hint = ", ".join(filter(None, [grade or text, change, *holding]))
    signs = "".join(_SIGNS[fact] for fact in holding)
    return _Cell(run, text, f"{grade} is-{change}" if change else grade, hint, signs)
