"""Scores on disk, by a hash of all that they depend on.

The file holds hashes and numbers, and none of the user's text. It is only a cache: whatever goes
wrong with it, the work is done again and the user sees no error.
"""

import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from .database import Database, DatabaseFormat, StoreError, size_in_bytes
from .folder import is_saving

MOST_MEGABYTES = 1000

# Asked before each write. Work for a user who has since had everything forgotten keeps nothing.
is_still_wanted: ContextVar[Callable[[], bool]] = ContextVar("is wanted", default=lambda: True)

_TO_VERSION_1 = (
    "DROP TABLE IF EXISTS entries",  # those of an earlier release, whose scoring code was another
    """CREATE TABLE entries (
        key BLOB NOT NULL UNIQUE, used REAL NOT NULL, crc INTEGER NOT NULL, data BLOB NOT NULL)""",
)
_FORMAT = DatabaseFormat("score-cache-1.sqlite", [_TO_VERSION_1], is_durable=False)
_SHARE_DROPPED = 0.25  # of the entries, when the limit is reached
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


class ScoreCache:
    def __init__(self, database: Database) -> None:
        self.database = database

    def get(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        """The entries that are there and undamaged."""
        found: dict[bytes, bytes] = {}
        query = "SELECT CAST(data AS BLOB), crc FROM entries WHERE key = ?"
        with self._forgiving(), self.database.reading() as connection:
            for key in keys:
                for data, crc in connection.execute(query, (key,)).fetchall():
                    if zlib.crc32(key + data) == crc:
                        found[key] = data
        if found:
            with self._forgiving(), self.database.transaction() as connection:
                uses = [(time.time(), key) for key in found]
                connection.executemany("UPDATE entries SET used = ? WHERE key = ?", uses)
        return found

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        """Beyond the limit, the entries that were used longest ago make room."""
        rows = [(key, time.time(), zlib.crc32(key + data), data) for key, data in entries.items()]
        with self._forgiving(), self.database.transaction() as connection:
            if is_still_wanted.get()():
                connection.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)
                while size_in_bytes(connection) > MOST_MEGABYTES * 1e6:
                    _drop_oldest(connection)

    def size(self) -> int:
        """In bytes."""
        with self._forgiving(), self.database.reading() as connection:
            return size_in_bytes(connection)
        return 0

    def clear(self) -> bool:
        """Deletes every entry. False if the file cannot be changed."""
        if self.database.exists:
            with self._forgiving():
                with self.database.transaction() as connection:
                    connection.execute("DELETE FROM entries")
                return True
        return not self.database.exists

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """Ignores a fault. A damaged file is deleted, so that the next write starts afresh."""
        try:
            yield
        except StoreError as error:
            if getattr(error.__cause__, "sqlite_errorname", "").startswith(_DAMAGE):
                with suppress(OSError):
                    self.database.delete_file()


def usual_cache() -> ScoreCache | None:
    """None under --no-save."""
    return saved_cache() if is_saving() else None


def cache_in_memory() -> ScoreCache:
    return ScoreCache(_FORMAT.in_memory())


def saved_cache() -> ScoreCache:
    return ScoreCache(_FORMAT.on_disk())


def _drop_oldest(connection: sqlite3.Connection) -> None:
    (count,) = connection.execute("SELECT count(*) FROM entries").fetchone()
    connection.execute(
        "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries ORDER BY used LIMIT ?)",
        (int(count * _SHARE_DROPPED) + 1,),
    )
