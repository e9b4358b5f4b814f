"""Columns and rows that look like a reference, an output, a run or a segment, and are not."""

import pytest
from texts import (
    FLAGS,
    GERMAN,
    GOLD,
    GOOD,
    GUESSES,
    IDS,
    POOR,
    QUESTIONS,
    SHORT,
    as_csv,
    as_lines,
    outputs_of,
    references_of,
    rows,
)

from metrics import InputError
from metrics.core.errors import AmbiguousInput

YES_OR_NO = ["Yes" if flag else "No" for flag in FLAGS]


def first_answer(read, *files):
    """The corpus, once the likeliest answer to its question is taken."""
    with pytest.raises(AmbiguousInput) as question:
        read(*files)
    settings = question.value.answers[0].settings
    return read(*files, columns={each.column: each.value for each in settings})


@pytest.mark.parametrize("name", ["Acceptable?", "correct", "human"])
def test_grades_in_words_are_not_references(read, name):
    records = rows({"question": QUESTIONS, "model answer": GUESSES, name: YES_OR_NO})
    assert references_of(read({"t.csv": as_csv(records)})) == []


def test_yes_and_no_are_references_where_the_outputs_say_them(read):
    replies = [f"{each}, as far as I know." for each in reversed(YES_OR_NO)]
    records = rows({"question": QUESTIONS, "response": replies, "correct": YES_OR_NO})
    assert references_of(read({"t.csv": as_csv(records)})) == YES_OR_NO


def test_answers_under_a_name_that_could_be_a_measurement(read):
    records = rows({"question": QUESTIONS, "answer": SHORT, "LLM says": GUESSES})
    assert outputs_of(read({"t.csv": as_csv(records)})) == {"LLM says": GUESSES}


def test_an_object_of_metrics_scores_holds_no_ratings_but_those_named_so(read):
    scores = [{"bleu": 9.5 + n, "prism": -n / 7, "fluency": 1 + n % 5} for n in range(6)]
    corpus = read({"t.jsonl": rows({"ref": GOLD, "hyp": GOOD, "scores": scores})})
    assert {cell.column for cell in corpus.ratings if cell.is_rating} == {"fluency"}


def test_the_only_column_of_a_file_of_outputs_may_be_mostly_blank(read):
    outputs = ["ten", "", "", "", "", ""]
    gold = {"gold.jsonl": rows({"id": IDS, "question": QUESTIONS, "answer": SHORT})}
    corpus = read({"run.json": dict(zip(IDS, outputs, strict=True))}, gold)
    assert outputs_of(corpus) == {"run": outputs}
    assert not any("not scored" in note for note in corpus.reading.notes)


@pytest.mark.parametrize("ids", [{}, {"id": IDS}])
def test_an_object_with_a_text_for_each_language_is_not_two_records(read, ids):
    pairs = [{"de": de, "en": en} for de, en in zip(GERMAN, GOLD, strict=True)]
    gold = {"test.jsonl": rows(ids | {"translation": pairs})}
    assert references_of(first_answer(read, {"run.txt": as_lines(GOOD)}, gold)) == GOLD


def test_the_items_of_nested_references_are_not_the_records(read):
    cases = [
        {"input": {"text": question}, "references": [{"output": {"text": each}} for each in texts]}
        for question, *texts in zip(QUESTIONS, GOLD, SHORT, strict=True)
    ]
    results = [{"said": each} for each in GOOD]
    document = {"settings": {}, "states": rows({"instance": cases, "request": results})}
    assert list(outputs_of(first_answer(read, {"t.json": document})).values()) == [GOOD]


def test_the_same_field_of_two_objects_is_offered_as_two_systems(read):
    heron, wren = ([{"ok": True, "final": each} for each in texts] for texts in (GOOD, POOR))
    corpus = first_answer(read, {"t.jsonl": rows({"heron": heron, "wren": wren, "gold": GOLD})})
    assert outputs_of(corpus) == {"heron.final": GOOD, "wren.final": POOR}


def test_a_log_of_events_has_a_segment_for_each_question(read):
    log = [{"settings": {"seed": 1}}, {"totals": {"accuracy": 0.5}}]
    for at, name in enumerate(IDS):
        for data in ({"prompt": QUESTIONS[at]}, {"expected": SHORT[at]}):
            time = f"2026-05-01 22:10:{10 + len(log)}.127375+00:00"
            kind, data = next(iter(data)), data | {"sampled": GUESSES[at]}
            event = {"event_id": len(log), "sample_id": name, "type": kind}
            log.append(event | {"data": data, "created": time})
    corpus = first_answer(read, {"log.jsonl": log})
    assert outputs_of(corpus) == {"sampled": GUESSES}
    assert (references_of(corpus), list(corpus.sources)) == (SHORT, QUESTIONS)


def test_a_setting_names_the_systems_and_not_the_time_that_it_took(read):
    records = rows({"total_time": 0.42, "beam": 1, "gold": GOLD, "output": POOR})
    records += rows({"total_time": 0.57, "beam": 5, "gold": GOLD, "output": GOOD})
    assert outputs_of(read({"t.csv": as_csv(records)})) == {"1": POOR, "5": GOOD}


@pytest.mark.parametrize("dates", [("28.02.2026", "15.03.2026"), ("2026-02-28", "2026-03-15")])
def test_dates_under_any_name_are_runs_in_their_order(read, dates):
    records = rows({"id": IDS, "gold": GOLD, "output": GOOD, "checked": dates[1]})
    records += rows({"id": IDS, "gold": GOLD, "output": POOR, "checked": dates[0]})
    assert tuple(read({"t.csv": as_csv(records)}).systems) == dates


@pytest.mark.parametrize(("last", "size"), [("Total,,21", 6), ("mean,,3.5", 6), ("mean,sum,1", 7)])
def test_a_last_row_of_totals_is_no_segment(read, last, size):
    text = as_csv(rows({"reference": GOLD, "output": GOOD, "fluency": [1, 2, 3, 4, 5, 6]}))
    assert len(read({"t.csv": text + last})) == size


@pytest.mark.parametrize("pair", ["u{0}:\tref={1}\nu{0}:\thyp={2}", "id {0}\nREF: {1}\nHYP: {2}"])
def test_references_and_outputs_on_alternate_lines_are_refused_by_name(read, pair):
    text = as_lines(pair.format(at, GOLD[at], GOOD[at]) for at in range(6))
    with pytest.raises(InputError, match="on alternate lines"):
        read({"log.txt": text})
