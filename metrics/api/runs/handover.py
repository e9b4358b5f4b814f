"""Hands a run from `scorelens open` to the dashboard that it starts, through the environment."""

import json
import os
from collections.abc import Sequence

from ...reading.files import load_file
from ...store.documents import from_json, to_json
from ...store.folder import is_saving
from ...store.merging import update
from ...store.workspace import WORKSPACE, Workspace
from .model import Run, RunChoice

_VARIABLE = "SCORELENS_OPEN"


def hand_over(run: Run, paths: Sequence[str]) -> None:
    """Under --no-save the run is not on disk, so it travels itself, with its files' paths."""
    unsaved = {} if is_saving() else {"run": to_json(run).decode(), "paths": list(paths)}
    os.environ[_VARIABLE] = json.dumps({"id": run.id, **unsaved})


def take_over() -> str:
    """The address to open first, relative to the dashboard's."""
    if not (written := os.environ.pop(_VARIABLE, "")):
        return ""
    handed = json.loads(written)
    if "run" in handed:
        workspace = Workspace(WORKSPACE.usual())
        for path in handed["paths"]:
            workspace.put(load_file(path))
        update(workspace.document(Run, handed["id"]), from_json(Run, handed["run"]))
        workspace.document(RunChoice).run = handed["id"]
        workspace.save()
    return address_of(handed["id"])


def address_of(run_id: str) -> str:
    return f"corpus?run={run_id}"
