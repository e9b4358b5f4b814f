"""How well each metric agrees with people, output by output and system by system."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from ..core import progress
from ..core.arrays import Flags, Floats, Ints, quotient
from ..core.errors import InputError
from ..core.measurement import Measurement
from ..core.wording import counted, quoted
from ..evaluation.bootstrap import Estimate
from .correlation import correlations, pair_signs, resampled_correlations, row_correlations
from .judgments import Choices, Verdicts, without_noise
from .resampling import estimate, resample_count, segment_draws

ACCURACY = "pairwise_accuracy"
LEVELS = ("segment", "system")
FEWEST_POINTS = 3


@dataclass(frozen=True)
class Level:
    """Estimates by the name of a coefficient or ACCURACY. `reason` says why some are missing."""

    points: int = 0
    estimates: dict[str, Estimate] = field(default_factory=dict)
    reason: str | None = None
    pairs: int = 0  # that people do not tie, on which ACCURACY rests


@dataclass(frozen=True)
class Agreement:
    measurement: Measurement
    levels: dict[str, Level]


def merits(measurement: Measurement, scores: Floats | None = None) -> Floats:
    """Scores, by default the segments' own, turned so that higher is better."""
    values = measurement.segment_scores if scores is None else scores
    return values if measurement.metric.card.higher_is_better else -values


def check_usable(verdicts: Verdicts) -> None:
    name = quoted(verdicts.dimension)
    if verdicts.rivals is not None:
        if (verdicts.values == 0.5).all():
            raise InputError(f"Every choice on {name} is a tie, so there is nothing to agree with.")
        return
    means = verdicts.means[~np.isnan(verdicts.means)]
    if len(means) < FEWEST_POINTS:
        raise InputError(
            f"Too few points: {name} has ratings for {counted(len(means), 'output')}, and a "
            f"correlation needs at least {FEWEST_POINTS}."
        )
    if not np.ptp(means):
        raise InputError(
            f"The human scores are constant: every output has {means[0]:g} on {name}. "
            "A correlation needs scores that vary."
        )


def agreements(
    measurements: Iterable[Measurement], verdicts: Verdicts, seed: int = 0
) -> list[Agreement]:
    """Every metric meets the same resamples."""
    check_usable(verdicts)
    judged = np.unique(verdicts.segments)
    draws = segment_draws(len(judged), resamples_for(verdicts), seed)
    found, todo = [], list(measurements)
    for done, each in enumerate(todo):
        message = f"Comparing {each.metric.card.name} with people"
        with progress.stage(message, done / len(todo), (done + 1) / len(todo)):
            found.append(Agreement(each, _levels(each, verdicts, judged, draws)))
    return found


def resamples_for(verdicts: Verdicts) -> int:
    return resample_count(int((~np.isnan(verdicts.means)).sum()))


def credit(gaps: Floats, wins: Floats) -> Floats:
    """1 for siding with the people, 0 against, and 0.5 for a tie, so that guessing earns 0.5."""
    earned: Floats = (np.sign(gaps) * np.sign(wins - 0.5) + 1) / 2
    return earned


def gaps_of(measurement: Measurement, choices: Choices) -> Floats:
    """How far the metric puts each choice's first output ahead of its second."""
    values = without_noise(merits(measurement))
    gaps: Floats = (
        values[choices.first, choices.segments] - values[choices.second, choices.segments]
    )
    return gaps


def mean_by_segment(values: Floats, columns: Ints, draws: Floats) -> Estimate:
    sums, counts = (draws @ np.bincount(columns, each, draws.shape[1]) for each in (values, None))
    return estimate(float(values.mean()), quotient(sums, counts))


def _levels(
    measurement: Measurement, verdicts: Verdicts, judged: Ints, draws: Floats
) -> dict[str, Level]:
    if measurement.rows is None:
        return dict.fromkeys(LEVELS, Level(reason=measurement.reason))
    choices = verdicts.choices
    gaps = gaps_of(measurement, choices)
    decided = (choices.wins != 0.5) & ~np.isnan(gaps)
    accuracy, pairs = {}, int(decided.sum())
    if decided.any():
        columns = np.searchsorted(judged, choices.segments[decided])
        accuracy[ACCURACY] = mean_by_segment(credit(gaps, choices.wins)[decided], columns, draws)
    if verdicts.rivals is not None:
        reason = None if accuracy else "It scored none of the segments with a winner."
        unrated = Level(reason="A/B choices give no scores to correlate with.")
        return {"segment": Level(pairs, accuracy, reason, pairs), "system": unrated}

    metric, human = merits(measurement)[:, judged], verdicts.means[:, judged]
    both = ~np.isnan(metric + human)
    segments, systems = np.nonzero(both.T)
    x, y = metric[systems, segments], human[systems, segments]
    estimates = {}
    if not (reason := _obstacle(x, y, "rated output")):
        resampled = resampled_correlations(x, y, segments, draws)
        estimates = {n: estimate(value, resampled[n]) for n, value in correlations(x, y).items()}
    return {
        "segment": Level(len(x), estimates | accuracy, reason, pairs),
        "system": _system_level(measurement, judged, human, both, draws),
    }


def _system_level(
    measurement: Measurement, judged: Ints, human: Floats, both: Flags, draws: Floats
) -> Level:
    """Each system's corpus score against its mean rating, both over its rated segments."""
    systems = np.flatnonzero(both.any(axis=1))
    if len(systems) < 2:
        return Level(len(systems), reason=_too_few(len(systems), "rated system"))
    weights = np.vstack([np.ones(len(judged)), draws])  # the data itself, then the resamples
    rows = np.where(both[..., None], measurement.scored_rows[:, judged], 0)
    x = without_noise(merits(measurement, measurement.combine(weights @ rows[systems]))).T
    y = without_noise(quotient(weights @ np.where(both, human, 0).T, weights @ both.T))[:, systems]
    estimates = {}
    if not (reason := _obstacle(x[0], y[0], "rated system")):
        resampled = row_correlations(x[1:], y[1:])
        estimates = {n: estimate(v, resampled[n]) for n, v in correlations(x[0], y[0]).items()}
    if np.ptp(y[0]):
        theirs = pair_signs(y)
        net = quotient((pair_signs(x) * theirs).sum(axis=1), abs(theirs).sum(axis=1))
        estimates[ACCURACY] = estimate((net[0] + 1) / 2, (net[1:] + 1) / 2)
    return Level(len(systems), estimates, reason, int(abs(pair_signs(y[0])).sum()))


def _too_few(count: int, noun: str) -> str:
    return (
        f"Too few points for a correlation: {counted(count, noun)}, and it needs {FEWEST_POINTS}."
    )


def _obstacle(metric: Floats, human: Floats, noun: str) -> str | None:
    if len(metric) < FEWEST_POINTS:
        return _too_few(len(metric), noun)
    if not np.ptp(without_noise(metric)):
        return f"The metric is constant: it gives every {noun} the same score."
    return None if np.ptp(human) else f"People gave every {noun} the same score."
