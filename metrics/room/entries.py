"""Stores the entries of a room's game. Each stays hidden until the lecturer approves it."""

from collections.abc import Iterable

from ..core.errors import InputError
from ..human import quota
from ..human.database import reading, transaction
from ..human.keepers import hashed
from .game import SHOWN, WAITING, Game, GameEntry
from .rounds import OVER, current_round, require_host


def open_game(round_id: str) -> Game:
    """Return the game of this round, or raise InputError if the round is no longer open."""
    current = current_round()
    if not current or current.id != round_id or not isinstance(current.question, Game):
        raise InputError(OVER)
    return current.question


def send_entry(round_id: str, browser: str, entry: GameEntry) -> None:
    """Store an entry that `Game.entry` made. Sending it again changes nothing."""
    with transaction() as db:
        open_game(round_id)
        query = "SELECT browser FROM entries WHERE round = ? AND aim = ? AND text = ?"
        if first := db.execute(query, (round_id, entry.aim, entry.text)).fetchone():
            if first[0] == hashed(browser):
                return
            raise InputError("Someone was quicker with that very sentence. Try another.")
        db.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
            (entry.id, round_id, hashed(browser), entry.aim, entry.text, entry.score, WAITING),
        )
        quota.check_entries(db, round_id, hashed(browser))


def all_entries(round_id: str, keeper: str) -> list[GameEntry]:
    """Return everyone's entries, approved or not, the earliest first. Only the host may."""
    require_host(keeper)
    return _entries("round = ?", round_id)


def set_standing(entry_ids: Iterable[str], standing: str, keeper: str) -> None:
    """Record the lecturer's decision on some entries: WAITING, SHOWN or PASSED."""
    require_host(keeper)
    with transaction() as db:
        rows = [(standing, each) for each in entry_ids]
        db.executemany("UPDATE entries SET standing = ? WHERE id = ?", rows)


def shown_entries(round_id: str) -> list[GameEntry]:
    return _entries("round = ? AND standing = ?", round_id, SHOWN)


def own_entries(round_id: str, browser: str) -> list[GameEntry]:
    return _entries("round = ? AND browser = ?", round_id, hashed(browser))


def _entries(condition: str, *values: str) -> list[GameEntry]:
    query = f"SELECT id, aim, text, score, standing FROM entries WHERE {condition} ORDER BY rowid"
    with reading() as db:
        return [GameEntry(*row) for row in db.execute(query, values)]
