"""Reads a run's corpus from its saved files. Guesses are made once, and then kept in the run."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ...core.corpus import Corpus, Runs
from ...core.errors import InputError
from ...core.file import File
from ...core.read_spec import FileSpec, ReadSpec
from ...evaluation.history_timeline import Timeline
from ...reading.assembly import assemble
from ...reading.input_file import InputFile, input_files
from ...reading.read import read_inputs
from ...reading.runs import order_by_name
from ...reading.suggesting import first_look, suggest_for_added
from ...reading.table import Role, Table
from ...store.corpus_json import corpus_as_json, corpus_from_json
from ...store.files import StoredFile
from ...store.workspace import Workspace
from .model import LastReading, Run, Way
from .systems import note_added, note_renamed, present_names

REFERENCE_BOX, SYSTEM_BOX = "references", "system"  # how the names of pasted lines start


@dataclass(frozen=True)
class Attempt:
    """As much as could be done: each file's spec and table, and then a corpus or the cause."""

    tables: tuple[tuple[FileSpec, Table | None], ...] = ()
    corpus: Corpus | None = None
    error: InputError | None = None


def files_to_read(run: Run) -> list[StoredFile]:
    """Of pasted lines, the first box of each kind always counts, so that an empty one is named."""
    files = list(run.inputs.files)
    if run.way != Way.LINES or not files:
        return files
    firsts = [StoredFile.of(File(f"{stem}-1.txt", b"")) for stem in (REFERENCE_BOX, SYSTEM_BOX)]
    by_name = {file.name: file for file in (*firsts, *files)}
    return [by_name[name] for name in sorted(by_name)]


def asked_spec(run: Run) -> ReadSpec:
    """What the user has said about reading the run's files."""
    specs = []
    for file in files_to_read(run):
        spec = run.inputs.asked_for(file.name)
        if run.way == Way.LINES:
            is_reference = file.name.startswith(REFERENCE_BOX)
            spec = replace(spec, role=Role.REFERENCE if is_reference else Role.OUTPUT)
        specs.append(spec)
    return replace(run.options, files=tuple(specs))


def read_run(workspace: Workspace, run: Run) -> Attempt:
    files, asked, last = tuple(files_to_read(run)), asked_spec(run), run.reading
    spec = last.spec if last and (last.files, last.asked) == (files, asked) else None
    attempt, inputs = Attempt(), list[InputFile]()
    try:
        if run.way == Way.FOUND:
            found = corpus_from_json(json.loads(workspace.file(files[0]).data))
            run.summary = found.summary
            return Attempt(corpus=as_chosen(found, run.options))
        inputs = _input_files(workspace, files, spec or asked)
        fitting = asked.files if spec else tuple(map(_without_lapsed, inputs, asked.files))
        corpus = (
            assemble(inputs, spec)
            if spec
            else _guessed(inputs, replace(asked, files=fitting), _grown_from(last, files, asked))
        )
        assert corpus.reading
        spec = corpus.reading.spec
        tables = [
            (each, input_file.table(each))
            for input_file, each in zip(inputs, spec.files, strict=True)
        ]
        attempt = replace(attempt, tables=tuple(tables))
    except InputError as error:
        specs = tuple(map(_without_lapsed, inputs, asked.files))
        tables_alone = tuple(first_look(inputs, replace(asked, files=specs))) if inputs else ()
        return replace(attempt, tables=tables_alone, error=error.with_traceback(None))
    _note_systems(workspace, run, corpus)
    run.reading = LastReading(files, asked, spec, tuple(corpus.systems))
    run.summary = corpus.summary
    return replace(attempt, corpus=corpus)


def as_chosen(corpus: Corpus, options: ReadSpec) -> Corpus:
    """A corpus that has no files to read again, with the user's say on whether it is a history."""
    if options.history is False or not (options.history or corpus.runs):
        return corpus.with_runs(None) if corpus.runs else corpus
    order = options.order or (() if corpus.runs else order_by_name(list(corpus.systems)) or ())
    timeline = Timeline.of(corpus, order)
    return corpus.with_runs(Runs(timeline.runs, timeline.editions))


def lapsed_columns(asked: FileSpec, table: Table | None) -> list[str]:
    """The columns that the user gave a role, and that the file no longer has."""
    if table is None or table.lines is None:
        return []
    return [name for name in asked.columns if table.column(name) is None]


def corpus_as_file(corpus: Corpus, name: str) -> File:
    """For a corpus that did not come from the user's files."""
    return File(name, json.dumps(corpus_as_json(corpus)).encode())


def _grown_from(
    last: LastReading | None, files: tuple[StoredFile, ...], asked: ReadSpec
) -> ReadSpec | None:
    """The last reading's spec, if all that has happened since is that files were added."""
    known = len(last.files) if last else 0
    as_before = files[:known], replace(asked, files=asked.files[:known])
    return last.spec if last and as_before == (last.files, last.asked) else None


def _guessed(inputs: list[InputFile], asked: ReadSpec, earlier: ReadSpec | None) -> Corpus:
    """A history stays one as files are added. A file that fits only as a later run starts one."""
    if earlier and earlier.history and (spec := suggest_for_added(inputs, asked, earlier)):
        return read_inputs(inputs, asked, spec)
    as_history = replace(asked, history=True)
    try:
        return read_inputs(inputs, as_history if earlier and earlier.history else asked)
    except InputError:
        if earlier and asked.history is None and not earlier.history:
            with suppress(InputError):
                return read_inputs(inputs, as_history)
        raise


def _input_files(
    workspace: Workspace, files: Sequence[StoredFile], spec: ReadSpec
) -> list[InputFile]:
    return input_files([workspace.file(file) for file in files], spec.files)


def _without_lapsed(input_file: InputFile, asked: FileSpec) -> FileSpec:
    if not asked.columns:
        return asked
    spec, table = first_look([input_file], ReadSpec((replace(asked, columns={}),)))[0]
    if table:  # a nested field is a column only once it is asked for
        table = input_file.table(replace(spec, columns=asked.columns))
    lapsed = lapsed_columns(asked, table)
    return replace(asked, columns={k: role for k, role in asked.columns.items() if k not in lapsed})


def _note_systems(workspace: Workspace, run: Run, corpus: Corpus) -> None:
    """Tells the systems that were renamed since the last reading from those that were added."""
    last, when = run.reading, max((each.added for each in run.systems.values()), default=0.0)
    # A history's older runs leave the corpus, but keep their names.
    present = {*present_names(run, corpus), *(corpus.runs.names if corpus.runs else ())}
    if last and not set(last.systems) <= present:
        with suppress(InputError):
            before = assemble(_input_files(workspace, last.files, last.spec), last.spec)
            note_renamed(run, before, corpus)
    known_files = {file.name for file in last.files} if last else set()
    has_new_file = any(file.name not in known_files for file in run.inputs.files)
    note_added(run, corpus, time.time() if has_new_file and run.way == Way.FILES else when)
