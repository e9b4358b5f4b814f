"""What surrounds every page of the dashboard: saving, and the script that looks after its tab."""

import streamlit as st

from ..store.database import StoreError
from .components import add_styles, component
from .frame import say
from .identity import remember_browser
from .room.dock import docked
from .saved import saving, workspace
from .state import drop_all
from .widgets import take_missed_changes


def run_saved(page: st.Page) -> None:
    take_missed_changes()
    with saving():
        own = workspace()
        add_styles(":has(> .st-key-unseen) { position: absolute; }")
        with st.container(key="unseen"):
            data = {"era": own.era, "isForgotten": own.is_forgotten}
            component("tab")(key="tab", data=data, on_reconnected_change=bool)
            remember_browser()
        if own.is_forgotten:  # the tab is about to start afresh
            drop_all()
            return
        try:
            with docked():
                page.run()
        except StoreError as error:  # such as a file that another tab deleted while this one drew
            if not own.is_in_use():
                st.rerun()
            say("error", str(error))
