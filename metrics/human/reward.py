"""A reward model: a weighted sum of metric scores, fitted so that chosen outputs get more."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..core import progress
from ..core.arrays import Floats, seeded
from ..core.errors import NoScore
from ..core.measurement import Measurement
from ..evaluation.bootstrap import Estimate
from .agreement import credit, gaps_of, mean_by_segment, resamples_for
from .judgments import Verdicts
from .resampling import segment_draws

FOLDS = 5
FEWEST_SEGMENTS = 10


@dataclass(frozen=True)
class RewardModel:
    """Accuracies and the loss are on held-out segments. The weights are fitted to all of them."""

    weights: dict[Measurement, float]  # for one standard deviation of the metric's gaps
    choices: int
    segments: int
    loss: float
    accuracy: Estimate
    best_single: Measurement
    single_accuracy: Estimate  # of the metric that did best on each fold's training segments
    lead: Estimate


def reward_model(
    measurements: Iterable[Measurement], verdicts: Verdicts, seed: int = 0
) -> RewardModel:
    choices = verdicts.choices
    decided = choices.wins != 0.5
    towards_chosen = np.sign(choices.wins - 0.5)
    leads = {
        each: (gaps_of(each, choices) * towards_chosen)[decided]
        for each in measurements
        if each.rows is not None
    }
    # A metric that left a segment out has no opinion on it.
    used = [each for each, lead in leads.items() if np.nan_to_num(lead).any()]
    judged, columns = np.unique(choices.segments[decided], return_inverse=True)
    if len(judged) < FEWEST_SEGMENTS:
        raise NoScore(
            f"A reward model needs at least {FEWEST_SEGMENTS} segments with a preferred output, so "
            f"that some can be held out. This study has {len(judged)}."
        )
    if not used:
        raise NoScore("No metric tells the chosen outputs from the rejected ones.")
    features = np.nan_to_num(np.column_stack([leads[each] for each in used]))
    credits = credit(features, np.ones(1))

    fold_of = (seeded(seed).permutation(len(judged)) % FOLDS)[columns]
    margins, single = np.zeros(len(features)), np.zeros(len(features))
    for fold in range(FOLDS):
        progress.report("Fitting the reward model", fold / FOLDS)
        held = fold_of == fold
        weights, scale = fit_weights(features[~held])
        margins[held] = features[held] / scale @ weights
        single[held] = credits[held, credits[~held].mean(axis=0).argmax()]
    earned = credit(margins, np.ones(1))
    draws = segment_draws(len(judged), resamples_for(verdicts), seed)
    return RewardModel(
        weights=dict(zip(used, fit_weights(features)[0].tolist(), strict=True)),
        choices=len(features),
        segments=len(judged),
        loss=float(np.logaddexp(0, -margins).mean()),
        accuracy=mean_by_segment(earned, columns, draws),
        best_single=used[credits.mean(axis=0).argmax()],
        single_accuracy=mean_by_segment(single, columns, draws),
        lead=mean_by_segment(earned - single, columns, draws),
    )


def fit_weights(leads: Floats) -> tuple[Floats, Floats]:
    """Minimises the sum of -log sigmoid(r_chosen - r_rejected), plus |w|² / 2. Gives the scale too.

    That is logistic regression without an intercept on the chosen output's lead in each metric.
    """
    from sklearn.linear_model import LogisticRegression  # late: slow to import

    scale = np.sqrt((leads**2).mean(axis=0))
    scale[scale == 0] = 1
    # It wants two classes, so each choice also appears mirrored, and C halves the doubled loss.
    model = LogisticRegression(C=0.5, fit_intercept=False, solver="newton-cholesky", tol=1e-8)
    model.fit(np.vstack([leads, -leads]) / scale, np.repeat([1, 0], len(leads)))
    return model.coef_[0], scale
