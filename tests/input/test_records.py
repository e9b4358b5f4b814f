"""Records are found wherever they lie, and a question's rows are told apart."""

import json

import pytest
from texts import (
    GOLD,
    GOOD,
    IDS,
    LETTERS,
    PASSAGES,
    PICKED,
    POOR,
    QUESTIONS,
    as_csv,
    as_jsonl,
    outputs_of,
    references_of,
    rows,
)  # fmt: skip

from metrics import InputError

CASES = rows({"input": QUESTIONS, "expected": GOLD, "output": GOOD})
SETTINGS = {"output": "out.json", "target": "en", "metrics": [{"name": "f1"}, {"name": "em"}]}
TURNS = {"a91": CASES[:2], "b07": CASES[2:]}


@pytest.mark.parametrize(
    "document",
    [
        {"report": {"suite": {"cases": CASES, "passed": 6}}},
        {"scores": [{"name": "f1", "mean": 0.5}], "cases": CASES, "tags": ["a"]},
        {"config": SETTINGS, "shots": CASES[:2][::-1], "items": CASES},
        {"info": {"by": "x"}, "items": dict(zip(IDS, CASES, strict=True))},
        {"eval": {"references": GOLD, "predictions": GOOD}, "seed": 1},
        {"references": GOLD, "predictions": GOOD, "metrics": ["bleu", "chrf"]},
        TURNS,
        {"dialogues": [{"id": name, "turns": turns} for name, turns in TURNS.items()]},
        [{"conversation": name, "turns": turns} for name, turns in TURNS.items()],
        [{"temperature": 0.5, "template": "Be brief."}, *CASES, {"accuracy": 0.5}],
    ],
)
def test_records_wherever_they_lie(read, document):
    corpus = read({"t.json" if isinstance(document, dict) else "t.jsonl": document})
    assert (list(outputs_of(corpus).values()), references_of(corpus)) == ([GOOD], GOLD)
    assert corpus.reading.warnings == ()


def test_the_user_can_name_another_list(read):
    document = {"shots": CASES[:2], "items": CASES}
    assert len(read({"t.json": document}, sheet="shots")) == 2


def cases(texts, **more):
    return rows({"question": QUESTIONS, "answer": GOLD, "prediction": texts} | more)


@pytest.mark.parametrize(
    "document",
    [
        {"heron": cases(GOOD), "wren": cases(POOR)[::-1], "date": "today"},
        {"runs": {"heron": {"items": cases(GOOD)}, "wren": {"items": cases(POOR)}}},
        {n: dict(zip(IDS, cases(t), strict=True)) for n, t in [("heron", GOOD), ("wren", POOR)]},
        [{"model": "heron", "results": cases(GOOD)}, {"model": "wren", "results": cases(POOR)}],
        rows({"reference": GOLD, "outputs": [[{"model": "heron", "text": a}, {"model": "wren", "text": b}] for a, b in zip(GOOD, POOR, strict=True)]}),
    ],
)  # fmt: skip
def test_one_object_for_each_system(read, document):
    corpus = read({"t.json": json.dumps(document)})
    assert (outputs_of(corpus), references_of(corpus)) == ({"heron": GOOD, "wren": POOR}, GOLD)


def test_turns_are_joined_by_their_dialogue_and_place(read):
    def dialogues(texts):
        turns = rows({"utterance": texts, "acts": {"inform": "x"}})
        return {"sng01": turns[:4], "sng02": turns[4:]}

    run = dict(reversed(dialogues(GOOD).items()))
    corpus = read({"run.json": run}, {"gold.json": dialogues(GOLD)})
    assert (outputs_of(corpus), references_of(corpus)) == ({"run": GOOD}, GOLD)


def test_retrieved_passages_are_not_the_records(read):
    passages = [[{"text": text, "answer": "x"}] * 3 for text in PASSAGES]
    corpus = read({"t.jsonl": rows({"reference": GOLD, "heron": GOOD, "ctxs": passages})})
    assert outputs_of(corpus) == {"heron": GOOD}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.jsonl", f"```json\n{as_jsonl(CASES)}```\n"),
        ("t.md", f"Here is the file:\n\n```json\n{json.dumps(CASES, indent=1)}\n```\nGood luck!"),
        ("t.csv", f"```csv\n{as_csv(CASES)}```"),
    ],
)
def test_a_file_inside_a_markdown_fence(read, name, text):
    assert outputs_of(read({name: text})) == {"output": GOOD}


def test_a_fence_inside_a_cell_stays(read):
    assert (
        read({"t.csv": 'ref,hyp\nx,"So:\n```py\nx\n```\n"\n'}).systems["hyp"][0].count("```") == 2
    )


@pytest.mark.parametrize(
    ("column", "runs"),
    [
        ("day", ["2026-01-09", "2026-01-10", "2026-02-01"]),
        ("Run date", ["30/12/2025", "02/01/2026", "01/02/2026"]),
        ("created_at", ["Dec 30, 2025", "Jan 2, 2026", "Feb 1, 2026"]),
        ("run_id", ["run9", "run10", "run11"]),
        ("checkpoint", ["500", "1000", "1500"]),
        ("version", ["v1.2", "v1.9", "v1.10"]),
    ],
)
@pytest.mark.parametrize("key", [{"id": IDS}, {"question": QUESTIONS}])
def test_runs_come_in_their_own_order(read, column, runs, key):
    texts = dict(zip(runs, [POOR, GOOD, GOOD], strict=True))
    records = [
        row
        for run in (runs[2], runs[0], runs[1])
        for row in rows(
            {column: run, "model": "m"} | key | {"expected": GOLD, "output": texts[run]}
        )
    ]
    assert list(outputs_of(read({"t.csv": as_csv(records)})).items()) == list(texts.items())


def test_a_run_is_a_day_where_each_row_has_its_own_time(read):
    records = [
        row
        for day, texts in [("02", GOOD), ("01", POOR)]
        for row in rows({"id": IDS, "timestamp": [f"2026-03-{day}T09:00:0{n}Z" for n in range(6)], "output": texts})
    ]  # fmt: skip
    assert list(outputs_of(read({"t.jsonl": records})).items()) == [("2026-03-01", POOR), ("2026-03-02", GOOD)]  # fmt: skip


def test_runs_may_differ_in_the_spaces_around_a_reference(read):
    first = rows({"date": "2026-03-01", "id": IDS, "expected": GOLD, "output": GOOD})
    later = [row | {"date": "2026-03-02", "expected": f" {row['expected']} "} for row in first]
    assert references_of(read({"t.jsonl": first + later})) == GOLD
    later[0]["expected"] = "Something else."
    with pytest.raises(InputError, match='"q0" has other references'):
        read({"t.jsonl": first + later})


def test_dates_whose_order_is_in_doubt_are_refused(read):
    days = ["03/01/2026", "01/02/2026", "02/03/2026", "01/01/2026"]
    records = [row for day in days for row in rows({"date": day, "id": IDS, "output": GOOD})]
    with pytest.raises(InputError, match="day or the month first"):
        read({"t.jsonl": records})


def test_a_date_on_each_question_is_no_run(read):
    dates = ["2026-01-01", "2026-01-02"] * 3
    corpus = read({"t.jsonl": rows({"date": dates, "answer": LETTERS, "output": PICKED})})
    assert outputs_of(corpus) == {"output": PICKED}


@pytest.mark.parametrize("key", [{"id": IDS}, {"prompt": QUESTIONS}])
def test_a_row_that_is_repeated_with_another_output_is_a_sample(read, key):
    run = [
        *rows(key | {"output": GOOD}),
        *rows(key | {"output": POOR}),
        *rows(key | {"output": GOOD}),
    ]
    corpus = read({"a.jsonl": run}, {"g.jsonl": rows(key | {"reference": GOLD})})
    assert corpus.sampling.counts == {"a": (3,) * 6}
    assert corpus.systems["a"][:3] == (GOOD[0], POOR[0], GOOD[0])


def test_ids_that_start_again_in_each_category_are_no_samples(read):
    key = {"category": ["hours"] * 3 + ["fees"] * 3, "id": [1, 2, 3] * 2}
    run = rows(key | {"output": GOOD}, [3, 4, 5, 0, 1, 2])
    corpus = read({"a.jsonl": run}, {"g.jsonl": rows(key | {"reference": GOLD})})
    assert (outputs_of(corpus), references_of(corpus)) == ({"a": GOOD}, GOLD)
    assert len(read({"t.jsonl": rows(key | {"reference": GOLD, "output": GOOD})})) == 6
