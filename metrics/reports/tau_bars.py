"""Saved figures of agreement with people, drawn as bars. The styles are in assets/tau.css."""

import math
from collections.abc import Sequence
from html import escape

from ..evaluation.agreement_figures import Figure


def axis_end(figures: Sequence[Figure]) -> float:
    """The round figure that a full bar stands for."""
    highest = max((each.high or each.tau for each in figures), default=0)
    return max(1, math.ceil(highest * 10)) / 10


def bar_html(figure: Figure, end: float) -> str:
    """A bar from 0, striped for a model metric, then the figure. A negative one has no bar."""

    def share(value: float) -> str:
        return f"{max(0, value) / end:.1%}"

    whisker = ""
    if figure.low is not None and figure.high is not None:
        place = f"left:{share(figure.low)};right:{share(end - figure.high)}"
        whisker = f'<u style="{place}"></u>'
    look = ' class="model"' if figure.needs_model else ""
    return (
        f'<span class="tau"><span aria-hidden="true"><i{look} style="width:{share(figure.tau)}">'
        f"</i>{whisker}</span><b>{figure.tau:z.3f}</b></span>"
    )


def ranking_html(figures: Sequence[Figure], title: str) -> str:
    """All the figures at a glance, in as many columns as fit."""
    end = axis_end(figures)
    items = "".join(
        f'<li title="{_hint(each)}"><span>{escape(each.label)}</span>{bar_html(each, end)}</li>'
        for each in figures
    )
    return (
        f'<p class="tau-key"><b>Kendall τ, bars from 0 to {end:g}</b>'
        '<span><i></i>Needs no model</span><span><i class="model"></i>Uses a model</span>'
        "<span><u></u>95% interval</span></p>"
        f'<ol class="tau-ranking" aria-label="{escape(title)}">{items}</ol>'
    )


def _hint(figure: Figure) -> str:
    hint = "Uses a model." if figure.needs_model else "Needs no model."
    if figure.low is None:
        return hint
    return f"{hint} 95% interval: {figure.low:z.3f} to {figure.high:z.3f}."
