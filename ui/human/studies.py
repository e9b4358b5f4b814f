"""Starting a study, and an owner's view of those already started."""

from functools import partial
from html import escape
from urllib.parse import urlsplit

import streamlit as st

from metrics import InputError
from metrics.human import store
from metrics.human.resampling import FEWEST_SEGMENTS
from metrics.human.reward import FEWEST_SEGMENTS as REWARD_SEGMENTS
from metrics.human.study import DIMENSIONS, MOST_ITEMS, design_study, items_per_segment
from metrics.report.formats import FORMATS
from metrics.report.markup import notes_html
from metrics.report.rater_sheets import judgments_sheet
from metrics.wording import counted, listed

from ..frame import control_row, notes, row, say
from ..loaded_corpus import loaded
from .guest import INVITATION
from .identity import browser_secret
from .rating import OWN_STUDY, rate_ten_button
from .results import open_results

_OWNER_KEY = "owner"  # the query parameter
_KINDS = {"1 to 5 scale": False, "A/B with ties": True}
_USUAL_SIZE = 20
_REFRESH_SECONDS = 5


def follow_owner_link() -> None:
    if _OWNER_KEY in st.query_params:
        key = st.query_params[_OWNER_KEY]
        st.query_params.clear()  # or a projector would show it to the class
        try:
            store.claim_study(key, browser_secret())
        except InputError as error:
            say("error", str(error))


def show_studies() -> None:
    studies = store.studies_of(browser_secret())
    list_side, form_side = st.columns([3, 2], gap="medium")
    with form_side:
        st.subheader("Start a study")
        _new_study_form()
    with list_side:
        st.subheader("Your studies")
        for study in studies:
            with st.container(border=True, key=f"study {study.id}"):
                _show_study(study)
        if not studies:
            say(
                "answer",
                "Rate ten outputs, and see which metric thinks as you do.",
                "Or start a study and give its link to a class. Raters never see which system "
                "wrote a text, and each gets an order of their own.",
            )
            rate_ten_button()
            notes(
                "Started one in another browser? Open its owner's link, which “scorelens studies” prints."
            )


def _new_study_form() -> None:
    corpus = loaded().corpus
    title = st.text_input(
        "Title, which raters see",
        placeholder="Rating study",
        max_chars=80,
        key="study title",
        persist_state="session",
    )
    kind = st.segmented_control(
        "Raters answer on",
        list(_KINDS),
        default="1 to 5 scale",
        required=True,
        key="study kind",
        persist_state="session",
    )
    dimensions = st.multiselect(
        "Dimensions", list(DIMENSIONS), ["overall"], accept_new_options=True,
        key="study dimensions", help="Pick some, or type your own and press Enter.", persist_state="session",
    )  # fmt: skip
    pairwise = _KINDS[kind]
    each = max(1, items_per_segment(len(corpus.systems), pairwise))
    most = min(MOST_ITEMS, each * len(corpus))
    with control_row():
        size = st.number_input(
            "Items for each rater", 1, most, min(most, _USUAL_SIZE), key=f"study size {most}", width=170,
            help=f"Segments are drawn at random, and each gives {counted(each, 'item')}.",
        )  # fmt: skip
        shows_reference = st.toggle(
            "Show a reference", not corpus.sources and not corpus.pool, disabled=corpus.pool
        )
    segments = -(-size // each)
    wants = f" Intervals need {FEWEST_SEGMENTS}, and a reward model {REWARD_SEGMENTS}."
    notes(f"These cover {counted(segments, 'segment')}.{wants * (segments < REWARD_SEGMENTS)}")
    if st.button("Start the study", type="primary"):
        try:
            design = design_study(
                corpus,
                title.strip() or "Rating study",
                dimensions,
                size,
                pairwise=pairwise,
                shows_reference=shows_reference,
            )
            store.create_study(design, browser_secret())
        except InputError as error:
            say("error", str(error))
        else:
            st.toast("The study has started. Its link is at the top of “Your studies”.")
            st.rerun()


@st.fragment(run_every=_REFRESH_SECONDS)
def _show_heading(study: store.Study) -> None:
    """Keeps count while a class is rating."""
    design = study.design
    try:
        entries = store.judgments_of(study).entries
    except InputError as error:
        say("error", str(error))
        return
    raters = len({entry.rater for entry in entries})
    progress = f"{counted(len(entries), 'answer')} from {counted(raters, 'rater')}"
    about = (
        f"{'A/B' if design.is_pairwise else '1 to 5'} on {listed(design.dimensions)} · "
        f"{counted(len(design.items), 'item')} · started {study.created[:10]} · study-{study.id}"
    )
    st.html(f"<b>{escape(design.title)}</b> · {progress}{notes_html([about])}")


def _show_study(study: store.Study) -> None:
    _show_heading(study)
    address = urlsplit(st.context.url or "")._replace(query="", fragment="")
    st.code(f"{address.geturl()}?{INVITATION}={study.invitation}", language=None, wrap_lines=True)
    is_local = address.hostname in ("localhost", "127.0.0.1", "::1")
    notes(
        "The raters' link."
        + " As it is, it works on this machine only. For a class, run “scorelens --host 0.0.0.0” "
        "and put this machine's network address in the link." * is_local
    )
    with row():
        st.button(
            "Rate",
            key=f"rate {study.id}",
            on_click=st.query_params.from_dict,
            args=({OWN_STUDY: study.id},),
        )
        if st.button("Results", key=f"results {study.id}"):
            if store.judgments_of(study).entries:
                open_results(study)
            st.toast("Nobody has answered yet.")
        st.download_button(
            "Export CSV",
            partial(_exported, study),
            f"study-{study.id}.csv",
            key=f"export {study.id}",
            on_click="ignore",
        )
        with st.popover("Owner's link", key=f"owner {study.id}"):
            notes(
                "Keep this to yourself. It gives any browser the results, the export and deletion."
            )
            st.code(
                f"{address.geturl()}?{_OWNER_KEY}={study.owner_key}", language=None, wrap_lines=True
            )
        with st.popover("Delete", key=f"delete {study.id}"):
            notes("This removes the study and all its answers, and its link stops working.")
            if st.button("Delete for good", key=f"really delete {study.id}", type="primary"):
                store.delete_study(study)
                st.rerun()


def _exported(study: store.Study) -> bytes:
    """Read when the button is pressed, so that it has the answers that came since the page was drawn."""
    return FORMATS["csv"].write(judgments_sheet(store.judgments_of(study)), False)
