"""Failure cases: where counting matches goes wrong."""

import streamlit as st

from ui.drafts import Drafts
from ui.example_picker import example_picker
from ui.frame import scale_switch, toolbar
from ui.settings import settings_menu
from ui.workspace import show_workspace

drafts = Drafts("failures")
with toolbar("Failure cases"):
    example_picker(drafts, as_pills=True)
    st.space("stretch")
    scale_switch()
    settings_menu(drafts.current.example.settings)
show_workspace(drafts)
