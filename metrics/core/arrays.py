"""NumPy types and idioms that the metrics share."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def seeded(*seeds: int) -> np.random.Generator:
    """Takes any whole numbers, where NumPy refuses negative ones."""
    return np.random.default_rng([seed % 2**64 for seed in seeds])


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """top / bottom, and 0 where bottom is 0."""
    zeros = np.zeros(np.broadcast(top, bottom).shape)
    quotient: Floats = np.divide(top, bottom, out=zeros, where=np.not_equal(bottom, 0))
    return quotient


def quotient(top: Floats, bottom: Floats) -> Floats:
    """top / bottom, and NaN where that is not a finite number."""
    with np.errstate(all="ignore"):
        values = top / bottom
    return np.where(np.isfinite(values), values, np.nan)


def middle_95(values: Floats) -> tuple[Floats, Floats]:
    """The ends of a 95% percentile interval, along the last axis."""
    low, high = np.percentile(values, [2.5, 97.5], axis=-1)
    return low, high


def f_score(precision: Floats, recall: Floats, beta: float = 1) -> Floats:
    return ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall)


def sums_by(labels: Ints, values: Floats | Ints | Flags, size: int) -> Floats:
    """The sum of the values for each label from 0 to size - 1."""
    return np.asarray(np.bincount(labels, values, size), dtype=np.float64)


def starts_of(lengths: Ints) -> Ints:
    """Where each of several runs begins when they are laid end to end."""
    return np.cumsum(lengths) - lengths


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """range(start, start + length) for each start and length, laid end to end."""
    return np.repeat(starts - starts_of(lengths), lengths) + np.arange(lengths.sum())


def run_starts(values: Ints) -> Flags:
    """True wherever a value differs from the one before it."""
    changed = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def stable_sort(keys: Ints) -> tuple[Ints, Ints]:
    """Non-negative keys in order, and the stable argsort that puts them so."""
    bits = len(keys).bit_length()
    width = int(keys.max(initial=0)).bit_length() + bits
    if width > 62:
        order = np.argsort(keys, kind="stable")
        return keys[order], order
    # Sorting values with their index packed in is several times faster than argsort.
    packed: Ints = keys.astype(np.int32 if width < 32 else np.int64)
    packed <<= bits
    packed |= np.arange(len(keys), dtype=packed.dtype)
    packed.sort()
    order = np.bitwise_and(packed, (1 << bits) - 1, dtype=np.int64)
    packed >>= bits
    return packed.astype(np.int64, copy=False), order


def renumbered(keys: Ints) -> Ints:
    """Non-negative keys as 0, 1, 2 and so on, with equal numbers for equal keys."""
    ascending, order = stable_sort(keys)
    numbers = np.empty(len(keys), dtype=np.int64)
    numbers[order] = np.cumsum(run_starts(ascending)) - 1
    return numbers


def slices_within(costs: Ints, budget: int) -> list[slice]:
    """Cut a sequence into consecutive slices that each cost about `budget`."""
    edges = [*np.flatnonzero(run_starts(starts_of(costs) // budget)).tolist(), len(costs)]
    return [slice(start, end) for start, end in pairwise(edges)]
