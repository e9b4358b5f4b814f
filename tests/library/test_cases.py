"""Classroom examples, and small inputs on which other tools go wrong."""

import unicodedata

import pytest
from pytest import approx

from metrics import InputError, score

# Candidates, references, settings, and the right scores.
CASES = {
    "classroom-four-references": (
        ["Appeared calm when he was taken to the American plane, which will to Miami, Florida."],
        [
            [
                "Orejuela appeared calm as he was led to the American plane which will take him to Miami, Florida.",
                "Orejuela appeared calm while being escorted to the plane that would take him to Miami, Florida.",
                "Orejuela appeared calm as he was being led to the American plane that was to carry him to Miami in Florida.",
                "Orejuela seemed quite calm as he was being led to the American plane that would take him to Miami in Florida.",
            ]
        ],
        {"bleu.lowercase": True},
        {"bleu": 0.4184},
    ),
    "classroom-movie": (
        ["this movie was awesome too"],
        [["this movie was awesome"]],
        {},
        {"bleu": 0.66874, "rouge2": 0.857143},
    ),
    "classroom-heck-yes": (
        ["Yes!"],
        [["Heck yes!"]],
        {"bleu.lowercase": True, "bleu.order": 1},
        {"bleu": 0.6065},
    ),
    "classroom-heck-you-know-it": (
        ["You know it!"],
        [["Heck yes!"]],
        {"bleu.lowercase": True, "bleu.order": 1},
        {"bleu": 0.25},
    ),
    "classroom-heck-yup": (
        ["Yup."],
        [["Heck yes!"]],
        {"bleu.lowercase": True, "bleu.order": 1},
        {"bleu": 0.0},
    ),
    "classroom-heck-heck-no": (
        ["Heck no!"],
        [["Heck yes!"]],
        {"bleu.lowercase": True, "bleu.order": 1},
        {"bleu": 0.6667},
    ),
    "references-per-segment": (
        ["the ferry leaves at noon", "bananas are quite yellow"],
        [["the ferry leaves at noon"], ["our train was late again"]],
        {},
        {"bleu": 0.534174},
    ),
    "ragged-references": (
        ["the old bridge", "we met at the north gate"],
        [
            ["the old bridge fell down last night"],
            ["we met at the north gate", "we met by the north gate"],
        ],
        {},
        {"bleu": 0.64118, "ter": 0.307692},
    ),
    "short-identical": (["good morning"], [["good morning"]], {}, {"bleu": 1.0}),
    "one-word-line": (
        ["the ferry leaves at noon", "thanks"],
        [["the ferry leaves at noon"], ["thanks"]],
        {},
        {"bleu": 1.0},
    ),
    "pooled-not-averaged": (
        ["the ferry leaves at noon", "a red kite rose over the long grey wall today"],
        [["the ferry leaves at noon"], ["one kite flew over the old wall this morning"]],
        {},
        {"bleu": 0.343893},
    ),
    "chinese": (
        ["他今天坐火车去上海"],
        [["他昨天坐火车去上海"]],
        {},
        {"bleu": 0.750624, "ter": 0.111111, "rouge1": 0.888889},
    ),
    "cyrillic": (["поезд уходит в полдень"], [["поезд уходит в полдень"]], {}, {"rouge1": 1.0}),
    "umlaut": (["schön"], [["schän"]], {}, {"rouge1": 0.0}),
    "ter-unbounded": (["yes I think that is right"], [["yes"]], {}, {"ter": 5.0}),
    "nist-short": (["we sail at dawn"], [["we sail at dawn"]], {}, {"nist": 2.0}),
    "nist-two-references": (
        ["red boats sail past tall cliffs"],
        [["red boats sail near low dunes", "blue ships drift past tall cliffs"]],
        {},
        {"nist": 3.584963},
    ),
    "gleu": (["we sail at dawn"], [["we leave at dawn"]], {}, {"gleu": 0.4, "meteor": 0.638889}),
    "meteor-synonym": (["a red car"], [["a red auto"]], {}, {"meteor": 0.981481}),
    "meteor-paper-synonym": (
        ["a large house"],
        [["a big house"]],
        {"meteor.variant": "paper"},
        {"meteor": 0.981481},
    ),
    "meteor-paper-fewest-chunks": (
        ["the cat saw the dog"],
        [["the cat saw the dog near the barn"]],
        {"meteor.variant": "paper"},
        {"meteor": 0.646753},
    ),
    "rouge-lsum-one-line": (
        ["Prices rose. Shops closed."],
        [["Shops closed. Prices rose."]],
        {},
        {"rougeLsum": 1.0, "rougeL": 0.5},
    ),
    "empty-candidate": (
        [""],
        [["we sail at dawn"]],
        {},
        {"bleu": 0.0, "nist": 0.0, "rouge1": 0.0, "ter": 1.0},
    ),
    "cells-that-look-empty": (
        ["None", "NA", "null", "007"],
        [["None"], ["NA"], ["null"], ["007"]],
        {},
        {"chrf": 1.0},
    ),
    "classroom-fox": (
        ["A fast brown fox leaps over a lazy hound."],
        [["The quick brown fox jumps over the lazy dog."]],
        {"bertscore.model": "bert-base-uncased"},
        {"bertscore": 0.8552},
    ),
    "bertscore-roberta-leading-space": (
        ["Storms delayed the ferry until noon.", "Nobody expected the vote to pass."],
        [
            ["The ferry was held up by storms until midday."],
            ["Few thought the motion would carry."],
        ],
        {"bertscore.model": "roberta-large"},
        {"bertscore": 0.937162},
    ),
    "bertscore-blank-line": (
        ["we sail at dawn", ""],
        [["we sail at dawn"], ["bring a coat"]],
        {},
        {"bertscore": 0.5},
    ),
    "bertscore-hub-name": (
        ["we sail at dawn"],
        [["we leave at dawn"]],
        {"bertscore.model": "distilbert/distilbert-base-uncased"},
        {"bertscore": 0.932127},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_case(name, need_model):
    candidates, references, settings, expected = CASES[name]
    if "bertscore" in expected:
        need_model(settings.get("bertscore.model", "distilbert-base-uncased"))
    results = score(candidates, references, expected, settings)
    assert {metric: result.score for metric, result in results.items()} == approx(
        expected, abs=1e-4
    )


def test_composed_and_decomposed_accents_are_equal():
    text = "le café est fermé cet été"
    results = score(unicodedata.normalize("NFD", text), text, "bleu,chrf,ter")
    assert [result.score for result in results.values()] == approx([1, 1, 0])


def test_unequal_counts_are_refused_with_both():
    with pytest.raises(InputError, match=r"2 candidates.* 1\."):
        score(
            ["the ferry leaves at noon", "bananas are quite yellow"], [["the ferry leaves at noon"]]
        )


def test_cider_gives_one_pair_a_reason_and_no_score():
    result = score("a brown dog chases a ball", "a brown dog chases a ball")["cider"]
    assert result.score is None
    assert "idf" in result.reason


def test_bertscore_refuses_text_that_the_model_cannot_read(need_model):
    need_model("distilbert-base-uncased")
    result = score("🙂 🎉", "😡 💀", "bertscore")["bertscore"]
    assert result.score is None
    assert "cannot read" in result.reason
    assert "cannot read" in score("so 🙂", "so 😡", "bertscore")["bertscore"].notes[0]


def test_bertscore_reads_past_the_window(need_model):
    need_model("distilbert-base-uncased")
    opening = "the river runs past the mill . " * 75
    endings = "everyone survived the flood", "quarterly profits fell sharply"
    result = score(*(opening + ending for ending in endings), "bertscore")["bertscore"]
    assert result.score < 0.999
    assert "window" in result.notes[0]


def test_an_empty_cell_is_a_missing_reference():
    candidates, references, _, expected = CASES["ragged-references"]
    results = score(candidates, [[*references[0], ""], references[1]], expected)
    assert {metric: result.score for metric, result in results.items()} == approx(
        expected, abs=1e-4
    )


def test_a_corpus_without_4_grams_says_why_bleu_is_0():
    result = score(["good morning", "good night"], ["good morning", "good night"])["bleu"]
    assert result.score == 0
    assert "4-grams" in result.notes[0]


@pytest.mark.parametrize(
    ("reference", "tokenizer"),
    [
        ("他昨天坐火车去上海", "zh"),
        ("彼は昨日電車で東京へ行きました", "char"),
        ("เมื่อวานเขานั่งรถไฟไปเชียงใหม่", "char"),
        ("Yesterday he took the train to 上海 with a friend", "13a"),
        ("그는 어제 기차로 서울에 갔다", "13a"),
    ],
)
def test_the_script_picks_the_tokeniser_and_the_signature_names_it(reference, tokenizer):
    results = score(reference[:-1], reference)
    assert f"|tokenizer:{tokenizer}|" in results["bleu"].signature
    assert results["rouge1"].score > 0.7
    assert 0 < results["ter"].score < 0.3
    assert 0 < results["wer"].score < 0.3


def test_the_textbook_penalty_is_the_length_ratio_and_is_labelled():
    settings = {"bleu.penalty": "simple", "bleu.order": 1}
    result = score("we sail", "we sail at dawn today", "bleu", settings)["bleu"]
    assert result.score == approx(2 / 5)
    assert result.label == "BLEU-1 (simple penalty)"
    assert "penalty:simple" in result.signature


def test_a_segment_without_references_is_left_out_and_named():
    result = score(["a b", "c d", "e f"], ["a b", "", "e x"], "rouge1")["rouge1"]
    assert result.segments == (1, None, 0.5)
    assert result.score == 0.75
    assert "segment 2" in result.notes[0]
