"""What a large corpus shows in its first seconds: the verdict on a sample, marked as an estimate."""

from functools import partial

import streamlit as st

from metrics.evaluation.first_look import first_look, sample_size
from metrics.reports.board import board_html

from .. import jobs
from ..components import panel
from ..frame import notes, say, x100
from ..loaded_corpus import Loaded
from ..state import latest

_PATIENCE_SECONDS = 5  # it has the processor to itself for so long, before the scoring starts


def show_first_look(source: Loaded) -> None:
    corpus, plan = source.corpus, source.plan
    if source.view.question:  # it may take a model, or a column
        return
    if not latest("first look's size", (corpus, plan), partial(sample_size, corpus, plan)):
        return
    work = partial(first_look, corpus, plan)
    if look := jobs.start("first look", (corpus, plan), work, _PATIENCE_SECONDS).result:
        with st.container(key="first-look"):
            say("answer", f"First estimate. {look.evaluation.verdict.headline}")
            # Inert, because its counts have no outputs behind them yet.
            panel(f"<div inert>{board_html(look.evaluation, x100())}</div>", "sample board")
            notes(look.caveat)
