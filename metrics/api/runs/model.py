"""A run: one corpus as it was given, with how it is read, its settings and the user's marks."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePath
from typing import NamedTuple

from ...core.options import Value
from ...core.read_spec import ReadSpec
from ...core.wording import listed
from ...reading.samples import samples
from ...store.database import StoreError
from ...store.documents import Document
from ...store.files import FileSet, StoredFile
from ...store.workspace import Workspace

SAMPLE_PREFIX = "sample-"

_BLANK_SECONDS = 24 * 3600  # a run with no text may still be open in a tab


class Way(StrEnum):
    """How a run's text came."""

    SAMPLE = "sample"
    FILES = "files"
    LINES = "lines"
    CELLS = "cells"
    FOUND = "found"  # with human ratings: a public set, or a study's own segments


@dataclass
class GeneralSettings(Document):
    """The metrics' options that the user has changed. A new run starts with a copy."""

    stored_as = "settings"
    changed: dict[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class MetricChoice:
    id: str
    settings: dict[str, Value]


@dataclass
class Ratings:
    """The human ratings that were brought to a run."""

    uploads: FileSet = field(default_factory=FileSet)
    public_set: str = ""
    skipping: set[str] = field(default_factory=set)  # keys of files whose stray rows are skipped
    confirmed: set[str] = field(default_factory=set)  # and of those said to be about a sample
    without_texts: set[str] = field(default_factory=set)  # and of those to be read on their own
    waiting_units: FileSet = field(default_factory=FileSet)


@dataclass(frozen=True)
class KnownSystem:
    """A system's identity in a run, which all of its names share."""

    first_name: str
    added: float  # when; the same for systems that came together


class LastReading(NamedTuple):
    """The last time that a run's files gave a corpus. As a tuple, it is only ever saved whole."""

    files: tuple[StoredFile, ...]
    asked: ReadSpec
    spec: ReadSpec  # with all guesses filled in
    systems: tuple[str, ...]


@dataclass
class Run(Document):
    stored_as = "run"
    id: str = ""
    way: Way = Way.FILES
    given_name: str = ""
    created: float = 0
    opened: float = 0
    inputs: FileSet = field(default_factory=FileSet)
    options: ReadSpec = field(default_factory=lambda: ReadSpec(()))  # those about all the files
    reading: LastReading | None = None
    summary: str = ""
    systems: dict[str, KnownSystem] = field(default_factory=dict)  # by each name that one has had
    settings: dict[str, Value] = field(default_factory=dict)
    agreed: list[MetricChoice] = field(default_factory=list)  # model metrics that were asked for
    ratings: Ratings = field(default_factory=Ratings)
    fine: set[str] = field(default_factory=set)  # findings marked as fine, by `finding_name`
    fine_by_system_name: set[str] = field(default_factory=set)  # see `marks.finish_migration`

    @property
    def name(self) -> str:
        if self.given_name:
            return self.given_name
        if self.way != Way.FILES:
            return "Pasted text"
        names = (PurePath(file.name).name for file in self.inputs.files)
        return listed(names, most=2) or "An empty run"

    @property
    def sample(self) -> str:
        """The id of the bundled corpus, if it is one."""
        return self.id.removeprefix(SAMPLE_PREFIX) if self.way == Way.SAMPLE else ""


@dataclass
class RunChoice(Document):
    stored_as = "open run"
    run: str = ""  # its id
    sample: str = ""  # the last that was open


def sample_run(workspace: Workspace, name: str) -> Run:
    run = saved_run(workspace, SAMPLE_PREFIX + name)
    run.way, run.given_name = Way.SAMPLE, samples()[name].title
    return run


def saved_run(workspace: Workspace, run_id: str) -> Run:
    run = workspace.document(Run, run_id)
    run.id = run_id
    return run


def new_run(workspace: Workspace, way: Way, run_id: str = "") -> Run:
    for earlier in own_runs(workspace):
        if is_empty(workspace, earlier) and earlier.opened < time.time() - _BLANK_SECONDS:
            with suppress(StoreError):
                workspace.delete(earlier.id)
    run = saved_run(workspace, run_id or secrets.token_hex(5))
    run.way = way
    run.created = run.opened = time.time()
    run.settings = dict(workspace.document(GeneralSettings).changed)
    return run


def is_empty(workspace: Workspace, run: Run) -> bool:
    """Whether the run has never had any text."""
    return not (run.inputs.files or run.inputs.history or workspace.is_damaged(Run, run.id))


def own_runs(workspace: Workspace) -> list[Run]:
    """All but the samples, the last opened first."""
    ids = [each for each in workspace.names(Run) if not each.startswith(SAMPLE_PREFIX)]
    runs = [saved_run(workspace, each) for each in ids]
    return sorted(runs, key=lambda run: run.opened, reverse=True)
