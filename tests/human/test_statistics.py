"""The statistics, against SciPy, scikit-learn, sacrebleu and published examples."""

import krippendorff
import numpy as np
import pytest
import sacrebleu
from pytest import approx
from scipy import optimize, stats
from sklearn.linear_model import LogisticRegression

from metrics import Corpus
from metrics.core.errors import NoScore
from metrics.human import correlation, raters
from metrics.human.agreement import agreements
from metrics.human.judgments import Judgment, Verdicts
from metrics.human.outliers import widest_gaps
from metrics.human.resampling import segment_draws
from metrics.human.reward import fit_weights, reward_model
from metrics.human.strengths import RIDGE, bradley_terry
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

SCIPY = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}
WORDS = "one two three four five six seven eight".split()


def damaged(kept):
    """A corpus where system s keeps the first kept[s, i] words of the reference in segment i."""
    systems = {
        f"s{at}": [" ".join(WORDS[:k] + ["x"] * (8 - k)) for k in row]
        for at, row in enumerate(kept)
    }
    return Corpus(systems, [" ".join(WORDS)] * len(kept[0]))


def rated(corpus, scores):
    entries = [Judgment(i, s, "ann", "x", v) for (s, i), v in np.ndenumerate(scores) if v == v]
    return Verdicts(corpus, "x", entries)


def chosen(corpus, choices):
    """From (segment, first, second, win)."""
    return Verdicts(corpus, "x", [Judgment(i, a, "ann", "x", win, b) for i, a, b, win in choices])


def measured(corpus, ids):
    return list(measure(corpus, configure(ids)).values())


@pytest.mark.parametrize("large", [correlation.LARGE, 0])
@pytest.mark.parametrize("seed", range(3))
def test_weighted_resamples_equal_scipy_on_the_repeated_points(monkeypatch, seed, large):
    monkeypatch.setattr(correlation, "LARGE", large)
    random = np.random.default_rng(seed)
    segments = np.sort(random.integers(0, 15, 50))
    x, y = random.integers(0, 9, 50) / 8, random.integers(1, 6, 50) * 1.0
    draws = segment_draws(15, 8, seed)
    found = correlation.resampled_correlations(x, y, segments, draws)
    for name, tool in SCIPY.items():
        repeats = draws[:, segments].astype(int)
        assert found[name] == approx([tool(x.repeat(r), y.repeat(r)).statistic for r in repeats])


def test_short_rows_equal_scipy():
    x, y = np.random.default_rng(0).integers(0, 5, (2, 10, 7)) * 1.0
    for name, values in correlation.row_correlations(x, y).items():
        assert values == approx([SCIPY[name](*pair).statistic for pair in zip(x, y, strict=True)])


def test_both_levels_equal_scipy_over_sacrebleu_with_gaps_in_the_ratings():
    random = np.random.default_rng(1)
    kept = random.integers(0, 9, (5, 12))
    corpus, human = damaged(kept), kept + random.normal(0, 3, kept.shape)
    human[random.random(kept.shape) < 0.25] = np.nan
    (found,) = agreements(measured(corpus, "chrf"), rated(corpus, human))
    reference = " ".join(WORDS)
    own = [
        np.array(t)[~np.isnan(h)].tolist()
        for t, h in zip(corpus.systems.values(), human, strict=True)
    ]
    by_output = [
        sacrebleu.sentence_chrf(text, [reference]).score for texts in own for text in texts
    ]
    by_system = [sacrebleu.corpus_chrf(texts, [[reference] * len(texts)]).score for texts in own]
    sides = {
        "segment": (by_output, human[~np.isnan(human)]),
        "system": (by_system, np.nanmean(human, 1)),
    }
    for level, pair in sides.items():
        for name, tool in SCIPY.items():
            assert found.levels[level].estimates[name].value == approx(tool(*pair).statistic)


def test_copies_of_a_system_do_not_narrow_the_interval():
    """They would, by half, if outputs were resampled in place of whole segments."""
    random = np.random.default_rng(2)
    kept = random.integers(0, 9, (1, 40))
    human = kept + random.normal(0, 4, kept.shape)
    intervals = []
    for copies in (1, 4):
        corpus = damaged(kept.repeat(copies, 0))
        (found,) = agreements(measured(corpus, "wer"), rated(corpus, human.repeat(copies, 0)))
        intervals.append(found.levels["segment"].estimates["pearson"].interval)
    assert intervals[1] == approx(intervals[0])
    theirs = stats.bootstrap(
        (kept[0], human[0]), lambda x, y, axis: stats.pearsonr(x, y, axis=axis).statistic,
        paired=True, method="percentile", rng=0,
    )  # fmt: skip
    assert intervals[0] == approx(tuple(theirs.confidence_interval), abs=0.03)


def test_pairwise_accuracy_skips_human_ties_and_halves_the_metrics():
    corpus = damaged(np.array([[8, 2, 5, 7, 6], [4, 6, 5, 1, 3]]))
    human = np.array(
        [[5, 5, 5, 3, 4], [1, 1, 1, 3, 2]]
    )  # right, wrong, metric tie, human tie, right
    (found,) = agreements(measured(corpus, "wer"), rated(corpus, human))
    assert found.levels["segment"].estimates["pairwise_accuracy"].value == 2.5 / 4
    assert found.levels["system"].estimates["pairwise_accuracy"].value == 1


def test_the_widest_gap_is_the_output_that_people_rank_the_other_way():
    corpus = damaged(np.array([[1, 2, 3, 4, 8]]))
    gap = widest_gaps(measured(corpus, "wer")[0], rated(corpus, np.array([[2, 3, 4, 5, 1]])), 1)[0]
    assert (gap.segment, gap.metric_place, gap.human_place) == (4, 0.9, 0.1)


def by_raters(rows):
    entries = [
        Judgment(item, 0, f"r{rater}", "x", float(mark))
        for rater, row in enumerate(rows)
        for item, mark in enumerate(row)
        if mark != "."
    ]
    return Verdicts(damaged(np.zeros((1, len(rows[0])), int)), "x", entries)


def test_alpha_equals_krippendorffs_own_example():
    """Four observers and twelve units, from "Computing Krippendorff's Alpha-Reliability"."""
    found = raters.rater_agreement(
        by_raters(["123321412...", "1233224125.3", ".3332342251.", "12332441251."])
    )
    assert found.alphas == approx({"interval": 0.849, "ordinal": 0.815}, abs=5e-4)


def sparse_ratings(random, scale):
    """Raters x items, with NaN for a missing rating. Some items have one rating, or none."""
    shape = random.integers(2, 7), random.integers(20, 40)
    usual = random.choice(scale, shape[1])
    table = np.where(random.random(shape) < 0.5, usual, random.choice(scale, shape))
    return np.where(random.random(shape) < 0.35, np.nan, table)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("scale", [[0, 1], [1, 2, 3, 5, 9], np.linspace(-3, 4, 60) ** 3])
def test_alpha_of_ratings_equals_the_krippendorff_package(monkeypatch, seed, scale):
    monkeypatch.setattr(raters, "SPLITS", 0)
    table = sparse_ratings(np.random.default_rng(seed), scale)
    entries = [
        Judgment(item, 0, f"r{rater}", "x", table[rater, item])
        for rater, item in np.argwhere(~np.isnan(table))
    ]
    corpus = damaged(np.zeros((1, table.shape[1]), int))
    expected = {
        level: krippendorff.alpha(table, level_of_measurement=level)
        for level in ("interval", "ordinal")
    }
    found = raters.rater_agreement(Verdicts(corpus, "x", entries))
    assert found.alphas == approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(8))
def test_alpha_of_choices_equals_the_krippendorff_package(seed):
    table = sparse_ratings(np.random.default_rng(seed), [0, 0.5, 1])
    entries = [
        Judgment(item, 0, f"r{rater}", "x", table[rater, item], 1)
        for rater, item in np.argwhere(~np.isnan(table))
    ]
    corpus = damaged(np.zeros((2, table.shape[1]), int))
    expected = krippendorff.alpha(table, level_of_measurement="nominal")
    found = raters.rater_agreement(Verdicts(corpus, "x", entries))
    assert found.alphas == approx({"nominal": expected}, abs=1e-12)


def test_kappa_by_hand():
    # They agree on 35 of 50. Chance would give 0.5 * 0.6 + 0.5 * 0.4 = 0.5.
    found = raters.rater_agreement(
        by_raters(["1" * 25 + "0" * 25, "1" * 20 + "0" * 5 + "1" * 10 + "0" * 15])
    )
    assert found.kappa == approx((0.7 - 0.5) / (1 - 0.5))
    assert found.halves["pearson"] == approx((20 * 15 - 5 * 10) / (25 * 25 * 30 * 20) ** 0.5)


@pytest.mark.parametrize(
    ("rows", "reason"), [(["123..", "...45"], "once two"), (["333", "333"], "one answer")]
)
def test_raters_who_cannot_be_compared_get_a_reason(rows, reason):
    found = raters.rater_agreement(by_raters(rows))
    assert (found.alphas, found.kappa) == ({}, None)
    assert reason in found.reasons[0]


def test_the_same_choice_with_the_sides_swapped_is_agreement():
    wins = [1, 0, 0.5, 1, 0, 1]
    entries = [Judgment(at, 0, "ann", "x", win, 1) for at, win in enumerate(wins)]
    entries += [Judgment(at, 1, "bob", "x", 1 - win, 0) for at, win in enumerate(wins)]
    found = raters.rater_agreement(Verdicts(damaged(np.zeros((2, 6), int)), "x", entries))
    assert (found.alphas, found.kappa) == ({"nominal": 1}, 1)


def test_strengths_equal_logistic_regression():
    random, truth = np.random.default_rng(3), np.array([1, 0.3, -0.2, -1.1])
    pairs = np.array([random.permutation(4)[:2] for _ in range(400)])
    design = np.eye(4)[pairs[:, 0]] - np.eye(4)[pairs[:, 1]]
    wins = (random.random(400) < 1 / (1 + np.exp(-design @ truth))) * 1.0
    corpus = damaged(np.zeros((4, 100), int))
    found = bradley_terry(chosen(corpus, zip(np.arange(400) // 4, *pairs.T, wins, strict=True)))
    theirs = LogisticRegression(C=1 / RIDGE, fit_intercept=False, tol=1e-10).fit(design, wins)
    assert [each.strength.value for each in found] == approx(theirs.coef_[0], abs=1e-4)
    chance = theirs.predict_proba(design)[:, 1]
    errors = np.sqrt(np.diag(np.linalg.pinv(design.T * chance * (1 - chance) @ design, 1e-9)))
    widths = [np.ptp(each.strength.interval) for each in found]
    assert widths == approx(2 * 1.96 * errors, rel=0.2)  # the choices are independent here


@pytest.mark.slow
def test_ties_are_half_wins_and_an_unbeaten_system_stays_finite():
    corpus = damaged(np.zeros((2, 8), int))
    first, second = bradley_terry(chosen(corpus, [(at, 0, 1, [1, 0.5][at % 2]) for at in range(8)]))
    assert first.strength.value - second.strength.value == approx(np.log(6 / 2), abs=0.01)
    assert (
        2 < bradley_terry(chosen(corpus, [(at, 0, 1, 1) for at in range(8)]))[0].strength.value < 5
    )


def test_systems_that_never_met_have_no_common_scale():
    with pytest.raises(NoScore, match='"s0" and "s1" never met'):
        bradley_terry(chosen(damaged(np.zeros((4, 1), int)), [(0, 0, 1, 1), (0, 2, 3, 1)]))


def test_the_weights_minimise_the_stated_loss():
    leads = np.random.default_rng(4).normal([0.5, 0, -2], [1, 2, 9], (80, 3))
    weights, scale = fit_weights(leads)

    def loss(w):
        return -np.log(1 / (1 + np.exp(-leads / scale @ w))).sum() + w @ w / 2

    assert weights == approx(optimize.minimize(loss, np.zeros(3)).x, abs=1e-4)


def test_the_reward_model_learns_a_real_preference():
    kept = np.random.default_rng(5).integers(0, 9, (2, 40))
    corpus = damaged(kept)
    choices = [(at, 0, 1, (np.sign(a - b) + 1) / 2) for at, (a, b) in enumerate(kept.T)]
    model = reward_model(measured(corpus, "wer,rouge2"), chosen(corpus, choices))
    assert model.accuracy.value == model.single_accuracy.value == 1
    assert all(weight > 0 for weight in model.weights.values())  # WER is turned
    with pytest.raises(NoScore, match="at least 10 segments"):
        reward_model(measured(corpus, "wer"), chosen(corpus, choices[:6]))


def test_a_held_out_segment_is_held_out_for_every_rater(monkeypatch):
    corpus = Corpus({"a": ["x " * n for n in range(15)], "b": ["x " * 20] * 15}, ["x " * 20] * 15)
    seen = []

    def watched(leads):
        seen.append(len(np.unique(leads)))  # each segment has a lead of its own
        return fit_weights(leads)

    monkeypatch.setattr("metrics.human.reward.fit_weights", watched)
    reward_model(measured(corpus, "wer"), chosen(corpus, [(at, 0, 1, 0) for at in range(15)] * 9))
    assert seen == [12] * 5 + [15]
