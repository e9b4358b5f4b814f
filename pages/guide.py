"""Guide: the kinds of evaluation, and a card for each metric."""

import streamlit as st

from ui.components import ui_asset
from ui.frame import switches, toolbar
from ui.guide import families, show_cards
from ui.state import choose_view

OVERVIEW = "Overview"

with toolbar("Guide"):
    switches(has_scores=False)
cards = families()
view = choose_view([OVERVIEW, *cards], "guide view", as_pills=True)
if view == OVERVIEW:
    for column, text in zip(
        st.columns(2, gap="large"), ui_asset("guide.md").split("\n---\n"), strict=True
    ):
        column.markdown(text)
    st.caption("Pick a family above for each metric's idea, formula, range and blind spots.")
else:
    show_cards(cards[view])
