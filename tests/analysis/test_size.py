import numpy as np
import pytest
from pytest import approx
from sacrebleu import BLEU

from metrics import Corpus, curve, score_corpus
from metrics.analysis.curve import size_curves
from metrics.analysis.reference_count import reference_curve
from metrics.analysis.sufficiency import flip_rates, segments_needed
from metrics.corpus.samples import load_sample
from metrics.engine import measure
from metrics.registry import configure
from metrics.text.batch import Batch


def part_of(corpus, segments):
    systems = {name: [texts[at] for at in segments] for name, texts in corpus.systems.items()}
    return Corpus(systems, [corpus.references[at] for at in segments])


@pytest.fixture(scope="module")
def corpus():
    return part_of(load_sample("interiors"), range(200))


@pytest.fixture(scope="module")
def measured(corpus):
    return measure(corpus, configure())


def test_a_subset_scores_as_it_would_alone_with_its_weights_recomputed(corpus, measured):
    subset = np.arange(3, 200, 9)
    alone = score_corpus(part_of(corpus, subset))
    for name, each in measured.items():
        if each.rows is not None:
            expected = [alone[system][name].score for system in corpus.systems]
            assert each.combine(each.rows_of(subset).sum(axis=1)) == approx(expected), name


def test_bands_have_the_width_of_fresh_test_sets_even_at_full_size(measured):
    rouge = measured["rouge1"]
    for point in size_curves([rouge], [20, 100, "all"], 3000, 0)["rouge1"].points(0):
        standard_error = rouge.segment_scores[0].std() / point.size**0.5
        assert point.high - point.low == approx(2 * 1.96 * standard_error, rel=0.08)
    assert point.mean == approx(rouge.scores[0])


def test_first_n_pooled_and_averaged_scores(corpus, measured):
    bleu = size_curves([measured["bleu"]], [10, "all"], 5, 0)["bleu"]
    outputs = corpus.systems["lstm-early"]
    first = BLEU().corpus_score(outputs[:10], list(zip(*corpus.references[:10], strict=True)))
    each = map(BLEU(effective_order=True).sentence_score, outputs, corpus.references)
    assert bleu.first[0, 0] == approx(first.score / 100)
    assert bleu.segment_mean[1, 0] == approx(np.mean([one.score for one in each]) / 100)


def test_nist_drifts_up_and_cider_has_no_point_at_one_segment(corpus):
    points = curve(corpus, "nist,cider", sizes=[1, 10, "all", 5000], trials=30)["lstm-late"]
    assert [point.size for point in points["cider"]] == [10, 200]
    assert points["nist"][0].high < points["nist"][2].low


def test_new_sizes_and_trials_do_not_read_the_text(measured, monkeypatch):
    monkeypatch.setattr(Batch, "__init__", lambda *_: pytest.fail("the text was scored again"))
    one, same, other = (
        size_curves(measured.values(), [7, 30], 10, seed)["nist"].trials for seed in (1, 1, 2)
    )
    assert (one == same).all()
    assert (one != other).any()


def duel(wins, losses, ties):
    """Two systems whose ROUGE-1 is 1 or 0 in each segment."""
    first, second = "x" * wins + "y" * losses + "x" * ties, "y" * wins + "x" * losses + "x" * ties
    return measure(
        Corpus({"a": list(first), "b": list(second)}, ["x"] * len(first)), configure("rouge1")
    )["rouge1"]


def test_flips_at_one_segment_are_the_losses_and_half_the_ties():
    rates = flip_rates(size_curves([duel(60, 20, 20)], [1, "all"], 5000, 0)["rouge1"], 0, 1)
    assert rates == approx([0.2 + 0.1, 0], abs=0.02)


@pytest.mark.parametrize(("wins", "is_extrapolated"), [(75, False), (55, True)])
def test_segments_needed(wins, is_extrapolated):
    gap = (2 * wins - 100) / 100
    need = segments_needed(duel(wins, 100 - wins, 0), 1, 0)
    assert need.segments == approx(1.96**2 * (1 - gap**2) / gap**2, rel=0.2)
    assert need.is_extrapolated == is_extrapolated == ("extrapolated" in need.sentence)
    assert need.sentence.startswith('"a" leads "b"')


def test_a_tie_needs_no_number():
    assert segments_needed(duel(10, 10, 0), 0, 1).segments is None


def test_score_by_number_of_references():
    corpus = Corpus({"a": ["x y"] * 4}, [["x y", "p q"]] * 4)
    by_count = reference_curve(corpus, configure("rouge1"))
    assert by_count.counts == [1, 2]
    assert by_count.scores["rouge1"].ravel() == approx([0.5, 1])
