import csv
import io

import pytest

from metrics.core.errors import NoScore
from metrics.scorers.learned import inference


@pytest.fixture
def files(write):
    reference = write("ref.txt", "Return it within 30 days.\nIt is red.\nIt is round.\n")
    good = write("good.txt", "You have thirty days.\nRed.\nRound.\n")
    return "-r", reference, good, write("bad.txt", "Return it within 60 days.\n\nRound.\n")


def test_json(cli, files):
    assert cli.json("findings", *files)["systems"] == {
        "good": [],
        "bad": [
            {"id": "1", "kind": "number", "span": [17, 24], "text": "60 days", "message": "says 60 days where the reference says 30 days"},
            {"id": "2", "kind": "empty", "span": None, "text": None, "message": "says nothing"},
        ],
    }  # fmt: skip


def test_kinds(cli, files):
    document = cli.json("findings", *files, "--kinds", "empty,name")
    assert document["kinds"] == ["name", "empty"]
    assert [each["kind"] for each in document["systems"]["bad"]] == ["empty"]
    assert "no kind of finding" in cli.refusal("findings", *files, "--kinds", "typo")
    assert "at least one" in cli.refusal("findings", *files, "--kinds", ",")


@pytest.mark.parametrize("kinds", ["all", "number,contradiction"])
def test_a_kind_that_cannot_run_without_its_model_is_refused(cli, files, monkeypatch, kinds):
    def no_model(name):
        raise NoScore("It could not be downloaded.")

    monkeypatch.setattr(inference, "pair_reader", no_model)
    said = cli.refusal("findings", *files, "--kinds", kinds)
    assert "could not run. It could not be downloaded." in said and "Contradiction" in said


def test_the_table_ends_in_counts_and_a_csv_lists_each_finding(cli, files):
    lines = [line.split() for line in cli.text("findings", *files).splitlines()]
    assert ["good", "3", "0", "0", "0"] in lines and ["bad", "3", "2", "1", "1"] in lines
    rows = list(csv.DictReader(io.StringIO(cli.text("findings", *files, "--format", "csv"))))
    assert [(row["Segment"], row["Text"]) for row in rows] == [("1", "60 days"), ("2", "")]


@pytest.mark.parametrize("suffix", ["md", "tex", "xlsx", "csv", "txt"])
def test_every_format_can_hold_no_findings(cli, files, suffix, tmp_path):
    assert cli.run("findings", *files[:3], "-o", f"out.{suffix}") == 0
    assert (tmp_path / f"out.{suffix}").stat().st_size


def test_with_no_references_it_says_what_it_left_out(cli, files):
    document = cli.json("findings", files[3])
    assert [each["kind"] for each in document["systems"]["bad"]] == ["empty"]
    assert "did not look" in document["notes"][0]
