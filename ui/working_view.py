"""One metric's working for one segment."""

from functools import partial

import streamlit as st

from metrics.analysis.explanation import explain
from metrics.measurement import Measurement
from metrics.report.markup import message_html, notes_html
from metrics.report.working import explanation_html

from . import jobs
from .components import panel
from .frame import is_presenting, x100
from .state import keep, latest


def show_working(
    key: str, measurement: Measurement | None, segment: int, systems: list[str]
) -> None:
    """While a model is at work, the last working stays, faded, so that typing does not flicker."""
    html, run = None, None
    if measurement is not None:
        inputs, metric = (measurement, segment, *systems), measurement.metric
        work = partial(explain, measurement, segment, systems)
        if metric.card.needs_model or len(measurement.corpus) > 1:
            run = jobs.start(f"{key} working", inputs, work)
            explanation = run.result
        else:
            explanation = latest(f"{key} explanation", inputs, work)
        if explanation:
            html = explanation_html(explanation, x100()) + _about(measurement, systems)
            keep(f"{key} last working", html)
    stale = st.session_state.get(f"{key} last working") or message_html(
        "info", "Waiting for the model."
    )
    panel(html or f'<div class="stale">{stale}</div>', f"{key} evidence")
    if run and not html:
        jobs.show_progress(f"{key} working", run, can_cancel=False)


def _about(measurement: Measurement, systems: list[str]) -> str:
    if is_presenting():
        return ""
    metric, corpus = measurement.metric, measurement.corpus
    has_notes = (
        len(corpus) == 1 and not measurement.reason and metric.card.id != "bleu"
    )  # BLEU's are its reasons
    notes = [
        note
        for name in systems * has_notes
        for note in measurement.notes_for(corpus.system_number(name))
    ]
    return notes_html(
        [f"{metric.label}: {metric.card.idea}", *dict.fromkeys(notes), measurement.signature]
    )
