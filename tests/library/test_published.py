"""Figures that others published for public data."""

import json

import numpy as np
import pytest
from pytest import approx
from scipy.stats import kendalltau

from metrics import Corpus, score, score_corpus


def published(shared, name):
    return json.loads((shared / name / "published.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("suffix", "used"), [("A", slice(0, 1)), ("B", slice(1, 2)), ("all", slice(0, 2))]
)
def test_wmt22_bleu_and_chrf(shared, public_corpus, suffix, used):
    corpus, table = public_corpus("wmt22-en-zh"), published(shared, "wmt22-en-zh")["scores"]
    results = score_corpus(
        Corpus(corpus.systems, [each[used] for each in corpus.references]), "bleu,chrf"
    )
    assert len(results) == 13
    for system, by_metric in results.items():
        for metric, result in by_metric.items():
            assert 100 * result.score == approx(table[system][f"{metric}-{suffix}"], abs=0.01)


def test_e2e_bleu_nist_and_cider(shared, public_corpus):
    corpus, table = public_corpus("e2e"), published(shared, "e2e")["scores"]["tgen"]
    results = score(
        corpus.systems["tgen"], corpus.references, "bleu,nist,cider", {"bleu.lowercase": True}
    )
    assert 100 * results["bleu"].score == approx(table["BLEU"], abs=0.005)
    assert results["nist"].score == approx(table["NIST"], abs=0.00005)
    # pycocoevalcap on 13a tokens less punctuation. The published 2.2338 used the PTB tokeniser.
    assert results["cider"].score == approx(2.2235, abs=0.00005)


def bootstrap_weights(segments):
    """How ROUGE-1.5.5's 1,000 resamples weigh each segment: Perl's drand48, seeded 0 to 999."""
    by_name = sorted(range(segments), key=lambda at: f"{at + 1}.")
    counts = np.zeros(segments)
    for seed in range(1000):
        state = seed << 16 | 0x330E
        for _ in range(segments):
            state = (0x5DEECE66D * state + 0xB) % 2**48
            counts[by_name[state * segments >> 48]] += 1
    return counts / counts.sum()


@pytest.mark.parametrize(
    ("metric", "name"),
    [("rouge1", "1"), ("rouge2", "2"), ("rougeL", "L"), ("rougeS", "S*"), ("rougeSU", "SU*")],
)
def test_rouge_155_to_its_last_digit(shared, public_corpus, metric, name):
    corpus = public_corpus("rouge155-sample")
    table = published(shared, "rouge155-sample")["runs"]["-c 95 -2 -1 -U -r 1000 -n 4 -w 1.2 -a"][
        "scores"
    ]
    weights, pooled = bootstrap_weights(len(corpus)), {f"{metric}.references": "pooled"}
    for system, outputs in corpus.systems.items():
        each = [
            score(*pair, metric, pooled)[metric]
            for pair in zip(outputs, corpus.references, strict=True)
        ]
        figures = weights @ [
            [one.parts["precision"], one.parts["recall"], one.score] for one in each
        ]
        assert figures == approx(
            [table[system][f"ROUGE-{name}"][part]["value"] for part in "PRF"], abs=2e-5
        )


def test_ted_segment_scores_correlate_with_the_experts_as_known(shared, public_corpus):
    corpus = public_corpus("ted-zh-en-mqm")
    rows = [
        line.split(",")
        for line in (shared / "ted-zh-en-mqm/human.csv").read_text().splitlines()[1:]
    ]
    results, place = (
        score_corpus(corpus, "bleu,chrf"),
        {name: at for at, name in enumerate(corpus.ids)},
    )
    for metric, known in {"bleu": 0.1257, "chrf": 0.1446}.items():
        scores = [results[system][metric].segments[place[name]] for name, system, *_ in rows]
        assert kendalltau(scores, [float(row[-1]) for row in rows]).statistic == approx(
            known, abs=1e-4
        )
