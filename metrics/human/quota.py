"""How much visitors may keep in the file of studies, and for how long. The host has no limit."""

import sqlite3
from datetime import UTC, datetime, timedelta

from ..core.errors import InputError

DAYS_KEPT = 30
STUDIES = 5  # for each visitor
STUDY_BYTES = 2_000_000
ANSWERS = 10_000  # in a visitor's study
ANSWERS_FOR_THE_HOST = 200_000  # from visitors, in one of the host's studies
LONGEST_REMARK = 500  # characters, for anyone
UNIT_BYTES = 1_000_000  # for each visitor
# A new cookie makes a new visitor, so all of them together have a limit too.
ALL_STUDIES = 200
ALL_UNIT_BYTES = 50_000_000
# In one round of the room, which only the host can open.
VOTES = 5000
ENTRIES = 1000
OWN_ENTRIES = 6  # from each browser


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def expiry() -> str:
    """When something that a visitor changes now will be deleted."""
    return (datetime.now(UTC) + timedelta(days=DAYS_KEPT)).isoformat(timespec="seconds")


def check_study_size(size: int) -> None:
    if size > STUDY_BYTES:
        raise InputError(
            f"A visitor's study may hold {STUDY_BYTES / 1e6:g} MB of text, and this one has "
            f"{size / 1e6:.1f} MB. Choose fewer items."
        )


def check_new_study(db: sqlite3.Connection, visitor: str, size: int) -> None:
    check_study_size(size)
    starters = [row[0] for row in db.execute("SELECT visitor FROM studies WHERE visitor > ''")]
    if starters.count(visitor) >= STUDIES:
        raise InputError(f"A visitor may keep {STUDIES} studies. Export and delete one first.")
    if len(starters) >= ALL_STUDIES:
        raise InputError(
            f"This server keeps {ALL_STUDIES} studies for visitors, and is full. The host can delete some."
        )


def check_answers(db: sqlite3.Connection, study: str, most: int) -> None:
    count = "SELECT (SELECT count(*) FROM answers WHERE study = ?1) + count(*) FROM remarks WHERE study = ?1"
    if db.execute(count, (study,)).fetchone()[0] > most:
        raise InputError(f"This study is full: it takes {most:,} answers from visitors.")


def check_units(db: sqlite3.Connection, visitor: str) -> None:
    query = "SELECT keeper, sum(bytes) FROM units WHERE expires > '' GROUP BY keeper"
    sizes = dict(db.execute(query))
    if sizes.get(visitor, 0) > UNIT_BYTES:
        raise InputError(f"A visitor may keep {UNIT_BYTES / 1e6:g} MB of content units and ticks.")
    if sum(sizes.values()) > ALL_UNIT_BYTES:
        raise InputError("This server has no more room for visitors' content units.")


def check_votes(db: sqlite3.Connection, round_id: str) -> None:
    if db.execute("SELECT count(*) FROM votes WHERE round = ?", (round_id,)).fetchone()[0] > VOTES:
        raise InputError(f"This vote is full: it takes {VOTES:,} votes.")


def check_entries(db: sqlite3.Connection, round_id: str, visitor: str) -> None:
    query = "SELECT count(*), total(browser = ?) FROM entries WHERE round = ?"
    everyones, own = db.execute(query, (visitor, round_id)).fetchone()
    if own > OWN_ENTRIES:
        raise InputError(f"You have sent all of your {OWN_ENTRIES} sentences.")
    if everyones > ENTRIES:
        raise InputError(f"This game is full: it takes {ENTRIES:,} sentences.")
