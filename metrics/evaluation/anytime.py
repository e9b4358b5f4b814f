"""A t-test and its interval that hold whenever the user stops marking.

It is the mixture test of Lindon, Ham, Tingley and Bojinov (2022). Its interval is about half as wide
again as one for a sample whose size was fixed beforehand.
"""

from dataclasses import replace
from math import exp, inf, log1p, sqrt

from .prediction_powered import GapEstimate
from .significance import SIGNIFICANT

_TUNING = 8  # their g: the interval is at its narrowest near 8 times as many marks
# Marking everything ends in an ordinary test. One who has watched the verdict on the way there has
# had other chances of a false one, and so gets only this part of the 5%.
_LEFT_AFTER_WATCHING = 0.6


def p_value(estimate: GapEstimate, was_watched: bool) -> float:
    freedom = estimate.degrees_of_freedom
    if freedom < 1 or not estimate.standard_error:
        return 1.0
    t = abs(estimate.value) / estimate.standard_error
    if estimate.is_complete:
        from scipy.special import stdtr  # late: slow to import

        least = 2.0 ** (1 - estimate.marked)  # the chance that every segment leans the same way
        p = max(least, 2 * float(stdtr(freedom, -t)))
        return min(1.0, p / _LEFT_AFTER_WATCHING if was_watched else p)
    shrinkage, square = _TUNING / (_TUNING + estimate.marked), t**2 / freedom
    evidence = (freedom + 1) / 2 * (log1p(square) - log1p(shrinkage * square))
    return min(1.0, exp(-evidence) / sqrt(shrinkage))


def half_width(estimate: GapEstimate, was_watched: bool) -> float:
    """Of the 95% interval. It is infinite while there are too few marks."""
    if estimate.is_complete and not estimate.markable:
        return 0.0
    if estimate.degrees_of_freedom < 1:
        return inf
    if estimate.is_complete:
        from scipy.special import stdtrit  # late: slow to import

        level = SIGNIFICANT * (_LEFT_AFTER_WATCHING if was_watched else 1)
        return float(stdtrit(estimate.degrees_of_freedom, 1 - level / 2)) * estimate.standard_error
    return _critical_t(estimate.marked, estimate.degrees_of_freedom) * estimate.standard_error


def more_to_settle(
    estimate: GapEstimate, was_watched: bool, level: float = SIGNIFICANT
) -> int | None:
    """About how many more segments to mark, if the gap stays as it is. None if all are too few."""
    size, spread = estimate.marked, estimate.standard_error * sqrt(estimate.marked)
    while size < estimate.markable:
        size = min(estimate.markable, size + max(1, size // 10))
        if _critical_t(size, max(1, size - 2), level) * spread / sqrt(size) < abs(estimate.value):
            return size - estimate.marked
    complete = replace(estimate, standard_error=spread / sqrt(size), marked=size, is_complete=True)
    return size - estimate.marked if p_value(complete, was_watched) < level else None


def _critical_t(size: int, freedom: int, level: float = SIGNIFICANT) -> float:
    """The t at which `p_value` reaches the level."""
    shrinkage = _TUNING / (_TUNING + size)
    bound: float = (shrinkage * level**2) ** (1 / (freedom + 1))
    return sqrt(freedom * (1 - bound) / (bound - shrinkage)) if bound > shrinkage else inf
