import weakref

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from metrics import Corpus, InputError
from metrics.core import progress
from metrics.core.errors import NoScore
from metrics.findings import search
from metrics.findings.model import Finding
from metrics.findings.output import CheckedOutput, Ending
from metrics.findings.registry import KINDS, default_kinds, parse_kinds
from metrics.findings.search import MOST_PER_KIND, find
from metrics.findings.segment import Segment
from metrics.reports.marked_text import finding_line, marked_runs
from metrics.reports.templating import render
from metrics.text.passage import CACHED_PASSAGES, Passage

CORPUS = Corpus(
    {
        "a": ["It has 4 legs and 2 arms.", "It is red."],
        "b": ["It has 5 legs and 3 arms.", ""],
        "c": ["It has 5 legs and 3 arms.", "It is red."],
    },
    ["It has 4 legs and 2 arms.", "It is red."],
)


def test_counts_are_of_outputs_not_of_findings():
    findings = find(CORPUS, "number,empty")
    assert [each.span for each in findings.of(1, 0)] == [(7, 8), (18, 19)]
    assert findings.counts(1) == {"number": 1, "empty": 1}
    assert findings.flags().tolist() == [[False, False], [True, True], [True, False]]
    assert findings.flags("empty").tolist() == [[False, False], [False, True], [False, False]]


def test_switching_off_and_marking_fine():
    findings = find(CORPUS, "number,empty")
    assert findings.without(["empty"]).counts(1) == {"number": 1}
    assert findings.without(fine=findings.of(1, 0)[:1]).counts(1)["number"] == 1
    fine = findings.without(fine=findings.of(1, 0))
    assert (fine.counts(1)["number"], fine.counts(2)["number"]) == (0, 1)


def test_two_searches_merge_into_one():
    merged, whole = (
        find(CORPUS, "empty").merged(find(CORPUS, "number")),
        find(CORPUS, "number,empty"),
    )
    assert (merged.kinds, merged.items) == (whole.kinds, whole.items)


def test_naming_kinds():
    assert parse_kinds("Name, number") == ("number", "name")
    assert set(parse_kinds("all")) - set(default_kinds()) == {"contradiction", "unsupported"}
    with pytest.raises(InputError, match='no kind of finding called "nmber"'):
        parse_kinds("nmber")


def test_a_search_can_be_cancelled():
    def cancel(message, done):
        raise progress.Cancelled

    with progress.watched_by(cancel), pytest.raises(progress.Cancelled):
        find(CORPUS)


def test_without_the_model_the_rules_still_run(monkeypatch):
    def offline(*_):
        raise NoScore("It needs a model.")

    monkeypatch.setattr(search, "infer", offline)
    findings = find(CORPUS, "all")
    assert (findings.kinds, findings.items) == (default_kinds(), find(CORPUS).items)
    assert findings.notes == ["Contradiction and unsupported could not run. It needs a model."]


def test_marks_may_overlap_and_text_stays_text():
    first, second = Finding("number", 0, 0, (0, 4), '"<a>'), Finding("name", 0, 0, (3, 5), "b")
    runs = marked_runs("<i>xy&", [first, second])
    assert render("marked_text.html", "marked_text", runs) == (
        '<mark class="finding" title="Number: &#34;&lt;a&gt;">&lt;i&gt;</mark>'
        '<mark class="finding" title="Number: &#34;&lt;a&gt;\nName: b">x</mark>'
        '<mark class="finding" title="Name: b">y</mark>&amp;'
    )
    listed = render("marked_text.html", "finding_list", [finding_line(first, None)])
    assert "&lt;a&gt;" in listed and "<a>" not in listed


PIECES = [
    *"1 2.5 1,000 5:30 ٣ ² ½ one twenty million half a days pm not n't No yes Paris US İ ß 三十 万 点 the".split(),
    *'<think> </think> ``` { } [ ] " : . , - % $ 😀 \u0301 \x00'.split(),
    *["\n", " ", " ", " ", "I can't help", "9" * 400],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).flatmap(
    lambda pieces: st.sampled_from(["".join(pieces), " ".join(pieces)])
)


@given(TEXTS, TEXTS, TEXTS)
def test_any_text_gives_spans_inside_the_output(output, reference, source):
    corpus = Corpus({"a": [output]}, [reference], sources=[source])
    for finding in find(corpus).items:
        if finding.span:
            assert 0 <= finding.span[0] < finding.span[1] <= len(corpus.systems["a"][0])


@given(TEXTS)
def test_a_reference_is_never_at_odds_with_itself(text):
    kinds = "number,negation,name,repetition,refusal,leftover,language,format"
    assert find(Corpus({"a": [text]}, [text]), kinds).items == ()


@given(st.text("aZ9 _-'é‘’“”„«»–—…•£€°\xa0½", max_size=20))
def test_words_are_runs_of_letters_and_digits_whatever_signs_are_around(text):
    passage, expected = Passage(text), list(regex.finditer(r"[\p{L}\p{N}]+", text))
    assert passage.words == [each[0].lower() for each in expected]
    assert passage.spans == [each.span() for each in expected]


def test_the_caches_let_go_of_earlier_texts():
    segment = Segment(["It has not got 4 legs in Graz. It is."], "", "English")
    output = CheckedOutput("It has got 5 legs in Linz.", segment, Ending("", False), False, "")
    assert {kind for kind in default_kinds() if list(KINDS[kind].check(output))} == {
        "number",
        "negation",
        "name",
    }
    reference = weakref.ref(segment.references[0])
    del segment, output

    later = range(2 * CACHED_PASSAGES)
    outputs = [f"It has got {n + 1000} legs in Linz." for n in later]
    find(Corpus({"a": outputs}, [f"It has not got {n} legs in Graz. It is." for n in later]))
    assert reference() is None


def test_a_long_output_has_a_bounded_number_of_findings():
    output = " ".join(f"Word {n} <|user|>" for n in range(5000))
    assert len(find(Corpus({"a": [output]}, ["Word."]), "leftover").items) == MOST_PER_KIND


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_each_kind_describes_itself(kind):
    assert kind.looks_for and kind.blind_spots and kind.measured
