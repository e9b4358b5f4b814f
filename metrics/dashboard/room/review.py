"""The lecturer reads the waiting entries, and lets some through to the board.

This has a window of its own, so that the one on the projector never holds a waiting entry.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest

import streamlit as st

from ...room.entries import all_entries, set_standing
from ...room.game import AIMS, PASSED, SHOWN, WAITING, Game, GameEntry, board
from ...room.rounds import current_round
from ..frame import row, say
from ..identity import keeper
from ..state import of_this_tab
from ..templating import render
from ..widgets import Field
from .boards import case_dialog, figure, pick, picked_entry
from .dock import dock
from .screen import REFRESH_SECONDS, faults_shown, leads_a_room, screen, show_game_heading

_PARAMETER = "review"
_AT_ONCE = 6


@dataclass
class _Batch:
    """The ids under review. They keep their rows, so a new entry never moves one under the pointer."""

    ids: list[str] = field(default_factory=list)


@dataclass
class _Window:
    is_uncovered: bool = False  # never saved: a new or reloaded window may be on the projector


def review_button() -> None:
    """Opens the review in a new window."""
    st.link_button(
        "Review entries", f"failures?{_PARAMETER}=entries", icon=":material/open_in_new:",
        width="stretch",
    )  # fmt: skip


def is_review_window() -> bool:
    return _PARAMETER in st.query_params and leads_a_room()


def show_review_window() -> None:
    dock().place = None
    window = of_this_tab(_Window)
    uncover = Field(window, "is_uncovered").set
    if not window.is_uncovered:
        say(
            "answer",
            "Move this window to a screen that the room cannot see.",
            "It will show whatever students typed. The board stays in the other window.",
        )
        st.button("Show the entries", type="primary", on_click=uncover, args=(True,))
        return
    st.button("Hide the entries", on_click=uncover, args=(False,))
    entry = picked_entry()
    _follow_review(entry)
    with faults_shown():
        if entry and (current := current_round()) and isinstance(current.question, Game):
            case_dialog(entry, current.question.reference, None)


@st.fragment(run_every=REFRESH_SECONDS)
def _follow_review(in_dialog: GameEntry | None) -> None:
    with faults_shown():
        # A dialog that a fragment opened would close at its next refresh, so the page opens it.
        if picked_entry() not in (None, in_dialog):
            st.rerun()
        current = current_round()
        if current is None or not isinstance(current.question, Game):
            say("info", "No game is open.")
            return
        entries = all_entries(current.id, keeper())
        show_game_heading(current.question, entries)
        _show_waiting(entries)


def _show_waiting(entries: Sequence[GameEntry]) -> None:
    batch, by_id = of_this_tab(_Batch), {entry.id: entry for entry in entries}
    known = [each for each in batch.ids if each in by_id]
    batch.ids = list(dict.fromkeys([*known, *_best_waiting(entries)]))[:_AT_ONCE]
    in_hand = [by_id[each] for each in batch.ids]

    def on_pick(picked: str) -> None:
        action, _, entry_id = picked.partition(" ")
        if entry_id in by_id and action == "save":
            pick(by_id[entry_id], entries)
        elif action in (SHOWN, WAITING):
            with faults_shown():
                set_standing([entry_id], action, keeper())

    rows = [(entry, figure(entry.score)) for entry in in_hand]
    screen(render("room.html", "review", rows, SHOWN, WAITING), "review", on_pick)
    passed = [entry.id for entry in entries if entry.standing == PASSED]
    with row():
        if st.button("Pass over the rest, and go on", disabled=not in_hand):
            # Not `in_hand`, which may have gained a row that the lecturer has not seen yet.
            set_standing([i for i in known if by_id[i].standing == WAITING], PASSED, keeper())
            batch.ids = []
            st.rerun()
        if st.button("Bring back those passed over", disabled=not passed, type="tertiary"):
            set_standing(passed, WAITING, keeper())
            st.rerun()


def _best_waiting(entries: Sequence[GameEntry]) -> list[str]:
    """Return the ids of the waiting entries, best first, taking from each board in turn."""
    queues = ([entry.id for _, entry in board(entries, aim, WAITING)] for aim in AIMS)
    return [each for each in chain(*zip_longest(*queues)) if each]
