"""Whether a test set is large enough to tell two systems apart."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ..core.arrays import Floats, seeded
from ..core.measurement import Measurement
from ..core.wording import quoted
from .bootstrap import DEFAULT_RESAMPLES, resampling_counts
from .curve import Curve
from .ranking import merit
from .significance import DEFAULT_TEST, SIGNIFICANT, compare_systems

_RESAMPLES = 1000
_FEWEST_SEGMENTS = 10
_FEWEST_TO_PASS = 6  # five wins in five segments have p = 1/16
# Below this, a metric also carries a verdict of two metrics and the findings.
_BEYOND_DOUBT = SIGNIFICANT / 4
_BEYOND_REACH = 10_000_000
POWER = 0.8


@dataclass(frozen=True)
class Need:
    """`segments` makes the gap just significant; `segments_for_power` finds it 80% of the time."""

    segments: int | None  # None where the corpus cannot say
    is_extrapolated: bool
    sentence: str
    segments_for_power: int | None = None
    power_sentence: str = ""

    @property
    def sentences(self) -> list[str]:
        return [each for each in (self.sentence, self.power_sentence) if each]


def flip_rates(curve: Curve, first: int, second: int) -> Floats:
    """By size, the share of trials that rank two systems against the corpus. A tie is half."""
    measurement = curve.measurement
    overall = np.sign(np.subtract(*merit(measurement, measurement.scores)[[first, second]]))
    merits = merit(measurement, curve.trials)
    rates: Floats = (1 - overall * np.sign(merits[:, first] - merits[:, second])).mean(axis=1) / 2
    return rates


def segments_needed(
    measurement: Measurement,
    first: int,
    second: int,
    test: str = DEFAULT_TEST,
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = 0,
) -> Need:
    """Whether the leaderboard's test finds the gap, and about how many segments that takes."""
    total, label = len(measurement.scored_segments), measurement.metric.label
    merits = merit(measurement, measurement.scores)
    ahead, behind = sorted((first, second), key=lambda system: -merits[system])
    names = [quoted(list(measurement.corpus.systems)[system]) for system in (ahead, behind)]
    gap = merits[ahead] - merits[behind]
    if not gap:
        return Need(
            None, False, f"{names[0]} and {names[1]} tie on {label}: there is no gap to detect."
        )
    opening = f"{names[0]} leads {names[1]} on {label}"
    if total < _FEWEST_SEGMENTS:
        return Need(
            None, False, f"{opening}, but {total} segments are too few to say how many it takes."
        )

    tests = len(measurement.corpus.systems) - 1
    least_p = tests / (resamples + 1)
    p = _leaderboard_p(measurement, first, second, test, resamples, seed)
    if least_p >= SIGNIFICANT:
        too_few = f"{resamples:,} resamples are too few to test {tests} systems against one"
        return Need(None, False, f"{opening}, but {too_few}.")
    noise = _noise_per_segment(measurement, ahead, behind, seed)
    critical = NormalDist().inv_cdf(1 - SIGNIFICANT / 2 / tests)  # 1.96 for two systems
    estimate = max(_FEWEST_TO_PASS, (critical * noise) ** 2)
    if p >= SIGNIFICANT and estimate > _BEYOND_REACH:
        return Need(None, True, f"{opening}, by so little that no test set would show it reliably.")
    is_shown = p < SIGNIFICANT
    significant_at = (
        min(_rounded_up(estimate), total) if is_shown else _rounded_up(max(estimate, total + 1))
    )
    for_power = _size_for_power(noise, critical, test)
    if test != "bootstrap":
        for_power += _continuity_correction(measurement, ahead, behind)
    needed = max(significant_at, _rounded_up(for_power))

    these = f"these {total:,} segments"
    if not is_shown:
        corrected = f", corrected for {tests} tests" if tests > 1 else ""
        sentence = f"{opening}, but {these} are too few to show it (p = {p:.3f}{corrected})."
    elif p >= _BEYOND_DOUBT and not math.isclose(p, least_p):
        sentence = (
            f"{opening}: {these} only just show it (p = {p:.3f}), and the verdict, which weighs "
            "several tests, may need more."
        )
    elif needed > total:
        sentence = f"{opening}: {these} show it, but another {total:,} might not."
    else:
        sentence = f"{opening}: {these} are enough to show it."
    advice = _power_sentence(needed, significant_at, is_shown)
    return Need(significant_at, not is_shown, sentence, needed, advice)


def _size_for_power(noise: float, critical: float, test: str) -> float:
    """The size at which the test finds the gap with probability POWER (Connor 1987).

    Swapping outputs scatters the gap by its own size as well as by the noise, which matters in
    a small test set.
    """
    by_chance = noise if test == "bootstrap" else math.hypot(noise, 1)
    return max(_FEWEST_TO_PASS, (critical * by_chance + NormalDist().inv_cdf(POWER) * noise) ** 2)


def _continuity_correction(measurement: Measurement, first: int, second: int) -> float:
    """The further segments that right-or-wrong scores need, because their gap moves in steps."""
    gaps = np.subtract(*measurement.segment_scores[[first, second]][:, measurement.scored_segments])
    steps = np.unique(abs(gaps[gaps != 0]))
    return float(2 * steps[0] / abs(gaps.mean())) if len(steps) == 1 and gaps.mean() else 0


def _power_sentence(needed: int, significant_at: int, is_shown: bool) -> str:
    """Name the one size that is needed. A size that works half the time is never called so."""
    opening = "A new test set" if is_shown else "If the gap is real, a new test set"
    basis = f"{POWER:.0%} power" if is_shown else f"{POWER:.0%} power, extrapolated"
    sentence = f"{opening} needs about {needed:,} segments to show it 4 times in 5 ({basis})"
    # In a smaller set, the test has too few outcomes for "half" to hold.
    if _FEWEST_SEGMENTS <= significant_at < needed:
        sentence += f"; {significant_at:,} would miss it about half the time"
    return f"{sentence}."


def _leaderboard_p(
    measurement: Measurement, first: int, second: int, test: str, resamples: int, seed: int
) -> float:
    """The p-value that the leaderboard gives for two systems.

    Holm's correction makes it depend on which is the baseline, so the larger of the two is taken.
    """
    names = list(measurement.corpus.systems)
    p_values = []
    for baseline, other in ((first, second), (second, first)):
        (tested,) = compare_systems([measurement], names[baseline], test, resamples, seed).values()
        p_values.append(float(tested.p[other]))
    return max(p_values)


def _noise_per_segment(measurement: Measurement, first: int, second: int, seed: int) -> float:
    """The gap's standard error in a test set of one segment, as a multiple of the gap.

    In n segments it is smaller by the root of n.
    """
    total = len(measurement.scored_segments)
    rows = measurement.rows_of(measurement.scored_segments)[[first, second]]
    random = seeded(seed)
    gaps = [
        np.subtract(*measurement.combine(resampling_counts(random, 50, total) @ rows))
        for _ in range(_RESAMPLES // 50)
    ]
    gap = measurement.scores[first] - measurement.scores[second]
    return float(math.sqrt(total) * np.std(gaps) / abs(gap))


def _rounded_up(size: float) -> int:
    step: int = 10 ** max(0, int(math.log10(size)) - 1)  # two digits are all that the estimate has
    return math.ceil(size / step) * step
