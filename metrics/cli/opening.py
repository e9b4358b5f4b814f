"""`scorelens open`: makes a run of some files, and shows it in the dashboard."""

import sys
import time
import webbrowser
from argparse import Namespace
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from ..api.runs.handover import address_of, hand_over
from ..api.runs.known_columns import KnownColumns
from ..api.runs.model import Run, RunChoice, Way, new_run, own_runs, sample_run
from ..api.runs.reading import read_run
from ..core.errors import InputError
from ..core.file import File
from ..core.read_spec import FileSpec, ReadSpec
from ..core.wording import listed, quoted
from ..evaluation.history_timeline import check_order
from ..reading.read import read_files
from ..reading.samples import load_sample
from ..store.folder import is_saving
from ..store.provenance import hashed
from ..store.running import Dashboard, running_dashboard
from ..store.workspace import WORKSPACE, Workspace
from . import dashboard
from .files import add_file_arguments, add_history_arguments, column_choices, files_from, paths_from
from .inputs import Commands
from .judge_flags import names_a_judge


def add_to(commands: Commands) -> None:
    summary = "open the dashboard on some files, or add them to the one that is running"
    parser = commands.add_parser("open", help=summary, description=summary)
    add_file_arguments(parser)
    add_history_arguments(parser)
    parser.add_argument(
        "--run", dest="run_name", metavar="NAME",
        help="add the files to the run of this name, or give a new run this name",
    )  # fmt: skip
    parser.add_argument(
        "--replace", action="store_true",
        help="let a file take the place of the run's file of that name, instead of keeping both",
    )  # fmt: skip
    dashboard.add_arguments(parser, is_command=True)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> int:
    dashboard.apply_arguments(arguments)
    paths = paths_from(arguments)
    if arguments.units:
        raise InputError("The dashboard takes content units on its Rate page, under Pyramid.")
    if "-" in paths and not is_saving():
        raise InputError("With --no-save the dashboard reads the files itself, so - cannot be one.")
    run = saved_run(Workspace(WORKSPACE.usual()), arguments)
    running = running_dashboard() if is_saving() else None
    if not running or _wants_another_server(arguments, running):
        if run:
            hand_over(run, paths)
        return dashboard.start(arguments)
    url = running.link(address_of(run.id) if run else "")
    print(url)
    if not arguments.no_browser:
        webbrowser.open(url)
    return 0


def _wants_another_server(arguments: Namespace, running: Dashboard) -> bool:
    has_own_setup = (
        arguments.model or arguments.modules or arguments.plugins or names_a_judge(arguments)
    )
    is_another_port = arguments.port not in (None, urlsplit(running.url).port)
    is_another_address = arguments.host not in (dashboard.USUAL_HOST, running.address)
    return bool(has_own_setup) or is_another_port or is_another_address


def run_called(workspace: Workspace, name: str) -> Run:
    runs = own_runs(workspace)
    if named := [run for run in runs if run.name == name]:
        return named[0]
    names = listed((quoted(run.name) for run in runs), 10) or "none"
    raise InputError(f"There is no run called {quoted(name)}. There are: {names}.")


def saved_run(workspace: Workspace, arguments: Namespace) -> Run | None:
    """The run that the arguments name, with their files. Nothing is saved unless they can be read."""
    has_files = bool(paths_from(arguments))
    named = [run for run in own_runs(workspace) if run.name == arguments.run_name]
    if arguments.sample:
        if has_files:
            raise InputError("--sample stands alone: it takes no files.")
        load_sample(arguments.sample)  # refuses an unknown name
        run = sample_run(workspace, arguments.sample)
    elif has_files:
        run = named[0] if named else _new_run(workspace, arguments.run_name)
        _add_files(workspace, run, arguments)
    elif arguments.run_name:
        run = run_called(workspace, arguments.run_name)
    else:
        return None
    run.options = replace(run.options, **_choices_of_history(arguments))
    run.opened, workspace.document(RunChoice).run = time.time(), run.id
    workspace.save()
    if workspace.fault:
        raise InputError(f"{workspace.fault} With --no-save, the files open without being saved.")
    return run


def _choices_of_history(arguments: Namespace) -> dict[str, Any]:
    asked = ReadSpec((), history=arguments.history, order=arguments.run_order)
    return _given_fields(asked, ReadSpec(()))


def _new_run(workspace: Workspace, name: str | None) -> Run:
    """A named run's id follows from its name, so that commands which start it at once share it."""
    if not name:
        return new_run(workspace, Way.FILES)
    ids = (hashed(name, number)[:10] for number in count())
    run = new_run(workspace, Way.FILES, next(each for each in ids if not workspace.has(Run, each)))
    run.given_name = name
    return run


def _add_files(workspace: Workspace, run: Run, arguments: Namespace) -> None:
    if run.way != Way.FILES:
        raise InputError(f"{quoted(run.name)} is not a run of files, so it cannot take more.")
    files, asked = files_from(arguments)
    if arguments.column or arguments.cells:
        reading = read_files(files, asked, *column_choices(arguments)).reading
        assert reading
        pairs = zip(asked.files, reading.spec.files, strict=True)
        specs = (replace(a, columns=b.columns, splits=b.splits) for a, b in pairs)
        asked = replace(asked, files=tuple(specs))
    file_set = run.inputs
    stored = [workspace.put(file) for file in _with_short_names(files, run, arguments.replace)]
    if arguments.replace:
        file_set.change_to(
            file_set.with_replaced(*stored), f"replacing {listed(f.name for f in stored)}"
        )
    else:
        is_history = asked.history or bool(run.reading and run.reading.spec.history)
        stored = file_set.add(*stored, may_return=is_history)
    for file, spec in zip(stored, asked.files, strict=True):
        if flags := _given_fields(spec, FileSpec()):
            file_set.ask(file.name, **flags)
    run.options = replace(run.options, **_given_fields(replace(asked, files=()), ReadSpec(())))

    attempt, known = read_run(workspace, run), workspace.document(KnownColumns, "corpus")
    tables = zip(file_set.files, attempt.tables, strict=False)
    carried = [known.carry_over(file_set, file.name, table, spec) for file, (spec, table) in tables]
    attempt = read_run(workspace, run) if any(carried) else attempt
    if attempt.error:
        raise attempt.error
    assert attempt.corpus
    check_order(arguments.run_order, attempt.corpus)
    if arguments.history:  # then a file of an old name is surely a new run
        file_set.namesakes.clear()
    for later, earlier in file_set.namesakes.items():
        notice = f"{earlier} stays, and this file is {later}. With --replace it takes its place."
        print(notice, file=sys.stderr)


def _given_fields(spec: object, default: object) -> dict[str, Any]:
    return {name: value for name, value in vars(spec).items() if value != getattr(default, name)}


def _with_short_names(files: list[File], run: Run, replaces: bool) -> list[File]:
    """Without their folders, except where only those tell them from each other or from the run's."""
    present = {file.name for file in run.inputs.files}
    names = Counter(PurePath(file.name).name for file in files)
    if not replaces:
        names.update(PurePath(name).name for name in present)
    return [
        File(PurePath(file.name).name, file.data)
        if names[PurePath(file.name).name] == 1 and file.name not in present
        else file
        for file in files
    ]
