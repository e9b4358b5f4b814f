"""What holds for every metric, found through the registry."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from metrics import Corpus, InputError, score, score_corpus
from metrics.scorers import engine
from metrics.scorers.registry import METRICS, configure

REFERENCES = [
    ["The ferry leaves the harbour at noon today.", "At noon the boat departs from the port."],
    ["Our train was late again this morning."],
    ["She planted three apple trees behind the old barn."],
]
SYSTEMS = {
    "copy": [each[0] for each in REFERENCES],
    "near": [
        "The ferry leaves at noon.",
        "Our bus was late this morning.",
        "She planted apple trees.",
    ],
    "far": ["Bananas are yellow", "Music filled every hall", "Nobody won"],
}
WITH_REFERENCES = [
    metric.card.id
    for metric in configure()
    if metric.card.needs_references and metric.suits(Corpus(SYSTEMS, REFERENCES))
]


@pytest.mark.parametrize("name", WITH_REFERENCES)
def test_a_copy_beats_a_near_miss_which_beats_unrelated_text(name):
    card, results = METRICS[name].card, score_corpus(Corpus(SYSTEMS, REFERENCES), name)
    copy, near, far = (
        results[system][name].score * (1 if card.higher_is_better else -1) for system in SYSTEMS
    )
    assert copy > near > far


@pytest.mark.parametrize("name", METRICS)
def test_the_card_is_filled_in_and_the_signature_has_every_option(name):
    metric = configure(name)[0]
    assert all(
        [metric.card.idea, metric.card.blind_spots, metric.card.citation, metric.card.held_to]
    )
    assert set(metric.options()) - {"language"} <= set(metric.signature_fields(2))


@pytest.mark.slow
@given(
    st.lists(
        st.tuples(st.text(max_size=12), st.lists(st.text(max_size=12), max_size=2)),
        min_size=1,
        max_size=3,
    )
)
def test_any_text_gets_a_score_in_range_or_a_reason(segments):
    for name, result in score(*zip(*segments, strict=True)).items():
        card = METRICS[name].card
        json.dumps([result.as_json(), result.segments], allow_nan=False)
        assert (result.score is None) == bool(result.reason)
        assert result.score is None or card.low <= result.score <= (card.high or np.inf) + 1e-9


def test_neither_blocks_nor_other_systems_change_a_score(monkeypatch):
    alone = score(SYSTEMS["near"], REFERENCES)
    monkeypatch.setattr(engine, "_BLOCK_CHARACTERS", 1)
    together = score_corpus(Corpus(SYSTEMS, REFERENCES))["near"]
    for name, result in alone.items():
        assert together[name].segments == approx(result.segments), name
        assert together[name].score == approx(result.score), name


def test_a_segment_too_costly_for_one_metric_is_named_and_the_rest_go_on():
    long = "the " * 1500
    results = score(
        [long, "a b"], [long + "end", "a b"], "ter,meteor,bleu", {"meteor.variant": "paper"}
    )
    for name in ("ter", "meteor"):
        assert results[name].segments[0] is None
        assert "segment 1" in results[name].notes[-1]
    assert results["bleu"].score > 0.99


@pytest.mark.parametrize(
    ("ids", "settings", "message"),
    [
        ("blue", {}, "Did you mean bleu"),
        ("bleu", {"bleu.ordr": 1}, "no option 'ordr'"),
        ("bleu", {"bleu.order": 0}, "whole number from 1 to 9"),
        ("bleu", {"bleu.lowercase": "maybe"}, "true or false"),
        ("chrf", {"chrf.beta": "nan"}, "a number from"),
        ("bleu", {"order": 1}, "METRIC.OPTION"),
    ],
)
def test_bad_settings_name_the_cause(ids, settings, message):
    with pytest.raises(InputError, match=message):
        score("a", "a", ids, settings)


@pytest.mark.slow
def test_overlap_scores_import_nothing_heavy():
    code = "import sys, metrics; metrics.score('a cars', 'a auto'); print(*sys.modules)"
    root = Path(__file__).parents[2]
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=root, capture_output=True, text=True, check=True
    )
    assert {"streamlit", "torch", "nltk", "transformers", "pandas"}.isdisjoint(
        loaded.stdout.split()
    )
