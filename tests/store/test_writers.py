"""Tabs, commands and servers write at once, and no change that was acknowledged is lost."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from metrics.api.runs.model import own_runs
from metrics.api.runs.reading import read_run
from metrics.core.file import File
from metrics.dashboard.lab.own_cases import OwnCases
from metrics.lab.cases import FailureCase
from metrics.store.database import Database
from metrics.store.documents import files_in
from metrics.store.files import StoredFile
from metrics.store.workspace import WORKSPACE, Workspace

TABS = st.integers(0, 2)
NAMES = st.sampled_from(["predictions.csv", "other.csv"])
OPEN_WITHOUT_DASHBOARD = """
import sys
from metrics.cli import dashboard, main
dashboard.start = lambda arguments: 0
print(flush=True)
input()
sys.exit(main(sys.argv[1:]))
"""


def table(number):
    """Longer than a page of the database, so that a full disk refuses it."""
    return f"id,reference,output\n1,the ferry,ferry {number}{' far' * 3000}\n".encode()


@dataclass
class Expected:
    """What the user has been told is saved."""

    files: set = field(default_factory=set)
    cases: set = field(default_factory=set)
    marks: set = field(default_factory=set)
    settings: dict = field(default_factory=dict)


@pytest.mark.slow
def test_no_acknowledged_change_is_lost(open_command, disk, monkeypatch, tmp_path):
    class Writers(RuleBasedStateMachine):
        """Two tabs share a server, and the third has another. A tab acts on what it last drew."""

        def __init__(self):
            super().__init__()
            self.folder = Path(tempfile.mkdtemp(dir=tmp_path))
            monkeypatch.setenv("SCORELENS_DATA", str(self.folder))
            self.numbers, self.expected = count(), Expected()
            self.command("predictions.csv")
            first, second = (Database(WORKSPACE, WORKSPACE.usual().path) for _ in range(2))
            self.tabs = [Workspace(server) for server in (first, first, second)]
            self.waiting = [[], [], []]  # for each tab, the effects of changes not yet saved

        def run(self, tab):
            return own_runs(self.tabs[tab])[0]

        @rule(name=NAMES)
        def command(self, name):
            (self.folder / name).write_bytes(data := table(next(self.numbers)))
            with monkeypatch.context() as patch:
                patch.chdir(self.folder)
                open_command(name, "--run", "X")
            self.expected.files.add(data)

        @rule(tab=TABS, name=NAMES)
        def upload(self, tab, name):
            data = table(next(self.numbers))
            self.run(tab).inputs.add(self.tabs[tab].put(File(name, data)))
            self.waiting[tab].append(lambda: self.expected.files.add(data))

        @rule(tab=TABS)
        def remove_file(self, tab):
            held = self.run(tab).inputs
            if held.files[1:]:
                gone = held.files[0]
                held.remove(gone.name)
                self.waiting[tab].append(lambda: self.drop_file(gone))

        def drop_file(self, gone):
            self.expected.files = {
                data for data in self.expected.files if StoredFile.of(File(gone.name, data)) != gone
            }

        @rule(tab=TABS)
        def mark(self, tab):
            self.run(tab).fine.add(mark := str(next(self.numbers)))
            self.waiting[tab].append(lambda: self.expected.marks.add(mark))

        @rule(tab=TABS)
        def restore_marks(self, tab):
            seen = set(self.run(tab).fine)
            self.run(tab).fine.clear()
            self.waiting[tab].append(lambda: self.expected.marks.difference_update(seen))

        @rule(tab=TABS, key=st.sampled_from(["bleu.order", "chrf.beta"]))
        def change_setting(self, tab, key):
            self.run(tab).settings[key] = value = next(self.numbers)
            self.waiting[tab].append(lambda: self.expected.settings.update({key: value}))

        @rule(tab=TABS)
        def add_case(self, tab):
            text = str(next(self.numbers))
            self.tabs[tab].document(OwnCases).take(
                [FailureCase("", "negation", text, "good", "bad")]
            )
            self.waiting[tab].append(lambda: self.expected.cases.add(text))

        @rule(tab=TABS)
        def click(self, tab):
            """As a run of a page does."""
            workspace = self.tabs[tab]
            workspace.save()
            workspace.refresh()
            assert not workspace.fault
            while self.waiting[tab]:
                self.waiting[tab].pop(0)()
            read_run(workspace, self.run(tab))

        @rule(tab=TABS, name=NAMES)
        def upload_to_a_full_disk(self, tab, name):
            self.click(tab)
            self.upload(tab, name)
            disk.is_full = True
            self.tabs[tab].save()
            disk.is_full = False
            self.tabs[tab].refresh()
            assert "disk is full" in self.tabs[tab].fault

        @rule(tab=TABS)
        def kill_and_reopen(self, tab):
            self.tabs[tab], self.waiting[tab] = Workspace(self.tabs[tab].database), []

        @invariant()
        def the_disk_has_all_that_was_acknowledged(self):
            fresh, expected = Workspace(WORKSPACE.usual()), self.expected
            (run,) = own_runs(fresh)
            assert {fresh.file(each).data for each in run.inputs.files} == expected.files
            assert len({each.name for each in run.inputs.files}) == len(run.inputs.files)
            assert {each.reference for each in fresh.document(OwnCases).cases} == expected.cases
            assert (run.fine, run.settings) == (expected.marks, expected.settings)
            stored = {key for (key,) in fresh.database.rows("SELECT hash FROM files")}
            assert stored <= {each.sha256 for each in files_in(run)}

    run_state_machine_as_test(Writers, settings=settings(max_examples=15, stateful_step_count=30))


@pytest.mark.slow
def test_four_commands_that_start_one_run_at_once_each_add_their_file(reopen, tmp_path):
    command = [sys.executable, "-c", OPEN_WITHOUT_DASHBOARD, "open", "t.csv", "--run", "X"]
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    processes = []
    for number in range(4):
        (folder := tmp_path / str(number)).mkdir()
        (folder / "t.csv").write_bytes(table(number))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        processes.append(subprocess.Popen(command, cwd=folder, env=environment, **pipes))
    for process in processes:
        process.stdout.readline()  # it is ready
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.close()
    assert [process.wait(60) for process in processes] == [0] * 4
    (run,) = own_runs(workspace := reopen())
    assert {workspace.file(each).data for each in run.inputs.files} == set(map(table, range(4)))
    assert len(read_run(workspace, run).corpus.systems) == 4
