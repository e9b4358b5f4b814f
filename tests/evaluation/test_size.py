import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sacrebleu import BLEU
from scipy.stats import binom

from benchmarks.power import share_found
from metrics import Corpus, curve, score_corpus
from metrics.core.batch import Batch
from metrics.evaluation.curve import DEFAULT_SIZES, size_curves
from metrics.evaluation.reference_count import reference_curve
from metrics.evaluation.significance import compare_systems
from metrics.evaluation.sufficiency import flip_rates, segments_needed
from metrics.reading.samples import load_sample
from metrics.reports.charts import flips_chart
from metrics.reports.palette import colour
from metrics.reports.size_sheets import skipped_size_notes
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure


def part_of(corpus, segments):
    systems = {name: [texts[at] for at in segments] for name, texts in corpus.systems.items()}
    return Corpus(systems, [corpus.references[at] for at in segments])


@pytest.fixture(scope="module")
def corpus():
    return part_of(load_sample("interiors"), range(200))


@pytest.fixture(scope="module")
def measured(corpus):
    return measure(corpus, configure())


@pytest.mark.slow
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
    assert need.is_extrapolated == is_extrapolated == ("extrapolated" in need.power_sentence)
    assert need.sentence.startswith('"a" leads "b"')


def test_a_tie_needs_no_number():
    assert segments_needed(duel(10, 10, 0), 0, 1).segments is None


def test_score_by_number_of_references():
    corpus = Corpus({"a": ["x y"] * 4}, [["x y", "p q"]] * 4)
    by_count = reference_curve(corpus, configure("rouge1"))
    assert by_count.counts == [1, 2]
    assert by_count.scores["rouge1"].ravel() == approx([0.5, 1])


def test_enough_is_said_only_where_the_leaderboard_finds_the_gap():
    # Of 100 segments, each system is right in more than the one before. A gap of 6 has p = 1/32,
    # which passes alone but not after Holm's correction.
    rights = [0, 6, 7, 8, 12, 60]
    systems = {str(right): ["x"] * right + ["y"] * (100 - right) for right in rights}
    rouge = measure(Corpus(systems, ["x"] * 100), configure("rouge1"))["rouge1"]
    p = np.array([compare_systems([rouge], name)["rouge1"].p for name in systems])
    for first, second in combinations(range(len(rights)), 2):
        need = segments_needed(rouge, first, second)
        is_clear = max(p[first, second], p[second, first]) < 0.05
        assert (need.segments <= 100) == is_clear == ("too few" not in need.sentence)
    assert "corrected for 5 tests" in segments_needed(rouge, 0, 1).sentence
    assert "are enough" in segments_needed(rouge, 0, 5).sentence


@pytest.mark.parametrize("wins", [55, 60, 62, 63, 64, 66, 75, 100])
def test_one_size_is_called_needed_and_a_smaller_corpus_is_not_called_enough(wins):
    need = segments_needed(duel(wins, 100 - wins, 0), 0, 1)
    said = " ".join(need.sentences)
    assert re.findall(r"needs about (\d+)", said) == [str(need.segments_for_power)]
    assert ("enough" in said) == (need.segments_for_power <= 100)


def test_a_gap_that_only_just_passes_is_not_called_enough():
    assert "only just show it" in segments_needed(duel(6, 0, 94), 0, 1).sentence


@pytest.mark.parametrize(("wins", "losses", "ties"), [(75, 25, 0), (60, 40, 0), (12, 2, 86)])
def test_the_size_for_power_gives_the_exact_sign_test_about_80_percent(wins, losses, ties):
    # Swapping outputs that score 1 or 0 is the sign test on the segments that differ.
    size = segments_needed(duel(wins, losses, ties), 0, 1).segments_for_power
    differing = np.arange(size + 1)
    most_losses = binom.ppf(0.025, differing, 0.5) - 1
    passes = binom.cdf(most_losses, differing, losses / (wins + losses))
    assert binom.pmf(differing, size, 1 - ties / 100) @ passes == approx(0.8, abs=0.07)


@pytest.mark.slow
@pytest.mark.parametrize("test", ["randomization", "bootstrap"])
def test_simulated_test_sets_find_the_gap_half_the_time_and_four_times_in_five(test):
    random, words = np.random.default_rng(0), list("abcdefghijkl")

    def outputs(errors):
        return [" ".join(np.where(random.random(12) < errors, "x", words)) for _ in range(400)]

    corpus = Corpus({"a": outputs(0.2), "b": outputs(0.24)}, [" ".join(words)] * 400)
    bleu = measure(corpus, configure("bleu"))["bleu"]
    need = segments_needed(bleu, 0, 1, test)
    assert share_found(bleu, need.segments, 300, test) == approx(0.5, abs=0.08)
    assert share_found(bleu, need.segments_for_power, 300, test) == approx(0.8, abs=0.07)


def test_the_command_and_the_report_give_both_figures_and_name_the_sizes_left_out(cli, write):
    lines = ["a,b,reference", *["x,y,x"] * 60, *["y,x,x"] * 40]
    words = write("duel.csv", "\n".join(lines)), "-m", "rouge1"
    document = cli.json("curve", *words, "--pair", "a", "b")
    need = document["pair"]["rouge1"]
    # (1.96 x 1 + 0.84 x 0.98)^2 / 0.2^2 + 2 / 0.2, for a gap of 0.2 with a spread of 0.98
    assert need["segments_for_power"] == approx(204, rel=0.1)
    left_out = "The corpus has 100 segments, so there is no subset of 200, 300 and 1,000."
    assert left_out in document["notes"]
    cli.text("report", *words, "-o", "report.html")
    for text in (cli.text("curve", *words, "--pair", "a", "b"), Path("report.html").read_text()):
        text = " ".join(text.split())
        assert f"new test set needs about {need['segments_for_power']} segments" in text
        assert left_out in text


def test_a_size_that_one_metric_lacks_is_explained():
    corpus = Corpus({"a": ["x y", "y z", "z x"]}, [["x y"], ["y y"], []])
    curves = size_curves(measure(corpus, configure("cider")).values(), [1, 2, 3], 5, 0)
    assert skipped_size_notes(list(curves.values()), [1, 2, 3, "all"]) == [
        "CIDEr-D needs 2 segments, so it has no score at 1.",
        "CIDEr-D scored 2 segments, so it has no score at 3.",
    ]


def test_charts_label_every_usual_size_and_give_each_line_of_flips_a_colour():
    measured = measure(load_sample("interiors"), configure("bleu,rouge1,wer"))
    figure = flips_chart(list(size_curves(measured.values(), DEFAULT_SIZES, 5, 0).values()), 0, 1)
    assert figure.layout.xaxis.ticktext == ("1", "10", "100", " <br>200", "300", "1,000")
    assert len({line.line.color for line in figure.data} - {colour(0), colour(1)}) == 3
