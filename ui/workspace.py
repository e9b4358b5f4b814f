"""The editor with its highlights and live scores, which Compare and Failure cases share."""

from functools import partial

import streamlit as st

from metrics import Corpus, InputError
from metrics.engine import measure
from metrics.measurement import Measurement
from metrics.metric import Metric
from metrics.report.highlight import highlight_html
from metrics.report.markup import message_html, notes_html, table_html
from metrics.report.score_sheets import details_sheet, reasons_and_notes

from . import jobs
from .components import panel
from .drafts import Drafts
from .frame import notes, say, x100
from .score_table import Changes, score_table_html
from .settings import bleu_of, configured_metrics, model_switch
from .state import keep, kept, latest


def show_workspace(drafts: Drafts) -> None:
    draft, page = drafts.current, drafts.page
    text_side, score_side = st.columns([5, 3] if len(draft.candidates) < 5 else [1, 1])
    with text_side:
        notes(*filter(None, [draft.example.note]))
        drafts.show_editor()
        try:
            corpus = draft.corpus()
        except InputError as error:
            say("error", str(error))
            return
    metrics = configured_metrics(draft.example.settings)
    quick = tuple(metric for metric in metrics if not metric.card.needs_model)
    slow = tuple(metric for metric in metrics if metric.card.needs_model)
    measured = latest(
        f"{page} scores", (corpus.fingerprint, quick), partial(measure, corpus, quick)
    )
    slot, inputs = f"{page} models", (corpus.fingerprint, slow)
    measured = measured | (jobs.finished(slot, inputs) or {})

    changes, picked = kept(f"{page} changes", Changes), kept(f"{page} metric", lambda: "bleu")
    changes.track(draft.revision, (draft.edit, tuple(metrics)), measured)
    with text_side:
        panel(_evidence_html(corpus, metrics, measured.get(picked)), f"{page} evidence")
    with score_side:
        table = score_table_html(metrics, measured, list(corpus.systems), changes, picked, x100())
        panel(table, f"{page} table", partial(keep, f"{page} metric"))
        model_switch()
        if len(measured) < len(metrics):  # begun last, so that loading a model delays nothing above
            run = jobs.start(slot, inputs, partial(measure, corpus, slow), patience=0)
            jobs.show_progress(slot, run, can_cancel=False)
        else:
            say(
                "warning",
                *(f"{m.label}: {why}" for m in slow if (why := measured[m.card.id].reason)),
            )


def _evidence_html(corpus: Corpus, metrics: list[Metric], picked: Measurement | None) -> str:
    cards = "".join(highlight_html(corpus, name, 0, bleu_of(metrics)) for name in corpus.systems)
    html = f'<div class="cards">{cards}</div>'
    if picked is None:
        return html
    if picked.reason:
        return html + message_html("info", picked.reason)
    about = f"{picked.metric.label}: {picked.metric.card.idea}"
    table = table_html(details_sheet(picked), x100(), list(corpus.systems))
    return html + table + notes_html([about, *reasons_and_notes([picked]), picked.signature])
