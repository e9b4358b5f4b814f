"""The SQLite file of studies: its format, and transactions that are on disk once they end."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import InputError
from .folder import data_folder

FORMAT_VERSION = 1  # kept in PRAGMA user_version
_BUSY_SECONDS = 30
_OF_STUDY = "study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE"
_TABLES = (
    """studies (
        id TEXT PRIMARY KEY, invitation TEXT NOT NULL UNIQUE, owner_key TEXT NOT NULL UNIQUE,
        created TEXT NOT NULL, title TEXT NOT NULL, design TEXT NOT NULL)""",
    f"owners ({_OF_STUDY}, browser TEXT NOT NULL, PRIMARY KEY (study, browser))",
    f"""raters (
        {_OF_STUDY}, browser TEXT NOT NULL, number INTEGER NOT NULL,
        PRIMARY KEY (study, browser), UNIQUE (study, number))""",
    f"""answers (
        {_OF_STUDY}, rater INTEGER NOT NULL, item INTEGER NOT NULL, dimension INTEGER NOT NULL,
        value REAL NOT NULL, PRIMARY KEY (study, rater, item, dimension))""",
    """pyramids (
        browser TEXT NOT NULL, corpus TEXT NOT NULL, segment INTEGER NOT NULL,
        pyramid TEXT NOT NULL, PRIMARY KEY (browser, corpus, segment))""",
)
# SQLite makes waiting threads poll, which starves some when a class answers at once.
_turns = threading.Lock()


def database_path() -> Path:
    return data_folder() / "studies.sqlite"


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    path = database_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _turns:
            if not path.exists():
                path.touch(0o600)  # it holds the owners' keys
            with closing(sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None)) as connection:
                for setting in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
                    connection.execute(f"PRAGMA {setting}")
                connection.execute("BEGIN IMMEDIATE")
                _check_format(connection, path)
                yield connection
                connection.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"The file of studies, {path}, cannot be used: {cause}.") from None


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} was written by a newer ScoreLens: it has format {version}, and this one reads "
            f"up to {FORMAT_VERSION}. Upgrade ScoreLens. The file was left as it is."
        )
    if version == 0:
        for table in _TABLES:
            connection.execute(f"CREATE TABLE {table}")
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
