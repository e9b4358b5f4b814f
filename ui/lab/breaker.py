"""Break my sentence."""

from html import escape

import streamlit as st

from metrics import Corpus, InputError
from metrics.lab.breaker import SYNONYM, UNCHANGED, broken_versions, notices
from metrics.measurement import Measurement
from metrics.report.markup import framed_table
from metrics.report.sheet import format_value, kind_of

from ..components import panel
from ..frame import notes, row, say, x100
from ..metric_choice import all_metrics_button, in_view
from ..scoring import (
    Store,
    ask_to_download,
    follow,
    ready_in,
    score_in_background,
    without_unapproved,
)
from ..settings import configured_metrics
from ..state import latest

_OPENING = "The two children were happy with their small gifts."


def show_breaker() -> None:
    sentence = st.text_input(
        "An English sentence", _OPENING, 1000, key="sentence", live=True, persist_state="session"
    )
    try:
        corpus = broken_versions(sentence)
    except InputError as error:
        say("error", str(error))
        return
    with st.container():
        if SYNONYM not in corpus.systems:
            say(
                "warning",
                "No synonym is known for these words, so any drop at all counts as noticing. Read the scores.",
            )
    everything = configured_metrics()
    wanted = [
        metric
        for metric in in_view(everything)
        if metric.card.fewest_segments == 1 and metric.card.id != "distinct"
    ]
    metrics = without_unapproved(corpus, wanted)
    store: Store = latest("broken scores", corpus.fingerprint, dict)
    run = score_in_background("broken", store, corpus, metrics, patience=0.3)
    measured = ready_in(store, metrics)
    html = _table_html(corpus, [each for each in measured.values() if not each.reason])
    panel(html, "broken table", table_height="max(20rem, 100vh - 17rem)")
    harmless = "the synonym version" if SYNONYM in corpus.systems else "the sentence itself"
    with row():
        all_metrics_button(corpus, everything)
        ask_to_download(corpus, [metric for metric in wanted if metric not in metrics], "broken")
        notes(
            f"✗ marks damage that scores at least as well as {harmless}. The versions are made by rule, so read them."
        )
    if len(measured) < len(metrics):
        follow("broken", run, store, metrics, len(measured), can_cancel=False)


def _table_html(corpus: Corpus, measurements: list[Measurement]) -> str:
    head = "".join(
        f'<th scope="col">{name}<p class="typed" dir="auto">{escape(outputs[0]) * (name != UNCHANGED)}</p></th>'
        for name, outputs in corpus.systems.items()
    )
    rows = []
    for each in measurements:
        card, noticed, cells = each.metric.card, notices(each), []
        for name, score in zip(corpus.systems, each.scores.tolist(), strict=True):
            look, mark = {True: ("noticed", "✓ "), False: ("missed", "✗ "), None: ("", "")}[
                noticed.get(name)
            ]
            cells.append(
                f'<td class="{look}">{mark}{format_value(score, kind_of(card), x100())}</td>'
            )
        label = escape(each.metric.title)
        rows.append(f'<tr><th scope="row">{label}</th>{"".join(cells)}</tr>')
    return framed_table("Broken versions", f"<th>Metric</th>{head}", "".join(rows), "broken")
