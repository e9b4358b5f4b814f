"""Pearson, Spearman and Kendall: SciPy's for the data, and the same for many resamples at once.

A resample only changes how often each segment counts, so nothing is sorted or compared again.
"""

import numpy as np

from ..core import progress
from ..core.arrays import Floats, Ints, quotient, run_starts
from .resampling import LARGE

COEFFICIENTS = ("pearson", "spearman", "kendall")
_CELLS_AT_ONCE = 500_000
_MOST_SEGMENTS_TABULATED = 4000


def correlations(x: Floats, y: Floats) -> dict[str, float]:
    from scipy import stats  # late: slow to import

    found = (
        stats.pearsonr(x - x.mean(), y - y.mean()),
        stats.spearmanr(x, y),
        stats.kendalltau(x, y),
    )
    return {name: float(each.statistic) for name, each in zip(COEFFICIENTS, found, strict=True)}


def row_correlations(x: Floats, y: Floats) -> dict[str, Floats]:
    """The correlations between each short row of x and the same row of y."""
    from scipy.stats import rankdata

    def cosine(one: Floats, other: Floats) -> Floats:
        lengths = np.sqrt((one**2).sum(axis=1) * (other**2).sum(axis=1))
        return quotient((one * other).sum(axis=1), lengths)

    def centred(rows: Floats) -> Floats:
        moved: Floats = rows - rows.mean(axis=1, keepdims=True)
        return moved

    return {
        "pearson": cosine(centred(x), centred(y)),
        "spearman": cosine(centred(rankdata(x, axis=1)), centred(rankdata(y, axis=1))),
        "kendall": cosine(pair_signs(x), pair_signs(y)),
    }


def pair_signs(rows: Floats) -> Floats:
    first, second = np.triu_indices(rows.shape[-1], 1)
    signs: Floats = np.sign(rows[..., first] - rows[..., second])
    return signs


def resampled_correlations(
    x: Floats, y: Floats, segments: Ints, draws: Floats
) -> dict[str, Floats]:
    """The correlations in each bootstrap resample of the segments.

    A value for each row of `draws`. `segments` gives each point's column there, ascending.
    """
    if not len(draws):
        return dict.fromkeys(COEFFICIENTS, np.zeros(0))
    one, other = _Ranking(x), _Ranking(y)
    step = max(1, _CELLS_AT_ONCE // len(x))
    spearman, untied = [], []
    for start in range(0, len(draws), step):
        weights = np.ascontiguousarray(draws[start : start + step].T)[segments]
        (x_ranks, x_spread, x_pairs), (y_ranks, y_spread, y_pairs) = one(weights), other(weights)
        together = np.einsum("pr,pr,pr->r", weights, x_ranks, y_ranks)
        spearman.append(quotient(together, np.sqrt(x_spread * y_spread)))
        untied.append(np.sqrt(x_pairs * y_pairs))
    pairs = np.concatenate(untied)
    if len(x) <= LARGE and draws.shape[1] <= _MOST_SEGMENTS_TABULATED:
        table = _concordance(one.codes, other.codes, segments, draws.shape[1])
        kendall = quotient(((draws @ table) * draws).sum(axis=1), pairs)
    else:
        kendall = _kendall_one_by_one(one.codes, other.codes, segments, draws)
    pearson = np.where(pairs > 0, _pearson(x, y, segments, draws), np.nan)
    return {"pearson": pearson, "spearman": np.concatenate(spearman), "kendall": kendall}


class _Ranking:
    def __init__(self, values: Floats) -> None:
        from scipy.sparse import csr_array

        self.codes: Ints = np.unique(values, return_inverse=True)[1]
        self._members = csr_array((np.ones(len(values)), (self.codes, np.arange(len(values)))))

    def __call__(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """For points x resamples: centred ranks, their sum of squares, and untied ordered pairs."""
        tied = self._members @ weights
        total = tied.sum(axis=0)
        ranks = np.cumsum(tied, axis=0) - (tied + total) / 2
        spread = np.einsum("vr,vr,vr->r", tied, ranks, ranks)
        return ranks[self.codes], spread, total**2 - np.einsum("vr,vr->r", tied, tied)


def _pearson(x: Floats, y: Floats, segments: Ints, draws: Floats) -> Floats:
    x, y = x - x.mean(), y - y.mean()
    terms = np.ones(len(x)), x, y, x * x, y * y, x * y
    n, sx, sy, sxx, syy, sxy = (draws @ np.bincount(segments, t, draws.shape[1]) for t in terms)
    return quotient(n * sxy - sx * sy, np.sqrt(abs((n * sxx - sx**2) * (n * syy - sy**2))))


def _concordance(x: Ints, y: Ints, segments: Ints, size: int) -> Floats:
    """Segments x segments: concordant less discordant pairs, with one point from each."""
    x, y = x.astype(np.int16), y.astype(np.int16)
    starts = np.flatnonzero(run_starts(segments))
    table = np.zeros((size, size))
    for start, end in zip(starts, [*starts[1:], len(x)], strict=True):
        signs = np.sign(x[start:end, None] - x) * np.sign(y[start:end, None] - y)
        table[segments[start]] = np.bincount(segments, signs.sum(axis=0, dtype=np.int16), size)
    return table


def _kendall_one_by_one(x: Ints, y: Ints, segments: Ints, draws: Floats) -> Floats:
    from scipy.stats import kendalltau

    values = []
    for done, counts in enumerate(draws):
        progress.report("Resampling segments", done / len(draws))
        repeats = counts[segments].astype(int)
        values.append(kendalltau(np.repeat(x, repeats), np.repeat(y, repeats)).statistic)
    return np.array(values)
