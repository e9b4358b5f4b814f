"""Compare: the answer, then the text with its marks, and beside them the chart of all metrics."""

import streamlit as st

from ...evaluation.pair_summary import summarise
from ..frame import say, x100
from .drafts import Drafts
from .findings import show_findings
from .live import finish_scoring, score_live
from .score_table import chart_html
from .workspace import changes_of, show_evidence, show_scores, take_text


def show_comparison(drafts: Drafts) -> None:
    text_side, score_side = st.columns([2, 1] if len(drafts.current.candidates) < 4 else [5, 3])
    with text_side:
        answer = st.container(key="pair-answer")
        corpus = take_text(drafts)
        if corpus is None:
            return
        findings = st.container(key="findings")
    with score_side:
        live = score_live(drafts, corpus, checks_source=True)
        chart = chart_html(live, changes_of(drafts, live), x100())
        status, show_controls = show_scores(drafts, live, chart)
    with text_side:
        show_evidence(drafts, live)
    with findings:  # after the scores, so that it does not delay them
        found = show_findings(live, drafts.current.revision, drafts.choices)
    with answer:
        say("answer", *filter(None, summarise(corpus, live.measured, found)))
    show_controls()
    with status:
        finish_scoring(live)
