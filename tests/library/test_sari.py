"""SARI, against the examples that EASSE and evaluate publish, and against a plain count."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import ngrams
from pytest import approx
from test_working import check_working

from metrics import Corpus, score, score_corpus
from metrics.evaluation.explanation import explain
from metrics.reports.working import explanation_html
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

SOURCES = ["About 95 species are currently accepted.", "The cat perched on the mat."]
OUTPUTS = ["About 95 you now get in.", "Cat on mat."]
REFERENCES = [
    ["About 95 species are currently known.", "About 95 species are now accepted.", "95 species are now accepted."],
    ["The cat sat on the mat.", "The cat is on the mat.", "The cat sat."],
]  # fmt: skip


def sari(outputs, references, sources, variant="easse"):
    corpus = Corpus({"a": outputs}, references, sources=sources)
    return score(corpus, metrics="sari", settings={"sari.variant": variant})["sari"]


def test_the_example_in_easses_readme():
    assert sari(OUTPUTS, REFERENCES, SOURCES).score == approx(0.3317472563619544)


def test_the_example_in_evaluates_module():
    result = sari(OUTPUTS[:1], REFERENCES[:1], SOURCES[:1], "evaluate")
    assert (result.score, result.label) == (approx(0.26953601953601954), "SARI (evaluate)")
    assert sari(SOURCES, SOURCES, SOURCES, "evaluate").score == 1  # it takes 0 / 0 for 1


def plainly(segments):
    """EASSE's definition: by operation, the mean over orders of the F of pooled counts."""
    means = dict.fromkeys(("add", "keep", "delete"), 0)
    for order in range(1, 5):
        shared, sizes = Counter(), Counter()
        for source, output, references in segments:
            before, ours = (
                Counter(list(ngrams(each, order)) * len(references)) for each in (source, output)
            )
            theirs = Counter(ngram for each in references for ngram in ngrams(each, order))
            for name, done in (
                ("add", [Counter(set(after) - set(before)) for after in (ours, theirs)]),
                ("keep", [before & after for after in (ours, theirs)]),
                ("delete", [before - after for after in (ours, theirs)]),
            ):
                shared[name] += (done[0] & done[1]).total()
                sizes[name] += done[0].total() + done[1].total()
        for name in means:
            means[name] += 2 * shared[name] / max(1, sizes[name]) / 4
    return means


WORDS = st.lists(st.sampled_from("abcd"), max_size=9)
SOME = WORDS.filter(bool)


@given(
    st.lists(st.tuples(SOME, WORDS, st.lists(SOME, min_size=1, max_size=3)), min_size=1, max_size=4)
)
def test_equals_a_plain_count(segments):
    sources, outputs = ([" ".join(each[side]) for each in segments] for side in (0, 1))
    references = [list(map(" ".join, each[2])) for each in segments]
    corpus = Corpus({"copy": sources, "ours": outputs}, references, sources=sources)
    result = score_corpus(corpus, "sari")["ours"]["sari"]
    assert result.parts == approx(plainly(segments))
    assert result.segments == approx([sum(plainly([each]).values()) / 3 for each in segments])


def as_evaluate_defines_it(source, output, references, order):
    """Add, keep and delete. Precision is a mean over distinct n-grams, and 0 / 0 is 1."""

    def mean(shares):
        return sum(shares) / len(shares) if shares else 1

    def f(precision, recall):
        return 2 * precision * recall / (precision + recall or 1)

    before, ours = (
        Counter(list(ngrams(each, order)) * len(references)) for each in (source, output)
    )
    theirs = Counter(ngram for each in references for ngram in ngrams(each, order))
    kept, deleted, wanted = before & ours, before - ours, before & theirs
    return [
        f(
            mean([each in theirs for each in set(ours) - set(before)]),
            mean([each in ours for each in set(theirs) - set(before)]),
        ),
        f(
            mean([(kept & theirs)[each] / kept[each] for each in kept]),
            (kept & theirs).total() / wanted.total() if wanted else 1,
        ),
        mean([(deleted - theirs)[each] / deleted[each] for each in deleted]),
    ]


@given(SOME, SOME, st.lists(SOME, min_size=1, max_size=3))
def test_evaluates_variant_equals_a_plain_count(source, output, references):
    by_order = [as_evaluate_defines_it(source, output, references, order) for order in range(1, 5)]
    texts = [" ".join(output)], [list(map(" ".join, references))], [" ".join(source)]
    assert sari(*texts, "evaluate").score == approx(sum(map(sum, by_order)) / 12)


@pytest.mark.parametrize("variant", ["easse", "evaluate"])
def test_the_working_draws_the_words_that_it_counts(variant):
    corpus = Corpus({"a": ["Cat on the <b>. mat"]}, REFERENCES[1:], sources=SOURCES[1:])
    measurement = measure(
        corpus, configure("sari", {"sari.variant": variant, "sari.tokenizer": "none"})
    )["sari"]
    check_working(measurement)
    corpus = Corpus({"a": ["Cat is on the big mat."]}, REFERENCES[1:], sources=SOURCES[1:])
    explanation = explain(
        measure(corpus, configure("sari", {"sari.variant": variant}))["sari"], 0, ["a"]
    )
    drawn = [
        (
            edit.operation,
            (SOURCES[1] if edit.operation == "deleted" else corpus.systems["a"][0])[
                slice(*edit.span)
            ],
            edit.agreeing,
        )
        for edit in explanation.workings["a"].views[0].edits
    ]
    assert drawn == [
        *(("kept", "Cat", 3), ("added", "is", 1), ("kept", "on", 2), ("kept", "the", 3)),
        *(("added", "big", 0), ("kept", "mat", 2), ("kept", ".", 3)),
        *(("deleted", "The", 1), ("deleted", "perched", 3)),
    ]
    assert 'class="word added alone"' in explanation_html(explanation, x100=False)


def test_it_needs_sources():
    assert score(OUTPUTS, REFERENCES, "sari")["sari"].reason == "SARI needs sources."
    gap = sari(OUTPUTS, REFERENCES, ["", SOURCES[1]])
    assert gap.segments[0] is None
    assert "no source" in gap.notes[0]


@pytest.mark.parametrize(
    ("source", "reference", "suited"),
    [
        (SOURCES[1], REFERENCES[1][0], ["sari"]),
        ("Der Zug kommt heute leider nicht mehr.", "Sadly the train will not come today.", ["comet"]),
        ("他昨天坐火车去上海。", "He left.", ["comet"]),
        ("The shop opened in May. It sells bread. " * 9, "The shop sells bread.", []),
        ("Would you like to come to the party?", "Yes, that sounds like a lot of fun.", []),
        ("name[Blue Spice], food[French], area[riverside]", "Blue Spice has French food in the riverside area.", []),
        ("", "The cat sat.", []),
    ],
)  # fmt: skip
def test_sari_and_comet_show_only_where_they_suit(source, reference, suited):
    corpus = Corpus({"a": ["any"]}, [reference], sources=[source])
    assert [each.card.id for each in configure("sari,comet") if each.suits(corpus)] == suited
