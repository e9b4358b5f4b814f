"""What a large corpus shows in its first seconds: the verdict on a sample, marked as an estimate."""

from functools import partial

import streamlit as st

from metrics.evaluation.first_look import first_look, sample_size
from metrics.reports.board import board_html

from .. import jobs
from ..components import panel
from ..finding_choices import kinds_off
from ..frame import notes, say, x100
from ..loaded_corpus import Loaded
from ..state import latest

_PATIENCE_SECONDS = 5  # it has the processor to itself for so long, before the scoring starts


def show_first_look(source: Loaded) -> None:
    corpus = source.corpus
    if source.view.resample_by:  # a sample of segments would ignore their groups
        return
    if not latest("first look's size", corpus, partial(sample_size, corpus)):
        return
    headline = tuple(each for each in source.first_metrics if not each.card.needs_model)
    asked = corpus, headline, source.baseline, frozenset(kinds_off())
    look = jobs.start("first look", asked, partial(first_look, *asked), _PATIENCE_SECONDS).result
    if look:
        with st.container(key="first-look"):
            say("answer", f"First estimate. {look.verdict.headline}")
            board = board_html(look.verdict, look.findings, x100())
            # Inert, because its counts have no outputs behind them yet.
            panel(f"<div inert>{board}</div>", "sample board")
            notes(look.caveat)
