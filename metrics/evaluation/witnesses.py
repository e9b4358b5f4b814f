"""The kinds of evidence that a verdict weighs, and the tests that combine them."""

from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from ..arrays import Flags
from ..metric import COLUMN_FAMILY, OWN_FAMILY, Metric
from ..scorers import answers
from .groups import Groups


class Witness(IntEnum):
    """What a metric can speak to. The first are the most telling about a single output."""

    ANSWERS = 1
    MEANING = 2
    WORDING = 3
    COLUMN = 4  # or a function of the user's own, or a judge of something other than meaning


# A right answer in other words fails these two, as it does any overlap metric.
_ANSWERS_BY_WORDING = ("exact-match", "token-f1")


def witness_of(metric: Metric) -> Witness:
    card = metric.card
    if card.family in (COLUMN_FAMILY, OWN_FAMILY):
        return Witness.COLUMN
    if metric.checks_meaning:
        return Witness.MEANING
    if metric.sends_text:
        return Witness.COLUMN
    if card.family == answers.FAMILY and card.id not in _ANSWERS_BY_WORDING:
        return Witness.ANSWERS
    return Witness.WORDING


def simes(p_values: Iterable[float]) -> float:
    """One p for "any of these differs" (Simes 1986). Equal p-values give just that value."""
    ordered = sorted(p_values)
    return min((p * len(ordered) / place for place, p in enumerate(ordered, 1)), default=1.0)


def mcnemar(ours: Flags, theirs: Flags) -> float:
    """The exact two-sided p of McNemar's test: are the segments with one flag split evenly?"""
    from scipy.special import bdtr  # late: slow to import

    only_ours, only_theirs = int((ours & ~theirs).sum()), int((theirs & ~ours).sum())
    if only_ours == only_theirs:
        return 1.0
    return min(1.0, 2 * float(bdtr(min(only_ours, only_theirs), only_ours + only_theirs, 0.5)))


def grouped_mcnemar(ours: Flags, theirs: Flags, groups: Groups) -> float:
    """The exact two-sided p of swapping whole groups. For groups of one, it is McNemar's."""
    gaps = np.bincount(groups.group_of, ours.astype(int) - theirs).astype(int)
    if not gaps.sum():
        return 1.0
    sizes, counts = np.unique(abs(gaps[gaps != 0]), return_counts=True)
    total = int(sizes @ counts)
    # Each group adds its gap to our side or not, by a coin. The sum's distribution is the
    # convolution of theirs, which is a product of Fourier transforms.
    angles = -2j * np.pi * np.fft.rfftfreq(total + 1)
    transform = np.ones_like(angles)
    for size, count in zip(sizes, counts, strict=True):
        transform *= ((1 + np.exp(angles * size)) / 2) ** count
    chances = np.fft.irfft(transform, total + 1)
    smaller_side = (total - abs(int(gaps.sum()))) // 2
    least = 2.0 ** (1 - int(counts.sum()))  # rounding could take a tiny p below it
    return float(np.clip(2 * chances[: smaller_side + 1].sum(), least, 1))
