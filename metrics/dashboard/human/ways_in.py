"""Ways to get human judgments: a public set, rating some oneself, or a file."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import streamlit as st

from ... import InputError
from ...core.downloads import ONLY_THE_HOST
from ...core.file import File
from ...core.wording import quoted
from ...human.download import is_downloaded, load_public_set, supply
from ...human.public_sets import PUBLIC_SETS, PublicSet
from .. import jobs
from ..blinding import WHY_CLOSED, is_closed
from ..frame import literal, notes, row, say, titled
from ..host import is_host
from ..inputs.files import drop_zone
from ..loaded_corpus import loaded
from ..state import of_this_tab
from .rating import rate_ten_button
from .results import open_results, other_studies
from .sources import ratings_uploader, use_public_set

_WANTED = "wanted public set"  # the job's slot


@dataclass
class _Download:
    name: str | None = None
    faults: list[str] = field(default_factory=list)  # of the files that were last supplied


def show_ways_in() -> None:
    show_other_studies()
    with st.container(border=True):
        offer_own_ratings()
    for column, each in zip(st.columns(len(PUBLIC_SETS)), PUBLIC_SETS.values(), strict=True):
        with column, st.container(border=True, height="stretch"):
            offer_public_set(each)


def show_other_studies() -> None:
    if studies := other_studies():
        with row(border=True):
            st.html(titled("Your studies of other corpora"), width="content")
            for study in studies:
                if st.button(literal(study.design.title), key=f"open {study.id}"):
                    open_results(study)


def offer_own_ratings() -> None:
    corpus = quoted(loaded().title, 60)
    offer = f"Rate ten outputs of {corpus} from 1 to 5, or upload ratings."
    st.html(titled("Which metric agrees with you?", under=offer))
    with row():
        rate_ten_button(primary=False)
        st.page_link("pages/corpus.py", label="Another corpus", icon=":material/folder_open:")
    ratings_uploader()


def offer_public_set(chosen: PublicSet) -> None:
    st.html(titled(chosen.title, under=chosen.about))
    notes(chosen.credit_line)
    load_button(chosen, f"Load {chosen.title}")


def load_button(
    chosen: PublicSet, label: str, look: Literal["primary", "secondary"] = "secondary"
) -> None:
    is_here = is_downloaded(chosen)
    st.button(
        label if is_here else f"{label} (downloads {chosen.megabytes:g} MB)",
        on_click=_want,
        args=(chosen.id,),
        type=look,
        disabled=not (is_here or is_host()),
    )
    if not (is_here or is_host()):
        notes(f"It has not been downloaded. {ONLY_THE_HOST}")


def follow_download() -> None:
    """Loads the public set that was asked for, or says how to supply its files."""
    if (name := of_this_tab(_Download).name) is None:
        return
    run = jobs.start(_WANTED, name, partial(load_public_set, name))
    if run.result is not None:
        _want(None)
        if is_closed(run.result.corpus):
            say("info", f"{run.result.title} is closed {WHY_CLOSED}.")
            return
        use_public_set(name, run.result)
        st.rerun()
    jobs.show_progress(_WANTED, run)
    if run.error:
        with row():
            drop_zone("The saved files", "public set", partial(_supply, name))
            notes("Or give the saved files here.")
            st.button("Close", on_click=_want, args=(None,), type="tertiary")
        say("error", *of_this_tab(_Download).faults)


def _want(name: str | None) -> None:
    jobs.forget(_WANTED)
    download = of_this_tab(_Download)
    download.name, download.faults = name, []


def _supply(name: str, files: list[File]) -> None:
    faults = of_this_tab(_Download).faults
    faults.clear()
    for file in files:
        try:
            supply(name, file)
            jobs.forget(_WANTED)
        except InputError as error:
            faults.append(str(error))
