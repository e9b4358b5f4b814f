"""Agreement before there are ratings: saved figures on TED, beside the ways to get ratings."""

import streamlit as st

from ...human.public_sets import PUBLIC_SETS, TED
from ...human.views.saved_agreement import (
    saved_figures,
    saved_notes,
    saved_sheet,
    saved_verdict,
)
from ...reports.tau_bars import ranking_html
from ..components import panel
from ..frame import notes, row, say
from ..tables import export_menu
from .ways_in import load_button, offer_own_ratings, offer_public_set, show_other_studies


def show_opening() -> None:
    say("answer", *saved_verdict())
    figures_side, ways_side = st.columns([5, 3], gap="medium")
    with figures_side:
        with row():
            load_button(TED, "Load TED, and see where they part ways", "primary")
            export_menu(saved_sheet, "agreement-ted")
        show_saved_figures()
    with ways_side:
        show_other_studies()
        with st.container(border=True):
            offer_own_ratings()
        for each in PUBLIC_SETS.values():
            if each is not TED:
                with st.container(border=True):
                    offer_public_set(each)


def show_saved_figures() -> None:
    panel(ranking_html(saved_figures(), saved_sheet().title), "saved figures")
    notes(*saved_notes())
