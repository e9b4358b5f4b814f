"""Corpus size: how scores settle as a test set grows, and whether this one is large enough."""

import streamlit as st

from ui.frame import switches, toolbar
from ui.loaded_corpus import show_title
from ui.settings import settings_menu
from ui.workbench.focus import open_bench
from ui.workbench.size import show_size

with toolbar("Corpus size"):
    show_title()
    st.page_link("pages/corpus.py", label="Change", icon=":material/folder_open:")
    switches()
    settings_menu()
show_size(open_bench())
