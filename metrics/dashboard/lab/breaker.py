"""Break my sentence."""

from dataclasses import dataclass

import streamlit as st
from markupsafe import Markup

from ... import Corpus, InputError
from ...core.measurement import Measurement
from ...lab.breaker import PHENOMENA, SYNONYM, UNCHANGED, broken_versions, notices
from ...lab.cases import checked_case
from ...reports.sheet import format_score
from ..components import panel
from ..frame import notes, row, say, x100
from ..judge_menu import judge_scores
from ..metric_choice import all_metrics_button, in_view
from ..saved import saved
from ..scoring import (
    Store,
    ask_to_download,
    follow,
    ready_in,
    score_in_background,
    without_unapproved,
)
from ..settings import general_settings
from ..state import latest
from ..templating import render
from ..widgets import Field, choose, text_box
from .choices import lab_choices
from .own_cases import OwnCases


@dataclass
class _Saving:
    """The case that is being made of the sentence."""

    good: str
    version: str = ""
    fault: str = ""
    has_saved: bool = False


def show_breaker() -> None:
    place = Field(lab_choices(), "sentence")
    sentence = text_box("An English sentence", place, max_chars=1000, live=True)
    try:
        corpus = broken_versions(sentence)
    except InputError as error:
        say("error", str(error))
        return
    with st.container():
        if SYNONYM not in corpus.systems:
            say(
                "warning",
                "No word here has a safe synonym, so any drop at all counts as noticing. Read the scores.",
            )
    everything = general_settings().metrics()
    wanted = [
        metric
        for metric in in_view(everything, corpus)
        if metric.card.fewest_segments == 1 and metric.card.id != "distinct"
    ]
    metrics = without_unapproved(corpus, wanted)
    store: Store = latest("broken scores", corpus.fingerprint, dict)
    run = score_in_background("broken", store, corpus, metrics, patience=0.3)
    measured = ready_in(store, metrics)
    shown = judge_scores("broken", general_settings(), corpus) | measured
    html = _table_html(corpus, [each for each in shown.values() if not each.reason])
    panel(html, "broken table", table_height="max(20rem, 100vh - 17rem)")
    harmless = "the synonym version" if SYNONYM in corpus.systems else "the sentence itself"
    with row():
        _save_menu(corpus)
        all_metrics_button(corpus, everything)
        ask_to_download(corpus, [metric for metric in wanted if metric not in metrics], "broken")
        notes(
            f"✗ marks damage that scores at least as well as {harmless}. The versions are made by rule, so read them."
        )
    if len(measured) < len(metrics):
        follow("broken", run, store, metrics, len(measured), can_cancel=False)


def _save_menu(corpus: Corpus) -> None:
    (synonym,) = corpus.systems.get(SYNONYM, [""])
    form = latest("broken case", corpus.fingerprint, lambda: _Saving(synonym))

    def save(version: str) -> None:
        texts = {"reference": corpus.references[0][0], "bad": corpus.systems[version][0]}
        fields = texts | {"good": form.good, "phenomenon": PHENOMENA[version]}
        try:
            saved(OwnCases).take([checked_case(fields, "")])
            form.fault, form.has_saved = "", True
        except InputError as error:
            form.fault, form.has_saved = str(error), False

    with st.popover("Save as a case", size="small"), st.container(width=420):
        versions = [name for name in corpus.systems if name in PHENOMENA]
        version = choose("The bad candidate", versions, Field(form, "version"))
        notes(corpus.systems[version][0])
        text_box(
            "A good candidate",
            Field(form, "good"),
            live=True,
            placeholder="The same in other words",
        )
        st.button("Save", type="primary", on_click=save, args=(version,))
        if form.fault:
            say("error", form.fault)
        elif form.has_saved:
            say("info", "Saved under “Your cases”. It now counts in “Who is fooled”.")


def _table_html(corpus: Corpus, measurements: list[Measurement]) -> Markup:
    versions = {name: outputs[0] for name, outputs in corpus.systems.items()}
    versions[UNCHANGED] = ""  # the sentence itself is in the box above
    rows = []
    for each in measurements:
        noticed = notices(each)
        cells = [
            (format_score(score, each.metric.card, x100()), noticed.get(name))
            for name, score in zip(corpus.systems, each.scores, strict=True)
        ]
        rows.append((each.metric.title, cells))
    return render("failures.html", "broken_versions", versions, rows)
