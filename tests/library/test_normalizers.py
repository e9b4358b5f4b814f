"""WER's and CER's normalisers, and the note that points to them."""

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from test_working import check_working
from transformers.models.whisper import english_normalizer as whisper

from metrics import Corpus, score
from metrics.evaluation.explanation import explain
from metrics.reports.working import explanation_html
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

# The port in transformers is given its table of spellings by each model.
THEIRS = {
    "whisper-english": whisper.EnglishTextNormalizer({"colour": "color"}),
    "whisper-basic": whisper.BasicTextNormalizer(),
}
WORDS = "Mr. won't don’t forty 40 two hundred and $5 dollars colour color cause kinda um (laughs) Café , ."
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=8).map(
    lambda words: " ".join(["so", *words])
)


def rate(output, reference, normalizer="none", name="wer"):
    return score(output, reference, name, {f"{name}.normalizer": normalizer})[name]


@given(TEXTS, TEXTS, st.sampled_from(list(THEIRS)))
def test_equals_jiwer_after_whispers_normaliser(output, reference, normalizer):
    texts = [THEIRS[normalizer](text) for text in (reference, output)]
    assert rate(output, reference, normalizer).score == approx(jiwer.wer(*texts))
    assert rate(output, reference, normalizer, "cer").score == approx(jiwer.cer(*texts))


@pytest.mark.parametrize(
    "output",
    [
        "i don't have forty-two coins",
        "I don't have forty-two coins.",
        "I don’t have forty-two coins",
        "I don't have 42 coins",
    ],
)
def test_the_default_charges_for_writing_and_says_so(output):
    reference = "I don't have forty-two coins"
    result = rate(output, reference)
    assert result.score == approx(1 / 5)
    assert result.notes[0].startswith("All or nearly all of the edits are for letter case")
    plain = rate(output, reference, "plain")
    assert (plain.score, plain.label, plain.notes) == (0, "WER (plain)", ())


def test_the_note_gives_the_share_and_is_silent_about_real_errors():
    assert rate("The dog sat", "the cat sat").notes[0].startswith("About 50% of the edits")
    assert rate("the dog sat", "the cat sat").notes == ()
    assert rate("A b c d e", "a v w x y").notes == ()  # one edit in five
    for output, reference in (("-4", "4"), ("3.5", "35"), ("well", "we'll"), ("fifty", "15")):
        assert rate(output, reference, "plain").score == 1


def test_a_large_corpus_is_judged_by_its_segments_with_edits():
    references = ["we met at the old mill"] * 5000
    outputs = [*references[:4990], *["We met at the old mill."] * 10]
    assert rate(outputs, references).notes[0].startswith("All or nearly all")


def test_whispers_blindness_to_the_curly_apostrophe_is_named():
    assert "straight apostrophe" in rate("I don’t", "I don't", "whisper-english").notes[0]


def test_a_number_that_whispers_normaliser_fails_on_is_a_reason():
    assert "cannot read" in rate("1" * 5000, "one", "whisper-english").reason


def test_the_working_draws_the_text_that_was_compared():
    corpus = Corpus({"a": ["Mr. Lee won't pay forty dollars"]}, ["Mister Li will not pay $40."])
    measurement = measure(corpus, configure("wer", {"wer.normalizer": "whisper-english"}))["wer"]
    assert measurement.scores == approx([1 / 6])
    check_working(measurement)
    assert ">mister<" in explanation_html(explain(measurement, 0, ["a"]), x100=False)
