import csv
import subprocess
import sys
from pathlib import Path

import pytest

from metrics.labels.samples import SAMPLES

TABLE = "gold,svm,rules\ncat,cat,cat\ndog,cat,dog\nfox,dog,fox\ndog,dog,cat\n"


def test_json_has_each_system_once(cli, write):
    result = cli.json("labels", write("a.csv", TABLE))
    assert list(result) == "version task items sentences resamples seed systems".split()
    assert (result["task"], list(result["systems"])) == ("classes", ["svm", "rules"])
    svm, rules = result["systems"].values()
    assert (svm["accuracy"], rules["accuracy"], svm["chunks"]) == (2 / 4, 3 / 4, None)
    # cat: P 1/2, R 1, F1 2/3. dog: 1/2 each. fox: 0.
    assert svm["macro"]["f1"] == pytest.approx((2 / 3 + 1 / 2) / 3)
    assert svm["weighted"]["f1"] == pytest.approx((2 / 3 + 2 / 2) / 4)
    assert {"gold": "fox", "predicted": "dog", "count": 1} in svm["confusion"]


@pytest.mark.slow
def test_a_label_that_is_never_predicted_gets_a_note_and_no_warning(write):
    path = Path(write("a.csv", TABLE)).resolve()
    command = [sys.executable, "-m", "metrics", "labels", path]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8", check=True
    )
    assert 'svm: The label "fox" is never predicted' in done.stdout
    assert "Warning" not in done.stderr


@pytest.mark.slow
def test_the_command_starts_without_the_slow_libraries():
    code = "import sys, metrics.cli; print({'sklearn', 'torch'} & set(sys.modules))"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert printed.strip() == b"set()"


def test_the_task_and_the_columns_can_be_changed(cli, write):
    files = "-g", write("key.txt", "1\n2\n3\n3"), write("a.txt", "1\n2\n1\n3")
    assert cli.json("labels", *files)["systems"]["a"]["accuracy"] == 3 / 4
    assert cli.json("labels", *files, "--task", "numbers")["systems"]["a"]["mse"] == 2**2 / 4
    result = cli.json(
        "labels", write("a.csv", TABLE), "--column", "rules=gold", "--column", "1=predicted"
    )
    assert {name: each["accuracy"] for name, each in result["systems"].items()} == {
        "gold": 0.75,
        "svm": 0.25,
    }


def test_more_conll_columns_can_be_systems(cli, write):
    name = write("a.conll", "Oslo B-LOC B-LOC O\nis O O O\n")
    result = cli.json("labels", name, "--column", "2=gold", "--column", "3=predicted")
    assert [each["chunks"]["f1"] for each in result["systems"].values()] == [1, 0]


def test_an_export_keeps_labels_as_text(cli, write):
    cli.text("labels", write("a.csv", "gold,pred\n=1+1,=1+1\nb,b\n"), "--details", "-o", "out.csv")
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        assert [row[0] for row in csv.reader(file)][:3] == ["Label", "'=1+1", "b"]


@pytest.mark.parametrize(
    ("name", "task"), [("entities", "spans"), ("sentiment", "classes"), ("stars", "numbers")]
)
def test_each_sample_compares_two_systems(cli, name, task):
    result = cli.json("labels", "--sample", name)
    assert (result["task"], len(result["systems"])) == (task, 2)
    assert "model-labelled" in SAMPLES[name].note


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "nothing to read"),
        (["absent.csv"], "absent.csv cannot be read"),
        (["a.csv", "--column", "nope=gold"], 'no column "nope"'),
        (["a.csv", "--column", "svm=best"], "Choose from gold, predicted"),
        (["a.csv", "--task", "numbers"], '"cat" is not a number'),
        (["a.csv", "--resamples", "-1"], "from 0 to 100,000"),
        (["a.csv", "--tag"], "no sentences to tag"),
    ],
)
def test_bad_input_is_one_plain_message(cli, write, words, message):
    write("a.csv", TABLE)
    assert message in cli.refusal("labels", *words)
