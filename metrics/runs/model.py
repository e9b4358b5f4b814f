"""A run: one corpus as it was given, with how it is read, its settings and its view."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePath
from typing import Any

from ..core.read_spec import ReadSpec
from ..options import Value
from ..reading.samples import samples
from ..store.database import StoreError
from ..store.files import FileSet
from ..store.workspace import Document, Workspace
from ..wording import listed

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


@dataclass
class Run(Document):
    stored_as = "run"
    id: str = ""
    way: Way = Way.SAMPLE
    given_name: str = ""
    created: float = 0
    opened: float = 0
    inputs: FileSet = field(default_factory=FileSet)
    options: ReadSpec = field(default_factory=lambda: ReadSpec(()))  # those about all the files
    spec: ReadSpec | None = None  # with all guesses filled in
    spec_is_for: str = ""  # a hash of the files and choices that led to `spec`
    summary: str = ""
    systems: list[str] = field(default_factory=list)  # in the order that they were added
    systems_came_from: list[str] = field(default_factory=list)  # the files' names at that time
    settings: dict[str, Value] = field(default_factory=dict)
    agreed: list[MetricChoice] = field(default_factory=list)  # model metrics that were asked for
    ratings: Ratings = field(default_factory=Ratings)
    view: dict[str, Any] = field(default_factory=dict)  # the dashboard's, as it was left

    @property
    def name(self) -> str:
        if self.given_name:
            return self.given_name
        if self.way != Way.FILES:
            return "Pasted text"
        names = (PurePath(file.name).name for file in self.inputs.files)
        return listed(names, most=2) or "An empty run"

    @property
    def is_blank(self) -> bool:
        return not (self.inputs.files or self.inputs.history)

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
    run = workspace.document(Run, SAMPLE_PREFIX + name)
    run.id, run.given_name = SAMPLE_PREFIX + name, samples()[name].title
    return run


def new_run(workspace: Workspace, way: Way) -> Run:
    for earlier in own_runs(workspace):
        if earlier.is_blank and earlier.opened < time.time() - _BLANK_SECONDS:
            with suppress(StoreError):
                workspace.delete(earlier.id)
    name = secrets.token_hex(5)
    run = workspace.document(Run, name)
    run.id, run.way = name, way
    run.created = run.opened = time.time()
    run.settings = dict(workspace.document(GeneralSettings).changed)
    return run


def own_runs(workspace: Workspace) -> list[Run]:
    """All but the samples, the last opened first."""
    runs = [workspace.document(Run, name) for name in workspace.names(Run)]
    own = [run for run in runs if run.way != Way.SAMPLE]
    return sorted(own, key=lambda run: run.opened, reverse=True)
