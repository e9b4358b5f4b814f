"""`scorelens history`. The sample's days are described in docs/samples.md."""

import csv
import io

import openpyxl
import pytest

from metrics.scorers.answers.correct import Correct

SAMPLE = "history", "--sample", "nightly"
SENTENCE = "Since Thursday: 3 fixed, 2 newly broken; no clear change overall."


def run_of(pattern, first=0):
    rows = (
        f"q{n},How many seats has bus {n}?,{100 + n},{100 + n if each == 'R' else 7}\n"
        for n, each in enumerate(pattern, first)
    )
    return "id,question,reference,output\n" + "".join(rows)


def test_the_sample_in_every_format(cli, write):
    found = cli.json(*SAMPLE)
    assert found["latest"] == {"fixed": ["q9", "q19", "q33"], "broken": ["q16", "q32"]}
    assert list(found["scores"].values()) == pytest.approx(
        [21 / 39, 21 / 39, 32 / 38, 31 / 38, 33 / 39]
    )
    assert [step["verdict"] == "better" for step in found["steps"].values()] == [
        False,
        True,
        False,
        False,
    ]

    table = cli.text(*SAMPLE)
    assert table.startswith(f"{SENTENCE}\nQuestions: 1 added; compared on the 38 in both runs.")
    order = [
        table.index(f"\n{group} ") for group in ("Newly broken", "Flaky", "Fixed", "Never right")
    ]
    assert order == sorted(order) and "15 steady questions" in table
    assert cli.text(*SAMPLE, "--format", "markdown").startswith("**Since Thursday\\: 3 fixed")
    assert "Newly broken & q16 &" in cli.text(*SAMPLE, "--format", "latex")

    rows = list(csv.DictReader(io.StringIO(cli.text(*SAMPLE, "--format", "csv"))))
    assert len(rows) == 40
    first = {"Id": "q16", "Status": "broken", "Since": "Friday", "Thursday": "1.0", "Friday": "0.0"}
    assert rows[0].items() >= first.items()
    cli.text(*SAMPLE, "--by-run", "-o", write("runs.xlsx", ""))
    assert [row[0].value for row in openpyxl.load_workbook("runs.xlsx").active][1:6] == found[
        "runs"
    ]


@pytest.mark.parametrize(
    ("condition", "status"),
    [
        ("broken>0", 1), ("broken", 1), ("broken>2", 0), ("fixed<3", 0), ("added>0", 1),
        ("removed>0", 0), ("flaky>=2", 1), ("failing>2", 0), ("failed>0", 0), ("worse", 0),
        ("score<0.9", 1), ("score<0.8,worse", 0), ("score<90", 2), ("brokn>0", 2),
    ],
)  # fmt: skip
def test_conditions(cli, condition, status):
    assert cli.run(*SAMPLE, "--fail-if", condition) == status, cli.err


def test_the_gate_is_on_the_latest_step_alone(cli, write):
    files = [write(f"{n}.csv", run_of(each)) for n, each in enumerate(["RRRR", "RWRR", "RWR"])]
    assert cli.run("history", *files[:2], "--fail-if", "broken>0") == 1
    assert 'broken>0 holds for "1", which has 1: q1.' in cli.err and "1 newly broken" in cli.out
    assert cli.run("history", *files, "--fail-if", "broken>0") == 0
    assert cli.run("history", *files, "--fail-if", "broken>0", "--missing", "empty") == 1
    assert cli.run("history", *files, "--fail-if", "broken>0", "--order", "2, 0,1") == 1


def test_a_gate_does_not_pass_for_lack_of_evidence(cli, write):
    assert "needs two runs" in cli.refusal("history", write("a.csv", run_of("RRRRRR")))
    files = "a.csv", write("b.csv", run_of("RRR")), write("c.csv", run_of("WWW", first=3))
    assert "no scored question in common" in cli.refusal("history", *files, "--fail-if", "broken>0")


def test_a_job_adds_each_nights_file_to_a_saved_run(cli, write):
    def night(pattern):
        file = write("results.csv", run_of(pattern))
        return cli.run("history", "--run", "nightly", file, "--fail-if", "broken>0")

    assert "no run called" in cli.refusal("history", "--run", "nightly")
    # The third night's file is the same as the first's.
    assert [night(each) for each in ("RRRW", "RWRW", "RRRW", "RRRRW")] == [0, 1, 0, 0]
    found = cli.json("history", "--run", "nightly")
    assert found["runs"] == ["results", "results (2)", "results (3)", "results (4)"]
    assert (found["segments"]["q1"]["status"], found["latest"]["fixed"]) == ("flaky", ["q3"])

    write("results.csv", "id,question,reference,output\nx,Who?,Ann,Ann\n")
    assert cli.run("history", "--run", "nightly", "results.csv") == 2
    assert cli.json("history", "--run", "nightly") == found


def test_adding_a_run_scores_only_that_run(cli, write, monkeypatch):
    graded, rows = [], Correct.rows

    def counting(self, batch):
        graded.extend(batch.corpus.systems)
        return rows(self, batch)

    monkeypatch.setattr(Correct, "rows", counting)
    patterns = ["RRRW", "RWRW", "RWRRR", "RRRRR", "RWR"]
    for count in range(2, 6):
        graded.clear()
        cli.text(
            "history", *(write(f"{n}.csv", run_of(each)) for n, each in enumerate(patterns[:count]))
        )
        assert graded == (["0", "1"] if count == 2 else [str(count - 1)])


def test_a_column_of_your_own_can_decide(cli, write):
    def run(name, passes, ids):
        rows = (
            f"q{n},The bus leaves at {n}.,{each}\n" for n, each in zip(ids, passes, strict=True)
        )
        return write(name, "id,output,passed\n" + "".join(rows))

    files = run("a.csv", [1, 1, 0, 1], range(4)), run("b.csv", [0, 1, 1, 1], range(1, 5))
    found = cli.json("history", *files, "--metric-column", "passed=higher")
    assert (found["metric"], found["latest"]) == (
        "column:passed",
        {"fixed": ["q2"], "broken": ["q1"]},
    )
