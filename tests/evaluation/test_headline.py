import pytest

from metrics import Corpus, InputError
from metrics.evaluation.headline import headline_for
from metrics.evaluation.plan import Plan, Question
from metrics.human.column_metric import column_metric
from metrics.reading.samples import load_sample
from metrics.scorers.registry import configure

METRICS = (*configure("all"), column_metric("cost"))
ARTICLE = "The ferry left the harbour at noon. It carried forty people to the island. " * 5


def chosen(corpus, scored=(), **plan):
    headline = headline_for(corpus, Plan(METRICS, **plan), scored)
    return headline.question, *(" ".join(m.card.id for m in some) for some in headline[1:])


def corpus_of(references, sources=None, output="a ferry left"):
    return Corpus({"a": [output] * len(references)}, references, sources=sources)


@pytest.mark.parametrize(
    ("references", "expected"),
    [
        (["Paris", "the Eiffel Tower", "1889"], ("correct", "correct", "")),
        (["东京", "北京"], ("correct", "correct", "")),
        (["She sells 9 eggs at $2 each, on every day.\n#### 18", "72 clips."], ("correct", "correct", "")),
        (["She sells 9 eggs at $2, and 9 * 2 = 18 dollars."] * 2, ("correct", "number-match", "")),
        (['{"count": 2}', "[1, 2]"], ("correct", "correct", "json-fields")),
        (["You have 30 days to return it.", "It is sent within 5 days."], ("wording", "chrf", "bleu")),
        (["Heck yes!", "See you there."], ("wording", "chrf", "bleu")),
        (["今天下午渡轮从港口出发前往小岛。"] * 2, ("wording", "chrf", "bleu")),
        (["The ferry leaves at noon. " * 10] * 2, ("wording", "chrf", "rouge2")),
        ([[], []], ("wording", "", "distinct self-bleu")),
    ],
)  # fmt: skip
def test_the_question_suits_the_references(references, expected):
    assert chosen(corpus_of(references)) == expected


def test_short_translations_are_no_answers():
    sources = ["Die Datei jetzt speichern", "Das Fenster nicht schließen", "Eine neue Seite öffnen"]
    references = ["Save the file", "Keep the window", "Open new page"]
    assert chosen(corpus_of(references * 3, sources * 3))[0] == "wording"


def test_without_references_it_checks_json_or_the_sources():
    assert chosen(corpus_of([[], []], output='{"n": 1')) == ("correct", "json-valid", "")
    assert chosen(corpus_of([[], []], [ARTICLE] * 2)) == ("faithful", "faithfulness", "")


def test_scored_metrics_of_meaning_and_columns_join():
    scored = ["ter", "column:cost", "wmd", "bertscore", "perplexity", "meaning"]
    assert chosen(load_sample("translation"), scored) == (
        "meaning", "meaning bertscore chrf column:cost", "",
    )  # fmt: skip
    assert chosen(corpus_of(["Oslo"]), ["bertscore"]) == ("correct", "correct", "bertscore")


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ({"headline": ("chrf",)}, ("wording", "chrf", "")),
        ({"headline": ("exact-match",)}, ("wording", "exact-match", "")),
        ({"headline": ("chrf", "correct")}, ("correct", "correct", "chrf")),
        ({"headline": ("chrf", "bertscore")}, ("meaning", "bertscore chrf", "")),
        ({"headline": ("column:cost",)}, ("own", "column:cost", "")),
        ({"headline": ("judge",)}, ("own", "judge", "")),
        ({"added": ("column:cost",)}, ("correct", "correct column:cost", "")),
        ({"added": ("column:cost",), "question": Question.OWN}, ("own", "column:cost", "")),
        ({"question": Question.WORDING}, ("wording", "chrf", "bleu")),
        ({"question": Question.WORDING, "headline": ("correct", "ter")}, ("wording", "ter", "correct")),
    ],
)  # fmt: skip
def test_named_metrics_ask_their_question(plan, expected):
    assert chosen(corpus_of(["Oslo", "Lima"]), **plan) == expected


@pytest.mark.parametrize("question", [Question.OWN, Question.FAITHFUL, Question.CORRECT])
def test_a_question_that_the_corpus_cannot_answer_is_refused(question):
    with pytest.raises(InputError, match=f"{question}” needs"):
        chosen(corpus_of([[], []]), question=question)
