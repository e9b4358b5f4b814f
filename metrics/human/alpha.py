"""Krippendorff's alpha: how far raters agree, when each may have rated only some of the items."""

from typing import Literal

import numpy as np

from ..core.arrays import Floats, Ints

Level = Literal["nominal", "ordinal", "interval"]


def krippendorff_alpha(items: Ints, values: Floats, level: Level) -> float:
    """One minus the disagreement within items, as a share of the disagreement among all values.

    Rating i gave `values[i]` to `items[i]`. Items are numbered from 0, each has at least two
    ratings, and the values are not all equal. Memory grows only with the number of ratings.
    """
    from scipy.stats import rankdata  # late: slow to import

    if level == "ordinal":  # the ordinal distance is the interval distance between mean ranks
        values = rankdata(values)
    distances = _unequal_pairs if level == "nominal" else _squared_differences
    observed = (distances(items, values) / (np.bincount(items) - 1)).sum()
    expected = distances(np.zeros_like(items), values)[0] / (len(values) - 1)
    return float(1 - observed / expected)


def _unequal_pairs(groups: Ints, values: Floats) -> Floats:
    """For each group, the number of ordered pairs of its values that differ."""
    distinct, counts = np.unique(np.column_stack([groups, values]), axis=0, return_counts=True)
    equal_pairs = np.bincount(distinct[:, 0].astype(int), counts**2)
    return (np.bincount(groups) ** 2 - equal_pairs).astype(float)


def _squared_differences(groups: Ints, values: Floats) -> Floats:
    """For each group, the sum of squared differences over the ordered pairs of its values."""
    sizes = np.bincount(groups)
    means = np.bincount(groups, values) / sizes
    return 2.0 * sizes * np.bincount(groups, (values - means[groups]) ** 2)
