"""Ways to get human judgments: a public set, rating some oneself, or a file."""

from functools import partial
from html import escape

import streamlit as st

from metrics import InputError
from metrics.corpus.table import File
from metrics.human.download import load_public_set, supply
from metrics.human.public_sets import PUBLIC_SETS, PublicSet

from .. import jobs
from ..frame import notes, row, say
from ..state import keep
from .rating import rate_ten_button
from .sources import files_row, ratings_uploader, use_public_set

_WANTED = "wanted public set"


def show_offers() -> None:
    for column, each in zip(st.columns(len(PUBLIC_SETS)), PUBLIC_SETS.values(), strict=True):
        with column, st.container(border=True, height="stretch"):
            _offer(each)
    own, file = st.columns(2)
    with own, st.container(border=True, height="stretch"):
        st.html(
            "<b>Your own eyes</b><br>Rate ten outputs of this corpus from 1 to 5, without knowing their systems."
        )
        rate_ten_button(primary=False)
    with file, st.container(border=True, height="stretch"):
        st.html("<b>Ratings that you have for this corpus</b>")
        ratings_uploader()
        files_row()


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
            given = st.file_uploader(
                "Or give the saved files here",
                accept_multiple_files=True,
                key=f"supply {name}",
                width=420,
            )
            st.button("Close", on_click=_want, args=(None,), type="tertiary")
        _supply(name, [File(each.name, each.getvalue()) for each in given])


def _offer(chosen: PublicSet) -> None:
    st.html(f"<b>{escape(chosen.title)}</b><br>{escape(chosen.about)}")
    notes(chosen.credit_line)
    st.button(f"Load {chosen.title}", on_click=_want, args=(chosen.id,), type="primary")


def _want(name: str | None) -> None:
    jobs.forget(_WANTED)
    keep(_WANTED, name)
    keep("supplied", [])


def _supply(name: str, files: list[File]) -> None:
    fresh = [file for file in files if file not in st.session_state["supplied"]]
    for file in fresh:
        try:
            supply(name, file)
        except InputError as error:
            say("error", str(error))
        else:
            st.session_state["supplied"].append(file)
            jobs.forget(_WANTED)
            st.rerun()
