"""Ways to get human judgments: a public set, rating some oneself, or a file."""

from functools import partial
from html import escape

import streamlit as st

from metrics import InputError
from metrics.corpus.table import File
from metrics.human.download import load_public_set, supply
from metrics.human.public_sets import PUBLIC_SETS, PublicSet

from .. import jobs
from ..frame import literal, notes, row, say
from ..inputs.files import drop_zone
from ..state import keep, kept
from .rating import rate_ten_button
from .results import open_results, other_studies
from .sources import ratings_uploader, use_public_set

_WANTED = "wanted public set"


def show_offers() -> None:
    if studies := other_studies():
        with row(border=True):
            st.html("<b>Your studies of other corpora</b>", width="content")
            for study in studies:
                if st.button(literal(study.design.title), key=f"open {study.id}"):
                    open_results(study)
    own, file = st.columns(2)
    with own, st.container(border=True, height="stretch"):
        st.html(
            "<b>Your own eyes</b><br>Rate ten outputs of this corpus from 1 to 5, without knowing their systems."
        )
        rate_ten_button(primary=False)
    with file, st.container(border=True, height="stretch"):
        st.html("<b>Ratings that you have for this corpus</b>")
        ratings_uploader()
    for column, each in zip(st.columns(len(PUBLIC_SETS)), PUBLIC_SETS.values(), strict=True):
        with column, st.container(border=True, height="stretch"):
            _offer(each)


def follow_download() -> None:
    """Loads the public set that was asked for, or says how to supply its files."""
    if (name := st.session_state.get(_WANTED)) is None:
        return
    run = jobs.start(_WANTED, name, partial(load_public_set, name))
    if run.result is not None:
        _want(None)
        use_public_set(name, run.result)
        st.rerun()
    jobs.show_progress(_WANTED, run)
    if run.failure:
        with row():
            drop_zone("The saved files", "public set", partial(_supply, name))
            notes("Or give the saved files here.")
            st.button("Close", on_click=_want, args=(None,), type="tertiary")
        say("error", *st.session_state.pop("supply errors", []))


def _offer(chosen: PublicSet) -> None:
    st.html(f"<b>{escape(chosen.title)}</b><br>{escape(chosen.about)}")
    notes(chosen.credit_line)
    st.button(f"Load {chosen.title}", on_click=_want, args=(chosen.id,), type="primary")


def _want(name: str | None) -> None:
    jobs.forget(_WANTED)
    keep(_WANTED, name)


def _supply(name: str, files: list[File]) -> None:
    for file in files:
        try:
            supply(name, file)
            jobs.forget(_WANTED)
        except InputError as error:
            kept("supply errors", list[str]).append(str(error))
