"""DataFrames and Datasets in; frames and drawings out."""

import json
import pickle
from pathlib import Path

import nbformat
import pandas
import pytest
import sacrebleu
from nbclient import NotebookClient

import metrics
import scorelens
from scorelens import InputError, compare, curve, findings, read_corpus, score, score_corpus

ROOT = Path(__file__).parents[2]
COLUMNS = {
    "reference": ["A ticket costs 12 euros.", "The ferry leaves at <b>noon</b>."],
    "old": ["You pay twelve euros.", "It sails at midday."],
    "new": ["A ticket costs 21 euros.", "The ferry leaves at <b>noon</b>."],
}
CHRF = sacrebleu.corpus_chrf(COLUMNS["new"], [COLUMNS["reference"]]).score / 100


def test_both_names_have_the_same_public_surface():
    assert all(getattr(scorelens, name) is getattr(metrics, name) for name in metrics.__all__)


@pytest.mark.parametrize("library", ["pandas", "datasets"])
def test_a_table_in_memory_is_read_as_its_file_is(write, library):
    frame = table = pandas.DataFrame(COLUMNS)
    if library == "datasets":
        from datasets import Dataset

        table = Dataset.from_dict(COLUMNS)
    from_file = read_corpus(write("t.csv", frame.to_csv(index=False)))
    assert read_corpus(table).fingerprint == from_file.fingerprint
    assert score_corpus(table, "chrf").to_frame().loc["new", "chrf"] == pytest.approx(CHRF)


def test_frames_are_joined_by_their_index_and_nan_is_a_failed_request():
    gold = pandas.DataFrame({"id": [1, 2, 3], "references": [["a"], ["b", "c"], ["d"]]})
    run = pandas.DataFrame({"id": [3, 2, 1], "output": ["z", "y", None]}).set_index("id")
    run.attrs["name"] = "mine"
    with pytest.warns(scorelens.ReadWarning):
        corpus = read_corpus(run, references=gold)
    assert (corpus.systems, corpus.references[1]) == ({"mine": ("", "y", "z")}, ("b", "c"))


def test_each_result_makes_a_frame():
    frame = pandas.DataFrame(COLUMNS)
    scores = score(frame["new"], frame["reference"], "chrf")
    assert scores.to_frame().loc["chrf", "score"] == pytest.approx(CHRF)
    assert scores.to_frame(segments=True).loc["2", "chrf"] == 1
    assert findings(frame).to_frame()[["system", "id", "kind"]].values.tolist() == [
        ["new", "1", "number"]
    ]
    assert compare(frame).to_frame().loc["new", "outputs_with_findings"] == 1
    assert curve(frame, "chrf").to_frame()["mean"].iloc[-1] == pytest.approx(CHRF)
    with pytest.raises(InputError, match="Use score_corpus"):
        score(frame)


def test_compare_gives_what_the_command_gives(cli):
    expected = cli.json("compare", "--sample", "support")
    del expected["failed"]
    comparison = compare(read_corpus(ROOT / "samples/corpora/support.jsonl"))
    assert json.loads(json.dumps(comparison)) == expected
    assert comparison.verdicts == {"prompt_a": None, "prompt_b": "mixed"}


def test_results_are_still_dicts_that_can_be_pickled():
    results = score_corpus(pandas.DataFrame(COLUMNS), "chrf")
    assert pickle.loads(pickle.dumps(results)) == results


def test_drawings_keep_text_as_text():
    frame = pandas.DataFrame(COLUMNS | {"new": ["<b>21</b> euros", "<b>noon</b>"]})
    for result in (score_corpus(frame, "bleu"), findings(frame), compare(frame)):
        assert "<b>21" not in result._repr_html_()
        assert "&lt;" in result._repr_html_()


@pytest.mark.slow
def test_the_example_notebook_runs_and_draws():
    notebook = nbformat.read(ROOT / "examples/two_prompts.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": ROOT}}).execute()
    outputs = [each for cell in notebook.cells for each in cell.get("outputs", [])]
    drawn = "".join(each.get("data", {}).get("text/html", "") for each in outputs)
    assert 'class="matched' in drawn
    assert '<mark class="finding"' in drawn
