"""Compare: candidates against references, scored as they are typed."""

import streamlit as st

from ui.drafts import Drafts
from ui.example_picker import example_picker
from ui.frame import scale_switch, toolbar
from ui.settings import settings_menu
from ui.workspace import show_workspace

drafts = Drafts("compare")
with toolbar("Compare"):
    example_picker(drafts)
    st.space("stretch")
    scale_switch()
    settings_menu(drafts.current.example.settings)
show_workspace(drafts)
