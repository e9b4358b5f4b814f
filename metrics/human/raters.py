"""How well the raters agree with each other, which bounds what a metric can reach."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..core import progress
from ..core.arrays import Floats, Ints, seeded
from .agreement import FEWEST_POINTS
from .alpha import Level, krippendorff_alpha
from .correlation import COEFFICIENTS, correlations
from .judgments import Verdicts

SPLITS = 100
FEWEST_SHARED = 5
_MOST_CATEGORIES = 11
_MOST_PAIRS = 500


@dataclass(frozen=True)
class RaterPair:
    first: str
    second: str
    shared: int
    same: float
    kappa: float
    weighted_kappa: float | None  # quadratic, for a scale


@dataclass(frozen=True)
class RaterAgreement:
    items: int  # those that were judged more than once
    alphas: dict[str, float]  # by level of measurement
    pairs: list[RaterPair]
    halves: dict[str, float]  # by coefficient: the mean over random splits
    reasons: list[str]

    @property
    def kappa(self) -> float | None:
        return float(np.mean([pair.kappa for pair in self.pairs])) if self.pairs else None

    @property
    def weighted_kappa(self) -> float | None:
        values = [pair.weighted_kappa for pair in self.pairs if pair.weighted_kappa is not None]
        return float(np.mean(values)) if values else None


def rater_agreement(verdicts: Verdicts, seed: int = 0) -> RaterAgreement:
    items, values = _items(verdicts)
    sizes = np.bincount(items)
    shared, count = sizes[items] > 1, int((sizes > 1).sum())
    if count < 2:
        reason = (
            "Raters can be compared once two of them have judged at least two of the same outputs."
        )
        return RaterAgreement(count, {}, [], {}, [reason])
    if not np.ptp(values[shared]):
        reason = "The raters gave one answer throughout, so agreement cannot be told from chance."
        return RaterAgreement(count, {}, [], {}, [reason])
    items, values = np.unique(items[shared], return_inverse=True)[1], values[shared]
    is_scale = verdicts.rivals is None
    levels: list[Level] = ["interval", "ordinal"] if is_scale else ["nominal"]
    alphas: dict[str, float] = {level: krippendorff_alpha(items, values, level) for level in levels}
    pairs, reasons = _rater_pairs(verdicts, verdicts.raters[shared], items, values)
    return RaterAgreement(
        count, alphas, pairs, _mean_halves(verdicts, seed) if is_scale else {}, reasons
    )


def rater_halves(verdicts: Verdicts, seed: int) -> tuple[Floats, Floats] | None:
    """Mean ratings by one random half of the raters and by the other, each systems x segments."""
    random, raters = seeded(seed), len(verdicts.rater_names)
    for _ in range(20):  # where raters overlap little, a split may leave no output on both sides
        in_first = (random.permutation(raters) < raters // 2)[verdicts.raters]
        one, other = (verdicts.means_of(np.flatnonzero(side)) for side in (in_first, ~in_first))
        if (~np.isnan(one + other)).sum() >= FEWEST_POINTS:
            return one, other
    return None


def _mean_halves(verdicts: Verdicts, seed: int) -> dict[str, float]:
    found = []
    for split in range(SPLITS):
        progress.report("Splitting the raters in two", split / SPLITS)
        if (halves := rater_halves(verdicts, seed + split)) is None:
            break
        x, y = (half[~np.isnan(halves[0] + halves[1])] for half in halves)
        if np.ptp(x) and np.ptp(y):
            found.append(correlations(x, y))
    return {name: float(np.mean([each[name] for each in found])) for name in COEFFICIENTS if found}


def _items(verdicts: Verdicts) -> tuple[Ints, Floats]:
    """The item that each judgment is about, and its value. A against B is B against A, reversed."""
    systems, values = verdicts.systems, verdicts.values
    keys = [systems]
    if verdicts.rivals is not None:
        keys = [np.minimum(systems, verdicts.rivals), np.maximum(systems, verdicts.rivals)]
        values = np.where(systems < verdicts.rivals, values, 1 - values)
    subjects = np.column_stack([verdicts.segments, *keys])
    return np.unique(subjects, axis=0, return_inverse=True)[1].ravel(), values


def _rater_pairs(
    verdicts: Verdicts, raters: Ints, items: Ints, values: Floats
) -> tuple[list[RaterPair], list[str]]:
    if not verdicts.raters_are_known:
        return [], [
            "Cohen's kappa compares two people, and these ratings do not say who gave them."
        ]
    domain = np.unique(values)
    if (domain % 1 == 0).all() and np.ptp(domain) < _MOST_CATEGORIES:
        domain = np.arange(domain[0], domain[-1] + 1)  # a step that nobody used still counts
    if len(domain) > _MOST_CATEGORIES:
        return [], [
            f"Cohen's kappa needs a few categories, and these scores take {len(domain):,} values."
        ]
    from sklearn.metrics import cohen_kappa_score  # late: slow to import

    given: dict[int, dict[int, int]] = {}
    codes = np.searchsorted(domain, values)
    for rater, item, code in zip(raters.tolist(), items.tolist(), codes.tolist(), strict=True):
        given.setdefault(rater, {})[item] = code
    overlaps = [
        (one, other, common)
        for one, other in combinations(sorted(given), 2)
        if len(common := given[one].keys() & given[other].keys()) >= FEWEST_SHARED
    ]
    overlaps.sort(key=lambda each: -len(each[2]))
    pairs, labels, names = [], np.arange(len(domain)), verdicts.rater_names
    for done, (one, other, common) in enumerate(overlaps[:_MOST_PAIRS]):
        progress.report("Comparing raters", done / min(len(overlaps), _MOST_PAIRS))
        x, y = (np.array([given[rater][item] for item in common]) for rater in (one, other))
        if np.ptp([x, y]):  # otherwise chance explains it all, and kappa is 0 / 0
            kappa = float(cohen_kappa_score(x, y, labels=labels))
            weighted = None
            if verdicts.rivals is None:
                weighted = float(cohen_kappa_score(x, y, labels=labels, weights="quadratic"))
            pairs.append(
                RaterPair(names[one], names[other], len(x), float((x == y).mean()), kappa, weighted)
            )
    if not pairs:
        return [], [
            f"Cohen's kappa needs two raters with {FEWEST_SHARED} items in common and answers that vary."
        ]
    if len(overlaps) > _MOST_PAIRS:
        return pairs, [f"Kappa covers the {_MOST_PAIRS} pairs of raters who have most in common."]
    return pairs, []
