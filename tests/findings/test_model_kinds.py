import pytest

from metrics import Corpus
from metrics.findings.cost import cost_of_kinds
from metrics.findings.harmonising import harmonised
from metrics.findings.search import find
from metrics.scorers.learned import costs
from metrics.scorers.learned.inference import DEFAULT_MODEL, READINGS, PairReader
from metrics.text.passage import Passage
from metrics.text.retrieval import evidence_for

ARTICLE = (
    "The town opened its new library on Monday. Rain fell all day. The mayor cut the ribbon. "
    "The library holds many books. A band played in the square. The old library is to be a school."
)


@pytest.fixture
def model(need_model):
    need_model(DEFAULT_MODEL)


def marked(outputs, kind, reference=None, source=None):
    corpus = Corpus({each: [each] for each in outputs}, [reference], sources=source and [source])
    return [outputs[each.system][slice(*each.span)] for each in find(corpus, kind).items]


def test_an_opposite_is_a_contradiction_and_another_unit_is_not(model):
    outputs = ["Prices fell for 14 days.", "Prices went up for two weeks.", ""]
    assert marked(outputs, "contradiction", "Prices rose for 14 days.") == outputs[:1]


def test_after_a_restart_the_model_reads_no_pair_again(model, monkeypatch):
    for _ in range(2):
        READINGS.clear()
        assert marked(["Prices fell."], "contradiction", "Prices rose.") == ["Prices fell."]
        monkeypatch.setattr(PairReader, "_read", lambda *_: pytest.fail("read again"))


def test_one_reference_that_agrees_is_enough(model):
    assert marked(["Prices fell."], "contradiction", ["Prices rose.", "Prices dropped."]) == []


def test_a_long_output_is_judged_by_the_sentence(model):
    output = "A band played in the square. The town closed its new library. Thanks for asking!"
    assert marked([output], "contradiction", ARTICLE) == ["The town closed its new library."]


def test_the_last_sentence_of_a_long_output_is_read(model):
    padding = "A band played in the square. " * 70
    for kind, last, given in (
        ("contradiction", "The town closed its new library.", {"reference": ARTICLE}),
        ("unsupported", "The mayor was later arrested for fraud.", {"source": ARTICLE}),
    ):
        assert marked([padding + last], kind, **given) == [last]


def test_what_neither_source_nor_reference_says_is_unsupported(model):
    invented = "The mayor was later arrested for fraud."
    output = f"The ribbon was cut by the mayor. {invented}"
    assert marked([output], "unsupported", source=ARTICLE) == [invented]
    assert marked([output], "unsupported", invented, ARTICLE) == []


def test_a_question_supports_nothing_and_is_left_alone():
    corpus = Corpus({"a": ["It opens on Monday."]}, [None], sources=["When does the library open?"])
    findings = find(corpus, "unsupported")
    assert findings.items == () and "no source document" in findings.notes[0]


def test_the_evidence_is_the_three_closest_sentences_in_their_order():
    claim, article = Passage("The old library held many books."), Passage(ARTICLE)
    evidence = (
        "The town opened its new library on Monday. The library holds many books. "
        "The old library is to be a school."
    )
    assert evidence_for(claim, article) == evidence


def test_a_claim_takes_its_premises_forms_only_where_they_mean_the_same():
    premise = Passage("Gaddafi bought a car for 14 days, which was legal, at 5 pm.")
    claim = Passage("Gadafi bought an automobile for two weeks, which was illegal, at 18:00.")
    assert (
        harmonised(claim, premise)
        == "Gaddafi bought an car for 14 days, which was illegal, at 18:00."
    )


def test_the_cost_names_the_download_and_grows_with_the_corpus(monkeypatch):
    monkeypatch.setattr(costs, "local_folder", lambda name: None)

    def cost(size):
        references = [f"Parcel {n:04} has left." for n in range(size)]
        return cost_of_kinds(Corpus({"a": ["The parcel is here."] * size}, references))

    assert cost(10).downloads == {DEFAULT_MODEL: 283}
    assert cost(1000).seconds == pytest.approx(100 * cost(10).seconds)
