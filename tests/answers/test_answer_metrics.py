import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from torchmetrics.functional.text import squad

from metrics import Corpus, score
from metrics.evaluation.explanation import explain
from metrics.reports.working import explanation_html
from metrics.scorers.answers.squad import answer_words
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

PIECES = "the The a An an Paris paris İ 3.5 35 rock-and-roll it's “a” é 東京 . , ! _".split()
ANSWERS = st.lists(st.sampled_from([*PIECES, *" " * 10, "\n", "\xa0"]), max_size=10).map("".join)


def scored(name, output, references, **options):
    chosen = {f"{name}.{option}": value for option, value in options.items()}
    return score(output, references, name, chosen)[name]


def working_of(name, output, references):
    """The working, once it is known to be drawable and to give the score."""
    measurement = measure(Corpus({"a": [output]}, [references]), configure(name))[name]
    explanation = explain(measurement, 0, ["a"])
    explanation_html(explanation, x100=False).encode()
    assert explanation.workings["a"].score == approx(measurement.scores[0])
    return explanation.workings["a"]


@pytest.mark.slow
@settings(max_examples=200)
@given(ANSWERS, st.lists(ANSWERS.filter(answer_words), min_size=1, max_size=3))
def test_exact_match_and_token_f1_equal_torchmetrics(output, references):
    expected = squad(
        {"id": "1", "prediction_text": output}, {"id": "1", "answers": {"text": references}}
    )
    for name, theirs in (("exact-match", "exact_match"), ("token-f1", "f1")):
        ours = working_of(name, output, references).score
        assert 100 * ours == approx(float(expected[theirs]), abs=1e-4)


def test_token_f1_links_the_words_as_typed():
    working = working_of("token-f1", "It's the Eiffel tower!", ["An Eiffel Tower"])
    (view,) = working.views
    assert [view.candidate_spans[link.here] for link in view.links] == [(9, 15), (16, 22)]
    assert working.score == approx(2 * 2 / (3 + 2))


@pytest.mark.parametrize("name", ["exact-match", "token-f1"])
@pytest.mark.parametrize("reference", ["A", "."])
def test_a_reference_that_squads_rules_erase_matches_only_itself(name, reference):
    outputs = ["", "The", "...", reference]
    assert [working_of(name, each, reference).score for each in outputs] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("output", "reference", "expected"),
    [
        ("9 * 2 = 18, so she makes $18.00.", "She sells 16 - 7 = 9 eggs.\n#### 18", 1),
        ("It is 18, or maybe 19", "18", 0),
        ("1,200", "1200", 1),
        ("The list is 1,2,3", "3", 0),
        ("10-3 = 7", "7", 1),
        ("1/4", "3/4", 0),
        ("5 m", "5 km", 0),
        ("\\boxed{12{,}500}", "12500", 1),
        ("It fell to −3", "3", 0),
        ("答案是-3。", "-3", 1),
        ("About .5 ...", "0.5", 1),
        ("eighteen", "18", 1),
        ("7", ["No number", "6", "7"], 1),
    ],
)
def test_number_match(output, reference, expected):
    assert working_of("number-match", output, reference).score == expected


def test_a_reference_without_a_number_is_left_out_and_never_scores_0():
    result = scored("number-match", ["4", "Paris", "5"], ["4", "Paris", "6"])
    assert (result.score, result.segments) == (0.5, (1, None, 0))
    assert "segment 2" in result.notes[0]


@pytest.mark.parametrize("name", ["number-match", "json-valid", "json-fields"])
def test_prose_gets_a_reason(name):
    result = scored(name, "[Music] The ferry left.", "The ferry leaves at noon.")
    assert result.score is None
    assert result.reason


ORDER = '{"item": "lamp", "count": 1, "gift": true, "tags": ["a", "b"], "note": {}}'


@pytest.mark.parametrize(
    ("output", "valid", "fields"),
    [
        ('{"note": {}, "tags": ["a", "b"], "gift": true, "count": 1.0, "item": "lamp"}', 1, 6),
        ('{"item": "Lamp", "count": true, "gift": 1, "tags": ["b", "a"], "note": []}', 1, 0),
        ('{"item": "lamp", "count": "1", "tags": {"0": "a"}, "extra": 5}', 1, 1),
        ('{"item": "\\ud800", "count": 1' + "0" * 5000 + "}", 1, 0),
        ("null", 1, 0),
        (ORDER[:-1], 0, 0),
        (f"Here it is: {ORDER}", 0, 0),
        ('{"item": "lamp", "count": NaN}', 0, 0),
        ("[" * 5000, 0, 0),
        ("", 0, 0),
    ],
    ids=lambda value: str(value)[:20],
)
def test_json(output, valid, fields):
    assert working_of("json-valid", output, ORDER).score == valid
    assert working_of("json-fields", output, ORDER).score == approx(fields / 6)


def test_the_working_names_each_field():
    (table,) = working_of("json-fields", '{"a": [{"b": 2}]}', '{"a": [{"b": 1}], "c": "x"}').views
    assert table.rows == [["a[0].b", "1", "2", "no"], ["c", '"x"', "missing", "no"]]


@pytest.mark.parametrize("name", ["json-valid", "json-fields"])
def test_a_code_fence_is_invalid_until_it_is_allowed(name):
    output = f"```json\n{ORDER}\n```"
    strict, lenient = scored(name, output, ORDER), scored(name, output, ORDER, fenced=True)
    assert (strict.score, lenient.score) == (0, 1)
    assert "code fence" in strict.notes[0]
    assert "fences allowed" in lenient.label


def test_valid_json_needs_no_reference():
    assert scored("json-valid", ['{"a": 1}', '{"a": '], [[], []]).score == 0.5


def test_results_have_these_metrics_only_where_they_suit_or_are_named(cli, write):
    prose = "-r", write("r.txt", "It left at 5 on a wet day\n"), write("a.txt", "It left at 6\n")
    assert not re.search("JSON|Number match|Exact match", cli.text("score", *prose))
    assert "Number match" in cli.text("score", *prose, "-m", "number-match")
    scores = cli.json("score", *prose)["systems"]["a"]
    assert "chrf" in scores and not {"json-fields", "number-match", "exact-match"} & scores.keys()
    assert cli.json("score", *prose, "-m", "json-fields")["systems"]["a"]["json-fields"]["reason"]
    assert not re.search("JSON|Number match|Exact match", cli.text("failures"))
    assert "JSON fields" in cli.text("score", "-r", write("r.txt", ORDER), write("a.txt", "{}"))
