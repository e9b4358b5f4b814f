"""Break my sentence."""

from dataclasses import asdict, dataclass, replace

import streamlit as st
from markupsafe import Markup

from ... import Corpus, InputError
from ...core.measurement import Measurement
from ...lab.breaker import PHENOMENA, SYNONYM, UNCHANGED, broken_versions, notices
from ...lab.cases import FailureCase, new_case
from ...reports.brief import brief_scores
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
        if metric.card.fewest_segments == 1 and metric.card.judges_quality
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

    with st.popover("Save as a case", size="small"), st.container(width=420):
        versions = [name for name in corpus.systems if name in PHENOMENA]
        version = choose("The bad candidate", versions, Field(form, "version"))
        (reference,), (bad,) = corpus.systems[UNCHANGED], corpus.systems[version]
        notes(bad)
        place = Field(form, "good")
        good = text_box("A good candidate", place, live=True, placeholder="The same in other words")
        case = FailureCase("", PHENOMENA[version], reference, good, bad)
        # Both messages are about the case that the menu shows now, and go when that changes.
        is_saved = saved(OwnCases).has(case)
        st.button("Save", type="primary", on_click=_save, args=(form, case), disabled=is_saved)
        say("error", *_faults_of(case))
        if is_saved:
            say("info", "Saved under “Your cases”. It counts in “Who is fooled”.")


def _faults_of(case: FailureCase) -> list[str]:
    return latest("broken case faults", case, list)


def _save(form: _Saving, shown: FailureCase) -> None:
    case = replace(shown, good=form.good)  # the last key may have come with the click
    try:
        saved(OwnCases).take([new_case(asdict(case))])
    except InputError as error:
        _faults_of(case)[:] = [str(error)]


def _table_html(corpus: Corpus, measurements: list[Measurement]) -> Markup:
    versions = {name: outputs[0] for name, outputs in corpus.systems.items()}
    versions[UNCHANGED] = ""  # the sentence itself is in the box above
    rows = []
    for each in measurements:
        noticed = notices(each)
        scores = brief_scores(each.scores, each.metric.card, x100())
        cells = list(zip(scores, map(noticed.get, corpus.systems), strict=True))
        rows.append((each.metric.title, cells))
    return render("failures.html", "broken_versions", versions, rows)
