"""Tests whether one system has more outputs with findings than another."""

import numpy as np

from ..core.arrays import Flags
from .groups import Groups
from .significance import holm
from .standing import FindingsTest


def findings_tests(flags: Flags, base: int, groups: Groups | None) -> dict[int, FindingsTest]:
    """Tests each other system against the baseline. `flags` is systems x segments."""
    others = [system for system in range(len(flags)) if system != base]
    raw = [mcnemar(flags[system], flags[base], groups) for system in others]
    outputs, flagged = flags.shape[1], flags.sum(axis=1).tolist()
    return {
        system: FindingsTest(outputs, flagged[system], flagged[base], raw_p, p)
        for system, raw_p, p in zip(others, raw, holm(np.array(raw)).tolist(), strict=True)
    }


def mcnemar(ours: Flags, theirs: Flags, groups: Groups | None = None) -> float:
    """The exact two-sided p of McNemar's test or, with groups, of swapping each group whole."""
    gaps = ours.astype(int) - theirs
    if groups is not None:
        gaps = np.bincount(groups.group_of, gaps).astype(int)
    if not gaps.sum():
        return 1.0
    sizes, counts = np.unique(abs(gaps[gaps != 0]), return_counts=True)
    total = int(sizes @ counts)
    # Each group adds its gap to our side or not, by a coin. The sum's distribution is the
    # convolution of theirs, which is a product of Fourier transforms.
    angles = -2j * np.pi * np.fft.rfftfreq(total + 1)
    transform = np.ones_like(angles)
    for size, count in zip(sizes, counts, strict=True):
        transform *= ((1 + np.exp(angles * size)) / 2) ** count
    chances = np.fft.irfft(transform, total + 1)
    smaller_side = (total - abs(int(gaps.sum()))) // 2
    least = 2.0 ** (1 - int(counts.sum()))  # rounding could take a tiny p below it
    return float(np.clip(2 * chances[: smaller_side + 1].sum(), least, 1))
