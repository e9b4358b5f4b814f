"""Rate: collect human judgments, in a study or with a pyramid."""

import streamlit as st

from metrics import InputError
from ui.frame import say, switches, toolbar
from ui.human.guest import is_rater
from ui.human.identity import remember_browser
from ui.human.pyramid import show_pyramid
from ui.human.rating import show_guest_page, show_own_rating, study_being_rated
from ui.human.studies import follow_owner_link, show_studies
from ui.loaded_corpus import show_title_and_link
from ui.state import lazy_tabs

VIEWS = {"Studies": show_studies, "Pyramid": show_pyramid}

if is_rater():
    show_guest_page()
    st.stop()

bar = toolbar("Rate")
remember_browser()
try:
    with st.container():
        follow_owner_link()
    if study := study_being_rated():
        show_own_rating(study, bar)
    else:
        with bar:
            show_title_and_link()
            switches(has_scores=False)
        title, tab = lazy_tabs(list(VIEWS), "rate view")
        with tab:
            VIEWS[title]()
except InputError as error:  # the file of studies cannot be used
    say("error", str(error))
