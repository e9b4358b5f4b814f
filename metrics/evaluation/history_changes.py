"""When a question counts as broken or fixed, and the status that its changes add up to."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ..core.arrays import Flags, Floats, Ints
from ..core.metric import Card

TIMES_THE_USUAL = 5
# Shares of the metric's scale. Where most outputs repeat, the usual change is 0; where most
# collapse at once, it is the collapse itself.
LEAST_CHANGE, ALWAYS_A_CHANGE = 0.15, 0.5


class HistoryStatus(StrEnum):
    STEADY = "steady"
    FAILING = "failing"
    BROKEN = "broken"
    FIXED = "fixed"
    FLAKY = "flaky"


class Track(NamedTuple):
    """One question's record over the runs that scored it."""

    status: HistoryStatus
    since: int | None  # the run in which it broke or was fixed
    changes: int


@dataclass(frozen=True, eq=False)
class Changes:
    """Each array is runs x questions."""

    moves: Ints  # 1 if it is better than in the last run that scored it, -1 if worse, or 0
    is_right: Flags | None  # None where outputs are not right or wrong
    usual: float = 0  # the median change of a score between two runs
    threshold: float = 0  # the least that counts as a change

    def track(self, question: int) -> Track:
        """A score that falls twice is broken, from its first fall. It is flaky if it also rises."""
        runs = np.flatnonzero(self.moves[:, question])
        directions = set(self.moves[runs, question].tolist())
        if len(directions) == 1:
            return Track(
                HistoryStatus.FIXED if 1 in directions else HistoryStatus.BROKEN,
                int(runs[0]),
                len(runs),
            )
        if directions:
            return Track(HistoryStatus.FLAKY, None, len(runs))
        is_failing = self.is_right is not None and not self.is_right[:, question].any()
        return Track(HistoryStatus.FAILING if is_failing else HistoryStatus.STEADY, None, 0)


def changes_in_grades(shares: Floats, card: Card) -> Changes:
    """A question is right if more than half of its samples are. NaN stands for no grade."""
    is_right = np.round(shares if card.higher_is_better else 1 - shares, 9) > 0.5
    grades = np.where(np.isnan(shares), np.nan, is_right)
    return Changes(np.nan_to_num(_steps(grades)).astype(int), is_right)


def changes_in_scores(scores: Floats, card: Card) -> Changes:
    """A change is one well beyond the usual change between runs. NaN stands for no score."""
    steps = _steps(scores if card.higher_is_better else -scores)
    sizes = abs(steps[~np.isnan(steps)])
    usual = float(np.median(sizes)) if len(sizes) else 0.0
    threshold = TIMES_THE_USUAL * usual
    if card.is_fraction or (card.low is not None and card.high is not None):
        scale = 1 if card.high is None or card.low is None else card.high - card.low
        threshold = float(np.clip(threshold, LEAST_CHANGE * scale, ALWAYS_A_CHANGE * scale))
    else:  # the scores themselves show its scale
        threshold = max(threshold, LEAST_CHANGE * float(np.nanmax(scores) - np.nanmin(scores)))
    moves = np.where(abs(steps) >= threshold, np.sign(steps), 0).astype(int)
    return Changes(moves, None, usual, threshold)


def _steps(values: Floats) -> Floats:
    """Each value less the last one before it in its column, or NaN where either is lacking."""
    steps, last = np.empty_like(values), np.full(values.shape[1], np.nan)
    for run, row in enumerate(values):
        steps[run] = row - last
        last = np.where(np.isnan(row), last, row)
    return steps
