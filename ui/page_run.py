"""What surrounds every page of the dashboard: saving, and the script that looks after its tab."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from .components import component
from .identity import remember_browser
from .room.dock import docked
from .saved import is_forgotten, saving, workspace
from .widgets import take_missed_changes


def run_saved(page: StreamlitPage) -> None:
    take_missed_changes()
    with saving():
        st.html("<style>:has(> .st-key-unseen) { position: absolute; }</style>")
        with st.container(key="unseen"):
            data = {"era": workspace().era, "isForgotten": is_forgotten()}
            component("tab")(key="tab", data=data, on_reconnected_change=bool)
            remember_browser()
        if not is_forgotten():  # else the tab is about to start afresh
            with docked():
                page.run()
