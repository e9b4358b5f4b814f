"""The file of studies. What visitors kept in it is deleted at the first use after its time."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..store.database import DatabaseFormat, StoreError
from . import quota
from .migrations import MIGRATIONS

STUDIES = DatabaseFormat("studies.sqlite", MIGRATIONS)

_EXPIRED = [f"FROM {table} WHERE expires < ?1" for table in ("studies", "units", "rounds")]


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    with STUDIES.usual().transaction() as db:
        for rows in _EXPIRED:
            db.execute(f"DELETE {rows}", (quota.now(),))
        yield db


@contextmanager
def reading() -> Iterator[sqlite3.Connection]:
    database = STUDIES.usual()
    if database.rows(" UNION ".join(f"SELECT 1 {rows}" for rows in _EXPIRED), quota.now()):
        with suppress(StoreError), transaction():  # a read-only file keeps them
            pass
    with database.reading() as db:
        yield db
