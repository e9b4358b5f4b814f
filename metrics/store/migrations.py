"""The format of workspace.sqlite, as the steps that lead to each version. Only add to it.

A step works on JSON as its version had it, and never on today's classes.
"""

import hashlib
import json
import sqlite3
from contextlib import suppress
from typing import Any

from .database import Migration

Json = dict[str, Any]

_OF_DOCUMENT = "FOREIGN KEY (owner, document) REFERENCES documents ON DELETE CASCADE"
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError)

_TO_VERSION_1 = (
    "CREATE TABLE owners (id TEXT PRIMARY KEY, is_visitor INTEGER NOT NULL, seen REAL NOT NULL)",
    """CREATE TABLE documents (
        owner TEXT NOT NULL REFERENCES owners ON DELETE CASCADE, name TEXT NOT NULL,
        json BLOB NOT NULL, PRIMARY KEY (owner, name))""",
    """CREATE TABLE files (
        owner TEXT NOT NULL REFERENCES owners ON DELETE CASCADE, hash TEXT NOT NULL,
        data BLOB NOT NULL, PRIMARY KEY (owner, hash))""",
    f"""CREATE TABLE file_uses (
        owner TEXT NOT NULL, document TEXT NOT NULL, hash TEXT NOT NULL,
        PRIMARY KEY (owner, document, hash), {_OF_DOCUMENT})""",
    f"""CREATE TABLE scores (
        owner TEXT NOT NULL, document TEXT NOT NULL, texts TEXT NOT NULL, metric TEXT NOT NULL,
        saved REAL NOT NULL, data BLOB NOT NULL,
        PRIMARY KEY (owner, document, texts, metric), {_OF_DOCUMENT})""",
)


def _documents_to_version_2(connection: sqlite3.Connection) -> None:
    """A document that is too damaged to convert stays as it is, and is salvaged when it is read."""
    query = "SELECT owner, name, CAST(fields AS BLOB) FROM documents"
    rows = {(owner, name): written for owner, name, written in connection.execute(query)}
    for (owner, name), written in rows.items():
        kind, _, own_name = name.partition("/")
        with suppress(*_DAMAGE):
            fields, converted = json.loads(written), {}
            if kind == "run":
                converted = _run_and_view(own_name, fields)
            elif kind == "drafts":
                converted = _single_drafts(own_name, fields)
                connection.execute(
                    "DELETE FROM documents WHERE (owner, name) = (?, ?)", (owner, name)
                )
            elif kind == "label inputs":
                converted = _labels(fields, json.loads(rows.get((owner, "labels"), "{}")))
            connection.executemany(
                "INSERT INTO documents VALUES (?, ?, ?) "
                "ON CONFLICT (owner, name) DO UPDATE SET fields = excluded.fields",
                [(owner, row, json.dumps(each).encode()) for row, each in converted.items()],
            )


def _run_and_view(run_id: str, run: Json) -> dict[str, Json]:
    inputs, ratings, view, spec = run["inputs"], run["ratings"], run.pop("view"), run.pop("spec")
    blank = {"name": "", "columns": {}, "splits": {}} | dict.fromkeys(
        "role layout encoding separator quoted sheet header header_line group join".split()
    )
    specs = [inputs["choices"].get(_file_key(file), blank) for file in inputs["files"]]
    asked = run["options"] | {"files": specs}
    was_read_so = _hash(json.dumps([inputs["files"], asked], sort_keys=True)) == run["spec_is_for"]
    for each in (run["options"], asked, spec or {}):
        if each.get("missing") == "skip":  # the default then, and no choice of the user's
            each["missing"] = "auto"
    names = run["systems"]
    del run["spec_is_for"], run["systems_came_from"]
    if was_read_so:  # its guesses stay, so that its studies and content units still find it
        run["reading"] = [inputs["files"], asked, spec, names]

    run["systems"] = {name: {"first_name": name, "added": run["created"]} for name in names}
    # Adding a file wrote this pair into the view, where it would now count as the user's choice.
    if inputs["files"][1:] and [view.get("baseline"), view.get("system")] == names[-2:]:
        run["systems"][names[-1]]["added"] += 1
        del view["baseline"], view["system"]
    run["fine_by_system_name"] = view.pop("fine", [])
    _file_choices_by_name(inputs, "")
    _file_choices_by_name(ratings["uploads"], "ratings ")
    _file_choices_by_name(ratings["waiting_units"], "units ")
    return {f"run/{run_id}": run, f"view/{run_id}": view}


def _file_choices_by_name(file_set: Json, prefix: str) -> None:
    files = [file for step in (*file_set["history"], file_set) for file in step["files"]]
    keys = {file["name"]: prefix + _file_key(file) for file in files}  # the latest of each name
    file_set["choices"] = _rekeyed(file_set["choices"], keys)


def _labels(inputs: Json, choices: Json) -> dict[str, Json]:
    """The choices on Labels are about all of a set's files together."""
    tasks = choices.setdefault("tasks", {})
    for set_name in ("uploads", "lines", "columns", "tagger_uploads", "tagger_lines"):
        file_set, keys = inputs[set_name], {}
        for step in (*file_set["history"], file_set):
            by_name = sorted(step["files"], key=lambda file: file["name"])
            files = by_name if set_name == "lines" else step["files"]
            names = "\n".join(file["name"] for file in by_name)
            keys[names] = _hash(" ".join(map(_file_key, files)))[:16]
        file_set["choices"] = _rekeyed(file_set["choices"], keys)
        tasks |= _rekeyed(tasks, keys)
    return {"label inputs": inputs, "labels": choices}


def _single_drafts(page: str, shelf: Json) -> dict[str, Json]:
    documents = {}
    for number, draft in enumerate(shelf["drafts"].values()):
        draft["before"] = draft.pop("before_reset")
        documents[f"draft/{page}/{draft['id']}"] = {"draft": draft, "changed": number}
    return documents


def _rekeyed(entries: Json, old_keys: dict[str, str]) -> Json:
    return {key: entries[old] for key, old in old_keys.items() if old in entries}


def _file_key(file: Json) -> str:
    return _hash(f"{file['sha256']} {file['name']!a}")[:16]


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


_TO_VERSION_2 = (
    "DROP TABLE scores",  # only the scoring code that made them could find them
    # An older server that is still running then says "Not saved", and cannot write its format.
    "ALTER TABLE documents RENAME COLUMN json TO fields",
    "ALTER TABLE file_uses RENAME TO old_uses",
    f"""CREATE TABLE file_uses (
        owner TEXT NOT NULL, document TEXT NOT NULL, hash TEXT NOT NULL,
        PRIMARY KEY (owner, document, hash), {_OF_DOCUMENT},
        FOREIGN KEY (owner, hash) REFERENCES files)""",
    """INSERT INTO file_uses
        SELECT * FROM old_uses WHERE (owner, hash) IN (SELECT owner, hash FROM files)""",
    "DROP TABLE old_uses",
    "CREATE INDEX uses_by_file ON file_uses (owner, hash)",
    """CREATE TRIGGER delete_unused_file AFTER DELETE ON file_uses
        WHEN NOT EXISTS (SELECT 1 FROM file_uses WHERE owner = old.owner AND hash = old.hash)
        BEGIN DELETE FROM files WHERE owner = old.owner AND hash = old.hash; END""",
    _documents_to_version_2,
)

MIGRATIONS: list[Migration] = [_TO_VERSION_1, _TO_VERSION_2]
