"""Intervals for each system's score, and paired tests between systems."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np

from ..core.arrays import Floats, middle_95, seeded
from ..core.errors import InputError
from ..core.measurement import Measurement
from .bootstrap import DEFAULT_RESAMPLES, MOST_RESAMPLES, Bootstrap
from .curve import grouped_by_segments
from .groups import Groups, groups_of

TESTS = {"randomization": "Approximate randomisation", "bootstrap": "Paired bootstrap"}
DEFAULT_TEST = "randomization"  # the bootstrap finds too many gaps in a small corpus
SIGNIFICANT = 0.05
_TIE = 1e-10  # sums of floats in another order differ by less than this
_RESAMPLES_FOR_EACH_TEST = 100
_CLEARLY_BY_CHANCE = 20  # swaps that reach the gap; with so many, more resamples change little

Pair = tuple[int, int]


@dataclass(frozen=True)
class Method:
    """How a comparison was made."""

    test: str = DEFAULT_TEST
    resamples: int = DEFAULT_RESAMPLES
    seed: int = 0
    resample_by: str = ""  # the tag whose groups are drawn whole
    groups: int = 0  # those with a scored segment; without a tag, the questions that have samples

    def __post_init__(self) -> None:
        if not 100 <= self.resamples <= MOST_RESAMPLES:
            raise InputError(f"The number of resamples must be from 100 to {MOST_RESAMPLES:,}.")

    @property
    def is_exact(self) -> bool:
        """Whether there are so few groups that the randomisation tries every swap."""
        return self.test == "randomization" and 0 < self.groups < self.resamples.bit_length()

    @property
    def test_name(self) -> str:
        return "Exact randomisation" if self.is_exact else TESTS[self.test]

    @property
    def least_p(self) -> float:
        """The least p that the test can give, before any correction."""
        if self.is_exact:
            return 2.0 ** (1 - self.groups)  # swapping none or all gives the observed gap
        return 1 / (self.resamples + 1)


@dataclass(frozen=True)
class MetricComparison:
    """One metric's figures by system. The baseline's own p is NaN."""

    measurement: Measurement
    baseline: int
    low: Floats
    high: Floats
    raw_p: Floats
    p: Floats  # after Holm's correction over the systems
    method: Method
    pair_p: Floats  # systems x systems, uncorrected; NaN for a pair that was not tested

    @property
    def signature(self) -> str:
        return signature_of(self.measurement, self.method.resample_by)


def signature_of(measurement: Measurement, resample_by: str) -> str:
    """The measurement's signature, with the tag that its intervals and tests resample by."""
    settings, _, version = measurement.signature.rpartition("|")
    grouping = f"|resample-by:{resample_by}" if resample_by else ""
    return f"{settings}{grouping}|{version}"


def compare_systems(
    measurements: Iterable[Measurement],
    baseline: str,
    test: str = DEFAULT_TEST,
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = 0,
    resample_by: str = "",
    all_pairs: bool = False,
    also: Iterable[Pair] = (),
) -> dict[str, MetricComparison]:
    """Tests each system against the baseline, or with `all_pairs` against every other.

    `also` names more pairs to test. The samples of a question are always resampled together.
    The result is by metric id, for the metrics that scored two segments or more, or two groups of
    the tag `resample_by`. Corpus weights are frozen.
    """
    measurements = list(measurements)
    corpus = measurements[0].corpus
    base = corpus.system_number(baseline)
    if test not in TESTS:
        raise InputError(f"There is no test called {test!r}. Choose from {', '.join(TESTS)}.")
    groups = groups_of(corpus, resample_by)
    method = Method(test, resamples, seed, resample_by)
    named = set(map(frozenset, also))
    pairs = [
        each
        for each in combinations(range(len(corpus.systems)), 2)
        if all_pairs or base in each or frozenset(each) in named
    ]
    return {
        comparison.measurement.metric.card.id: comparison
        for alike in grouped_by_segments(measurements)
        for comparison in _compare(alike, base, pairs, method, groups)
    }


def intervals_of(
    measurement: Measurement, method: Method, groups: Groups | None
) -> tuple[Floats, Floats]:
    """Each system's 95% interval, also where systems have rows for different segments.

    It is NaN for a system with fewer than two.
    """
    is_scored = measurement.scored_rows[..., -1] > 0
    segments = np.flatnonzero(is_scored.any(axis=0))
    rows, scores = measurement.scored_rows[:, segments], measurement.scores[:, None]
    if groups is not None:
        groups = groups.among(segments)
        rows = groups.sums(rows)
    draws = Bootstrap(method.resamples, method.seed).draws(rows.shape[1])
    # One product for all the systems is several times faster than one for each.
    sums = (np.tensordot(counts, rows, axes=(1, 1)) for counts in draws)
    resampled = np.concatenate([measurement.combine(each) for each in sums]).T
    # A resample may hold none of a system's segments.
    low, high = _intervals(measurement, np.where(np.isnan(resampled), scores, resampled), groups)
    is_too_few = (rows[..., -1] > 0).sum(axis=1) < 2
    return np.where(is_too_few, np.nan, low), np.where(is_too_few, np.nan, high)


def paired_p(measurement: Measurement, rows: Floats, method: Method, tests: int = 1) -> float:
    """The randomisation test's p for one pair, whose rows are 2 x units x statistics.

    A small p is found again with enough resamples to outlast a correction for so many `tests`.
    """
    # Swapping equal rows changes nothing, so one unit stands for them all.
    differs = (rows[0] != rows[1]).any(axis=-1)
    rows = np.concatenate([rows[:, differs], rows[:, ~differs].sum(axis=1, keepdims=True)], axis=1)
    units, coins = rows.shape[1], seeded(method.seed).spawn(1)[0]
    if units <= method.resamples.bit_length():
        every_swap = np.array(list(product((0.0, 1.0), repeat=units)))
        return float(_swaps_reaching(measurement, rows, [(0, 1)], every_swap)[0] / len(every_swap))
    enough = min(MOST_RESAMPLES, _RESAMPLES_FOR_EACH_TEST * tests)
    reached, drawn = 0.0, 0
    while not drawn or (drawn < enough and reached < _CLEARLY_BY_CHANCE):
        swaps = coins.integers(2, size=(method.resamples, units)).astype(float)
        reached += _swaps_reaching(measurement, rows, [(0, 1)], swaps)[0]
        drawn += method.resamples
    return float((reached + 1) / (drawn + 1))


def holm(p_values: Floats) -> Floats:
    """Holm's step-down correction (1979)."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def simes(p_values: Iterable[float]) -> float:
    """One p for "any of these differs" (Simes 1986). Equal p-values give just that value."""
    ordered = sorted(p_values)
    return min((p * len(ordered) / place for place, p in enumerate(ordered, 1)), default=1.0)


def _compare(
    alike: list[Measurement], base: int, pairs: list[Pair], method: Method, groups: Groups | None
) -> Iterator[MetricComparison]:
    """Compares on metrics that scored the same segments, and so share their draws."""
    segments = alike[0].scored_segments
    if groups is not None:
        groups = groups.among(segments)
        method = replace(method, groups=len(groups))
    units = len(segments if groups is None else groups)
    if units < 2:
        return

    def rows_of(measurement: Measurement) -> Floats:
        rows = measurement.rows_of(segments)
        return rows if groups is None else groups.sums(rows)

    coins = seeded(method.seed).spawn(1)[0]  # apart, so that both tests give the same intervals
    is_swapping = method.test == "randomization" and not method.is_exact
    resampled: list[list[Floats]] = [[] for _ in alike]
    reached = np.zeros((len(alike), len(pairs)))
    for counts in Bootstrap(method.resamples, method.seed).draws(units):
        swaps = coins.integers(2, size=counts.shape).astype(float) if is_swapping else None
        for at, measurement in enumerate(alike):
            rows = rows_of(measurement)
            resampled[at].append(measurement.combine(counts @ rows))
            if swaps is not None:
                reached[at] += _swaps_reaching(measurement, rows, pairs, swaps)
            elif not method.is_exact:
                reached[at] += _resamples_reaching(measurement, resampled[at][-1], pairs, groups)

    for at, measurement in enumerate(alike):
        if method.is_exact:
            every_swap = np.array(list(product((0.0, 1.0), repeat=units)))
            by_pair = _swaps_reaching(measurement, rows_of(measurement), pairs, every_swap)
            by_pair /= len(every_swap)
        else:
            by_pair = (reached[at] + 1) / (method.resamples + 1)
        pair_p = np.full((len(measurement.scores),) * 2, np.nan)
        for (one, other), value in zip(pairs, by_pair, strict=True):
            pair_p[one, other] = pair_p[other, one] = value
        others = np.arange(len(pair_p)) != base
        p = np.full(len(pair_p), np.nan)
        p[others] = holm(pair_p[base, others])
        low, high = _intervals(measurement, np.concatenate(resampled[at], axis=1), groups)
        yield MetricComparison(measurement, base, low, high, pair_p[base], p, method, pair_p)


def _intervals(
    measurement: Measurement, resampled: Floats, groups: Groups | None
) -> tuple[Floats, Floats]:
    low, high = middle_95(resampled)
    if groups is None:
        return low, high
    scores, card = measurement.scores, measurement.metric.card
    # Widening must not pass the metric's range, unless the resamples themselves do.
    floor = -np.inf if card.low is None else np.minimum(card.low, low)
    ceiling = np.inf if card.high is None else np.maximum(card.high, high)
    low, high = (scores + groups.widening * (end - scores) for end in (low, high))
    return np.maximum(low, floor), np.minimum(high, ceiling)


def _swaps_reaching(
    measurement: Measurement, rows: Floats, pairs: list[Pair], swaps: Floats
) -> Floats:
    """For each pair, how many of these trades of outputs leave a gap as wide as the observed."""
    given = swaps @ rows
    sums = rows.sum(axis=1)
    kept, scores = sums[:, None] - given, measurement.combine(sums)
    reached = np.zeros(len(pairs))
    for at, (one, other) in enumerate(pairs):
        gaps = measurement.combine(kept[one] + given[other])
        gaps = gaps - measurement.combine(kept[other] + given[one])
        reached[at] = (abs(gaps) >= abs(scores[one] - scores[other]) - _TIE).sum()
    return reached


def _resamples_reaching(
    measurement: Measurement, resampled: Floats, pairs: list[Pair], groups: Groups | None
) -> Floats:
    """For each pair, how many resamples lie as far from the observed gap as that does from 0."""
    reached = np.zeros(len(pairs))
    for at, (one, other) in enumerate(pairs):
        observed = measurement.scores[one] - measurement.scores[other]
        # If the systems were equal, gaps would scatter around 0 as these do around the observed.
        by_chance = resampled[one] - resampled[other] - observed
        if groups is None or abs(observed) <= _TIE:
            reached[at] = (abs(by_chance) >= abs(observed) - _TIE).sum()
        else:
            reached[at] = groups.chance_of_reaching(by_chance, observed).sum()
    return reached
