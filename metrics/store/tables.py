"""One owner's rows in workspace.sqlite, inside a transaction."""

import sqlite3
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Tables:
    connection: sqlite3.Connection
    owner: str
    is_visitor: bool

    def document(self, name: str) -> bytes | None:
        query = "SELECT CAST(fields AS BLOB) FROM documents WHERE owner = ? AND name = ?"
        found = self._execute(query, name).fetchone()
        return found[0] if found else None

    def write_document(self, name: str, written: bytes) -> None:
        self.note_visit()
        statement = """INSERT INTO documents VALUES (?, ?, ?)
            ON CONFLICT (owner, name) DO UPDATE SET fields = excluded.fields"""
        self._execute(statement, name, written)

    def copy_document(self, name: str, to_name: str) -> None:
        """The copy refers to the same files. An earlier copy stays."""
        for statement in (
            "INTO documents SELECT owner, ?3, fields FROM documents WHERE (owner, name) = (?1, ?2)",
            "INTO file_uses SELECT owner, ?3, hash FROM file_uses WHERE (owner, document) = (?1, ?2)",
        ):
            self._execute(f"INSERT OR IGNORE {statement}", name, to_name)

    def link_files(self, name: str, hashes: set[str], fresh: dict[str, bytes]) -> None:
        """Records which files a document refers to. A trigger deletes a file with its last use."""
        for key, data in fresh.items():
            self._execute("INSERT OR IGNORE INTO files VALUES (?, ?, ?)", key, data)
        uses = "FROM file_uses WHERE owner = ? AND document = ?"
        linked = {key for (key,) in self._execute(f"SELECT hash {uses}", name)}
        for key in hashes - linked:
            present = "SELECT owner, ?2, hash FROM files WHERE owner = ?1 AND hash = ?3"
            self._execute(f"INSERT INTO file_uses {present}", name, key)
        for key in linked - hashes:
            self._execute(f"DELETE {uses} AND hash = ?", name, key)

    def note_visit(self) -> None:
        statement = """INSERT INTO owners VALUES (?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET seen = excluded.seen"""
        self._execute(statement, self.is_visitor, time.time())

    def _execute(self, statement: str, *values: object) -> sqlite3.Cursor:
        """The statement's first parameter is the owner."""
        return self.connection.execute(statement, (self.owner, *values))
