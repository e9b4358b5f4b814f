"""How much of the host's disk visitors may use, and for how long."""

import sqlite3
import time

from .database import Database, StoreError, size_in_bytes

HOST = "host"  # the owner who has no limits; no visitor's id looks like this

VISITOR_MEGABYTES = 20
ALL_VISITORS_MEGABYTES = 1000  # a new browser is a new visitor, so the sum needs a bound too
VISITOR_DAYS = 7

# Each row counts for more than its data, so that many small ones cannot fill the disk either.
_BYTES_OF_OWNERS = """SELECT total(size + 300) FROM (
    SELECT length(fields) AS size FROM documents WHERE owner IN ({owners})
    UNION ALL SELECT length(data) FROM files WHERE owner IN ({owners}))"""
_BYTES_OF_ONE = _BYTES_OF_OWNERS.format(owners="?1")
_BYTES_OF_VISITORS = _BYTES_OF_OWNERS.format(owners="SELECT id FROM owners WHERE is_visitor")


def bytes_used(database: Database, owner: str) -> int:
    return int(database.rows(_BYTES_OF_ONE, owner)[0][0])


def check_room(connection: sqlite3.Connection, visitor: str, more_bytes: int) -> None:
    """Raises StoreError unless the visitor may save this much more."""
    (own,) = connection.execute(_BYTES_OF_ONE, (visitor,)).fetchone()
    if own + more_bytes > VISITOR_MEGABYTES * 1e6:
        raise StoreError(
            f"A visitor may keep {VISITOR_MEGABYTES} MB on this server, and this is more. "
            "Delete a run to make room."
        )
    most = ALL_VISITORS_MEGABYTES * 1e6 - more_bytes
    if size_in_bytes(connection) > most:  # a bound that costs nothing to look up
        if connection.execute(_BYTES_OF_VISITORS).fetchone()[0] > most:
            raise StoreError("The room that this server gives its visitors is used up.")


def expire_visitors(database: Database) -> None:
    """Deletes the work of visitors who have stayed away too long."""
    oldest = time.time() - VISITOR_DAYS * 24 * 3600
    database.change("DELETE FROM owners WHERE is_visitor AND seen < ?", oldest)
