"""Work on a long run of one character or one word must not grow with the square of its length."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.ribes_score import sentence_ribes
from pytest import approx

from metrics import score
from metrics.scorers.overlap import ribes
from metrics.text import sentences

FEW_WORDS = st.lists(st.sampled_from("aab"), min_size=1, max_size=24)


@pytest.mark.slow
@pytest.mark.parametrize("mark", "!?؟।.")
def test_a_run_of_marks_is_read_once(mark):
    # Read once, it takes milliseconds. Read again from each mark, it takes many minutes.
    assert sentences._SENTENCE_END.search(mark * 1_000_000, timeout=30) is None
    assert sentences.split_sentences(f"No{mark * 3} Yes") == [f"No{mark * 3} ", "Yes"]


def test_ribes_sorts_a_repeated_word_only_a_few_times(monkeypatch):
    sorts, renumbered = [], ribes.renumbered
    monkeypatch.setattr(ribes, "renumbered", lambda keys: sorts.append(1) or renumbered(keys))
    score("a " * 2048, "a " * 2048, "ribes")
    assert 0 < len(sorts) <= 2 * (1 + 11)  # in each direction, for the words and each doubling


@given(FEW_WORDS, FEW_WORDS)
def test_ribes_equals_nltk_where_words_repeat(output, reference):
    ours = score(" ".join(output), " ".join(reference), "ribes")["ribes"]
    assert ours.score == approx(sentence_ribes([reference], output))
