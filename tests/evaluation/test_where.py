import numpy as np
import pytest
from nltk.translate.bleu_score import sentence_bleu
from pytest import approx
from sacrebleu import CHRF

from metrics import Corpus, score, score_corpus
from metrics.evaluation import segments
from metrics.evaluation.breakdown import by_length, by_tag, group_scores
from metrics.evaluation.ngram_gaps import NgramGap, ngram_gaps
from metrics.reading.samples import load_sample
from metrics.reports.where_sheets import breakdown_verdict
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure
from metrics.text.tokenizers import Tokenizer

SMALL = Corpus(
    {"a": ["the red door", "the the cat", "go"], "b": ["a red gate", "the cat", "stop now"]},
    ["the red door", "the cat", "stop now"],
)


def test_groups_score_as_sacrebleu_scores_their_segments():
    corpus = load_sample("translation")
    chrf = measure(corpus, configure("chrf"))["chrf"]
    for grouping in (by_length(corpus), by_tag(corpus, "domain")):
        scores, sizes = group_scores(chrf, grouping)
        assert sum(sizes) == len(corpus)
        members = np.flatnonzero(grouping.group_of == 1)
        outputs = [corpus.systems["t5-small"][at] for at in members]
        expected = CHRF().corpus_score(outputs, [[corpus.references[at][0] for at in members]])
        assert scores[0, 1] == approx(expected.score / 100)


def test_length_buckets_hold_the_lengths_that_they_name():
    grouping = by_length(Corpus({"a": ["x"] * 10}, ["w " * length for length in range(1, 11)]))
    assert [grouping.labels[group] for group in grouping.group_of[[0, 1, 2, 9]]] == [
        "1–2",
        "1–2",
        "3–4",
        "9–10",
    ]


def test_ngram_gaps_count_clipped_matches():
    ahead, behind = ngram_gaps(SMALL, "a", "b", Tokenizer("13a"))[1]
    assert ahead == [NgramGap("door", 1, 0), NgramGap("the", 2, 1)]
    assert behind == [NgramGap("now", 0, 1), NgramGap("stop", 0, 1)]


def test_a_lead_respects_the_direction_of_the_metric():
    for measurement in measure(SMALL, configure("rouge1,wer")).values():
        assert segments.highest_first(np.arange(3), segments.lead(measurement, 0, 1)).tolist() == [
            0,
            1,
            2,
        ]


def test_disagreement_finds_the_shuffled_segment():
    corpus = Corpus({"s": ["a b c x", "d c b a", "a b x x", "a x x x"]}, ["a b c d"] * 4)
    assert (
        segments.disagreement(*measure(corpus, configure("rouge1,wer")).values(), 0).argmax() == 1
    )


def test_search_and_sample():
    assert segments.search(SMALL, "GATE", ["a"]).tolist() == []
    assert segments.search(SMALL, "GATE", ["a", "b"]).tolist() == [0]
    small, large, other = (
        segments.random_sample(np.arange(99), *how).tolist() for how in [(5, 1), (9, 1), (5, 2)]
    )
    assert small == large[:5] != other


def test_a_pool_gives_nltks_bleu_and_other_metrics_say_why_not():
    sample = load_sample("interiors")
    pool, outputs = (
        [each[0] for each in sample.references[:150]],
        sample.systems["lstm-late"][200:206],
    )
    settings = {"bleu.tokenizer": "none", "bleu.smoothing": "none"}
    results = score_corpus(Corpus({"a": outputs}, pool, pool=True), settings=settings)["a"]
    expected = [
        sentence_bleu([text.split() for text in pool], output.split()) for output in outputs
    ]
    assert results["bleu"].segments == approx(expected)
    aligned = score(outputs, [pool] * len(outputs), "chrf,gleu,wer,rouge2,rougeL,exact")
    assert {name: results[name].score for name in aligned} == approx(
        {n: r.score for n, r in aligned.items()}
    )
    assert all("reference pool" in results[name].reason for name in ("cider", "ter", "nist"))


def test_the_verdict_counts_the_groups_that_each_system_leads():
    corpus = Corpus(SMALL.systems, SMALL.references, tags={"kind": ["x", "y", "z"]})
    wer = measure(corpus, configure("wer"))["wer"]
    # Errors of a: 0/3, 1/2 and 2/2. Of b: 2/3, 0 and 0.
    assert breakdown_verdict(wer, by_tag(corpus, "kind"), 0, 1) == (
        'Of 3 groups, "a" leads on WER in 1 and "b" in 2. The widest gap is in "z" (kind), in favour of "b".'
    )


@pytest.mark.parametrize(
    "values",
    [
        ["1", "2", "10", "easy"],
        ["-10", "-2", "1e-3", "0.25", "0.5", "007", "12"],
        ["0,25", "0,5", "2"],
        ["500", "1,000", "20,000"],
        ["5%", "12.5%", "100%"],
        ["0-9", "10-19", "100-109"],
        ["t=0.25", "t=0.5", "v1.9", "v1.10"],
    ],
)
def test_a_tags_numbers_are_in_order_of_size(values):
    tags = [*sorted(values, reverse=True), values[0]]
    grouping = by_tag(Corpus({"a": tags}, tags, tags={"level": tags}), "level")
    assert grouping.labels == values
    assert [grouping.labels[at] for at in grouping.group_of] == tags
