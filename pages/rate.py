"""Rate: collect human judgments, in a study or with a pyramid."""

import streamlit as st

from metrics import InputError
from metrics.dashboard.display import display
from metrics.dashboard.frame import end_page, say, switches, toolbar
from metrics.dashboard.human.guest import is_rater
from metrics.dashboard.human.pyramid import show_pyramid
from metrics.dashboard.human.rating import show_guest_page, show_own_rating, study_being_rated
from metrics.dashboard.human.studies import follow_owner_link, show_studies
from metrics.dashboard.loaded_corpus import show_title_and_link
from metrics.dashboard.widgets import Field, lazy_tabs

VIEWS = {"Studies": show_studies, "Pyramid": show_pyramid}


def main() -> None:
    if is_rater():
        show_guest_page()
        end_page()

    bar = toolbar("Rate")
    try:
        with st.container():
            follow_owner_link()
        if study := study_being_rated():
            show_own_rating(study, bar)
        else:
            with bar:
                show_title_and_link()
                switches()
            title, tab = lazy_tabs(list(VIEWS), Field(display(), "rate_view"))
            with tab:
                VIEWS[title]()
    except InputError as error:  # the file of studies cannot be used
        say("error", str(error))


if __name__ == "__main__":  # as Streamlit runs a page
    main()
