"""Agreement: which metrics agree with people, and how well people agree with each other."""

import streamlit as st

from metrics import InputError
from metrics.human.agreement import check_usable
from ui.frame import notes, row, say, switches, toolbar
from ui.human.correlations import show_correlations
from ui.human.identity import remember_browser
from ui.human.offers import follow_download, show_offers
from ui.human.people import show_preferences, show_raters
from ui.human.points import show_scatter_plots, show_widest_gaps
from ui.human.results import follow_results_address, publish_results_address
from ui.human.sources import choose_verdicts, gather_judgments
from ui.loaded_corpus import show_title_and_link
from ui.settings import settings_menu
from ui.state import lazy_tabs
from ui.workbench.focus import open_bench

VIEWS = {
    "Which metric agrees": show_correlations,
    "Scatter plots": show_scatter_plots,
    "Where they differ": show_widest_gaps,
    "Between raters": show_raters,
    "Preferences": show_preferences,
}
FOR_CHOICES = ["Preferences", "Which metric agrees", "Between raters"]

bar = toolbar("Agreement")
follow_results_address()
with bar:
    show_title_and_link()
    switches()
    settings_menu()
remember_browser()
with st.container():
    follow_download()
    found = gather_judgments()
if not found:
    publish_results_address(None)
    say(
        "answer",
        "Which metrics agree with people? That takes human ratings, and this corpus has none yet.",
        "Add ratings to this one, or load a published set with its own corpus.",
    )
    show_offers()
    st.stop()

with row():
    judgments, verdicts = choose_verdicts(found)
    with st.container():
        notes(" ".join([f"{verdicts.summary}.", *judgments.notes]))
    with st.popover("Other ratings"), st.container(width=760):
        show_offers()
publish_results_address(judgments)
with st.container():
    say("warning", *judgments.doubts)
try:
    check_usable(verdicts)
except InputError as error:
    say("error", str(error))
    st.stop()
bench = open_bench()
title, tab = lazy_tabs(FOR_CHOICES if judgments.are_choices else list(VIEWS), "agreement view")
with tab:
    VIEWS[title](bench, verdicts)
