"""Reading runs of a test set that changes between them."""

import csv
import io

import pytest

from metrics import InputError, history, read_corpus
from metrics.reading.runs import order_by_name, order_in_time

pytestmark = pytest.mark.filterwarnings("ignore::metrics.ReadWarning")

COLUMNS = "id", "question", "reference", "output"
MONDAY = [
    ("q1", "What is the capital of Spain?", "Madrid", "Madrid"),
    ("q2", "Who leads the club?", "Alvarez", "Alvarez"),
    ("q3", "What do hens lay?", "eggs", "eggs"),
    ("q4", "Which planet is red?", "Mars", "Mars"),
    ("q5", "Which metal rusts?", "iron", "gold"),
]
TUESDAY = [
    ("q6", "Which bird cannot fly?", "penguin", "eagle"),
    ("q1", "Name the seat of Spanish government.", "Madrid", "Seville"),
    ("q2", "Who leads the club?", "Brandt", "Brandt"),
    ("q3", "What do hens lay?", "eggs", "eggs"),
    ("q5", "Which metal rusts?", "iron", "iron"),
]


def as_csv(rows, header=COLUMNS):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()


def check_the_two_days(found):
    assert list(found["scores"].values()) == pytest.approx([4 / 5, 3 / 5])
    assert found["latest"] == {"fixed": ["q5"], "broken": ["q1"]}
    (step,) = found["steps"].values()
    assert (step["added"], step["removed"], step["reworded"]) == (["q6"], ["q4"], ["q1", "q2"])
    assert (step["shared"], found["segments"]["q2"]["status"]) == (4, "steady")


def test_a_file_for_each_run(write):
    files = write("a.csv", as_csv(MONDAY)), write("b.csv", as_csv(TUESDAY))
    check_the_two_days(history(*files))
    corpus = read_corpus(*files, history=True)
    assert (corpus.reading.summary, corpus.reading.warnings) == (
        "6 questions, 2 runs, joined by id",
        (),
    )
    assert corpus.ids == ("q1", "q3", "q5")  # those that can be compared as systems are


@pytest.mark.parametrize(
    ("column", "days"),
    [
        ("date", ["2026-05-09", "2026-05-10"]),
        ("run", ["Monday", "Tuesday"]),
        ("run_id", ["9", "10"]),
        ("day", ["30/04/2026", "01/05/2026"]),
        ("date", ["30/04/26", "01/05/26"]),
        ("version", ["v1.9", "v1.10"]),
    ],
)
def test_a_column_of_runs(write, column, days):
    rows = [(days[0], *row) for row in MONDAY] + [(days[1], *row) for row in TUESDAY]
    if column != "run":  # Tuesday and then Monday could be two weeks'
        rows = rows[5:] + rows[:5]
    found = history(write("log.csv", as_csv(rows, (column, *COLUMNS))))
    assert found["runs"] == days
    check_the_two_days(found)


def test_as_systems_they_are_still_refused(write, cli):
    rows = [*MONDAY[:1], TUESDAY[2], *MONDAY[2:]]
    said = cli.refusal("compare", write("a.csv", as_csv(MONDAY)), write("b.csv", as_csv(rows)))
    assert "different references" in said and "use 'scorelens history'" in said


def test_one_file_of_references_for_runs_that_differ(write):
    gold = write(
        "gold.csv", as_csv([row[:3] for row in [*MONDAY[:3], MONDAY[4], TUESDAY[0]]], COLUMNS[:3])
    )
    runs = [
        write(f"{name}.csv", as_csv([(row[0], row[3]) for row in rows], ("id", "output")))
        for name, rows in (("a", MONDAY), ("b", TUESDAY))
    ]
    found = history(read_corpus(*runs, references=gold, history=True))
    assert found["latest"] == {"fixed": ["q5"], "broken": ["q1", "q2"]}
    assert (found["steps"]["b"]["added"], found["steps"]["b"]["removed"]) == (["q6"], ["q4"])
    assert found["scores"] == pytest.approx({"a": 3 / 4, "b": 2 / 5})


def test_line_files(write):
    gold = write("ref.txt", "Madrid\neggs\nMars\n")
    runs = write("new.txt", "Madrid\neggs\nVenus\n"), write("newer.txt", "Rome\neggs\nMars\n")
    assert history(gold, *runs)["latest"] == {"fixed": ["3"], "broken": ["1"]}


@pytest.mark.parametrize("has_ids", [True, False])
def test_renumbered_rows_are_joined_by_their_question(write, has_ids):
    def written(name, rows):
        rows = [(number, *row[1:])[not has_ids :] for number, row in enumerate(rows, 1)]
        return write(name, as_csv(rows, COLUMNS[not has_ids :]))

    later = [*MONDAY[1:], TUESDAY[0]]
    last = [*later[:-2], TUESDAY[4], TUESDAY[0]]
    found = history(written("a.csv", MONDAY), written("b.csv", later), written("c.csv", last))
    first, second = found["steps"].values()
    assert (first["shared"], first["removed"], first["reworded"], first["broken"]) == (
        4,
        ["1"],
        [],
        [],
    )
    assert (second["shared"], second["fixed"], second["added"]) == (5, ["5"], [])


def test_a_test_set_may_be_replaced_bit_by_bit(write):
    rows = [(f"q{n}", f"How many seats has bus {n}?", n, n) for n in range(100, 108)]
    files = [write(f"run-{n}.csv", as_csv(rows[n : n + 4])) for n in range(5)]
    assert [step["shared"] for step in history(*files)["steps"].values()] == [3] * 4


def test_other_test_sets_are_refused(write):
    others = [(f"x{n}", f"How many seats has bus {n}?", n, n) for n in range(7)]
    with pytest.raises(InputError, match="no id in common"):
        history(write("run-1.csv", as_csv(MONDAY)), write("run-2.csv", as_csv(others)))
    same_ids = [(f"q{n}", *row[1:]) for n, row in enumerate(others, 1)]
    with pytest.raises(InputError, match="share their ids but no source"):
        history("run-1.csv", write("run-2.csv", as_csv(same_ids)))


def test_two_systems_in_each_run_are_refused(write):
    rows = [
        (day, model, *row)
        for day in ("2026-05-01", "2026-05-02")
        for model in "ab"
        for row in MONDAY
    ]
    with pytest.raises(InputError, match="several systems in one run"):
        history(write("log.csv", as_csv(rows, ("date", "model", *COLUMNS))))


@pytest.mark.slow
def test_a_thousand_runs_and_no_more(write):
    def log(runs):
        rows = [
            (n, *row[:3], row[3] if n < 700 else "Mars")
            for n in range(1, runs + 1)
            for row in MONDAY
        ]
        return write("log.csv", as_csv(rows, ("run", *COLUMNS)))

    found = history(log(1000))
    assert found["runs"] == [str(n) for n in range(1, 1001)]
    assert found["segments"]["q1"] == {"status": "broken", "since": "700"}
    with pytest.raises(InputError, match="1,001 runs, and the limit is 1,000"):
        history(log(1001))
    with pytest.raises(InputError, match="101 systems, and the limit is 100"):
        read_corpus(log(101))


def test_more_files_than_a_corpus_has_systems(write):
    files = [write(f"run-{n}.csv", as_csv(MONDAY)) for n in range(1, 121)]
    assert history(*sorted(files))["runs"] == [f"run-{n}" for n in range(1, 121)]


@pytest.mark.parametrize(
    ("given", "runs"),
    [
        ("old new", "old new"),
        ("run-3 run-1 run-2", "run-3 run-1 run-2"),
        ("run-1 run-10 run-2", "run-1 run-2 run-10"),  # as a wildcard lists them
        ("run-10 run-1 run-2", "run-1 run-2 run-10"),  # and where the locale ignores punctuation
        ("fri mon thu tue wed", "mon tue wed thu fri"),
        ("fri mon wed", "mon wed fri"),
        ("fri mon", "fri mon"),
    ],
)
def test_files_keep_their_order_unless_it_is_a_wildcards(write, given, runs):
    files = [write(f"{name}.csv", as_csv(MONDAY)) for name in given.split()]
    assert history(*files)["runs"] == runs.split()


def test_files_with_a_date_each(write):
    for name, date in (("apple", "2026-05-03"), ("birch", "2026-05-01"), ("cedar", "2026-05-02")):
        write(f"{name}.csv", as_csv([(date, *row) for row in MONDAY], ("date", *COLUMNS)))
    assert history("apple.csv", "birch.csv", "cedar.csv")["runs"] == ["birch", "cedar", "apple"]


@pytest.mark.parametrize(
    "names",
    [
        ["eval_2026-04-30_new-prompt", "eval_2026-05-01", "eval_2026-05-01T18-30"],
        ["30.04.2026", "01.05.2026", "13.05.2026"],
        ["30 April", "2 May", "10 May"],
        ["dec-2025", "jan-2026", "feb-2026"],
        ["week1-fri", "week2-mon", "week2-fri"],
        ["prompt_v1.9", "prompt_v1.10", "prompt_v2"],
        ["checkpoint-500", "checkpoint-1000", "checkpoint-1500"],
        ["results", "results (2)", "results (10)"],
    ],
)
def test_names_that_say_when(names):
    assert order_in_time(names[::-1]) == names


def test_weekdays_may_run_on_into_the_next_week():
    assert order_in_time(["wed", "thu", "fri", "mon"]) == ["wed", "thu", "fri", "mon"]


@pytest.mark.parametrize(
    "names",
    [
        ["llama-7b", "llama-13b"],
        ["small-v1", "large-v1"],
        ["a-2026-05-01", "b-2026-05-01"],
        ["gpt-4o-2024-08-06", "claude-3-5-sonnet-20241022"],
        ["mistral-7b-v0.1", "vicuna-13b-v1.5"],
        ["output", "output"],
        ["marian", "monolingual"],
    ],
)
def test_names_of_rivals(names):
    assert order_in_time(names) is None


def test_numbered_names_have_an_order_all_the_same():
    assert order_by_name(["llama-13b", "llama-7b"]) == ["llama-7b", "llama-13b"]
