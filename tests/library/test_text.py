"""Stems, synonyms, sentences, offsets and highlights."""

import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer
from sacrebleu import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from metrics import Corpus
from metrics.core.batch import Batch
from metrics.text import synonyms
from metrics.text.matches import find_matches
from metrics.text.sentences import split_sentences
from metrics.text.stemmer import stem
from metrics.text.tokenizers import Tokenizer
from scripts.build_synonym_index import build_index

PIECES = [*"ab .,-1'\n\tİΣ他ก\u00a0", "&amp;", "&quot;", "&lt;", "<skipped>", "'s", "é"]
AWKWARD = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
SENTENCES = st.lists(st.sampled_from(["a", "b", "c", "A", ","]), min_size=1, max_size=12).map(
    " ".join
)


def index_words():
    lemmas, exceptions, _ = synonyms._sections()
    return sorted({line.split()[0] for line in lemmas + exceptions if "_" not in line.split()[0]})


@pytest.mark.slow
def test_the_stemmer_equals_nltks_on_every_word_of_wordnet():
    words, theirs = index_words(), PorterStemmer()
    words += [
        word + ending for word in words[::25] for ending in ("s", "ed", "ing", "ly", "ies", "ied")
    ]
    assert [word for word in words if stem(word) != theirs.stem(word)] == []


def test_synonyms_equal_nltks(wordnet):
    words = index_words()[::12]
    for word in words + [
        word + ending for word in words[::5] for ending in ("s", "es", "ed", "ing", "er")
    ]:
        lemmas = {name for synset in wordnet.synsets(word) for name in synset.lemma_names()}
        assert synonyms.synonyms_of(word) == {name for name in lemmas if "_" not in name}, word


@pytest.mark.slow
def test_the_bundled_index_is_what_the_script_derives():
    if not (folder := Path("/usr/share/wordnet")).is_dir():
        pytest.skip("Debian's wordnet-base is not installed")
    is_same = gzip.decompress(synonyms.INDEX_FILE.read_bytes()).decode() == build_index(folder)
    assert is_same


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee paid 3.50 in the U.S. today. ", "Why? ", '"No!" ', "Fine."],
        ["prices rose . ", "shops closed ."],
        ["下雨了。", "我们回家吧！"],
    ],
)
def test_sentences(sentences):
    assert split_sentences("".join(sentences)) == sentences


@given(AWKWARD)
def test_13a_word_by_word_equals_sacrebleus(text):
    assert Tokenizer("13a")(text) == Tokenizer13a()(text.rstrip()).split()


@given(
    AWKWARD,
    st.sampled_from(["13a", "intl", "zh", "char", "none", "tercom-zh", "unicode-words"]),
    st.booleans(),
)
def test_every_token_has_a_place_in_the_typed_text(text, name, lowercase):
    tokenizer = Tokenizer(name, lowercase)
    tokens, spans = tokenizer(text), tokenizer.spans(text)
    assert len(spans) == len(tokens)
    assert spans == sorted(spans)
    if not any(rewritten in text for rewritten in ("&", "<", "-\n", "\n-", "İ", "Σ")):
        assert [text[start:end] for start, end in spans] == tokens


def matches_of(candidate, references):
    corpus = Corpus({"a": [candidate]}, [references])
    return find_matches(Batch.of_output(corpus, "a", 0).tokens(Tokenizer("13a")))


@given(SENTENCES, st.lists(SENTENCES, min_size=1, max_size=3))
def test_marks_add_up_to_sacrebleus_counts_and_point_at_equal_words(candidate, references):
    matches = matches_of(candidate, references)
    expected = BLEU(effective_order=True).sentence_score(candidate, references)
    assert list(matches.counts.values()) == list(zip(expected.counts, expected.totals, strict=True))
    earning = [mark for mark in matches.marks if not mark.clipped]
    assert [
        sum(mark.order == order for mark in earning) for order in (1, 2, 3, 4)
    ] == expected.counts
    assert len({(mark.order, mark.reference, mark.partner) for mark in earning}) == len(earning)
    for mark in matches.marks:
        ours, theirs = (
            candidate.split()[mark.start :],
            references[mark.reference].split()[mark.partner :],
        )
        assert ours[: mark.order] == theirs[: mark.order]


def test_the_repeat_that_is_clipped_is_the_one_outside_a_longer_match():
    marks = matches_of("the dog saw the cat", ["feed the cat"]).marks
    assert [(mark.order, mark.start) for mark in marks if mark.clipped] == [(1, 0)]
