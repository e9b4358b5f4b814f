"""Saved figures of agreement with people, drawn as bars."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from ..evaluation.agreement_figures import Figure
from .templating import render


def axis_end(figures: Sequence[Figure]) -> float:
    """Return the τ that a full bar stands for: the highest figure, rounded up to a tenth."""
    highest = max((each.high or each.tau for each in figures), default=0)
    return max(1, math.ceil(highest * 10)) / 10


def ranking_html(figures: Sequence[Figure], title: str) -> Markup:
    """Draw all the figures, in as many columns as fit."""
    return render("tau_bars.html", "ranking", title, figures, axis_end(figures))
