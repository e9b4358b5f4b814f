"""Stores the room's rounds in the database of studies. One round is open at a time."""

import secrets
from dataclasses import dataclass

from ..core.errors import InputError
from ..human import quota
from ..human.database import reading, transaction
from ..human.keepers import HOST
from ..store.documents import from_json, to_json
from .game import Game
from .poll import Poll

Question = Poll | Game

OVER = "The lecturer has moved on from that question."


@dataclass(frozen=True)
class Round:
    id: str
    question: Question
    is_revealed: bool = False


def open_round(question: Question, keeper: str) -> None:
    """Put a question on the phones. If it was asked before and not revealed, that round resumes."""
    require_host(keeper)
    asked = "poll" if isinstance(question, Poll) else "game", to_json(question).decode()
    with transaction() as db:
        db.execute("UPDATE rounds SET is_open = 0")
        db.execute("DELETE FROM rounds WHERE kind = ? AND question = ? AND is_revealed", asked)
        db.execute(
            "INSERT INTO rounds VALUES (?, ?, ?, 1, 0, ?) ON CONFLICT (kind, question) "
            "DO UPDATE SET is_open = 1, expires = excluded.expires",
            (secrets.token_hex(8), *asked, quota.expiry()),
        )


def start_again(current: Round, keeper: str) -> None:
    """Deletes the round's votes or entries, and asks its question afresh."""
    _change("DELETE FROM rounds WHERE id = ?", current, keeper)
    open_round(current.question, keeper)


def reveal(current: Round, keeper: str) -> None:
    _change("UPDATE rounds SET is_revealed = 1 WHERE id = ?", current, keeper)


def close_round(current: Round, keeper: str) -> None:
    _change("UPDATE rounds SET is_open = 0 WHERE id = ?", current, keeper)


def current_round() -> Round | None:
    """Return the open round. One that cannot be read counts as none, so the next can replace it."""
    query = "SELECT id, kind, question, is_revealed FROM rounds WHERE is_open"
    with reading() as db:
        rows = db.execute(query).fetchall()
    if not rows:
        return None
    round_id, kind, written, is_revealed = rows[0]
    try:
        question = from_json(Poll, written) if kind == "poll" else from_json(Game, written)
    except ValueError:
        return None
    return Round(round_id, question, bool(is_revealed))


def require_host(keeper: str) -> None:
    if keeper != HOST:
        raise InputError("Only the host, who runs this dashboard, can do that.")


def _change(statement: str, current: Round, keeper: str) -> None:
    require_host(keeper)
    with transaction() as db:
        db.execute(statement, (current.id,))
