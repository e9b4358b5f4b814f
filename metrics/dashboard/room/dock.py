"""In Present, a card in the corner of any page leads into the room. It moves nothing on the page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st

from ..components import add_styles, ui_asset
from ..frame import is_presenting, row
from ..tab_state import of_this_tab
from ..widgets import Field
from .screen import host_button, leads_a_room, show_way_in


@dataclass
class Dock:
    is_open: bool = True  # whether it shows the QR code
    # The page sets these at each run.
    is_needed: bool = True
    ask: Callable[[str], object] | None = None  # opens a vote on the page's texts


def dock() -> Dock:
    return of_this_tab(Dock)


@contextmanager
def docked() -> Iterator[None]:
    """Wrap a page, and add the room's card after it if the host is presenting."""
    own = dock()
    own.is_needed, own.ask = True, None
    yield
    if not (own.is_needed and is_presenting() and leads_a_room()):
        return
    with st.container(key="room-dock"):
        add_styles(ui_asset("room_dock.css"))
        if own.is_open:
            show_way_in()
        with row(gap="xsmall", horizontal_alignment="right"):
            if own.ask:
                host_button("Ask the room", own.ask, is_main=True)
            st.button(
                "Hide" if own.is_open else "QR code", key="dock switch", type="tertiary",
                on_click=Field(own, "is_open").set, args=(not own.is_open,),
            )  # fmt: skip
