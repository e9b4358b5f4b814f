import pytest
import transformers
from pytest import approx

from metrics import Corpus, score_corpus
from metrics.evaluation.explanation import explain
from metrics.evaluation.headline import headline_for
from metrics.evaluation.plan import Plan
from metrics.findings.search import find
from metrics.reading.samples import load_sample
from metrics.reports.working import explanation_html
from metrics.scorers.engine import measure
from metrics.scorers.learned import support
from metrics.scorers.learned.faithfulness import Faithfulness
from metrics.scorers.learned.inference import DEFAULT_MODEL, READINGS, PairReader
from metrics.scorers.registry import configure
from metrics.text.passage import Passage
from metrics.text.source_index import SourceIndex

OPENED, RAIN, RIBBON, BOOKS = SENTENCES = [
    "The town opened its new library on Monday.",
    "Rain fell all day.",
    "The mayor cut the ribbon.",
    "The library holds 40,000 books.",
]
ARTICLE = " ".join(SENTENCES)
INVENTED = "The mayor was sued for fraud."


@pytest.fixture
def model(need_model):
    return need_model(DEFAULT_MODEL)


def corpus_of(output, source=ARTICLE):
    return Corpus({"a": [output]}, [[]], sources=[source])


def result_of(output, source=ARTICLE):
    return score_corpus(corpus_of(output, source), "faithfulness")["a"]["faithfulness"]


def explained(corpus):
    return explain(measure(corpus, [Faithfulness()])["faithfulness"], 0, ["a"])


def passage(claim, text):
    source = SourceIndex(text)
    return source.joined(source.covering(Passage(claim)))


def test_the_score_is_the_mean_of_what_transformers_says_of_each_passage(model):
    pipeline = transformers.pipeline("text-classification", str(model), top_k=None)

    def entails(premise, claim):
        (labels,) = pipeline([{"text": premise, "text_pair": claim}])
        return next(each["score"] for each in labels if each["label"] == "entailment")

    passive, joined = "The ribbon was cut by the mayor.", "The new library holds 40,000 books."
    wrong = "The library holds 90,000 books."
    expected = [
        entails(RIBBON, passive),
        max(0.99 * entails(f"{OPENED} {BOOKS}", joined), entails(BOOKS, joined)),
        entails(BOOKS, wrong),
        1,  # a sentence of the source
    ]
    result = result_of(f"{passive} {joined} {wrong} {RAIN}")
    assert result.score == approx(sum(expected) / 4, abs=1e-4)
    assert result.parts == {"supported": sum(each >= 0.9 for each in expected) / 4}
    assert result.signature.startswith(f"faithfulness|model:{DEFAULT_MODEL}")


@pytest.mark.parametrize(
    ("source", "paraphrase", "false_copy"),
    [
        (ARTICLE, "The weather was wet.", "The mayor never cut the ribbon."),
        ("Shares rose. A kitten slept on the couch.", "An animal was asleep.", "Shares fell."),
        ("The mayor never resigned.", "The mayor did not quit.", "The mayor resigned."),
    ],
)
def test_other_words_are_supported_and_copied_words_need_not_be(
    model, source, paraphrase, false_copy
):
    assert result_of(paraphrase, source).score > 0.8 > 0.2 > result_of(false_copy, source).score


def test_the_working_marks_each_sentence_and_gives_its_passage(model):
    output = f"Here is a summary:\nThe ribbon was cut by the mayor. {INVENTED} Is <b> more needed?"
    explanation = explained(Corpus({"a": [output]}, [["A library opened."]], sources=[ARTICLE]))
    working = explanation.workings["a"]
    assert [
        (output[slice(*each.span)], each.is_supported, each.passage)
        for each in working.views[0].sentences
    ] == [("The ribbon was cut by the mayor.", True, RIBBON), (INVENTED, False, RIBBON)]
    assert "1 of 2 sentences" in working.reason
    html = explanation_html(explanation, x100=False)
    assert (html.count("no claim"), html.count("✗")) == (2, 1) and "&lt;b&gt;" in html
    assert not explanation.anchors  # they are made of the reference, which plays no part


def test_the_finding_and_the_metric_agree_and_the_model_reads_once(model, monkeypatch):
    corpus = corpus_of(f"The ribbon was cut by the mayor. {INVENTED}")
    READINGS.clear()
    sentences = explained(corpus).workings["a"].views[0].sentences
    monkeypatch.setattr(PairReader, "_read", lambda *_: pytest.fail("read again"))
    flagged = [each.span for each in find(corpus, "unsupported").items]
    assert flagged == [each.span for each in sentences if not each.is_supported] != []


def test_the_model_reads_no_more_of_a_long_source_than_of_a_short_one(model, monkeypatch):
    read, classify = [], support.classify
    monkeypatch.setattr(
        support, "classify", lambda m, pairs: read.append(pairs) or classify(m, pairs)
    )
    filler = " ".join(f"Shop {number} sells bread." for number in range(1500))
    output = "The ribbon was cut by the mayor."
    assert result_of(output, f"{filler} {ARTICLE} {filler}").score > 0.9
    assert read == [[(RIBBON, output)]]


def test_gaps_get_reasons_and_an_empty_output_gets_0(model):
    corpus = Corpus({"a": [RAIN, "", RAIN]}, [[]] * 3, sources=[ARTICLE, ARTICLE, " "])
    result = score_corpus(corpus, "faithfulness")["a"]["faithfulness"]
    assert result.segments == (1, 0, None)
    assert "says nothing" in result.notes[0] and "no source" in result.notes[1]
    without = score_corpus(Corpus({"a": [RAIN]}, [RAIN]), "faithfulness")["a"]["faithfulness"]
    assert without.score is None and "needs a source" in without.reason


def test_a_source_without_words_supports_nothing_and_a_lone_word_is_checked(model):
    assert result_of(RAIN, "...").score == 0
    assert len(explained(corpus_of("Monday")).workings["a"].views[0].sentences) == 1


@pytest.mark.parametrize(
    ("sample", "suits"), [("summaries", True), ("translation", False), ("support", False)]
)
def test_it_suits_documents_but_not_questions_or_translations(sample, suits):
    assert Faithfulness().suits(load_sample(sample)) == suits


def test_a_source_that_it_cannot_use_gets_a_note():
    assert "another language" in Faithfulness().corpus_notes(load_sample("translation"))[-1]
    assert "only a question" in Faithfulness().corpus_notes(corpus_of(RAIN, "Is it wet?"))[-1]


def test_it_joins_the_headline_once_scored():
    headline = headline_for(corpus_of(RAIN), Plan(tuple(configure("all"))), ["faithfulness"])
    assert headline.deciding[0].card.id == "faithfulness"


def test_the_passage_is_the_fewest_sentences_that_cover_the_claim():
    assert passage("The library has books.", ARTICLE) == BOOKS
    assert passage("On Monday the mayor cut a ribbon.", ARTICLE) == f"{OPENED} {RIBBON}"
    assert passage("It is an automobile.", "Rain fell. He has a car.") == "He has a car."
    text = "Ann sang. Rain fell. Ann left. She was fined."
    assert passage("Ann was fined.", text) == "Ann left. She was fined."


def test_wrapped_lines_are_joined_and_a_run_on_is_read_in_stretches():
    assert passage("A ribbon.", "The mayor cut\nthe ribbon.\nRain fell") == RIBBON
    words = [f"w{number}" for number in range(1000)]
    for first in (0, 60, 500, 980):
        wanted = " ".join(words[first : first + 20])
        found = passage(wanted, " ".join(words))
        assert wanted in found and len(found.split()) <= 70


def test_a_tokenisers_spaces_do_not_reach_the_model():
    source = SourceIndex("Pulis 's side won 2 - 0 ( again ) , before 1, 056 fans .")
    assert support.first_pairs([(Passage("His side won."), source)]) == [
        ("Pulis's side won 2-0 (again), before 1,056 fans.", "His side won.")
    ]
