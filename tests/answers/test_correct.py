import json
import threading

import numpy as np
import pytest
from graded_cases import ALL
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from benchmarks.verdicts import ANSWERS
from metrics import Corpus, InputError, score, score_corpus
from metrics.evaluation.explanation import explain
from metrics.reports.working import explanation_html
from metrics.scorers.answers.forms import expression
from metrics.scorers.answers.grading import Grader, Rules
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure


def graded(output, reference, source="", **rules):
    return Grader([reference], source, Rules(**rules)).grade(output)


@pytest.mark.slow
@pytest.mark.parametrize(("source", "reference", "output", "status"), ALL, ids=lambda t: t[:24])
def test_grades(source, reference, output, status):
    assert graded(output, reference, source).status.name == status


@pytest.mark.parametrize(
    ("output", "is_right"),
    [
        ("Negative.", True),
        ("Sentiment: NEGATIVE", True),
        ("It is negative, not positive.", True),
        ("It starts out positive, but on the whole it is negative.", True),
        ("Some words are positive. Overall, the review is negative.", True),
        ("very_negative", False),
        ("Negative or neutral.", False),
        ("positive, negative, neutral", False),
        ("It is not negative.", False),
    ],
)
def test_a_label_of_the_references_closed_set(output, is_right):
    references = ["negative", "positive", "neutral", "very negative"] * 2
    assert score([output] * 8, references, "correct")["correct"].segments[0] == is_right


def test_a_mixed_test_set_is_graded_row_by_row_and_prose_is_left_out():
    references = [
        "B",
        "yes",
        "12",
        '{"a": 1}',
        "Oslo",
        "The ferry leaves the harbour at noon every day.",
    ]
    outputs = ["So (B).", "No.", "A dozen is 12.", "", "I cannot answer that.", "It leaves."]
    result = score(outputs, references, "correct")["correct"]
    assert result.segments == (1, 0, 1, 0, 0, None)
    assert result.parts == approx({"wrong": 1 / 5, "no_answer": 1 / 5, "declined": 1 / 5})


def test_the_json_has_the_text_that_was_graded(cli, write):
    files = (
        write("ref.txt", "42\nOslo\n7\n"),
        write("a.txt", "So it is 41 pens.\nIt is OSLO.\nHmm.\n"),
    )
    entry = cli.json("score", "-r", *files, "-m", "correct", "--segments")["systems"]["a"][
        "correct"
    ]
    assert (entry["segments"], entry["answers"]) == ([0, 1, 0], ["41", "OSLO", None])


def test_a_pattern_says_where_the_answer_is():
    outputs = ["RESULT=5. The answer is 6.", "The answer is 5.", "RESULT=4, RESULT=five"]
    result = score(outputs, ["5"] * 3, "correct", {"correct.pattern": r"RESULT=(\w+)"})["correct"]
    assert (result.segments, result.parts["no_answer"]) == ((1, 0, 1), approx(1 / 3))
    assert result.label == "Correct (own pattern)" and r"pattern:RESULT=(\w+)" in result.signature
    with pytest.raises(InputError, match="not a regular expression"):
        configure("correct", {"correct.pattern": "(a"})


def test_strict_matching_takes_only_the_reference_itself():
    outputs = ["jane austen.", "Answer: Jane Austen", "Austen", "It is Jane Austen"]
    result = score(outputs, ["Jane Austen"] * 4, "correct", {"correct.strict": True})["correct"]
    assert (result.segments, result.label) == ((1, 1, 0, 0), "Correct (strict)")


def test_the_working_marks_the_graded_span_and_keeps_text_as_text():
    corpus = Corpus({"a": ["<i>Not</i> 3. The answer is 4."]}, ["3"])
    html = explanation_html(
        explain(measure(corpus, configure("correct"))["correct"], 0, ["a"]), False
    )
    assert '&lt;i&gt;Not&lt;/i&gt; 3. The answer is <b class="graded wrong">4</b>' in html
    assert "Answers &#34;4&#34;, not &#34;3&#34;." in html


@pytest.mark.slow
def test_math_verify_works_in_a_thread_and_is_stopped_when_it_takes_too_long(monkeypatch):
    grades = []
    thread = threading.Thread(target=lambda: grades.append(graded("$\\sqrt{8}$", "2\\sqrt{2}")))
    thread.start()
    thread.join()
    assert grades[0].status.name == "RIGHT"
    monkeypatch.setattr(expression, "_SECONDS", 0.5)
    assert "gave up" in graded("\\boxed{9^{9^{9^{9}}} + \\sqrt{3}}", "2\\sqrt{2}").why
    monkeypatch.undo()
    assert graded("$\\sqrt{8}$", "2\\sqrt{2}").status.name == "RIGHT"


PIECES = [
    *"AB(). ,:\n-/$*{}²٣İ是",
    "12",
    "0",
    " or ",
    "not ",
    "no",
    "answer is ",
    "yes",
    "e9",
    " km",
    "\\frac",
]


@pytest.mark.slow
@settings(max_examples=400)
@given(*[st.lists(st.sampled_from(PIECES), max_size=size).map("".join) for size in (14, 3, 10)])
def test_any_text_gets_a_grade_whose_span_is_in_the_output(output, reference, source):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(expression._MATH_VERIFY, "ask", lambda question, seconds: False)
        grade = graded(output, reference + "1" * (not reference.strip()), source)
    assert grade.span is None or 0 <= grade.span[0] <= grade.span[1] <= len(output)


def test_the_shared_answers(shared):
    lines = (shared.parent / "answers.jsonl").read_text("utf-8").splitlines()
    cases = list(map(json.loads, lines))
    column = {key: [case[key] for case in cases] for key in cases[0]}
    corpus = Corpus({"a": column["output"]}, column["references"], sources=column["source"])
    assert list(score_corpus(corpus, "correct")["a"]["correct"].segments) == column["right"]


def test_it_agrees_with_the_people_who_marked_natural_questions(shared):
    grades = measure(ANSWERS.corpus, configure("correct"))["correct"].segment_scores
    agrees = grades == ANSWERS.ratings
    assert agrees.mean() >= 0.915 and agrees.mean(axis=1).min() >= 0.89
    assert list(np.argsort(grades.mean(axis=1))) == list(np.argsort(ANSWERS.ratings.mean(axis=1)))
