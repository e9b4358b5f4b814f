"""A join is believed only if the texts of the joined rows do not contradict it."""

import pytest
from texts import (
    GERMAN,
    GOLD,
    GOOD,
    IDS,
    LETTERS,
    PASSAGES,
    PICKED,
    POOR,
    QUESTIONS,
    SHUFFLE,
    as_lines,
    outputs_of,
    references_of,
    rows,
)  # fmt: skip

from metrics import InputError, check_corpus
from metrics.core.errors import AmbiguousInput
from metrics.reading.samples import load_sample

FROM_0, FROM_1 = list(range(6)), list(range(1, 7))
PROMPTS = [f"Answer in one sentence.\nQuestion: {each}\nAnswer:" for each in QUESTIONS]


def renumbered(records):
    return [record | {"id": at} for at, record in enumerate(records)]


@pytest.mark.parametrize(
    "run",
    [
        rows({"id": FROM_1, "target": GOLD, "output": GOOD}),
        renumbered(rows({"target": GOLD, "output": GOOD}, SHUFFLE)),
        renumbered(rows({"prompt": QUESTIONS, "output": GOOD}, [0, 1, 2, 3, 5, 4])),
        rows({"uid": IDS, "prompt": QUESTIONS, "output": GOOD}, SHUFFLE),
        rows({"id": FROM_0, "prompt": PROMPTS, "output": GOOD}, SHUFFLE),
        rows({"id": FROM_0, "prompt": GERMAN, "output": GOOD}, SHUFFLE),
    ],
)
def test_rows_are_joined_by_what_their_texts_agree_with(read, run):
    gold = rows({"id": FROM_0, "question": QUESTIONS, "reference": GOLD})
    corpus = read({"a.jsonl": run}, {"g.jsonl": gold})
    assert (outputs_of(corpus), references_of(corpus)) == ({"a": GOOD}, GOLD)


def test_letters_show_that_two_runs_count_differently(read):
    runs = {"a.jsonl": FROM_0, "b.jsonl": FROM_1}
    corpus = read(
        {n: rows({"id": ids, "target": LETTERS, "pred": PICKED}) for n, ids in runs.items()}
    )
    assert outputs_of(corpus) == {"a": PICKED, "b": PICKED}


def test_runs_of_other_documents_are_refused(read):
    a = rows({"id": FROM_0, "article": PASSAGES, "output": GOOD})
    b = rows({"id": FROM_0, "article": GERMAN, "output": GERMAN})
    with pytest.raises(InputError, match="share their ids but no source"):
        read({"a.jsonl": a, "b.jsonl": b})
    assert len(read({"a.jsonl": a, "b.jsonl": b}, join="id")) == 6


def test_a_run_whose_own_letters_contradict_every_join_is_refused(read):
    run = renumbered(rows({"target": LETTERS, "pred": PICKED}, SHUFFLE))
    with pytest.raises(InputError, match="another row's source or reference"):
        read({"a.jsonl": run}, {"g.jsonl": rows({"id": FROM_0, "reference": LETTERS})})


def test_ids_that_only_the_outputs_contradict_are_asked_about(read):
    files = {"a.jsonl": rows({"id": FROM_1, "output": GOOD})}, {"g.jsonl": rows({"id": FROM_0, "gold": GOLD})}  # fmt: skip
    with pytest.raises(AmbiguousInput, match="fit in the order of the rows") as question:
        read(*files)
    assert outputs_of(read(*files, join=question.value.answers[0].settings[0].value)) == {"a": GOOD}


def test_a_column_of_numbers_in_both_files_is_their_id(read):
    numbers = [17, 4, 230, 9, 51, 88]
    run, gold = (
        rows({"nid": numbers, "output": POOR}, SHUFFLE),
        rows({"nid": numbers, "gold": GOLD}),
    )
    assert outputs_of(read({"a.jsonl": run}, {"g.jsonl": gold})) == {"a": POOR}


@pytest.mark.parametrize(
    ("change", "lost"),
    [(lambda t: ["Titel", *t[:-1]], -1), (lambda t: [*t[:99], *t[100:], "Ende."], 99)],
)
def test_shifted_outputs_are_asked_about_and_can_be_moved_back(read, change, lost):
    sample = load_sample("translation")
    outputs = list(sample.systems["t5-small"])
    files = (
        {"a.txt": as_lines(change(outputs))},
        {"r.txt": as_lines(r[0] for r in sample.references)},
    )
    with pytest.raises(AmbiguousInput, match="seem shifted") as question:
        read(*files)
    assert [each.settings[0].value for each in question.value.answers] == ["realigned", "order"]
    assert "seem shifted" in " ".join(check_corpus(read(*files, join="order")))
    del outputs[lost]
    assert outputs_of(read(*files, join="realigned")) == {"a": outputs}


def test_wrong_letters_are_no_shift(read):
    key, picked = "ABCDBADCABDCCABD", "ABDBADCABCDCABDA"
    files = {"a.txt": as_lines(picked)}, {"r.txt": as_lines(key)}
    assert check_corpus(read(*files)) == []
