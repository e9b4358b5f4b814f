"""The votes of a round: one for each browser."""

from ..core.errors import InputError
from ..human import quota
from ..human.database import reading, transaction
from ..human.keepers import hashed
from .poll import Poll
from .rounds import OVER, current_round


def cast_vote(round_id: str, browser: str, reply: int) -> None:
    """Store a vote, which is on disk when this returns. A browser's second vote replaces its first."""
    with transaction() as db:
        current = current_round()
        if not current or current.id != round_id or not isinstance(current.question, Poll):
            raise InputError(OVER)
        if current.is_revealed:
            raise InputError("The vote has closed.")
        if reply not in range(len(current.question.replies)):
            raise InputError("That is not one of the replies.")
        db.execute(
            "INSERT OR REPLACE INTO votes VALUES (?, ?, ?)", (round_id, hashed(browser), reply)
        )
        quota.check_votes(db, round_id)


def tally(round_id: str, poll: Poll) -> list[int]:
    """The number of votes for each reply."""
    query = "SELECT reply, count(*) FROM votes WHERE round = ? GROUP BY reply"
    with reading() as db:
        counts = dict(db.execute(query, (round_id,)))
    return [counts.get(at, 0) for at in range(len(poll.replies))]


def own_vote(round_id: str, browser: str) -> int | None:
    query = "SELECT reply FROM votes WHERE round = ? AND browser = ?"
    with reading() as db:
        row = db.execute(query, (round_id, hashed(browser))).fetchone()
    return row[0] if row else None
