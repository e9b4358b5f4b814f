"""Corpus: which system is better, and where."""

import streamlit as st

from ui.frame import row, switches, toolbar
from ui.inputs.corpus import show_origin, take_input, way_picker
from ui.loaded_corpus import show_title
from ui.settings import settings_menu
from ui.state import lazy_tabs
from ui.workbench.differences import show_differences
from ui.workbench.focus import open_bench
from ui.workbench.leaderboard import show_leaderboard
from ui.workbench.overview import show_overview
from ui.workbench.report import show_report
from ui.workbench.scatter import show_scatter
from ui.workbench.segments import show_segments

VIEWS = {
    "Scores": [show_overview, show_segments],
    "Which is better": [show_leaderboard],
    "Where they differ": [show_differences],
    "Metric against metric": [show_scatter],
    "Report": [show_report],
}

with toolbar("Corpus"):
    way = way_picker()
    switches()
    settings_menu()
with st.container():
    is_usable = take_input(way)
if is_usable:
    with row():
        show_title()
        show_origin(way)
    bench = open_bench()
    title, tab = lazy_tabs(list(VIEWS), "corpus view")
    with tab:
        for show in VIEWS[title]:
            show(bench)
