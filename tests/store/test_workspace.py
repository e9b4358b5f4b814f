import os
import sqlite3
import time
from contextlib import closing

import pytest

from metrics.api.runs.model import GeneralSettings, Run, Way, is_empty, new_run, own_runs
from metrics.api.runs.reading import read_run
from metrics.core.file import File
from metrics.store import allowance
from metrics.store.database import StoreError

TABLE = b"id,reference,old\n1,the ferry leaves,the ferry left\n2,a marmoset sang,a marmoset sang\n"


def run_of(workspace, data=TABLE, name="t.csv"):
    run = new_run(workspace, Way.FILES)
    run.inputs.files = (workspace.put(File(name, data)),)
    workspace.save()
    return run


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


def test_looking_writes_nothing(reopen, data_folder):
    workspace = reopen()
    workspace.document(GeneralSettings)
    workspace.refresh()
    workspace.save()
    assert not data_folder.exists()


def test_a_run_comes_back_whole_and_is_read_without_guessing(reopen, monkeypatch):
    first = reopen()
    run = run_of(first)
    run.given_name, run.settings = "Tuesday \ud83d", {"bleu.order": 2, "bleu.lowercase": True}
    corpus = read_run(first, run).corpus
    first.save()
    monkeypatch.setattr("metrics.api.runs.reading.read_inputs", None)
    second = reopen()
    assert own_runs(second) == [run]
    assert read_run(second, own_runs(second)[0]).corpus.fingerprint == corpus.fingerprint


def test_a_file_is_stored_once_and_goes_with_the_last_run_that_has_it(reopen, data_folder):
    workspace = reopen()
    first, second = run_of(workspace), run_of(workspace, name="copy.csv")
    assert len(workspace.database.rows("SELECT hash FROM files")) == 1
    workspace.delete(first.id)
    assert reopen().file(second.inputs.files[0]).data == TABLE
    workspace.delete(second.id)
    assert b"marmoset" not in on_disk(data_folder)


def test_a_replaced_file_is_kept_for_undo(reopen):
    workspace = reopen()
    held = run_of(workspace).inputs
    held.change_to(held.with_replaced(workspace.put(File("t.csv", b"other"))), "replacing t.csv")
    workspace.save()
    again = reopen()
    (run,) = own_runs(again)
    run.inputs.undo()
    assert [again.file(each).data for each in run.inputs.files] == [TABLE]


def test_a_file_goes_once_no_undo_can_bring_it_back(reopen, data_folder):
    workspace = reopen()
    held = run_of(workspace).inputs
    for number in range(6):
        assert b"marmoset" in on_disk(data_folder)
        held.change_to((workspace.put(File("t.csv", b"%d" % number)),), "replacing t.csv")
        workspace.save()
    assert b"marmoset" not in on_disk(data_folder)


def test_forgetting_leaves_no_trace_and_spares_others(reopen, data_folder):
    host, visitor = reopen(), reopen("guest", is_visitor=True)
    run_of(host, TABLE * 5000).given_name = "quokka"
    host.save()
    run_of(visitor, b"wombat")
    assert b"quokka" in on_disk(data_folder)
    host.forget()
    assert [word in on_disk(data_folder) for word in (b"marmoset", b"quokka", b"wombat")] == [
        0,
        0,
        1,
    ]
    assert (own_runs(host), own_runs(reopen()), reopen().era) == ([], [], 1)


def test_an_open_tab_brings_back_nothing_that_was_deleted_or_forgotten(reopen, data_folder):
    run_of(first := reopen())
    second = reopen()
    (run,) = own_runs(second)
    first.delete(run.id)
    run.given_name = "marmoset"
    second.save()
    assert own_runs(reopen()) == []
    first.forget()
    run_of(second)
    assert second.is_forgotten and b"marmoset" not in on_disk(data_folder)


def test_a_part_of_a_document_stays_the_same_object_when_another_tab_changes_it(reopen):
    run = run_of(first := reopen())
    held, settings = run.inputs, run.settings  # as a widget's callback holds them
    (theirs,) = own_runs(second := reopen())
    theirs.inputs.add(second.put(File("u.csv", b"u")))
    theirs.settings["bleu.order"] = 2
    second.save()
    first.refresh()
    held.remove("t.csv")
    settings["bleu.lowercase"] = True
    first.save()
    (run,) = own_runs(reopen())
    assert [file.name for file in run.inputs.files] == ["u.csv"]
    assert run.settings == {"bleu.order": 2, "bleu.lowercase": True}


def test_of_two_texts_pasted_into_one_box_the_first_comes_back_by_undo(reopen):
    new_run(first := reopen(), Way.LINES)
    first.save()
    for tab, text in [(first, b"one"), (reopen(), b"two")]:
        held = own_runs(tab)[0].inputs
        held.files, held.is_pasted = (tab.put(File("system-1.txt", text)),), True
        tab.save()
    held = own_runs(last := reopen())[0].inputs
    assert [last.file(each).data for each in held.files] == [b"two"]
    held.undo()
    assert [last.file(each).data for each in held.files] == [b"one"]


def test_nobody_sees_another_owners_runs_or_files(reopen):
    run, visitor = run_of(reopen()), reopen("guest", is_visitor=True)
    assert own_runs(visitor) == []
    with pytest.raises(StoreError, match="no longer among the saved files"):
        visitor.file(run.inputs.files[0])


def test_another_process_is_heard_and_not_overwritten(reopen):
    server = reopen()
    run = run_of(server)
    command = reopen()
    own_runs(command)[0].given_name = "renamed"
    added = run_of(command, name="new.csv")
    server.refresh()
    server.save()
    assert run.name == "renamed"
    assert {each.id for each in own_runs(server)} == {run.id, added.id}


def test_a_full_disk_keeps_the_old_and_saves_the_new_once_there_is_room(reopen, disk):
    workspace = reopen()
    old = run_of(workspace)
    disk.is_full = True
    new = run_of(workspace, large := os.urandom(100_000))
    assert "disk is full" in workspace.fault
    assert workspace.file(new.inputs.files[0]).data == large
    assert own_runs(reopen()) == [old]
    disk.is_full = False
    workspace.save()
    assert (workspace.fault, reopen().file(new.inputs.files[0]).data) == ("", large)


def test_a_visitor_has_a_quota_and_the_host_has_none(reopen, monkeypatch):
    monkeypatch.setattr(allowance, "VISITOR_MEGABYTES", 1)
    host, visitor = reopen(), reopen("guest", is_visitor=True)
    run_of(host, b"h" * 2_000_000)
    first, _ = run_of(visitor, b"a" * 600_000), run_of(visitor, b"b" * 600_000)
    assert (host.fault, "may keep 1 MB" in visitor.fault) == ("", True)
    assert allowance.bytes_used(visitor.database, "guest") < 1_000_000
    visitor.delete(first.id)
    visitor.save()
    assert visitor.fault == ""


def test_many_visitors_together_are_bounded(reopen, monkeypatch):
    monkeypatch.setattr(allowance, "ALL_VISITORS_MEGABYTES", 1)
    visitors = [reopen(name, is_visitor=True) for name in "abc"]
    for each in visitors:
        run_of(each, b"x" * 400_000)
    assert ["used up" in each.fault for each in visitors] == [False, False, True]


def test_only_a_visitor_who_stayed_away_expires(reopen, monkeypatch, data_folder):
    host, start = reopen(), time.time()
    run_of(host)
    run_of(reopen("away", is_visitor=True), b"wombat")
    run_of(reopen("back", is_visitor=True))
    monkeypatch.setattr(time, "time", lambda: start + 6 * 24 * 3600)
    reopen("back", is_visitor=True).refresh()
    monkeypatch.setattr(time, "time", lambda: start + 8 * 24 * 3600)
    allowance.expire_visitors(host.database)
    assert [len(own_runs(reopen(name))) for name in ("host", "back", "away")] == [1, 1, 0]
    assert b"wombat" not in on_disk(data_folder)


@pytest.mark.parametrize("fault", ["Upgrade ScoreLens", "not a database"])
def test_a_newer_or_damaged_file_is_left_alone(reopen, data_folder, fault):
    data_folder.mkdir()
    path = data_folder / "workspace.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    if fault == "not a database":
        path.write_bytes(b"rubbish" * 1000)
    before, workspace = path.read_bytes(), reopen()
    run = run_of(workspace)
    assert fault in workspace.fault
    assert read_run(workspace, run).corpus
    assert path.read_bytes() == before


def test_one_damaged_document_spares_the_others(reopen):
    workspace = reopen()
    run = run_of(workspace)
    with workspace.database.transaction() as connection:
        connection.execute("INSERT INTO documents VALUES ('host', 'settings', '{\"changed\": 3')")
    again = reopen()
    assert (again.document(GeneralSettings), own_runs(again)) == (GeneralSettings(), [run])


@pytest.mark.parametrize(
    "damage", ["'$.way', 7", "'$.id', null", "'$.opened', 'x'", "'$.options.pool', json('[]')"]
)
def test_one_damaged_field_spares_the_rest_of_its_run(reopen, damage):
    run = run_of(workspace := reopen())
    workspace.database.change(
        f"UPDATE documents SET fields = json_set(CAST(fields AS TEXT), {damage})"
    )
    (found,) = own_runs(again := reopen())
    assert (found.id, found.name, again.is_damaged(Run, run.id)) == (run.id, "t.csv", True)
    assert len(read_run(again, found).corpus) == 2


def test_a_run_that_cannot_be_read_keeps_its_files_until_it_is_deleted(reopen, data_folder):
    run = run_of(workspace := reopen())
    workspace.database.change("UPDATE documents SET fields = substr(fields, 1, 40)")
    run_of(reopen(), b"another")
    again = reopen()
    (found,) = [each for each in own_runs(again) if each.id == run.id]
    assert not is_empty(again, found) and b"marmoset" in on_disk(data_folder)
    again.delete(run.id)
    assert b"marmoset" not in on_disk(data_folder)
