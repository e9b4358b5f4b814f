"""Choices and marks outlive a change of a run's files."""

import io

import openpyxl
import pytest

from metrics import Corpus
from metrics.api.runs.known_columns import KnownColumns
from metrics.api.runs.marks import lapsed_marks
from metrics.api.runs.model import Way, new_run, own_runs
from metrics.api.runs.reading import lapsed_columns, read_run
from metrics.api.runs.systems import newest_pair, present_names
from metrics.core.file import File
from metrics.evaluation.evaluate import finding_name
from metrics.evaluation.identities import segment_keys
from metrics.findings.search import find

ROWS = "the ferry leaves at 12,the ferry leaves at 15\na quokka sang,a quokka sang well\n"


class Desk:
    def __init__(self, workspace):
        self.workspace, self.run = workspace, new_run(workspace, Way.FILES)
        self.held = self.run.inputs

    def add(self, name, data):
        self.held.add(
            self.workspace.put(File(name, data.encode() if isinstance(data, str) else data))
        )
        return self.read()

    def replace(self, name, data):
        self.add(name, data)
        self.held.replace_namesakes()
        return self.read()

    def read(self):
        self.attempt = read_run(self.workspace, self.run)
        self.workspace.save()
        return self.attempt.corpus


@pytest.fixture
def desk(reopen):
    return Desk(reopen())


def workbook(**outputs):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, output in outputs.items():
        sheet = book.create_sheet(title)
        sheet.append(["reference", "mine"])
        sheet.append(["the ferry leaves", output])
    book.save(stream)
    return stream.getvalue()


def marks_of(corpus):
    return {finding_name(each, corpus) for each in find(corpus).items}


def test_an_edited_workbook_keeps_its_sheet_and_one_without_it_is_refused(desk):
    desk.add("w.xlsx", workbook(draft="a boat", final="the ferry"))
    desk.held.ask("w.xlsx", sheet="final")
    corpus = desk.replace("w.xlsx", workbook(draft="a boat", final="the ferry left"))
    assert dict(corpus.systems) == {"mine": ("the ferry left",)}
    assert desk.replace("w.xlsx", workbook(draft="a boat")) is None
    assert 'no sheet "final"' in str(desk.attempt.error)


@pytest.mark.parametrize("way", ["replace", "remove first", "another name"])
def test_a_table_with_a_column_more_keeps_its_roles(desk, way):
    desk.add("t.csv", "alpha,beta\n" + ROWS)
    desk.held.ask("t.csv", columns={"alpha": "output", "beta": "reference"})
    wider = "alpha,beta,gamma\n" + ROWS.replace("\n", ",a quokka leaves\n")
    if way == "replace":
        desk.replace("t.csv", wider)
    else:
        desk.held.remove("t.csv")
        desk.add(name := "t.csv" if way == "remove first" else "t2.csv", wider)
        KnownColumns().carry_over(desk.held, name, *reversed(desk.attempt.tables[0]))
    corpus = desk.read()
    assert corpus.references[0] == ("the ferry leaves at 15",)
    assert list(corpus.systems) == ["alpha", "gamma"]


def test_a_role_for_a_column_that_has_gone_is_passed_over_and_holds_again_after_undo(desk):
    desk.add("t.csv", "reference,mine,alpha\n" + ROWS.replace("\n", ",a quokka leaves\n"))
    desk.held.ask_role("t.csv", "alpha", "ignore")
    assert list(desk.replace("t.csv", "reference,mine\n" + ROWS).systems) == ["mine"]
    assert lapsed_columns(desk.held.asked_for("t.csv"), desk.attempt.tables[0][1]) == ["alpha"]
    desk.held.undo()
    desk.held.undo()
    assert list(desk.read().systems) == ["mine"]


def test_files_of_one_name_are_all_kept_but_the_same_file_only_once(desk):
    for word in ("one", "two", "three", "two"):
        corpus = desk.add("predictions.csv", f"id,reference,output\n1,a b,{word}\n")
    assert [each.name for each in desk.held.files][1:] == [
        "predictions (2).csv",
        "predictions (3).csv",
    ]
    assert list(corpus.systems.values()) == [("one",), ("two",), ("three",)]


def test_open_keeps_both_files_unless_it_is_told_to_replace(open_command, write, reopen):
    def outputs_after(word, *flags):
        open_command(write("p.csv", f"reference,output\n{word},a b\n"), "--run", "X", *flags)
        (run,) = own_runs(workspace := reopen())
        return [each[0] for each in read_run(workspace, run).corpus.systems.values()]

    assert outputs_after("one", "--column=output=reference", "--column=reference=output") == ["one"]
    assert outputs_after("two", "--replace") == ["two"]
    assert outputs_after("three") == ["two", "three"]


def test_a_system_is_known_again_under_the_name_that_an_added_file_gives_it(desk):
    before = desk.add("monday.csv", "reference,output\n" + ROWS)
    corpus = desk.add("tuesday.csv", "reference,output\n" + ROWS.replace("15", "12"))
    assert (list(before.systems), list(corpus.systems)) == (["output"], ["monday", "tuesday"])
    assert present_names(desk.run, corpus)["output"] == "monday"
    assert newest_pair(desk.run, corpus) == ("monday", "tuesday")
    assert marks_of(corpus) == marks_of(before) != set()


def test_a_system_is_known_again_after_its_file_is_replaced_or_its_column_renamed(desk):
    rows = ROWS.replace("\n", ",a quokka leaves\n")
    desk.add("t.csv", "reference,old,new\n" + rows)
    both = desk.add("t.csv", "reference,old,new\n" + rows.replace("a quokka leaves", "it leaves"))
    assert both.systems[name := present_names(desk.run, both)["new"]][0] == "a quokka leaves"
    desk.held.replace_namesakes()
    assert present_names(desk.run, corpus := desk.read())[name] == "new"
    assert newest_pair(desk.run, corpus) is None
    renamed = desk.replace("t.csv", "reference,first,new\n" + rows)
    assert present_names(desk.run, renamed)["old"] == "first"


def test_a_mark_survives_where_its_output_is_unchanged_even_if_the_row_moves(desk):
    desk.run.fine = marks_of(desk.add("t.csv", "reference,mine\n" + ROWS))
    moved = desk.replace("t.csv", "reference,mine\nwe sail at dawn,we sail at dawn\n" + ROWS)
    assert marks_of(moved) == desk.run.fine and not lapsed_marks(desk.run, moved)
    changed = desk.replace("t.csv", "reference,mine\n" + ROWS.replace("at 15", "at 15 sharp"))
    assert not marks_of(changed) & desk.run.fine
    assert lapsed_marks(desk.run, changed) == desk.run.fine != set()


def test_segments_with_one_id_have_keys_of_their_own():
    corpus = Corpus({"a": ["x", "y", "z"]}, ["r", "r", "r"], ids=["7", "8", "7"])
    assert len(set(segment_keys(corpus))) == 3
