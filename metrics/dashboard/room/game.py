"""Fool the metric: with the room while the host has a game open, and otherwise alone."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from ...room.entries import all_entries, set_standing
from ...room.game import PASSED, SHOWN, Game, GameEntry
from ...room.rounds import Round, close_round, current_round, open_round
from ..identity import keeper
from ..state import of_this_tab
from .alone import play_alone
from .boards import case_dialog, picked_entry, show_boards
from .dock import dock
from .review import review_button
from .screen import (
    REFRESH_SECONDS,
    faults_shown,
    host_button,
    leads_a_room,
    show_game_heading,
    show_way_in,
    start_again_menu,
)


@dataclass
class _Desk:
    in_dialog: GameEntry | None = None


def show_game() -> None:
    if not leads_a_room():
        play_alone()
        return
    current = None
    with faults_shown():
        current = current_round()
    dock().place = None
    game_side, room_side = st.columns([4, 1], gap="medium")
    with room_side:
        show_way_in()
    if current and isinstance(current.question, Game):
        with room_side:
            review_button()
            host_button("End the game", partial(close_round, current))
            start_again_menu(current, "entries")
        with game_side:
            _play_with_room(current, current.question)
        return
    with game_side:
        game = play_alone()
    if game:
        with room_side:
            host_button("Play with the room", partial(open_round, game), is_main=True)


def _play_with_room(current: Round, game: Game) -> None:
    entry = of_this_tab(_Desk).in_dialog = picked_entry()
    _follow_entries(current, game)
    if entry:
        case_dialog(entry, game.reference, _take_off if entry.standing == SHOWN else None)


def _take_off(entry: GameEntry) -> None:
    set_standing([entry.id], PASSED, keeper())


@st.fragment(run_every=REFRESH_SECONDS)
def _follow_entries(current: Round, game: Game) -> None:
    desk = of_this_tab(_Desk)
    with faults_shown():
        # A dialog that a fragment opened would close at its next refresh, so the page opens it.
        if current_round() != current or picked_entry() not in (None, desk.in_dialog):
            st.rerun()
        entries = all_entries(current.id, keeper())
        show_game_heading(game, entries)
        show_boards(entries, "room boards", "An entry appears here once it is let through.")
