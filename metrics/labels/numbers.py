"""Errors and correlations of predicted numbers."""

from collections.abc import Callable

import numpy as np

from ..core.arrays import Floats, quotient
from ..evaluation.bootstrap import Bootstrap, Estimate

TITLES = {
    "mse": "MSE",
    "rmse": "RMSE",
    "mae": "MAE",
    "r2": "R²",
    "pearson": "Pearson",
    "spearman": "Spearman",
}
ERRORS = ("mse", "rmse", "mae")  # for these, lower is better


def score_numbers(
    gold: Floats, predicted: Floats, bootstrap: Bootstrap
) -> dict[str, Estimate | None]:
    """The errors, R² and correlations of predicted numbers.

    A figure is None where a side does not vary, which leaves R² or a correlation undefined.
    """
    from sklearn import metrics  # late: slow to import

    errors = gold - predicted
    rankers = [_ranker(side) for side in (gold, predicted)]

    def statistics(drawn: Floats) -> dict[str, Floats]:
        shares = drawn / len(gold)
        mse = shares @ errors**2
        centred = [side - (shares @ side)[:, None] for side in (gold, predicted)]
        variance, pearson = _spread_and_correlation(shares, *centred)
        rank_variance, spearman = _spread_and_correlation(
            shares, *(rank(drawn) for rank in rankers)
        )
        # Ranks are exact, so they tell a constant side where rounding would hide it.
        return {
            "mse": mse,
            "rmse": np.sqrt(mse),
            "mae": shares @ np.abs(errors),
            "r2": np.where(rank_variance > 0, 1 - quotient(mse, variance), np.nan),
            "pearson": np.where(np.isnan(spearman), np.nan, pearson),
            "spearman": spearman,
        }

    points = {
        name: float(values[0]) for name, values in statistics(np.ones((1, len(gold)))).items()
    }
    points["mse"] = metrics.mean_squared_error(gold, predicted)
    points["rmse"] = metrics.root_mean_squared_error(gold, predicted)
    points["mae"] = metrics.mean_absolute_error(gold, predicted)
    if np.isfinite(points["r2"]):
        points["r2"] = metrics.r2_score(gold, predicted)
    resampled = bootstrap.run(len(gold), statistics)
    return {
        name: Estimate(float(points[name]), resampled[name]) if np.isfinite(points[name]) else None
        for name in TITLES
    }


def _spread_and_correlation(shares: Floats, one: Floats, other: Floats) -> tuple[Floats, Floats]:
    """The first side's variance and the correlation, in each resample. Both sides are centred."""
    own, others, shared = (
        np.einsum("ij,ij,ij->i", shares, *pair)
        for pair in ((one, one), (other, other), (one, other))
    )
    return own, np.clip(quotient(shared, np.sqrt(own) * np.sqrt(others)), -1, 1)


def _ranker(values: Floats) -> Callable[[Floats], Floats]:
    """Gives each value's mean rank in each resample, less the middle rank, with no sorting anew."""
    group = np.unique(values, return_inverse=True)[1]

    def ranks(drawn: Floats) -> Floats:
        centred = np.empty_like(drawn)
        for row, counts in zip(centred, drawn, strict=True):
            ties = np.bincount(group, counts)
            row[:] = (ties.cumsum() - (ties + len(values)) / 2)[group]
        return centred

    return ranks
