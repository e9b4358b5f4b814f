"""Describes the open round to one phone, as JSON values. It holds only what that phone may see."""

from typing import Any

from ..human import quota
from ..human.database import transaction
from ..reports.brief import rounded
from .entries import own_entries, shown_entries
from .game import AIMS, MOST_CHARACTERS, TASKS, Game, board, checked_sentence
from .poll import Poll, outcome
from .rounds import Round, current_round
from .votes import own_vote, tally

_BOARD_LENGTH = 5


def seen_from_phone(browser: str) -> dict[str, Any]:
    with transaction():
        current = current_round()
        if current is None:
            return {"round": None, "kind": "none"}
        if isinstance(current.question, Poll):
            return _poll_view(current, current.question, browser)
        return _game_view(current, current.question, browser)


def trial_score(game: Game, text: str) -> str:
    """Score a sentence without entering it."""
    return _figure(game.score(checked_sentence(text, "Your sentence")))


def _poll_view(current: Round, poll: Poll, browser: str) -> dict[str, Any]:
    counts = tally(current.id, poll) if current.is_revealed else None
    return {
        "round": current.id,
        "kind": "poll",
        "source": poll.source,
        "references": poll.references,
        "replies": poll.replies,
        "vote": own_vote(current.id, browser),
        "counts": counts,
        "outcome": outcome(counts, []) if counts else None,
    }


def _game_view(current: Round, game: Game, browser: str) -> dict[str, Any]:
    own, shown = own_entries(current.id, browser), shown_entries(current.id)
    aims = []
    for aim, title in AIMS.items():
        best = [
            {"place": place, "text": each.text, "score": _figure(each.score)}
            for place, each in board(shown, aim)[:_BOARD_LENGTH]
        ]
        aims.append({"id": aim, "title": title, "task": TASKS[aim], "board": best})
    return {
        "round": current.id,
        "kind": "game",
        "reference": game.reference,
        "metric": game.metric.label,
        "longest": MOST_CHARACTERS,
        "left": quota.OWN_ENTRIES - len(own),
        "aims": aims,
        "own": [
            {"text": each.text, "score": _figure(each.score), "standing": each.standing}
            for each in own
        ],
    }


def _figure(score: float) -> str:
    return rounded(score, "fraction")
