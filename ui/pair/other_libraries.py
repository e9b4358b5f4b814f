"""The panel that runs other libraries on the current pair."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from metrics import Corpus
from metrics.lab.libraries import run_peers
from metrics.measurement import Measurement
from metrics.report.sheet import Heading, Sheet, Value

from .. import jobs
from ..state import choose
from ..tables import show_sheet


def show_other_libraries(corpus: Corpus, measured: Mapping[str, Measurement]) -> None:
    box = st.expander("Same text, other libraries", key="libraries", on_change="rerun")
    if not box.open:  # importing them takes seconds
        return
    with box:
        row = st.container(horizontal=True)
        with row:
            system = choose("Candidate", list(corpus.systems), "libraries candidate", width=120)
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
            shown = choose("Code to copy", list(code), "libraries code", width=260)
        st.code(code[shown], language="python", wrap_lines=True)
