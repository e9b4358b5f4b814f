"""While a long run is under way: the verdict on a random sample, marked as an estimate."""

from functools import partial

import streamlit as st

from ...core.metric import Metric
from ...evaluation.first_look import first_look, sample_size
from ...evaluation.headline import headline_for
from ...reports.board import board_html
from .. import jobs
from ..components import panel
from ..frame import notes, say, x100
from ..loaded_corpus import SCORING, Loaded
from ..state import latest
from ..templating import render
from .judging import has_verdict

_SLOT = "first look"
_PATIENCE_SECONDS = 5  # it has the processor to itself for so long, before the scoring starts


def is_verdict_awaited(source: Loaded) -> bool:
    """Whether there is no verdict yet, or a model that will change it is still at work."""
    is_scored = all(each in source.scores for each in _headline_models(source))
    return not (has_verdict(source) and is_scored)


def show_first_look(source: Loaded) -> None:
    if source.view.question or source.corpus.runs:  # it may take a column; a sample has no runs
        return
    # The quick metrics give the first verdict, so a model is sampled only once there is one.
    models = _headline_models(source) if has_verdict(source) else ()
    if not models and source.view.tab not in ("", "Verdict"):  # other tabs wait for no verdict
        return
    inputs = source.corpus, source.plan, models
    if not latest("first look's size", inputs, partial(sample_size, *inputs)):
        return
    patience = 0 if models else _PATIENCE_SECONDS
    job = jobs.start(_SLOT, inputs, partial(first_look, *inputs), patience, ahead_of=SCORING)
    if look := job.result:
        with st.container(key="first-look"):
            say("answer", f"First estimate. {look.evaluation.verdict.headline}")
            # Inert, because its counts have no outputs behind them yet.
            board = render("page.html", "inert", board_html(look.evaluation, x100(), is_brief=True))
            panel(board, "sample board")
            notes(look.caveat)
    elif not job.error:
        jobs.show_progress(_SLOT, job, can_cancel=False)


def _headline_models(source: Loaded) -> tuple[Metric, ...]:
    """The model metrics that the user has agreed to, and that will join the headline."""
    agreed = [m for m in source.metrics if m.card.needs_model and source.has_agreed_to(m)]
    if not agreed:
        return ()
    inputs = source.corpus, source.plan, tuple(each.card.id for each in agreed)
    headline = latest("coming headline", inputs, partial(headline_for, *inputs))
    return tuple(each for each in headline.metrics if each in agreed)
