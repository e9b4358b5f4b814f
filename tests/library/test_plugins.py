"""A user's function as a metric or a kind of finding."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from metrics import Corpus, InputError, compare, curve, finder, findings, score_corpus, scorer

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "my_metrics.py"
CORPUS = Corpus({"a": ["x", "x y", "x y z"]}, [["x", "x y"], "x", "y"], sources=["s", "s", "s t"])


pytestmark = pytest.mark.usefixtures("forget_plugins")


def test_a_function_is_given_what_it_names_and_gets_intervals_and_curves():
    @scorer(higher_is_better=False)
    def gap(output, reference, source):
        return abs(len(output.split()) - len(reference.split())) + len(source.split())

    assert score_corpus(CORPUS)["a"]["gap"].segments == (0 + 1, 1 + 1, 2 + 2)
    low, high = compare(CORPUS, metrics="gap")["systems"]["a"]["metrics"]["gap"]["interval"]
    assert 1 <= low < 7 / 3 < high <= 4
    assert curve(CORPUS, "gap")["a"]["gap"][-1].mean == pytest.approx(7 / 3)


def test_a_function_that_raises_spoils_only_its_own_metric():
    @scorer
    def brittle(output):
        return 1 / (len(output) - 3)

    @scorer
    def choosy(output):
        return None if output == "x" else 1

    results = score_corpus(CORPUS, "brittle,choosy,wer")["a"]
    assert "In segment 2, brittle raised ZeroDivisionError" in results["brittle"].reason
    assert results["choosy"].segments == (None, 1, 1)
    assert results["wer"].score == (0 + 1 + 2) / 3


def test_a_built_in_name_or_an_unknown_parameter_is_refused():
    def bleu(output):
        return 1

    def mine(text):
        return 1

    for function, cause in ((bleu, "already a metric"), (mine, "takes 'text'")):
        with pytest.raises(InputError, match=cause):
            scorer(function)


def test_a_kind_of_finding_and_one_that_raises():
    @finder
    def zed(output):
        if "z" in output:
            yield (4, 5), "has a z"

    @finder
    def broken(output):
        return [((0, 99), "past the end")]

    found = findings(CORPUS, kinds="zed,broken")
    assert [(each.id, each.text) for each in found["a"]] == [("3", "z")]
    assert "not within the output" in found.notes[0]


def test_a_file_is_loaded_by_a_flag(cli, write):
    files = "-r", write("r.txt", "a b c\nx y\n"), write("a.txt", "A b sorry\nx y\n")
    scores = cli.json("score", *files, "--plugin", EXAMPLE, "--baseline", "a")["systems"]["a"]
    assert (scores["shared_words"]["score"], scores["shared_words"]["interval"]) == (0.75, [0.5, 1])
    found = cli.json("--plugin", EXAMPLE, "findings", *files)["systems"]["a"]
    assert [each["text"] for each in found if each["kind"] == "apology"] == ["sorry"]
    assert "line 2 failed: NameError" in cli.refusal("metrics", "--plugin", write("p.py", "\nnope"))


@pytest.mark.slow
def test_an_installed_package_is_loaded_by_its_entry_point(write, tmp_path):
    write("mine.py", EXAMPLE.read_text("utf-8"))
    write("mine-1.dist-info/METADATA", "Name: mine\nVersion: 1\n")
    write("mine-1.dist-info/entry_points.txt", "[scorelens.plugins]\nbad = nowhere\nmine = mine\n")
    code = "from scorelens import score; print(score('a b', 'a c')['shared_words'].score)"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [ROOT, tmp_path]))}
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )
    assert json.loads(done.stdout) == pytest.approx(1 / 3)
    assert "The plug-in bad was not loaded" in done.stderr
