"""The Rate page while someone rates: a guest by link, or an owner rating their own study."""

import streamlit as st

from ... import InputError
from ...human import store
from ...human.study import design_study
from ..blinding import note_rater
from ..frame import say, titled, toolbar
from ..identity import keeper, remember_browser
from ..loaded_corpus import loaded
from .ballot import show_ballot
from .guest import INVITATION
from .results import open_results

OWN_STUDY = "rating"  # the query parameter, so that a reload resumes
_TEN = 10


def show_guest_page() -> None:
    row = toolbar("Rate")
    try:
        title = store.invited_to(st.query_params[INVITATION]).title
        note_rater(st.query_params[INVITATION])
        row.html(titled(title))
        show_ballot(st.query_params[INVITATION], is_guest=True)
    except InputError as error:
        say("error", str(error))
    remember_browser()


def study_being_rated() -> store.Study | None:
    if wanted := st.query_params.get(OWN_STUDY):
        return next((each for each in store.seen_by(keeper()) if each.id == wanted), None)
    return None


def show_own_rating(study: store.Study, row: st.delta_generator.DeltaGenerator) -> None:
    row.html(titled(study.design.title))
    row.button(
        "All studies", on_click=st.query_params.clear, type="tertiary", icon=":material/arrow_back:"
    )
    if show_ballot(study.invitation) and st.button(
        "See which metrics agree with you", type="primary"
    ):
        open_results(study)


def rate_ten_button(primary: bool = True) -> None:
    if not st.button("Rate ten yourself", type="primary" if primary else "secondary"):
        return
    source, owner = loaded(), keeper()
    try:
        design = design_study(
            source.corpus, f"Ten from {source.title[:60]}", ["overall"], _TEN, spread=True
        )
        # Pressed again, it resumes.
        begun = [
            each
            for each in store.studies_of(owner)
            if (each.design.title, each.design.origin) == (design.title, design.origin)
        ]
        study = begun[0] if begun else store.create_study(design, owner, source.corpus)
    except InputError as error:
        say("error", str(error))
    else:
        st.switch_page("pages/rate.py", query_params={OWN_STUDY: study.id})
