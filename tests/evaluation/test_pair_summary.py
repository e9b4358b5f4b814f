"""Compare's opening sentence."""

import pytest

from metrics import Corpus
from metrics.evaluation.pair_summary import summarise
from metrics.findings.search import find
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

FILM = "The film is suitable for young children."
NOT_FILM = "The film is not suitable for young children."
MOVIE = "The movie is suitable for young kids."


def summary(reference, *candidates, metrics="bleu,chrf,wer,rouge1,distinct,cider", source=""):
    systems = {name: [text] for name, text in zip("ABCD", candidates, strict=False)}
    corpus = Corpus(systems, [reference], sources=[source])
    return summarise(corpus, measure(corpus, configure(metrics)), find(corpus))


@pytest.mark.parametrize(
    ("texts", "sentence"),
    [
        ((FILM, MOVIE, NOT_FILM), "B is closest to the reference in wording, but may say the opposite."),
        ((FILM, FILM, NOT_FILM), "A is the reference, word for word. B may say the opposite."),
        ((FILM, MOVIE, MOVIE), "The candidates are the same text."),
        ((FILM, "Granite forms slowly.", "Whisk two eggs."), "No candidate has many words in common with the reference."),
        ((FILM, MOVIE, ""), "A is closest to the reference in wording. B is empty."),
        (("a b c d", "a b c x", "a b c y"), "No candidate is clearly closest to the reference in wording."),
        # The roles are swapped, which no finding sees, so nothing is claimed beyond the words.
        (("The dog bit the man.", "The man bit the dog."), "A has most of its words in common with the reference."),
        (("Take 2 pills a day.", "Take 5 pills a day."), "A has most of its words in common with the reference, but gives a different number."),
        (("The cat sat on the mat today.", "The cat sat."), "A has some words in common with the reference."),
        ((FILM, "Kids may watch it."), "A has no words in common with the reference."),
        (("!!!", "!!!"), "A is the reference, word for word."),
        (("他昨天坐火车去上海", "他今天坐火车去上海"), "A has most of its words in common with the reference."),
    ],
)  # fmt: skip
def test_the_sentence(texts, sentence):
    assert summary(*texts)[0] == sentence


def test_the_second_line_counts_the_metrics_that_judge_and_names_dissent():
    # A has all six words in another order. B has five in place: 1 edit, and 4 of 5 word pairs.
    texts = "a b c d e f", "f e d c b a", "a b c d e x"
    line = summary(*texts, metrics="wer,rouge1,rouge2,distinct,cider")[1]
    assert line == "2 of 3 metrics prefer B; ROUGE-1 prefers A."
    assert "does not show that it is right" in summary(FILM, MOVIE, NOT_FILM)[1]


def test_with_a_source_alone_nothing_is_claimed_before_a_model_has_read_it():
    sentence, _ = summary("", MOVIE, metrics="distinct", source=FILM)
    assert "has not been checked" in sentence


def test_a_candidate_that_the_source_does_not_support_is_named(need_metric):
    need_metric("faithfulness")
    source = "The council approved forty homes on the old airfield. Work starts in June."
    sentence, _ = summary(
        "",
        "The mayor resigned in protest.",
        "Work starts in June.",
        metrics="faithfulness",
        source=source,
    )
    assert sentence == "B seems fully supported by the source. A seems not to be supported at all."


def test_a_lack_of_support_is_not_counted_as_a_finding(need_metric):
    need_metric("faithfulness")
    source = "The council approved forty homes on the old airfield. Work starts in June."
    invented = "The mayor resigned in protest.", "A storm closed the port.", "Prices fell sharply."
    sentence, _ = summary(
        "", "Work starts in June.", *invented, metrics="faithfulness", source=source
    )
    assert sentence.count("seems not to be supported at all") == 3
    assert "findings" not in sentence
