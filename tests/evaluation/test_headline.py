import pytest

from metrics import Corpus
from metrics.corpus.samples import load_sample
from metrics.engine import measure
from metrics.evaluation.headline import headline_for
from metrics.registry import configure


@pytest.mark.parametrize(
    ("references", "kind", "first"),
    [
        (["Paris", "the Eiffel Tower", "1889"], "short answers", "exact-match"),
        (["东京", "北京"], "short answers", "exact-match"),
        (["She sells 9 eggs at $2.\n#### 18", "72 clips."], "numbers", "number-match"),
        (['{"count": 2}', "[1, 2]"], "JSON", "json-fields"),
        (["You have 30 days to return it.", "It costs $5 to send a box."], "sentences", "chrf"),
        (["今天下午渡轮从港口出发前往小岛。"] * 2, "sentences", "chrf"),
        (["The ferry leaves at noon. " * 10] * 2, "documents", "rouge1"),
        ([[], []], "no reference", "distinct"),
    ],
)
def test_the_headline_suits_the_data_and_has_scores(references, kind, first):
    corpus = Corpus({"a": ["a ferry left"] * len(references)}, references)
    headline = headline_for(corpus)
    assert (headline.kind, headline.ids[0]) == (kind, first)
    assert not any(each.reason for each in measure(corpus, configure(headline.ids)).values())


def test_the_samples():
    kinds = [headline_for(load_sample(name)).kind for name in ("translation", "summaries")]
    assert kinds == ["sentences", "documents"]


def test_json_without_references_is_checked_for_validity():
    assert headline_for(Corpus({"a": ['{"n": 1', "{}"]}, [[], []])).ids == ("json-valid",)


def test_scored_metrics_of_meaning_and_columns_join():
    scored = ["ter", "column:cost", "wmd", "bertscore", "perplexity", "meaning"]
    ids = headline_for(load_sample("translation"), scored).ids
    assert ids == ("chrf", "bleu", "meaning", "bertscore", "column:cost")
