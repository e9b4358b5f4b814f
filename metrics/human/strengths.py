"""Bradley-Terry strengths: system i beats system j with probability sigmoid(s_i - s_j)."""

from dataclasses import dataclass

import numpy as np

from ..core import progress
from ..core.arrays import Floats
from ..core.errors import NoScore
from ..core.wording import listed, quoted
from ..evaluation.bootstrap import Estimate
from .agreement import resamples_for
from .judgments import Verdicts
from .resampling import estimate, segment_draws

# The penalty on squared strengths. It keeps an unbeaten system finite, and centres them on 0.
RIDGE = 0.01
_MOST_STEPS = 100


@dataclass(frozen=True)
class Strength:
    system: int
    strength: Estimate
    wins: int
    ties: int
    losses: int


def bradley_terry(verdicts: Verdicts, seed: int = 0) -> list[Strength]:
    """Strongest first. A tie is half a win for each side."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    choices = verdicts.choices
    if not len(choices.wins):
        raise NoScore("No segment has ratings for two systems, so none can be preferred.")
    systems, sides = np.unique(np.r_[choices.first, choices.second], return_inverse=True)
    size, rivals = len(systems), np.roll(sides, len(choices.wins))
    won = np.r_[choices.wins, 1 - choices.wins]
    groups, group_of = connected_components(csr_array((np.ones(len(won)), (sides, rivals))))
    if groups > 1:
        names = np.array(list(verdicts.corpus.systems))[systems]
        apart = listed(map(quoted, names[group_of == 0].tolist()))
        raise NoScore(
            f"{apart} never met the other systems, so their strengths have no common scale."
        )

    judged, columns = np.unique(np.tile(choices.segments, 2), return_inverse=True)
    by_segment = csr_array((won, (sides * size + rivals, columns)), (size**2, len(judged)))
    draws = [np.ones(len(judged)), *segment_draws(len(judged), resamples_for(verdicts), seed)]
    fits = []
    for done, counts in enumerate(draws):
        progress.report("Fitting strengths", done / len(draws))
        fits.append(_fit((by_segment @ counts).reshape(size, size)))
    strengths = np.array(fits)
    records = [np.bincount(sides[won == result], minlength=size) for result in (1, 0.5, 0)]
    return [
        Strength(
            int(systems[at]),
            estimate(strengths[0, at], strengths[1:, at]),
            *(int(r[at]) for r in records),
        )
        for at in np.argsort(-strengths[0], kind="stable")
    ]


def _fit(wins: Floats) -> Floats:
    """Newton's method on the table of how often each row beat each column."""
    games, strengths = wins + wins.T, np.zeros(len(wins))
    for _ in range(_MOST_STEPS):
        chance = 1 / (1 + np.exp(strengths - strengths[:, None]))
        slope = (wins - games * chance).sum(axis=1) - RIDGE * strengths
        spread = games * chance * (1 - chance)
        step = np.linalg.solve(np.diag(spread.sum(axis=1) + RIDGE) - spread, slope)
        strengths += step / max(1, abs(step).max())  # a full step can overshoot on lopsided records
        if abs(step).max() < 1e-8:
            break
    return strengths
