"""A history's score by run, with its interval, laid out for the SVG in history.html."""

import math
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from ..core.wording import distinct_labels
from ..evaluation.history import History, RunStep
from ..evaluation.standing import Outcome
from .brief import rounded
from .sheet import format_value, kind_of
from .templating import render

_MOST_LABELS = 6  # of runs, and of their scores; so many fit on a phone
_MOST_DOTS = 60
_LONGEST_LABEL = 12


@dataclass(frozen=True)
class _Point:
    """Places are percentages of the plot, from its left and its top."""

    x: float
    y: float
    low: float
    high: float
    label: str  # empty where the axis has no room
    score: str
    hint: str
    step: str  # "better" or "worse" where the step to it is more than chance
    sign: str  # then an arrow, the way that the score went


def line_html(history: History, x100: bool) -> Markup:
    scores = history.scores
    lows, highs = (np.where(np.isnan(end), scores, end) for end in history.intervals)
    bottom, top = float(np.nanmin([lows, scores])), float(np.nanmax([highs, scores]))
    count, labels = len(scores), distinct_labels(history.runs, _LONGEST_LABEL)
    labelled = range(count - 1, -1, -math.ceil(count / _MOST_LABELS))

    def height(value: float) -> float:
        return round(100 * (top - value) / (top - bottom), 2) if top > bottom else 50

    points = [
        _Point(
            round(100 * run / (count - 1), 2) if count > 1 else 50,
            height(scores[run]),
            height(lows[run]),
            height(highs[run]),
            label=labels[run] if run in labelled else "",
            score=short_score(history, scores[run], x100),
            hint=_hint(history, run, step, lows[run], highs[run], x100),
            step=step.outcome if step and step.outcome != Outcome.UNCLEAR else "",
            sign=_arrow(step),
        )
        for run, step in enumerate([None, *history.steps])
        if not np.isnan(scores[run])
    ]
    title = "Right answers" if history.metric.card.id == "correct" else history.metric.title
    return render("history.html", "line", title, points, has_dots=count <= _MOST_DOTS)


def short_score(history: History, score: float, x100: bool) -> str:
    """A score in two or three digits. A share of right answers is a percentage."""
    if history.is_graded:
        return f"{score:.0%}"
    return rounded(score, kind_of(history.metric.card), x100, digits=2)


def _arrow(step: RunStep | None) -> str:
    if not step or not step.gap or step.outcome == Outcome.UNCLEAR:
        return ""
    return "▲" if step.gap > 0 else "▼"


def _hint(
    history: History, run: int, step: RunStep | None, low: float, high: float, x100: bool
) -> str:
    score, start, end = (
        short_score(history, each, x100) for each in (history.scores[run], low, high)
    )
    hint = f"{history.runs[run]}: {score} ({start} to {end})."
    if step and step.shared:
        hint += f" {len(step.fixed):,} fixed, {len(step.broken):,} broken; p {format_value(step.p, 'p')}."
    return hint
