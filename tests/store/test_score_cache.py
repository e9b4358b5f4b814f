"""Model metrics' rows are kept on disk, and are never served for other text or settings."""

import inspect
import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from contextvars import copy_context
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

from metrics import Corpus
from metrics.core import progress
from metrics.core.metric import Metric, Rows
from metrics.core.options import option
from metrics.scorers import engine
from metrics.scorers.engine import measure
from metrics.scorers.overlap.exact import Exact
from metrics.scorers.registry import METRICS, configure
from metrics.store import score_cache
from metrics.store.provenance import scoring_files
from metrics.store.score_cache import saved_cache

READ = []


@dataclass(frozen=True)
class Length(Metric):
    """Stands in for a model: it notes each output that it reads."""

    card = replace(Exact.card, id="length", needs_model=True)
    unit: int = option(1, "Unit")

    def rows(self, batch):
        outputs = [batch.texts[ours] for ours, _ in batch.candidates()]
        READ.extend(outputs)
        return Rows(
            np.array([[len(text) / self.unit] for text in outputs]),
            notes={"It shouts.": np.array(["!" in text for text in outputs])},
            left_out={"It asks.": np.array(["?" in text for text in outputs])},
        )


def read_by(corpus, metric=None):
    READ.clear()
    measured = measure(corpus, [metric or Length()])["length"]
    return sorted(READ), measured


def numbered(count):
    return Corpus({"a": [f"output {n}" for n in range(count)]}, ["a reference"] * count)


def test_only_what_changed_is_scored_and_notes_come_back():
    read_by(Corpus({"a": ["one", "two!", "three?"]}, ["x", "y", "z"]))
    read, measured = read_by(
        Corpus({"b": ["three?", "two!", "four"], "c": ["one", "two!", "one"]}, ["z", "y", "x"])
    )
    assert read == ["four", "one"]  # "one" is new beside the reference z
    assert measured.scores.tolist() == [(4 + 4) / 2, (4 + 3) / 2]
    assert [flags.tolist() for flags in measured.left_out.values()] == [[True, False, False]]
    assert measured.notes["It shouts."].tolist() == [[False, True, False]] * 2


def test_another_setting_source_or_code_is_scored_again(monkeypatch):
    corpus = Corpus({"a": ["one"]}, ["x"])
    assert [read_by(corpus)[0] for _ in range(2)] == [["one"], []]
    assert read_by(corpus, Length(unit=2))[0] == ["one"]
    assert read_by(Corpus({"a": ["one"]}, ["x"], sources=["s"]))[0] == ["one"]
    monkeypatch.setattr("metrics.scorers.cached_rows.code_digest", lambda: "corrected")
    assert read_by(corpus)[0] == ["one"]


def test_the_key_covers_each_metrics_code_and_all_of_ours_that_it_imports():
    waiting = {inspect.getmodule(each) for each in configure("all") if each.has_reusable_rows}
    files = set()
    while waiting:
        module = waiting.pop()
        name = getattr(module, "__name__", "")
        # These hand text over, or keep and draw scores.
        if re.match(
            r"metrics\.(?!reading|store|render|core\.(jobs|limits|read_spec|workers))", name
        ):
            if (path := Path(module.__file__)) not in files:
                files.add(path)
                waiting |= set(map(inspect.getmodule, vars(module).values()))
    assert {"sari_counts.py", "normalizers.py", "support.py", "comet_network.py"} <= {
        path.name for path in files
    }
    assert files - set(scoring_files()) == set()


def test_a_cancelled_run_resumes(monkeypatch):
    monkeypatch.setattr(engine, "_MODEL_BLOCK_CHARACTERS", 8000)

    def cancel_halfway(message, done):
        if done > 0.5:
            raise progress.Cancelled

    READ.clear()
    with pytest.raises(progress.Cancelled), progress.watched_by(cancel_halfway):
        measure(numbered(3000), [Length()])
    before = list(READ)
    assert 1500 < len(before) < 3000
    assert sorted(before + read_by(numbered(3000))[0]) == sorted(numbered(3000).systems["a"])


@pytest.mark.parametrize("damage", ["rubbish", "truncated", "a changed row", "another table"])
def test_a_damaged_cache_is_rebuilt(damage):
    corpus, cache = numbered(300), saved_cache()
    expected = np.mean([len(text) for text in corpus.systems["a"]])
    read_by(corpus)
    path = cache.database.path
    if damage in ("rubbish", "truncated"):
        path.write_bytes(b"?" * 9000 if damage == "rubbish" else path.read_bytes()[:9000])
    else:
        change = "UPDATE entries SET data = CAST('[[99], [], []]' AS BLOB)"
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(change if "row" in damage else "ALTER TABLE entries DROP crc")
    read, measured = read_by(corpus)
    assert (len(read), measured.scores[0]) == (300, pytest.approx(expected))
    assert read_by(corpus)[0] == []


def test_a_folder_that_cannot_be_written_costs_only_time(data_folder):
    data_folder.write_text("a file is in the folder's place")
    assert [len(read_by(numbered(3))[0]) for _ in range(2)] == [3, 3]


def test_the_limit_drops_what_was_used_longest_ago(monkeypatch):
    monkeypatch.setattr(score_cache, "MOST_MEGABYTES", 0.2)
    cache = saved_cache()
    for number in range(40):
        cache.put({b"%d %d" % (number, at): b"x" * 100 for at in range(100)})
        assert cache.get([b"0 0"])
    assert 100_000 < cache.size() <= 200_000
    assert list(cache.get([b"0 1", b"39 1"])) == [b"39 1"]


def test_work_that_outlasts_forgetting_leaves_no_rows(reopen):
    scoring_tab, other_tab = reopen(), reopen()

    def forget_halfway(message, done):
        if done > 0.5 and not other_tab.is_forgotten:
            assert saved_cache().database.rows("SELECT 1 FROM entries")
            other_tab.forget()
            saved_cache().clear()

    def work():
        score_cache.is_still_wanted.set(scoring_tab.is_in_use)
        with progress.watched_by(forget_halfway):
            measure(numbered(3000), [Length()])

    copy_context().run(work)
    assert saved_cache().database.rows("SELECT 1 FROM entries") == []


def test_it_holds_no_text_and_is_cleared_or_turned_off(cli, write, data_folder, monkeypatch):
    monkeypatch.setitem(METRICS, "length", Length)
    command = "score", write("t.csv", "reference,a\nthe wombat,a quokka\n"), "-m", "length"
    READ.clear()
    for words in (command, command, ["cache", "--clear"], command):
        cli.text(*words)
    assert READ == ["a quokka"] * 2
    on_disk = b"".join(path.read_bytes() for path in data_folder.iterdir())
    assert b"quokka" not in on_disk and b"wombat" not in on_disk
    assert "of 1000 MB" in cli.text("cache")
    monkeypatch.setenv("SCORELENS_DATA", str(data_folder / "other"))
    for _ in range(2):
        cli.text(*command, "--no-save")
    assert (len(READ), (data_folder / "other").exists()) == (4, False)


def test_no_models_score_is_stale_after_other_segments_change(need_metric, monkeypatch):
    ids = ["bertscore", "moverscore", "yisi", "sentence-mover", "wmd"]
    need_metric("bertscore")
    metrics = configure(ids, {"bertscore.idf": True})
    outputs, references = ["the boat left", "a kite"], ["the ferry leaves", "a kite flew"]
    measure(Corpus({"a": outputs}, references), metrics)
    grown = Corpus({"a": [*outputs, "boats"]}, [*references, "the ferry and the kite"])
    cached = measure(grown, metrics)
    monkeypatch.setenv("SCORELENS_NO_SAVE", "1")
    for name, fresh in measure(grown, metrics).items():
        assert cached[name].rows == pytest.approx(fresh.rows, abs=1e-5), name


def test_a_second_process_does_not_import_torch(need_metric, cli, write):
    need_metric("meaning")
    table = write("t.csv", "reference,a\nthe ferry leaves,the boat left\na kite flew,a kite\n")
    command = ["score", table, "-m", "bertscore,meaning,entailment,yisi,wmd", "--format", "json"]
    first = cli.text(*command)
    code = f"import sys; from metrics.cli import main; main({command}); sys.exit('torch' in sys.modules)"
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    second = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert json.loads(second) == json.loads(first)
