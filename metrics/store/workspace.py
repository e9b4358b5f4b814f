"""One person's saved work: dataclasses that are changed in place, and written when they differ."""

import json
import re
import sqlite3
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar, cast

from ..core.file import File
from .allowance import check_room
from .codec import decoded, encoded
from .database import Database, StoreError
from .files import StoredFile

HOST = "host"

_FILE_HASH = re.compile(rb'"sha256": "([0-9a-f]{64})"')  # a user's own quotes are escaped
_SEEN_SECONDS = 600  # how stale the time of the last visit may be


class Document:
    """A dataclass that is saved as JSON. Its `stored_as` and its fields' names are the format."""

    stored_as: ClassVar[str]


D = TypeVar("D", bound=Document)


@dataclass
class _Era(Document):
    stored_as = "era"
    number: int = 0


@dataclass
class _Held:
    live: Any
    as_saved: Any


class Workspace:
    """If saving fails, all stays in memory, `fault` says why, and the next save tries again."""

    def __init__(self, database: Database, owner: str = HOST, is_visitor: bool = False) -> None:
        self.database, self.owner, self.is_visitor = database, owner, is_visitor
        self.fault = ""
        self._held: dict[str, _Held] = {}
        self._unsaved_files: dict[str, bytes] = {}
        self._turns = threading.RLock()
        self._data_version: object = None
        self._seen = 0.0
        self._unreadable = ""
        try:
            self._saved = self._read_documents()
        except StoreError as error:
            # What could not be read must never be overwritten by an empty workspace.
            self.database, self._saved = Database(None), {}
            self.fault = self._unreadable = f"{error} Mend that, and start ScoreLens again."

    @property
    def era(self) -> int:
        """Goes up each time that everything is forgotten."""
        return self.document(_Era).number

    def document(self, kind: type[D], name: str = "") -> D:
        """The same object each time. Until it is changed it has its defaults, and is not saved."""
        full_name = document_name(kind, name)
        with self._turns:
            if full_name not in self._held:
                self._held[full_name] = _Held(*(self._parsed(kind, full_name) for _ in range(2)))
            return cast(D, self._held[full_name].live)

    def has(self, kind: type[Document], name: str) -> bool:
        full_name = document_name(kind, name)
        return full_name in self._held or full_name in self._saved

    def names(self, kind: type[Document]) -> list[str]:
        prefix = f"{kind.stored_as}/"
        with self._turns:
            known = self._saved.keys() | self._held.keys()
        return sorted(name.removeprefix(prefix) for name in known if name.startswith(prefix))

    def put(self, file: File) -> StoredFile:
        """The file is saved with the first document that names it, and deleted after the last."""
        stored = StoredFile.of(file)
        self._unsaved_files[stored.sha256] = file.data
        return stored

    def file(self, stored: StoredFile) -> File:
        unsaved = self._unsaved_files.get(stored.sha256)
        if unsaved is not None or stored == StoredFile.of(File(stored.name, b"")):
            return File(stored.name, unsaved or b"")
        query = "SELECT data FROM files WHERE owner = ? AND hash = ?"
        for (data,) in self.database.rows(query, self.owner, stored.sha256):
            return File(stored.name, data)
        raise StoreError(f"{stored.name} is no longer among the saved files. Give it again.")

    def save(self) -> None:
        """Writes each document that has changed, with its files, whole or not at all."""
        with self._turns:
            fault = self._unreadable
            for name, held in self._held.items():
                if held.live != held.as_saved:
                    try:
                        self._write(name, held)
                    except StoreError as error:
                        fault = str(error)
            self.fault = fault

    def refresh(self) -> None:
        """Notes the visit, and takes in what another process has saved, such as `scorelens open`."""
        with self._turns, suppress(StoreError):  # the next save reports it
            if self.is_visitor and self._saved and time.time() - self._seen > _SEEN_SECONDS:
                with self.database.transaction() as connection:
                    self._note_visit(connection)
                self._data_version = None  # the work may have expired while its tab stayed open
            if self._data_version == self.database.rows("PRAGMA data_version"):
                return
            before, self._saved = self._saved, self._read_documents()
            for name, held in self._held.items():
                if before.get(name) != self._saved.get(name) and held.live == held.as_saved:
                    held.as_saved = self._parsed(type(held.live), name)
                    vars(held.live).update(vars(self._parsed(type(held.live), name)))

    def delete(self, name: str) -> None:
        """Deletes the documents of this name, their scores, and the files that only they name."""
        with self._turns:
            doomed = [each for each in {*self._saved, *self._held} if each.endswith(f"/{name}")]
            if self._saved.keys() & doomed:
                with self.database.transaction() as connection:
                    statement = "DELETE FROM documents WHERE owner = ? AND name = ?"
                    connection.executemany(statement, [(self.owner, each) for each in doomed])
                    self._drop_unused_files(connection)
            for each in doomed:
                self._saved.pop(each, None)
                self._held.pop(each, None)
            self.database.scrub()

    def forget(self) -> None:
        """Deletes all that this owner has saved, from memory and from the disk."""
        with self._turns:
            era = self.era
            if self.database.exists:
                with self.database.transaction() as connection:
                    connection.execute("DELETE FROM owners WHERE id = ?", (self.owner,))
            self._held, self._saved, self._unsaved_files = {}, {}, {}
            self.document(_Era).number = era + 1
            self.save()
            self.database.scrub()

    def _read_documents(self) -> dict[str, bytes]:
        self._data_version = self.database.rows("PRAGMA data_version")
        query = "SELECT name, CAST(json AS BLOB) FROM documents WHERE owner = ?"
        return {row[0]: row[1] for row in self.database.rows(query, self.owner)}

    def _parsed(self, kind: type[D], name: str) -> D:
        try:
            return decoded(kind, json.loads(self._saved.get(name, b"{}")))
        except (TypeError, ValueError):  # one damaged document must not close the whole workspace
            return kind()

    def _write(self, name: str, held: _Held) -> None:
        fields = encoded(held.live)
        written, place = json.dumps(fields).encode(), (self.owner, name)
        hashes = {each.decode() for each in _FILE_HASH.findall(written)}
        files = {each: self._unsaved_files[each] for each in hashes & self._unsaved_files.keys()}
        with self.database.transaction() as connection:
            self._note_visit(connection)
            connection.execute(
                "INSERT INTO documents VALUES (?, ?, ?) ON CONFLICT (owner, name) "
                "DO UPDATE SET json = excluded.json",
                (*place, written),
            )
            connection.execute("DELETE FROM file_uses WHERE owner = ? AND document = ?", place)
            uses = [(*place, each) for each in hashes]
            connection.executemany("INSERT INTO file_uses VALUES (?, ?, ?)", uses)
            self._drop_unused_files(connection)
            if self.is_visitor and (files or len(written) > len(self._saved.get(name, b""))):
                check_room(connection, self.owner, sum(map(len, files.values())))
            rows = [(self.owner, *each) for each in files.items()]
            connection.executemany("INSERT OR IGNORE INTO files VALUES (?, ?, ?)", rows)
        self._saved[name], held.as_saved = written, decoded(type(held.live), fields)
        for each in files:
            del self._unsaved_files[each]

    def _note_visit(self, connection: sqlite3.Connection) -> None:
        self._seen = time.time()
        connection.execute(
            "INSERT INTO owners VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET seen = excluded.seen",
            (self.owner, self.is_visitor, self._seen),
        )

    def _drop_unused_files(self, connection: sqlite3.Connection) -> None:
        connection.execute(
            "DELETE FROM files WHERE owner = ?1 "
            "AND hash NOT IN (SELECT hash FROM file_uses WHERE owner = ?1)",
            (self.owner,),
        )


def document_name(kind: type[Document], name: str) -> str:
    return f"{kind.stored_as}/{name}" if name else kind.stored_as
