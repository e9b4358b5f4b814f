"""Scores as pages write them: in two or three digits, with all of them on pointing."""

import math
from collections.abc import Iterable

from markupsafe import Markup

from .sheet import NO_VALUE, HasScale, Kind, format_value, kind_of
from .templating import render


def brief_score(score: float | None, card: HasScale, x100: bool = False) -> Markup:
    """Draw a score in three digits: 0.418, or 41.8 with `x100`."""
    return brief_value(score, kind_of(card), x100)


def brief_scores(scores: Iterable[float], card: HasScale, x100: bool = False) -> list[Markup]:
    """Draw scores that stand side by side: in two digits, or three if two hide a difference."""
    values, kind = list(scores), kind_of(card)
    # 0 and 1 join in, so that a score near one of them does not pass for it.
    distinct = {format_value(value, kind): value for value in (*values, 0.0, 1.0)}.values()
    are_two_enough = len({rounded(value, kind, x100, 2) for value in distinct}) == len(distinct)
    return [brief_value(value, kind, x100, 2 if are_two_enough else 3) for value in values]


def brief_value(value: float | None, kind: Kind, x100: bool = False, digits: int = 3) -> Markup:
    """Draw a fraction or a number, with the digits that files and commands give as its tooltip."""
    if value is None or math.isnan(value):
        return render("shared.html", "score", NO_VALUE, "No score")
    brief, whole = rounded(value, kind, x100, digits), format_value(float(value), kind, x100)
    return render("shared.html", "score", brief, whole)


def rounded(value: float, kind: Kind, x100: bool = False, digits: int = 3) -> str:
    """Write a value with `digits` decimals, or fewer if it is large. For where HTML cannot go."""
    if kind == "fraction" and x100:
        return f"{100 * value:z.{digits - 2}f}"
    if kind == "fraction" or abs(value) <= 1:
        decimals = digits
    else:
        decimals = 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0
    return f"{value:z,.{decimals}f}"
