"""The estimate from a sample of marks, and the test that holds at any stopping point."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.integrate import quad

from metrics.evaluation.anytime import half_width, more_to_settle, p_value
from metrics.evaluation.prediction_powered import GapEstimate, SystemValues, estimate_gap


def population(size=2000, agreement=0.9, seed=0):
    """Two systems' true marks, and a grader that agrees with each so often."""
    random = np.random.default_rng(seed)
    truth = random.random((2, size)) < [[0.75], [0.65]]
    return truth.astype(float), (truth == (random.random((2, size)) < agreement)).astype(float)


def estimated(truth, predicted, marked, differs=None, groups=None):
    size = truth.shape[1]
    marks = np.where(np.isin(np.arange(size), marked), truth, np.nan)
    sides = (SystemValues(marks[at], predicted[at], np.full(size, np.nan)) for at in (0, 1))
    differs = np.ones(size, bool) if differs is None else differs
    return estimate_gap(*sides, differs, np.arange(size) if groups is None else groups, 1)


@pytest.mark.parametrize("marked", [40, 400])
def test_the_estimate_is_that_of_ppi_python(marked):
    from ppi_py import ppi_mean_pointestimate

    truth, predicted = population()
    ours, (gaps, guesses) = (
        estimated(truth, predicted, range(marked)),
        -np.diff([truth, predicted], axis=1)[:, 0],
    )
    data = gaps[:marked], guesses[:marked], guesses[marked:]
    # Its weight is on the unmarked segments alone, and the slope is on all of them.
    slope = stats.linregress(guesses[:marked], gaps[:marked]).slope
    assert ours.value == pytest.approx(
        ppi_mean_pointestimate(*data, lam=slope * (1 - marked / 2000))[0]
    )
    assert ours.value == pytest.approx(
        ppi_mean_pointestimate(*data)[0], abs=ours.standard_error / 4
    )


def test_on_a_large_sample_the_standard_error_is_that_of_ppi_python():
    from ppi_py import ppi_mean_ci

    truth, predicted = population(20_000)
    gaps, guesses = -np.diff([truth, predicted], axis=1)[:, 0]
    low, high = ppi_mean_ci(gaps[:2000], guesses[:2000], guesses[2000:], alpha=0.05)
    ours = estimated(truth, predicted, range(2000)).standard_error
    assert ours == pytest.approx((high[0] - low[0]) / 2 / 1.959964, rel=0.02)


def test_a_metric_that_runs_against_the_marks_is_left_out():
    truth, _ = population()
    estimate = estimated(truth, 1 - truth, range(100))
    assert (estimate.slope, estimate.value) == (
        0,
        pytest.approx((truth[0] - truth[1])[:100].mean()),
    )


def test_the_interval_stays_open_while_the_metric_has_never_been_wrong():
    truth, _ = population()
    # 0 of 40 leaves a rate of errors up to 1 - 0.05 ** (1 / 40), which could all favour one side.
    assert half_width(estimated(truth, truth, range(40)), False) > 1 - 0.05 ** (1 / 40)


def test_equal_outputs_need_no_mark():
    truth, differs = np.zeros((2, 100)), np.arange(100) < 20
    truth[0, :15] = 1
    estimate = estimated(truth, truth * 0, range(20), differs)
    assert (estimate.value, estimate.is_complete) == (pytest.approx(0.15), True)


def test_copies_of_a_question_tell_no_more_than_the_question():
    truth, predicted = population(200)
    once = estimated(truth, predicted, range(50))
    copies = (each.repeat(10, axis=1) for each in (truth, predicted))
    repeated = estimated(*copies, range(500), groups=np.arange(200).repeat(10))
    assert (repeated.marked, repeated.value) == (50, pytest.approx(once.value))
    assert repeated.standard_error == pytest.approx(once.standard_error, rel=0.15)


def sampled(t, size, **more):
    return GapEstimate(
        **{
            "value": t,
            "standard_error": 1.0,
            "marked": size,
            "markable": 10**6,
            "is_complete": False,
            "slope": 0.0,
        }
        | more
    )


@pytest.mark.parametrize(("t", "size"), [(3.0, 40), (4.5, 12), (3.4, 100)])
def test_p_is_one_over_the_mixture_of_likelihood_ratios(t, size):
    def weighted_ratio(effect):
        prior = stats.norm.pdf(effect, scale=8**-0.5)
        return prior * stats.nct.pdf(t, size - 1, effect * size**0.5) / stats.t.pdf(t, size - 1)

    reach = min(3, 12 / size**0.5)
    assert p_value(sampled(t, size), False) == pytest.approx(
        1 / quad(weighted_ratio, -reach, reach)[0], rel=1e-3
    )


def test_the_interval_ends_where_p_is_five_percent():
    for estimate in (sampled(1, 30), sampled(1, 30, is_complete=True)):
        for was_watched in (False, True):
            at_the_end = replace(estimate, value=half_width(estimate, was_watched))
            assert p_value(at_the_end, was_watched) == pytest.approx(0.05)
    assert half_width(sampled(1, 30, is_complete=True), False) == pytest.approx(
        stats.t.ppf(0.975, 29)
    )


@pytest.mark.slow
def test_one_who_stops_at_the_first_verdict_on_equal_systems_is_seldom_misled():
    random, misled = np.random.default_rng(1), 0
    for _ in range(150):
        truth = (random.random((2, 400)) < 0.7).astype(float)
        looks = (estimated(truth, truth * 0, range(marked)) for marked in range(4, 200, 4))
        misled += any(p_value(each, True) < 0.05 for each in looks)
    assert misled <= 0.05 * 150


def test_the_marks_that_it_asks_for_would_settle_it():
    now = sampled(2.0, 50)
    size = 50 + more_to_settle(now, True)
    assert p_value(sampled(2.0 * (size / 50) ** 0.5, size), False) < 0.05
    assert p_value(sampled(2.0 * (0.8 * size / 50) ** 0.5, round(0.8 * size)), False) > 0.05
    assert more_to_settle(replace(now, markable=55), True) is None
