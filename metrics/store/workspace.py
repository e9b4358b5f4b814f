"""One person's saved work, as one tab or one command sees it.

Documents are changed in place. `save` then applies each change to the row as it is now, inside a
transaction, so that tabs, commands and servers never undo each other's work.
"""

import sqlite3
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from ..core.file import File
from .allowance import HOST, check_room
from .database import Database, DatabaseFormat, StoreError
from .documents import Document, files_in, from_json, salvaged, to_json
from .files import StoredFile
from .merging import merged, update
from .migrations import MIGRATIONS
from .tables import Tables

D = TypeVar("D", bound=Document)

WORKSPACE = DatabaseFormat("workspace.sqlite", MIGRATIONS)

_DAMAGED = "damaged/"
_SEEN_SECONDS = 600  # how stale the time of a visitor's last visit may be


@dataclass
class _Era(Document):
    """Goes up each time that everything is forgotten."""

    stored_as = "era"
    number: int = 0


@dataclass
class _Held:
    live: Any
    before: Any  # `live` without the changes that are not saved yet
    written: bytes | None  # `before` as JSON, or None if it has no row yet
    follows_others: bool


class Workspace:
    """If saving fails, all stays in memory, `fault` says why, and the next save tries again."""

    def __init__(self, database: Database, owner: str = HOST, is_visitor: bool = False) -> None:
        self.database, self.owner, self.is_visitor = database, owner, is_visitor
        self.era: int | None = None  # as it was when the file was first read
        self.is_forgotten = False  # since then; nothing more is saved
        self._rows: dict[str, bytes] = {}
        self._held: dict[str, _Held] = {}
        self._damaged: set[str] = set()
        self._unsaved_files: dict[str, bytes] = {}
        self._read_fault = self._write_fault = ""
        self._seen = 0.0
        self._turns = threading.RLock()
        self.refresh()

    @property
    def fault(self) -> str:
        return self._read_fault or self._write_fault

    @property
    def is_saved(self) -> bool:
        return not self._write_fault

    def document(self, kind: type[D], name: str = "", follows_others: bool = True) -> D:
        """The same object each time. Until it is changed it has its defaults, and is not saved.

        Without `follows_others`, `refresh` leaves it as this workspace has it.
        """
        row = _row_name(kind, name)
        with self._turns:
            if row not in self._held:
                written = self._rows.get(row)
                live, before = self._parsed(kind, row, written), self._parsed(kind, row, written)
                self._held[row] = _Held(live, before, written, follows_others)
            return cast(D, self._held[row].live)

    def has(self, kind: type[Document], name: str) -> bool:
        row = _row_name(kind, name)
        return row in self._held or row in self._rows

    def names(self, kind: type[Document]) -> list[str]:
        prefix = f"{kind.stored_as}/"
        with self._turns:
            rows = self._rows.keys() | self._held.keys()
        return sorted(row.removeprefix(prefix) for row in rows if row.startswith(prefix))

    def is_damaged(self, kind: type[Document], name: str) -> bool:
        """Whether only a part of the document could be read, now or earlier."""
        row = _row_name(kind, name)
        return row in self._damaged or _DAMAGED + row in self._rows

    def discard_damaged(self, kind: type[Document], name: str) -> None:
        """Deletes the copy that was kept of a damaged document."""
        self.delete(row := _row_name(kind, name))
        self._damaged.discard(row)

    def put(self, file: File) -> StoredFile:
        """The file is saved with the first document that refers to it, and goes with the last."""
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
        """Saves the change to each document, with its files, whole or not at all."""
        with self._turns:
            fault = ""
            for row, held in list(self._held.items()):
                if held.live != held.before and not self.is_forgotten:
                    try:
                        self._save(row, held)
                    except StoreError as error:
                        fault = str(error)
            self._write_fault = fault

    def refresh(self) -> None:
        """Takes in what others have saved, and keeps the changes that are not saved yet."""
        query = "SELECT name, CAST(fields AS BLOB) FROM documents WHERE owner = ?"
        with self._turns:
            try:
                self._rows, self._read_fault = dict(self.database.rows(query, self.owner)), ""
            except StoreError as error:
                self._read_fault = str(error)
                return
            self._note_era(self._rows.get(_Era.stored_as))
            for row, held in list(self._held.items()):
                written, kind = self._rows.get(row), type(held.live)
                if written is None and held.written is not None:  # it was deleted
                    del self._held[row]
                elif written != held.written and held.follows_others:
                    current = self._parsed(kind, row, written)
                    update(held.live, merged(held.before, held.live, current))
                    held.before, held.written = self._parsed(kind, row, written), written
            if self.is_visitor and self._rows and time.time() - self._seen > _SEEN_SECONDS:
                self._seen = time.time()
                with suppress(StoreError), self.database.transaction() as connection:
                    self._tables(connection).note_visit()

    def delete(self, name: str) -> None:
        """Deletes the documents of this name, and the files that only they refer to."""
        with self._turns:
            self.refresh()
            doomed = [row for row in {*self._rows, *self._held} if row.endswith(f"/{name}")]
            if self._rows.keys() & doomed:
                with self.database.transaction() as connection:
                    statement = "DELETE FROM documents WHERE owner = ? AND name = ?"
                    connection.executemany(statement, [(self.owner, row) for row in doomed])
            for row in doomed:
                self._rows.pop(row, None)
                self._held.pop(row, None)

    def forget(self) -> None:
        """Deletes all that this owner has saved. Workspaces that are open save nothing more."""
        with self._turns:
            with self.database.transaction() as connection:
                tables = self._tables(connection)
                era = _era_in(tables.document(_Era.stored_as))
                connection.execute("DELETE FROM owners WHERE id = ?", (self.owner,))
                tables.write_document(_Era.stored_as, to_json(_Era(era + 1)))
            self._rows, self._held, self._unsaved_files, self.is_forgotten = {}, {}, {}, True

    def is_in_use(self) -> bool:
        """False once everything has been forgotten. It asks the file, and any thread may call it."""
        with suppress(StoreError), self.database.reading() as connection:
            self._note_era(self._tables(connection).document(_Era.stored_as))
        return not self.is_forgotten

    def _save(self, row: str, held: _Held) -> None:
        kind, written = type(held.live), to_json(held.live)
        after = self._parsed(kind, row, written)  # a copy, since the page may change `live` further
        with self.database.transaction() as connection:
            tables = self._tables(connection)
            self._note_era(tables.document(_Era.stored_as))
            stored = tables.document(row)
            if self.is_forgotten or (stored is None and held.written is not None):
                return  # what was deleted stays so
            result = merged(held.before, after, self._parsed(kind, row, stored))
            if row in self._damaged:  # so that the rest of it, and its files, can be rescued
                tables.copy_document(row, _DAMAGED + row)
            hashes = {file.sha256 for file in files_in(result)}
            fresh = {key: data for key, data in dict(self._unsaved_files).items() if key in hashes}
            tables.write_document(row, to_json(result))
            if self.is_visitor and (fresh or len(written) > len(stored or b"")):
                check_room(connection, self.owner, sum(map(len, fresh.values())))
            tables.link_files(row, hashes, fresh)
        held.before, held.written = after, written
        for key in fresh:
            del self._unsaved_files[key]

    def _tables(self, connection: sqlite3.Connection) -> Tables:
        return Tables(connection, self.owner, self.is_visitor)

    def _parsed(self, kind: type[D], row: str, written: bytes | None) -> D:
        if written is None:
            return kind()
        try:
            return from_json(kind, written)
        except ValueError:
            self._damaged.add(row)
            return salvaged(kind, written)

    def _note_era(self, written: bytes | None) -> None:
        if self.era is None:
            self.era = _era_in(written)
        elif self.era != _era_in(written):
            self.is_forgotten = True


def _era_in(written: bytes | None) -> int:
    return salvaged(_Era, written).number if written else 0


def _row_name(kind: type[Document], name: str) -> str:
    return f"{kind.stored_as}/{name}" if name else kind.stored_as
