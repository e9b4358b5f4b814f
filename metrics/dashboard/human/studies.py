"""Starting a study, and an owner's view of those already started."""

from functools import partial
from urllib.parse import SplitResult, urljoin, urlsplit

import streamlit as st

from ... import InputError
from ...core.wording import counted, listed
from ...human import quota, store
from ...human.resampling import FEWEST_SEGMENTS
from ...human.reward import FEWEST_SEGMENTS as REWARD_SEGMENTS
from ...human.study import (
    DIMENSIONS,
    MOST_ITEMS,
    ONE_TO_FIVE,
    RIGHT_OR_WRONG,
    Purpose,
    design_study,
    items_per_segment,
)
from ...human.study_json import DAMAGED
from ...human.views.rater_sheets import judgments_sheet
from ...reports.formats import FORMATS
from ...reports.markup import notes_html
from ..frame import control_row, notes, row, say, titled
from ..host import is_host
from ..identity import keeper
from ..loaded_corpus import loaded
from ..network import THIS_MACHINE_ONLY, shareable_url
from ..widgets import Field, bound, choose_view, number_box, text_box
from .choices import human_choices
from .guest import INVITATION
from .rating import OWN_STUDY, rate_ten_button
from .results import open_results

_OWNER_KEY = "owner"  # the query parameter
_SCALES = {"1 to 5 scale": ONE_TO_FIVE, "Right or wrong": RIGHT_OR_WRONG}
_CHOICES = "A/B with ties"
_REFRESH_SECONDS = 5
_MOST_CARDS = 10
_VISITORS_TERMS = (
    "Your studies and their answers are kept on the host's machine, where the host can read and "
    f"delete them, until {quota.DAYS_KEPT} days after their last answer. You may keep "
    f"{quota.STUDIES}, each with {quota.STUDY_BYTES / 1e6:g} MB of text and {quota.ANSWERS:,} answers."
)


def follow_owner_link() -> None:
    if _OWNER_KEY in st.query_params:
        key = st.query_params[_OWNER_KEY]
        st.query_params.clear()  # or a projector would show it to the class
        try:
            store.claim_study(key, keeper())
        except InputError as error:
            say("error", str(error))


def show_studies() -> None:
    studies = store.all_seen_by(keeper())
    list_side, form_side = st.columns([3, 2], gap="medium")
    with form_side:
        st.subheader("Start a study")
        _new_study_form()
        if not is_host():
            notes(_VISITORS_TERMS)
    with list_side:
        st.subheader("Your studies")
        _show_cards(studies)
        if not studies:
            say(
                "answer",
                "Rate ten outputs, and see which metric thinks as you do.",
                "Or start a study and give its link to a class. Raters never see which system "
                "wrote a text, and each gets an order of their own.",
            )
            rate_ten_button()
            if not is_host():
                notes(
                    "Started one in another browser? Open its owner's link, or ask the host for it."
                )


def _show_cards(studies: list[store.Study | store.DamagedStudy]) -> None:
    """Show a card for each study. Those that never expire come first, above visitors' studies."""
    studies = sorted(studies, key=lambda each: isinstance(each, store.Study) and bool(each.expires))
    if len(studies) > _MOST_CARDS and not st.toggle(f"Show all {len(studies)}"):
        studies = studies[:_MOST_CARDS]
    for study in studies:
        with st.container(border=True, key=f"study {study.id}"):
            if isinstance(study, store.Study):
                _show_study(study)
            else:
                say("error", f"{study.title} (study-{study.id})", DAMAGED)
                _delete_menu(study)


def _new_study_form() -> None:
    corpus = loaded().corpus
    form = human_choices()
    title = text_box(
        "Title, which raters see", Field(form, "study_title"), placeholder="Rating study",
        max_chars=80, live=True,
    )  # fmt: skip
    kind = choose_view(
        [*_SCALES, _CHOICES],
        Field(form, "study_kind"),
        "Raters answer on",
        label_visibility="visible",
    )
    chosen = Field(form, "study_dimensions")
    dimensions = st.multiselect(
        "Dimensions", list(dict.fromkeys([*DIMENSIONS, *chosen.get()])), accept_new_options=True,
        help="Pick some, or type your own and press Enter.", **bound(chosen.key, chosen.get(), chosen.set),
    )  # fmt: skip
    pairwise = kind == _CHOICES
    each = max(1, items_per_segment(len(corpus.systems), pairwise))
    most = min(MOST_ITEMS, each * len(corpus))
    with control_row():
        size = number_box(
            "Items for each rater", Field(form, "study_size"), 1, most, width=170,
            help=f"Segments are drawn at random, and each gives {counted(each, 'item')}.",
        )  # fmt: skip
        place = Field(form, "study_shows_reference")
        is_shown = not corpus.sources if place.get() is None else place.get()
        shows_reference = st.toggle(
            "Show a reference", disabled=corpus.pool,
            **bound(place.key, is_shown and not corpus.pool, place.set),
        )  # fmt: skip
    segments = -(-size // each)
    wants = f" Intervals need {FEWEST_SEGMENTS}, and a reward model {REWARD_SEGMENTS}."
    notes(
        f"These cover {counted(segments, 'segment')}.{(wants if segments < REWARD_SEGMENTS else '')}"
    )
    if st.button("Start the study", type="primary"):
        try:
            design = design_study(
                corpus,
                title.strip() or "Rating study",
                dimensions,
                size,
                pairwise=pairwise,
                scale=_SCALES.get(kind, ONE_TO_FIVE),
                shows_reference=shows_reference,
            )
            older = {study.id for study in store.studies_of(keeper())}
            study = store.create_study(design, keeper(), corpus)
        except InputError as error:
            say("error", str(error))
        else:
            if study.id in older:
                st.toast("This study is under “Your studies”. For a second one, change the title.")
            else:
                st.toast("The study has started. Its link is under “Your studies”.")
            st.rerun()


@st.fragment(run_every=_REFRESH_SECONDS)
def _show_heading(study: store.Study) -> None:
    """Show a study's title and its count of answers, which refreshes while a class is rating."""
    design = study.design
    try:
        entries = store.judgments_of(study).entries
    except InputError as error:
        say("error", str(error))
        return
    raters = len({entry.rater for entry in entries})
    progress = f"{counted(len(entries), 'answer')} from {counted(raters, 'rater')}"
    scale = "Right or wrong" if design.is_right_or_wrong else "1 to 5"
    about = (
        f"{'A/B' if design.is_pairwise else scale} on {listed(design.dimensions)} · "
        f"{counted(len(design.items), 'item')} · started {study.created[:10]} · study-{study.id}"
    )
    if study.expires:
        about += f" · a visitor's, kept until {study.expires[:10]}"
    st.html(titled(design.title, beside=f"· {progress}") + notes_html([about]))


def show_raters_link(study: store.Study, about: str) -> None:
    address = _rate_page()
    st.code(f"{address.geturl()}?{INVITATION}={study.invitation}", language=None, wrap_lines=True)
    if address.hostname in THIS_MACHINE_ONLY:
        about += (
            " As it is, it works on this machine only. For others, run “scorelens --host 0.0.0.0”."
        )
    notes(about)


def _rate_page() -> SplitResult:
    """Its address as other people reach it, if they can."""
    return urlsplit(urljoin(shareable_url(), "rate"))


def _show_study(study: store.Study) -> None:
    _show_heading(study)
    can_be_rated = study.design.purpose != Purpose.CORRECT
    if can_be_rated:
        show_raters_link(study, "The raters' link.")
    with row():
        if can_be_rated:
            st.button(
                "Rate",
                key=f"rate {study.id}",
                on_click=st.query_params.from_dict,
                args=({OWN_STUDY: study.id},),
            )
        if can_be_rated and st.button("Results", key=f"results {study.id}"):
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
                f"{_rate_page().geturl()}?{_OWNER_KEY}={study.owner_key}",
                language=None,
                wrap_lines=True,
            )
        _delete_menu(study)


def _delete_menu(study: store.Study | store.DamagedStudy) -> None:
    with st.popover("Delete", key=f"delete {study.id}"):
        notes("This removes the study and all its answers, and its link stops working.")
        if st.button("Delete for good", key=f"really delete {study.id}", type="primary"):
            store.delete_study(study)
            st.rerun()


def _exported(study: store.Study) -> bytes:
    """Return a study's answers as CSV. It runs on the click, so it has the latest answers."""
    return FORMATS["csv"].write(judgments_sheet(store.judgments_of(study)), False)
