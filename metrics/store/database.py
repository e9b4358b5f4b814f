"""The one way to open, migrate and transact with a SQLite file.

Each use opens the file and closes it again, with SQLite's rollback journal. Its write-ahead log
would be quicker, but does not work in a network folder (sqlite.org/wal.html), such as a cluster's
home, and it keeps copies of deleted rows.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from .folder import data_folder, is_saving

# One step of a format: SQL statements, and functions for what SQL cannot say.
Migration = tuple[str | Callable[[sqlite3.Connection], None], ...]

_BUSY_SECONDS = 30


class StoreError(InputError):
    """Saved work cannot be read or written. The message names the cause."""


@dataclass(frozen=True, eq=False)
class DatabaseFormat:
    """A kind of file. Its PRAGMA user_version counts the migrations that it has been through."""

    file_name: str
    migrations: Sequence[Migration]
    is_durable: bool = True  # whether a commit waits for the disk

    def usual(self) -> "Database":
        """The file in the data folder or, under --no-save, a stand-in in memory."""
        return self.on_disk() if is_saving() else self.in_memory()

    def on_disk(self) -> "Database":
        return _shared_database(self, data_folder() / self.file_name)

    def in_memory(self) -> "Database":
        return _shared_database(self, None)


class Database:
    """The first transaction makes the file. Threads take turns, and uses may be nested."""

    def __init__(self, format: DatabaseFormat, path: Path | None) -> None:
        self.format, self.path = format, path
        # SQLite makes waiting threads poll, which starves some when a class answers at once.
        self._turns = threading.RLock()
        self._in_use: sqlite3.Connection | None = None

    @property
    def exists(self) -> bool:
        return self.path is None or self.path.exists()

    def transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        """All of its changes are saved when it ends, or none. No other writer comes in between."""
        return self._use(writes=True)

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """For queries, which all see the same state. The folder may be read-only."""
        return self._use(writes=False)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).fetchall()

    def change(self, statement: str, *values: object) -> None:
        """Updates or deletes rows. It makes no file, since a new one would have none."""
        if self.exists:
            with self.transaction() as connection:
                connection.execute(statement, values)

    def delete_file(self) -> None:
        """For a file that is too damaged to be emptied. Raises OSError."""
        if self.path:
            with self._turns:
                for suffix in ("", "-journal", "-wal", "-shm"):
                    Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    @contextmanager
    def _use(self, writes: bool) -> Iterator[sqlite3.Connection]:
        with self._turns:
            if self._in_use:
                with _savepoint(self._in_use):
                    yield self._in_use
                return
            try:
                with self._connected(writes) as connection, connection:
                    connection.execute(f"PRAGMA query_only = {not writes}")
                    connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                    self._in_use = connection
                    yield connection
            except (OSError, sqlite3.Error) as error:
                cause = getattr(error, "strerror", None) or str(error)
                if "I/O" in cause:
                    cause += "; the disk may be full"
                raise StoreError(f"{self.format.file_name} cannot be used: {cause}.") from error
            finally:
                self._in_use = None

    @contextmanager
    def _connected(self, writes: bool) -> Iterator[sqlite3.Connection]:
        if self.path is None or not (writes or self.path.exists()):
            yield self._in_memory
            return
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(0o600)
        with closing(self._connect(self.path)) as file:
            try:
                self._migrate(file)
            except sqlite3.OperationalError:
                if writes:
                    raise
            else:
                yield file
                return
            # An older file that cannot be changed, as in a read-only folder, is read from a copy.
            with closing(self._connect(":memory:")) as copy:
                file.execute("BEGIN")
                _version(file)  # takes the lock, for which `backup` would wait for ever
                file.backup(copy)
                self._migrate(copy)
                yield copy

    @cached_property
    def _in_memory(self) -> sqlite3.Connection:
        """Holds everything if there is no path. Otherwise it stays empty, like the absent file."""
        connection = self._connect(":memory:")
        self._migrate(connection)
        return connection

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        # A damaged text must not fail the query that also reads sound ones.
        connection.text_factory = lambda data: data.decode(errors="replace")
        for setting in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
            connection.execute(f"PRAGMA {setting}")
        return connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        version, latest = _version(connection), len(self.format.migrations)
        if version > latest:
            raise StoreError(
                f"{self.format.file_name} was written by a newer ScoreLens: it has format {version}, "
                f"and this one reads up to {latest}. Upgrade ScoreLens. The file was left as it is."
            )
        connection.execute(f"PRAGMA synchronous = {'FULL' if self.format.is_durable else 'OFF'}")
        # Earlier releases used the write-ahead log. A file leaves it once nobody else has it open.
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = DELETE")
        if version == latest:
            return
        if version == 0:
            connection.execute("PRAGMA auto_vacuum = FULL")
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Another process may have migrated the file while this one waited.
            for migration in self.format.migrations[_version(connection) :]:
                for step in migration:
                    if callable(step):
                        step(connection)
                    else:
                        connection.execute(step)
            connection.execute(f"PRAGMA user_version = {latest}")


def size_in_bytes(connection: sqlite3.Connection) -> int:
    query = """SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
    return int(connection.execute(query).fetchone()[0])


@contextmanager
def _savepoint(connection: sqlite3.Connection) -> Iterator[None]:
    """A refusal undoes only this part of a transaction. Any other error ends all of it."""
    connection.execute("SAVEPOINT part")
    try:
        yield
    except InputError:
        connection.execute("ROLLBACK TO part")
        connection.execute("RELEASE part")
        raise
    connection.execute("RELEASE part")


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


@cache
def _shared_database(format: DatabaseFormat, path: Path | None) -> Database:
    return Database(format, path)
