"""What surrounds every page of the dashboard: saving, and the script that looks after its tab."""

import streamlit as st

from ..store.database import StoreError
from .components import add_styles, component
from .frame import is_presenting, row, say
from .identity import remember_browser
from .lecture import clicker
from .room.dock import docked
from .saved import saving, workspace
from .state import drop_all
from .widgets import take_missed_changes


def run_saved(page: st.Page) -> None:
    take_missed_changes()
    with saving():
        own = workspace()
        add_styles(":has(> .st-key-unseen, > .st-key-top-bar) { position: absolute; }")
        with st.container(key="unseen"):
            data = {"era": own.era, "isForgotten": own.is_forgotten}
            component("tab")(key="tab", data=data, on_reconnected_change=bool)
            remember_browser()
        if own.is_forgotten:  # the tab is about to start afresh
            drop_all()
            return
        top_bar = row(key="top-bar", width="content")
        room_controls = top_bar.container(
            horizontal=True, vertical_alignment="center", width="content"
        )
        if is_presenting() and page.title != clicker.TITLE:
            with top_bar:
                clicker.offer_the_lecture()
        try:
            with docked(room_controls):
                page.run()
        except StoreError as error:  # such as a file that another tab deleted while this one drew
            if not own.is_in_use():
                st.rerun()
            say("error", str(error))
