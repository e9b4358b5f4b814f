"""Several cores give the same scores and findings as one, whatever happens to a worker."""

import os
import random
import subprocess
import sys
import threading
import time
from multiprocessing import active_children
from pathlib import Path

import numpy as np
import psutil
import pytest
from findings.cases import DIFFERENT

from metrics import Corpus
from metrics.core import progress, workers
from metrics.findings import excerpt
from metrics.findings.model import Difference, Kind
from metrics.findings.registry import KINDS
from metrics.findings.search import find
from metrics.scorers import engine
from metrics.scorers.registry import configure

pytestmark = pytest.mark.slow

WORDS = "the a cat cats car auto big large runs ran on 3 . ,".split()


@pytest.fixture
def corpus():
    draw = random.Random(0)

    def text():
        return " ".join(draw.choices(WORDS, k=draw.randint(1, 15)))

    systems = {name: [text() for _ in range(30)] for name in "ab"}
    return Corpus(systems, [[text(), text()] for _ in range(30)], sources=[text()] * 30)


@pytest.fixture
def processes(monkeypatch):
    """Has one worker start even for a small corpus, on any machine, and lists those started."""
    started, start = [], workers._start_worker

    def start_and_list():
        before, worker = set(active_children()), start()
        started.extend(psutil.Process(each.pid) for each in set(active_children()) - before)
        return worker

    monkeypatch.setattr(workers, "_start_worker", start_and_list)
    monkeypatch.setattr(workers, "_free_cores", threading.Semaphore(1))
    monkeypatch.setattr(workers, "_FEWEST_BLOCKS", 2)
    monkeypatch.setattr(engine, "_BLOCK_CHARACTERS", 1000)
    monkeypatch.setattr(excerpt, "_EXCERPT_CHARACTERS", 1000)
    return started


@pytest.fixture
def delivered(monkeypatch):
    """Holds the caller back until a worker has taken a block, and lists the results delivered."""
    results, result_of = [], workers.Workers.result_of

    def patiently(self, block):
        deadline = time.monotonic() + 60
        while block == 0 and self._cleanup._exit_callbacks and not self._claimed:
            assert time.monotonic() < deadline
            time.sleep(0.01)
        if (result := result_of(self, block)) is not None:
            results.append(result)
        return result

    monkeypatch.setattr(workers.Workers, "result_of", patiently)
    return results


def assert_same_as_alone(measured, corpus, monkeypatch):
    monkeypatch.setattr(workers, "_FEWEST_BLOCKS", 10**9)
    for name, alone in engine.measure(corpus, configure(list(measured))).items():
        np.testing.assert_array_equal(measured[name].rows, alone.rows)
        assert measured[name].result(1) == alone.result(1)


def test_a_worker_delivers_the_same_rows(corpus, processes, delivered, monkeypatch):
    reports, metrics = [], configure()
    with progress.watched_by(lambda message, done: reports.append(done)):
        measured = engine.measure(corpus, metrics)
    expected = {metric.card.id for metric in metrics if metric.card.needs_only_texts}
    assert expected >= {"bleu", "ter", "rougeLsum"}
    assert {metric for rows in delivered for metric in rows} == {
        metric.fitted_to(corpus) for metric in metrics if metric.card.id in expected
    }
    assert processes and not any(process.is_running() for process in processes)
    assert np.all(np.diff([0, *reports, 1]) > -1e-9)
    assert_same_as_alone(measured, corpus, monkeypatch)


def test_a_worker_delivers_the_same_findings(processes, delivered, monkeypatch):
    sources, references, outputs, _ = zip(*DIFFERENT, strict=True)
    reasons = random.Random(0).choices(["", "length", "stop"], k=len(outputs))
    corpus = Corpus(
        {"a": outputs, "b": outputs[::-1]},
        references,
        sources=[each or "" for each in sources],
        finish_reasons={"a": reasons},
    )
    reports = []
    with progress.watched_by(lambda message, done: reports.append(done)):
        shared = find(corpus)
    assert any(each.items for each in delivered)
    assert processes and not any(process.is_running() for process in processes)
    assert np.all(np.diff([0, *reports, 1]) > -1e-9)
    monkeypatch.setattr(excerpt, "_EXCERPT_CHARACTERS", 10**9)
    alone = find(corpus)
    assert (shared.items, shared.notes) == (alone.items, alone.notes)
    assert alone.notes


def test_a_kind_that_is_not_built_in_stays_in_this_process(corpus, processes, monkeypatch):
    own = Kind("own", "Own", "", "", check=lambda case: [Difference(None, "seen")])
    monkeypatch.setitem(KINDS, "own", own)
    assert find(corpus, "own").flags().all()
    assert not processes


def test_the_caller_scores_the_block_of_a_worker_that_died(
    corpus, processes, delivered, monkeypatch
):
    def die(metrics, groups):
        os._exit(1)

    monkeypatch.setattr(engine, "_rows_from_texts", die)
    measured = engine.measure(corpus, configure("bleu"))
    assert processes and not delivered
    assert_same_as_alone(measured, corpus, monkeypatch)


@pytest.mark.parametrize("executable", ["", "frozen-app"])
def test_without_a_python_to_start_one_core_does_it_all(corpus, processes, monkeypatch, executable):
    monkeypatch.setattr(sys, "executable", executable)
    measured = engine.measure(corpus, configure("bleu"))
    assert not processes
    assert_same_as_alone(measured, corpus, monkeypatch)


def test_cancelling_ends_the_worker_and_frees_its_core(corpus, processes):
    def cancel(message, done):
        if processes:
            raise progress.Cancelled

    with progress.watched_by(cancel), pytest.raises(progress.Cancelled):
        engine.measure(corpus, configure("bleu"))
    assert not processes[0].is_running()
    assert workers._free_cores.acquire(blocking=False)


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    for name in ("numpy.py", "signal.py"):
        (tmp_path / name).write_text("raise ImportError('a file in the working folder')")
    (script := tmp_path / "scripts" / "unguarded.py").parent.mkdir()
    script.write_text(f"""
import sys, threading, time
sys.path.insert(0, {str(Path(workers.__file__).parents[2])!r})
open("runs.txt", "a").write("run")
from functools import partial
from metrics.scorers import engine
from metrics.core import workers
from metrics.scorers.overlap.gleu import Gleu
workers._free_cores = threading.Semaphore(1)
work = partial(engine._rows_from_texts, [Gleu("13a")])
with workers.Workers(work, [[(["a b"], ["a c"])]] * 20) as running:
    while running.blocks_ahead < 20:
        time.sleep(0.01)
    print(running.result_of(0)[Gleu("13a")].values.tolist())
""")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, timeout=60)
    assert done.stdout.strip() == b"[[1.0, 3.0]]"  # of a, c and "a c", the reference has a
    assert done.stderr == b""
    assert (tmp_path / "runs.txt").read_text() == "run"
