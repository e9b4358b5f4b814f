"""Errors and correlations of predicted numbers."""

import numpy as np

from ..arrays import Floats, Ints, run_starts
from .bootstrap import Bootstrap, Estimate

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
    """None where a side does not vary, which leaves R² or a correlation undefined."""
    from sklearn import metrics  # late: slow to import

    orders = [np.argsort(side, kind="stable") for side in (gold, predicted)]

    def statistics(drawn: Floats) -> dict[str, Floats]:
        shares, errors = drawn / len(gold), gold - predicted
        ranks = [
            _ranks(side, order, drawn)
            for side, order in zip((gold, predicted), orders, strict=True)
        ]
        # Ranks are exact, so they tell a constant side where rounding would hide it.
        gold_varies, found_varies = ((drawn * each**2).sum(1) > 0 for each in ranks)
        one, other = (side - (shares @ side)[:, None] for side in (gold, predicted))
        mse = shares @ errors**2
        with np.errstate(all="ignore"):
            return {
                "mse": mse,
                "rmse": np.sqrt(mse),
                "mae": shares @ np.abs(errors),
                "r2": np.where(gold_varies, 1 - mse / (shares * one**2).sum(1), np.nan),
                "pearson": np.where(
                    gold_varies & found_varies, _cosine(one, other, shares), np.nan
                ),
                "spearman": _cosine(ranks[0], ranks[1], shares),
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
        name: Estimate(float(points[name]), _finite(resampled[name]))
        if np.isfinite(points[name])
        else None
        for name in TITLES
    }


def _finite(values: Floats) -> Floats:
    return np.where(np.isfinite(values), values, np.nan)


def _cosine(one: Floats, other: Floats, shares: Floats) -> Floats:
    lengths = np.sqrt((shares * one**2).sum(1)) * np.sqrt((shares * other**2).sum(1))
    return np.clip(_finite((shares * one * other).sum(1) / lengths), -1, 1)


def _ranks(values: Floats, order: Ints, drawn: Floats) -> Floats:
    """Each value's mean rank in each resample, less the middle rank, with no sorting anew."""
    is_new = run_starts(values[order])  # type: ignore[arg-type]
    ties = np.add.reduceat(drawn[:, order], np.flatnonzero(is_new), axis=1)
    group = np.empty(len(values), dtype=int)
    group[order] = np.cumsum(is_new) - 1
    ranks: Floats = (ties.cumsum(1) - ties / 2 - len(values) / 2)[:, group]
    return ranks
