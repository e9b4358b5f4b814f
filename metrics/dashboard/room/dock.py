"""The room's controls on any page: its address, "Ask the room", and a sign of what is still open.

They stand in the top bar, so they cover nothing. The QR code shows only on request.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...room.poll import Poll
from ...room.rounds import close_round, current_round
from ..frame import is_presenting, literal
from ..state import of_this_tab
from .screen import faults_shown, host_button, leads_a_room, short_address, show_way_in


@dataclass
class Dock:
    """The page sets these at each run."""

    place: DeltaGenerator | None = None  # None while the page itself shows the room
    ask: Callable[[str], object] | None = None  # opens a vote on the page's texts
    shows_the_vote: bool = False


def dock() -> Dock:
    return of_this_tab(Dock)


@contextmanager
def docked(place: DeltaGenerator) -> Iterator[None]:
    """Wrap a page, and then put the room's controls in `place`, or where the page wants them."""
    own = dock()
    own.place, own.ask, own.shows_the_vote = place, None, False
    yield
    if own.place is None or not leads_a_room():
        return
    with own.place, faults_shown():
        if (current := current_round()) and not own.shows_the_vote:
            label = (
                "Close the open vote" if isinstance(current.question, Poll) else "End the open game"
            )
            host_button(label, partial(close_round, current), width="content", key="still open")
        if not is_presenting():
            return
        address = literal(short_address())
        menu = st.popover(address, icon=":material/qr_code:", type="tertiary", key="room address")
        with menu.container(width=320, height=370, border=False):
            show_way_in()
        if own.ask:
            host_button("Ask the room", own.ask, is_main=True, width="content")
