"""Resampling by a tag, all pairs, and clusters."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from benchmarks.grouped_coverage import Population
from metrics import Corpus, InputError, compare
from metrics.core.measurement import Measurement
from metrics.evaluation.clusters import places
from metrics.evaluation.finding_tests import mcnemar
from metrics.evaluation.groups import Groups, document_tag, groups_of
from metrics.evaluation.significance import TESTS, compare_systems
from metrics.scorers.registry import configure


def scored(values, documents=None, metric="rouge1"):
    """A measurement whose score is the mean of the given values, a row for each system."""
    values = np.array(values, dtype=float)
    blanks = [""] * values.shape[1]
    tags = {} if documents is None else {"doc": list(map(str, documents))}
    corpus = Corpus({f"s{at}": blanks for at in range(len(values))}, blanks, tags=tags)
    return Measurement(configure(metric)[0], corpus, np.stack([values, np.ones_like(values)], -1))


def compared(measurement, *how, **more):
    (comparison,) = compare_systems([measurement], "s0", *how, **more).values()
    return comparison


def in_documents(count, length, seed=0):
    random = np.random.default_rng(seed)
    levels = random.normal(0.5, 0.08, (2, count, 1)) + np.array([0, 0.04])[:, None, None]
    values = levels + random.normal(0, 0.05, (2, count, length))
    return scored(values.reshape(2, -1), np.repeat(range(count), length)), values.mean(axis=2)


@pytest.mark.parametrize("count", [6, 40])
def test_the_bootstrap_of_equal_groups_agrees_with_students_t_on_their_means(count):
    measurement, (first, second) = in_documents(count, 10)
    comparison = compared(measurement, "bootstrap", 20_000, resample_by="doc")
    low, high = stats.ttest_1samp(first, 0).confidence_interval()
    assert comparison.high[0] - comparison.low[0] == approx(high - low, rel=0.05)
    assert comparison.raw_p[1] == approx(stats.ttest_rel(first, second).pvalue, abs=0.015)


@pytest.mark.parametrize(("count", "tolerance"), [(7, 1e-9), (15, 0.01)])
def test_randomisation_swaps_whole_groups(count, tolerance):
    measurement, (first, second) = in_documents(count, 10)
    signs = np.array(list(product([1, -1], repeat=count)))
    exact = np.mean(abs(signs @ (first - second)) >= abs(sum(first - second)) - 1e-9)
    comparison = compared(measurement, "randomization", 20_000, resample_by="doc")
    assert comparison.raw_p[1] == approx(exact, abs=tolerance)
    assert comparison.method.is_exact == (count == 7)


@pytest.mark.slow
@pytest.mark.parametrize("groups", [5, 30])
def test_intervals_cover_95_in_100_only_by_group(groups):
    measurement, _ = in_documents(500, 20)
    lengths = np.random.default_rng(1).integers(4, 21, 500)
    documents = [20 * at + np.arange(length) for at, length in enumerate(lengths)]
    population = Population(measurement, documents)
    covered, false_gaps = population.rates(groups, 300, "doc", "bootstrap")
    assert (0.92 <= covered <= 0.985, false_gaps < 0.08) == (True, True)
    assert population.rates(groups, 60, "", "bootstrap")[0] < 0.7


@pytest.mark.parametrize("test", TESTS)
def test_a_copy_gets_p_1_and_a_wide_interval_stays_in_range(test):
    values = [0.1, 0.1, 0.9, 0.9]
    comparison = compared(scored([values, values], "aabb"), test, resample_by="doc")
    assert (comparison.p[1], comparison.low[0], comparison.high[0]) == (1, 0, 1)


def test_groups_need_not_be_neighbours_and_blanks_stand_alone():
    groups = groups_of(scored([[0] * 5], ["a", "", "b", "a", " "]).corpus, "doc")
    assert groups.group_of.tolist() == [0, 1, 2, 0, 3]
    assert groups.sums(np.arange(5.0)[None, :, None]).ravel().tolist() == [3, 1, 2, 4]


def test_a_group_that_a_metric_left_out_is_not_drawn():
    measurement = scored([[0.2, 0.4, 0.6, 0.8]], "abcc")
    measurement.rows[:, 0] = 0
    comparison = compared(measurement, resample_by="doc")
    assert (comparison.method.groups, np.isfinite(comparison.low[0])) == (2, True)


@pytest.mark.parametrize("seed", range(5))
def test_the_findings_test_by_group(seed):
    random = np.random.default_rng(seed)
    ours, theirs = random.random((2, 60)) < [[0.5], [0.3]]
    assert mcnemar(ours, theirs, Groups(np.arange(60))) == approx(mcnemar(ours, theirs))
    gaps = (ours.astype(int) - theirs).reshape(10, 6).sum(axis=1)
    exact = np.mean(abs(np.array(list(product([1, -1], repeat=10))) @ gaps) >= abs(gaps.sum()))
    assert mcnemar(ours, theirs, Groups(np.arange(60) // 6)) == approx(exact)


def one_bad_document(documents=8):
    """The new system gets a number wrong throughout the first document, and nowhere else."""
    references = [f"The ferry takes {n + 10} minutes today." for n in range(documents * 12)]
    new = [f"The ferry takes {n + 500} minutes today." for n in range(12)] + references[12:]
    tags = {"doc": [f"d{n // 12}" for n in range(len(references))], "one": ["x"] * len(new)}
    return Corpus({"old": references, "new": new}, references, tags=tags)


def test_one_bad_document_decides_the_verdict_only_by_segment():
    plain, grouped = (compare(one_bad_document(), resample_by=tag) for tag in (None, "doc"))
    assert (plain.verdicts["new"], grouped.verdicts["new"]) == ("worse", "no clear difference")
    assert grouped["systems"]["new"]["findings_p"] == 1
    assert all("|resample-by:doc|scorelens:" in each for each in grouped["signatures"])
    assert plain.sentence.endswith('This holds for these 8 documents ("doc") only.')
    assert grouped["notes"][-1].startswith('Resampled by "doc"')
    assert "more than these 4 groups" in compare(one_bad_document(4), resample_by="doc").sentence


@pytest.mark.parametrize(("tag", "said"), [("dco", 'There are: "doc"'), ("one", "two groups")])
def test_an_unusable_tag_is_refused(tag, said):
    with pytest.raises(InputError, match=said):
        compare(one_bad_document(), resample_by=tag)


@pytest.mark.parametrize(
    ("tag", "values", "is_hinted"),
    [
        ("docid", "aabb", True),
        ("Talk name", "aabb", True),
        ("doc", "abcd", False),
        ("doc_type", "aabb", False),
        ("domain", "aabb", False),
    ],
)
def test_which_tags_look_like_documents(tag, values, is_hinted):
    corpus = Corpus({"a": ["x"] * 4}, ["x"] * 4, tags={tag: list(values)})
    assert bool(document_tag(corpus)) == is_hinted


@pytest.fixture
def talks(write):
    corpus = one_bad_document()
    rows = zip(corpus.tags["doc"], corpus.references, corpus.systems["new"], strict=True)
    lines = (
        json.dumps({"doc": doc, "reference": ref, "old": ref, "new": new, "short": ref[:-12]})
        for doc, (ref,), new in rows
    )
    return write("talks.jsonl", "\n".join(lines))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["score", "compare", "report"])
def test_each_command_resamples_few_documents_only_when_asked(cli, talks, command):
    words = command, talks, "-m", "bleu", "--baseline", "old"
    assert "resample-by:doc" not in cli.text(*words)
    said = cli.text(*words, "--resample-by", "doc")
    assert "resample-by:doc" in said and "8 groups" in said


def test_a_column_that_was_read_as_an_id_comes_with_its_fix(cli, write):
    rows = "".join(f"d{n // 2},{n},the cat {n} sat,a cat {n} sat\n" for n in range(8))
    words = "score", write("t.csv", "batch_id,seg_id,reference,output\n" + rows), "-m", "chrf"
    assert "--column batch_id=tag" in cli.refusal(*words, "--resample-by", "batch_id")
    assert "4 groups" in cli.text(*words, "--resample-by", "batch_id", "--column", "batch_id=tag")


@pytest.mark.parametrize("test", TESTS)
def test_each_pair_has_the_p_that_it_has_against_a_baseline(test):
    measurement = scored(np.random.default_rng(0).random((4, 30)))
    every = compared(measurement, test, all_pairs=True).pair_p
    for base in range(4):
        (alone,) = compare_systems([measurement], f"s{base}", test).values()
        assert every[base] == approx(alone.raw_p, nan_ok=True)


@pytest.mark.parametrize(("metric", "sign"), [("rouge1", 1), ("wmd", -1)])
def test_clusters_and_rank_ranges(metric, sign):
    measurement = scored([[sign * score] * 2 for score in (5, 4, 3, 2, 1)], metric=metric)
    p = np.full((5, 5), 0.01)
    # 1 beats 2, but 1 and 3 cannot be told apart, so no line passes between any of the three.
    p[1, 3] = p[3, 1] = 0.05
    found = places(replace(compared(measurement), pair_p=p))
    assert [each.cluster for each in found] == [1, 2, 2, 2, 3]
    assert [each.rank_range for each in found] == ["1", "2–3", "3", "3–4", "5"]


def test_score_gives_all_pairs(cli, talks):
    words = "score", talks, "-m", "chrf", "--all-pairs", "--test", "randomization"
    systems = cli.json(*words, "--resample-by", "doc")["systems"]
    old, new, short = (systems[name]["chrf"] for name in ("old", "new", "short"))
    assert [each["cluster"] for each in (old, new, short)] == [1, 1, 2]
    assert (new["rank_range"], short["rank_range"]) == ([1, 2], [3, 3])
    # Eight documents all favour one side: 2 swaps in 256, times three for Holm's correction.
    gap = short["score"] - old["score"]
    assert short["pairs"]["old"] == approx({"gap": gap, "p_uncorrected": 2 / 256, "p": 6 / 256})
    assert all(title in cli.text(*words) for title in ("Cluster", "Against"))
