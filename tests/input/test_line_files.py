import re

import pytest

from metrics import Corpus, InputError, check_corpus, read_corpus
from metrics.reading.samples import load_sample, samples


def test_only_line_feeds_end_a_segment(write):
    corpus = read_corpus(
        write("a.txt", "a\u2028b\r\nc\x85d\x0ce\r\n"), references=write("r.txt", "x\ny")
    )
    assert corpus.systems == {"a": ("a\u2028b", "c\x85d\x0ce")}


def test_blank_lines_keep_their_place_inside_a_file_and_are_dropped_at_its_end(write):
    corpus = read_corpus(
        write("a.txt", "a\n\nc\n\n"), references=write("r.txt", "w\nx\ny\nz\n\n\n")
    )
    assert corpus.systems["a"] == ("a", "", "c", "")


def test_unequal_counts_name_both_files(write):
    with pytest.raises(InputError, match=r"a\.txt has 2 lines, but r\.txt has 3"):
        read_corpus(write("a.txt", "a\nb\n"), references=write("r.txt", "x\ny\nz\n"))


def test_files_with_one_stem_get_different_names(write):
    paths = [write(name, "a") for name in ("one/out.txt", "two/out.txt", "test.a", "test.b")]
    assert list(read_corpus(*paths, references=write("r.txt", "a")).systems) == [
        "one/out",
        "two/out",
        "test.a",
        "test.b",
    ]


def test_a_pool_needs_no_alignment(write):
    corpus = read_corpus(
        write("a.txt", "a\nb\n"), references=write("r.txt", "x\n\ny\nz\n"), pool=True
    )
    assert corpus.references == (("x", "y", "z"),) * 2


def warnings_after(change):
    sample = load_sample("translation")
    outputs = change(list(sample.systems["t5-small"]), [each[0] for each in sample.references])
    return " ".join(check_corpus(Corpus({"mine": outputs}, sample.references)))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            lambda out, _: [*out[:99], *out[100:], "Ende."],
            "from segment 100, the outputs seem shifted.*below",
        ),
        (lambda out, _: ["Titel", *out[:-1]], "from segment 2, the outputs seem shifted.*above"),
        (lambda out, _: [text.lower() for text in out], "outputs look lower-cased"),
        (
            lambda out, _: [text.replace(".", " .").replace(",", " ,") for text in out],
            "outputs look pre-tokenised",
        ),
        (lambda out, _: [*out[:4], " ", *out[5:]], "empty output for segment 5,"),
        (lambda _, references: references, "identical to a reference in every segment"),
    ],
)
def test_faults_that_ruin_scores_get_a_warning(change, expected):
    assert re.search(expected, warnings_after(change))


def test_sound_input_gets_no_warning(public_corpus):
    assert warnings_after(lambda outputs, _: outputs) == ""
    for name in ("wmt22-en-zh", "summeval", "grade-dailydialog"):
        assert check_corpus(public_corpus(name)) == []


def test_the_samples_are_what_their_notes_say():
    assert all("model-written" in sample.note.lower() for sample in samples().values())
    interiors, translation = load_sample("interiors"), load_sample("translation")
    assert (len(interiors), interiors.reference_counts, len(interiors.systems)) == (1000, (2, 2), 2)
    assert len(set(translation.sources)) >= 200
    assert "lead-3" in load_sample("summaries").systems
