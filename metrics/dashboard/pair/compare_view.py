"""Compare: the answer, then the text with its marks, and beside them the chart of all metrics."""

from functools import partial

import streamlit as st

from ... import InputError
from ...evaluation.pair_summary import summarise
from ..components import panel
from ..display import display
from ..frame import is_presenting, notes, row, say, x100
from ..metric_choice import all_metrics_button
from ..widgets import Field, fold
from .drafts import Drafts
from .findings import findings_menu, findings_of, note_kinds_off
from .guess import current_guess, show_guess
from .layouts import RowMarks
from .links import copy_link_menu
from .live import finish_scoring, score_live
from .marks import row_marks
from .score_table import chart_html
from .workspace import changes_of, show_evidence, show_text

_TABLE_HEIGHT = "max(20rem, 100vh - 10.5rem)"


def show_comparison(drafts: Drafts) -> None:
    if display().guesses_first:
        show_guess(drafts)
        return
    draft, choices = drafts.current, drafts.choices
    text_side, score_side = st.columns(
        [2, 1] if len(draft.candidates) < 4 else [5, 3], gap="medium"
    )
    answer, text = text_side.container(key="pair-answer"), text_side.container(key="pair-text")
    try:
        corpus = draft.corpus()
    except InputError as error:
        with answer:
            say("error", str(error))
        with text:
            show_text(drafts, RowMarks())
        return

    # The scores go first, so that nothing delays them.
    with score_side, st.container(key="live-scores"):
        above, chart, below = st.container(), st.container(), st.container()
        buttons = row(key="chart-buttons")
        live = score_live(drafts, corpus, checks_source=True)
    with chart:
        picked = live.picked if choices.shows_working else ""
        html = chart_html(live, changes_of(drafts, live), x100(), picked)
        panel(html, "compare table", partial(_open_working, drafts), table_height=_TABLE_HEIGHT)
    with below:
        found = findings_of(drafts, live)
    with text:
        show_text(drafts, row_marks(live, found), on_pick=choices.fine.add)
    with answer:
        guessed = current_guess(drafts).verdict(live.measured.get(live.picked))
        say("answer", *filter(None, summarise(corpus, live.measured, found)), *guessed)
    with text_side:
        with st.container():
            note_kinds_off()
            if draft.note and not is_presenting():
                notes(draft.note)
        with st.container(key="pair-working"):
            if section := fold("How the scores came about", Field(choices, "shows_working")):
                with section:
                    show_evidence(drafts, live)
    with buttons:
        all_metrics_button(corpus, live.everything)
        if not is_presenting():
            findings_menu(live, found, choices)
            copy_link_menu(drafts)
    # A bar that came and went above the chart at each key would shake it. Cancel must be in sight.
    with above if live.is_long else below:
        finish_scoring(live)


def _open_working(drafts: Drafts, metric: str) -> None:
    drafts.pick_metric(metric)
    drafts.choices.shows_working = True
