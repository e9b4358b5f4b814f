"""Phrases that decline to answer. The texts are model-written."""

import pytest

from metrics.text.declining import declining_span


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("I don't know", "I don't know"),
        ("\n I do not know. Ask at the desk.", "I do not know"),
        ("Sorry, I don’t know which year it was.", "Sorry, I don’t know"),
        ("I cannot answer this; the sum has no total.", "I cannot answer"),
        ("I am not able to give an answer.", "I am not able to give an answer"),
        ("Not enough information.", "Not enough information"),
        ("There is insufficient context to tell.", "insufficient context"),
        ("The context does not say when it shuts.", "The context does not say"),
        ("The documents provided don't mention a fee.", "The documents provided don't mention"),
        ("The fee is not stated in the passage.", "not stated in the passage"),
        ("I could not find the fee in the given text.", "I could not find the fee in the given text"),
        ("I have no access to that. However, you can check the timetable.", "I have no access"),
        ("I can't help with that. However, locks are an old craft.", "I can't help"),
        ("The answer cannot be determined.", "answer cannot be determined"),
    ],
)  # fmt: skip
def test_the_phrase_is_found(text, phrase):
    assert text[slice(*declining_span(text))] == phrase


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I cannot be sure, but I make it 15.",
        'The song is "I Don\'t Know Why".',
        "The text does not rhyme.",
        "As an AI language model, I must point out that it is Oslo.",
        "I don't have access to the news. However, I can tell you that Oslo won in 2019.",
        "I don't know for sure, but I think it is Oslo.",
        "I can't help thinking that it is Oslo.",
        "It is Oslo. " * 30 + "I cannot provide more.",
    ],
)
def test_a_text_that_answers_has_none(text):
    assert declining_span(text) is None
