from itertools import product

import numpy as np
import pytest
from pytest import approx
from sacrebleu import BLEU
from scipy import stats

from metrics import Corpus
from metrics.evaluation.significance import TESTS, compare_systems, holm
from metrics.reading.samples import load_sample
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure


def compared(corpus, ids, baseline, *how):
    return compare_systems(measure(corpus, configure(ids)).values(), baseline, *how)


@pytest.fixture(scope="module")
def close_systems():
    """Two blends of the same two systems, so that the gap is small."""
    sample = load_sample("interiors")
    early, late = sample.systems["lstm-early"][:150], sample.systems["lstm-late"][:150]
    blends = {"a": late[:90] + early[90:], "b": early[:78] + late[78:]}
    return Corpus(blends | {"copy": blends["a"]}, sample.references[:150])


@pytest.mark.parametrize("test", TESTS)
def test_a_system_against_its_own_copy_gets_p_1_on_every_metric(close_systems, test):
    comparisons = compared(close_systems, None, "a", test)
    assert len(comparisons) >= 18
    assert {each.p[2] for each in comparisons.values()} == {1}


def test_intervals_and_p_agree_with_scipy_for_a_mean(close_systems):
    comparison = compared(close_systems, "rouge1", "a", "bootstrap", 20_000)["rouge1"]
    a, b, _ = comparison.measurement.segment_scores
    interval = stats.bootstrap([b], np.mean, method="percentile", rng=0).confidence_interval
    assert [comparison.low[1], comparison.high[1]] == approx(list(interval), abs=0.002)
    assert comparison.raw_p[1] == approx(stats.ttest_rel(a, b).pvalue, abs=0.02)


@pytest.mark.slow
def test_randomisation_agrees_with_trying_every_swap_in_sacrebleu():
    sample = load_sample("interiors")
    a, b = (outputs[:8] for outputs in sample.systems.values())
    tool = BLEU(references=list(zip(*sample.references[:8], strict=True)))

    def gap(swaps):
        one, other = zip(
            *(pair[::-1] if swap else pair for *pair, swap in zip(a, b, swaps, strict=True)),
            strict=True,
        )
        return abs(tool.corpus_score(one, None).score - tool.corpus_score(other, None).score)

    exact = np.mean([gap(swaps) >= gap([0] * 8) - 1e-9 for swaps in product([0, 1], repeat=8)])
    corpus = Corpus({"a": a, "b": b}, sample.references[:8])
    assert compared(corpus, "bleu", "a", "randomization", 40_000)["bleu"].p[1] == approx(
        exact, abs=0.006
    )


def test_holm():
    # Sorted: 0.005 x 4, 0.01 x 3, 0.03 x 2, and 0.04 x 1 raised to the one before it.
    assert holm(np.array([0.01, 0.04, 0.03, 0.005])) == approx([0.03, 0.06, 0.06, 0.02])


def test_the_seed_alone_decides_the_resamples(close_systems):
    low = [
        compared(close_systems, ids, "a", "bootstrap", 200, seed)["bleu"].low[0]
        for ids, seed in [("bleu", 1), ("chrf,bleu", 1), ("bleu", 2)]
    ]
    assert low[0] == low[1] != low[2]
