"""The panel that runs other libraries on the current pair."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from ... import Corpus
from ...core.measurement import Measurement
from ...lab.libraries import run_peers
from ...reports.sheet import Heading, Sheet, Value
from .. import jobs
from ..tables import show_sheet
from ..widgets import Field, choose, fold
from .drafts import PairChoices


def show_other_libraries(
    corpus: Corpus, measured: Mapping[str, Measurement], choices: PairChoices
) -> None:
    box = fold("Same text, other libraries", Field(choices, "shows_libraries"))
    if not box:  # importing them takes seconds
        return
    with box:
        row = st.container(horizontal=True)
        with row:
            system = choose(
                "Candidate", list(corpus.systems), Field(choices, "libraries_candidate"), width=120
            )
        results = jobs.result_of(
            "libraries", (system, *measured.values()), partial(run_peers, measured, system)
        )
        if not results:
            return
        rows: list[list[Value]] = [
            [each.label, each.peer.library, each.ours, each.theirs, each.why] for each in results
        ]
        headings = [
            *map(Heading, ("Metric", "Library")),
            Heading("Ours", "number"),
            Heading("Theirs", "number"),
            Heading("Why they differ"),
        ]
        show_sheet(Sheet("Other libraries", headings, rows), "libraries table", table_height="none")
        code = {f"{each.peer.library}: {each.label}": each.code for each in results}
        with row:
            shown = choose("Code to copy", list(code), Field(choices, "libraries_code"), width=260)
        st.code(code[shown], language="python", wrap_lines=True)
