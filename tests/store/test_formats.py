"""What a release stored opens whole."""

import importlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from metrics import ReadSpec, read_corpus
from metrics.api.runs.marks import finish_migration
from metrics.api.runs.model import own_runs
from metrics.api.runs.reading import read_run
from metrics.api.runs.systems import newest_pair
from metrics.dashboard.corpus_view import CorpusView
from metrics.dashboard.labels.choices import LabelChoices, LabelInputs
from metrics.dashboard.pair.drafts import PairChoices, SavedDraft
from metrics.evaluation.evaluate import finding_name
from metrics.findings.search import find
from metrics.human import store
from metrics.human.pyramid_store import saved_pyramids
from metrics.store.documents import Document, to_json
from metrics.store.files import StoredFile, key_of

MOVED = set("before_reset choices missing spec spec_is_for systems systems_came_from view".split())
GONE = {"is_editing"}  # the position of a switch that no page has any more
SPEC_1 = """{"version": 1, "lead": 0, "missing": "skip", "pool": false, "clean": false, "guesses": [],
"files": [{"name": "t.csv", "layout": "table", "encoding": "utf-8", "separator": ";", "quoted": true,
"header": true, "header_line": 1, "columns": {"x": "output", "y": "reference"}}]}"""


def restore(dump, path):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name(dump).read_text("utf-8"))


@pytest.fixture
def release(reopen, data_folder):
    """What a user of the last release left: four runs, ratings, a study, units and labels."""
    restore("release_workspace_v1.sql", data_folder / "workspace.sqlite")
    restore("release_studies_v3.sql", data_folder / "studies.sqlite")
    return reopen()


def run_of(workspace, file_name):
    (run,) = [each for each in own_runs(workspace) if each.inputs.named(file_name)]
    return run, read_run(workspace, run).corpus


def holds(now, then):
    """Whether all that was stored is there. Fields may have been added since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize(
    "dump", ["workspace_v1.sql", "release_workspace_v1.sql", "workspace_v2.sql"]
)
def test_every_field_of_a_workspace_comes_back(reopen, data_folder, dump):
    for page in (Path(__file__).parents[2] / "pages").glob("*.py"):
        importlib.import_module(f"pages.{page.stem}")
    kinds = {kind.stored_as: kind for kind in Document.__subclasses__()}
    restore(dump, data_folder / "workspace.sqlite")
    with closing(sqlite3.connect(data_folder / "workspace.sqlite")) as connection:
        documents = {
            name: written for _, name, written in connection.execute("SELECT * FROM documents")
        }
        files = dict(connection.execute("SELECT hash, data FROM files"))
    workspace = reopen()
    moved = GONE | (MOVED if "v1" in dump else set())  # the tests below follow what moved

    def check(kind, name, then):
        now = json.loads(to_json(workspace.document(kinds[kind], name)))
        assert holds(now, then) and not workspace.is_damaged(kinds[kind], name), (kind, name)

    for row, written in documents.items():
        kind, _, name = row.partition("/")
        then = json.loads(written, object_hook=lambda d: {k: d[k] for k in d.keys() - moved})
        if kind == "drafts":
            for draft in then["drafts"].values():
                check("draft", f"{name}/{draft['id']}", {"draft": draft})
        else:
            check(kind, name, then)
    assert {key: workspace.file(StoredFile("", key)).data for key in files} == files


def test_a_released_run_keeps_its_guesses_roles_baseline_and_marks(release, monkeypatch):
    monkeypatch.setattr("metrics.api.runs.reading.read_inputs", None)
    run, corpus = run_of(release, "t.csv")
    assert run.inputs.asked_for("t.csv").columns == {"theirs": "reference"}
    assert corpus.systems["new"][1] == "A quokka sang all night <pad>"  # not cleaned, as stored
    assert release.document(CorpusView, run.id).baseline == "new"
    finish_migration(run, corpus)
    (number,) = [each for each in find(corpus).items if each.kind == "number"]
    assert (run.fine, run.fine_by_system_name) == ({finding_name(number, corpus)}, set())
    assert run.ratings.uploads.asked_for("r.csv").columns == {"minutes": "ignore"}
    run.inputs.undo()
    assert b"at 16 today" in release.file(run.inputs.files[0]).data


def test_a_released_study_and_its_units_find_their_run(release):
    _, corpus = run_of(release, "t.csv")
    (study,) = store.studies_of("host")
    assert study.fits(corpus)
    assert [each.value for each in store.judgments_of(study, corpus).entries] == [4]
    (ticks,) = saved_pyramids("host", corpus)[0].ticks.values()
    assert ticks.expressed == {"It leaves at 12"}


def test_a_released_runs_defaults_do_not_become_choices(release):
    run, corpus = run_of(release, "wed.jsonl")
    assert corpus.systems["tue"] == ("the kite", "")  # its failed request was left out
    assert release.document(CorpusView, run.id).baseline == ""
    assert newest_pair(run, corpus) == ("tue", "wed")


def test_released_sheets_lines_labels_and_drafts_keep_their_choices(release):
    run, corpus = run_of(release, "w.xlsx")
    assert (run.inputs.asked_for("w.xlsx").sheet, corpus.systems["a"]) == ("final", ("the word",))
    assert run_of(release, "system-1.txt")[1].systems["system-1"] == ("a b", "d e")
    uploads = release.document(LabelInputs).uploads
    assert uploads.asked_for(key_of(uploads.files)).columns["c2"] == "gold"
    assert release.document(LabelChoices).tasks[key_of(uploads.files)] == "numbers"
    shown = release.document(PairChoices, "compare").draft
    before = release.document(SavedDraft, f"compare/{shown}").draft.before.draft
    assert release.document(SavedDraft, f"compare/{before}").draft.candidates == ["my own words"]


def test_a_released_file_leaves_the_write_ahead_log_and_an_old_server_cannot_spoil_it(
    reopen, data_folder
):
    restore("release_workspace_v1.sql", path := data_folder / "workspace.sqlite")
    with closing(sqlite3.connect(path)) as old_server:
        old_server.execute("SELECT json FROM documents").fetchall()
        assert len(own_runs(reopen())) == 4
        with pytest.raises(sqlite3.OperationalError):
            old_server.execute("UPDATE documents SET json = '{}'")
    assert reopen().database.rows("PRAGMA journal_mode") == [("delete",)]
    assert list(data_folder.iterdir()) == [path]


def test_a_version_1_spec_is_followed(write):
    corpus = read_corpus(write("t.csv", "x;y\nb;a\n"), spec=ReadSpec.from_json(json.loads(SPEC_1)))
    assert (dict(corpus.systems), corpus.references) == ({"x": ("b",)}, (("a",),))


def test_the_spec_of_an_ascii_file_reads_the_next_ones_accents(write):
    spec = read_corpus(write("t.csv", "reference,a\ntea,tea\n")).reading.spec
    assert read_corpus(write("t.csv", "reference,a\ntea,café\n"), spec=spec).systems["a"] == (
        "café",
    )
