"""What the Corpus page and the report draw of a verdict."""

from html import unescape

import pytest

from metrics import Corpus
from metrics.core.wording import distinct_labels
from metrics.evaluation.evaluate import evaluate
from metrics.evaluation.plan import Plan
from metrics.evaluation.selections import selections
from metrics.reports.board import board_html
from metrics.reports.reader import Reader
from metrics.scorers.registry import configure
from metrics.text.diff import differing_spans


def judged(corpus):
    return evaluate(corpus, Plan(tuple(configure("chrf"))))


@pytest.mark.parametrize(
    ("first", "second", "only_first", "only_second"),
    [
        ("The ferry leaves at noon.", "The old ferry sails at noon.", ["leaves"], ["old", "sails"]),
        ("渡轮中午出发", "渡轮早上出发", ["中午"], ["早上"]),
        ("same", "same", [], []),
    ],
)
def test_the_word_diff(first, second, only_first, only_second):
    ours, theirs = differing_spans(first, second)
    assert [first[slice(*span)] for span in ours] == only_first
    assert [second[slice(*span)] for span in theirs] == only_second


def test_long_names_keep_what_tells_them_apart():
    names = [f"experiments/2026/llama-3-8b-lr{rate}-seed-1/predictions" for rate in ("1e4", "3e4")]
    assert distinct_labels([*names, "baseline"]) == ["…lr1e4…", "…lr3e4…", "baseline"]
    twins = ["a" * 20 + middle + "a" * 20 for middle in "xy"]
    assert len(set(distinct_labels(twins))) == 2


def test_each_count_has_its_outputs():
    references = ["It costs 30 dollars.", "It opens at noon.", "It is red."]
    outputs = {"a": references, "b": ["It costs 60 dollars.", "", "It is red."]}
    found = selections(judged(Corpus(outputs, references)))
    assert {key: each.segments for key, each in found.items()} == {
        "regressed:1": (0, 1),
        "findings:1": (0, 1),
        "number:1": (0,),
        "empty:1": (1,),
    }


def test_a_lead_on_overlap_alone_is_said_to_be_in_wording():
    references = [f"the ferry to pier {letter} leaves soon" for letter in "abcdefghijkl"]
    evaluation = judged(Corpus({"a": ["a boat goes"] * 12, "b": references}, references))
    assert evaluation.verdict.headline.startswith("Better in wording:")
    assert "better in wording" in board_html(evaluation, False)


def test_users_text_stays_text():
    text = '<img src=x onerror="1"> costs 30'
    corpus = Corpus(
        {"<i>a": [text], "b": [text.replace("30", "60")]}, [text], ids=["<u>"], sources=[text], tags={"<s>": ["<q>"]}
    )  # fmt: skip
    evaluation = judged(corpus)
    html = board_html(evaluation, False) + Reader(evaluation.findings, [0, 1], None).html([0])
    assert not any(tag in html for tag in ("<img", "<i>", "<u>", "<s>", "<q>"))
    assert text in unescape(html)


def test_the_reader_marks_the_graded_answer_and_folds_the_reasoning():
    corpus = Corpus({"a": ["<think>Is it <b>Rome?</think>It is Oslo."], "b": [None]}, ["Oslo"])
    evaluation = evaluate(corpus, Plan(tuple(configure())))
    html = Reader(evaluation.findings, [0, 1], None, graded=evaluation.verdict.measurements).html(
        [0]
    )
    assert 'It is <b class="graded right">Oslo</b>.' in html and "Failed or missing" in html
    assert "Reasoning, not scored</summary>" in html and "Is it &lt;b&gt;Rome?" in html
    assert selections(evaluation)["answers-no_answer:1"].segments == (0,)
