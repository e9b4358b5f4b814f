"""The editor with its working and live scores, which Compare and Failure cases share."""

import streamlit as st

from metrics import Corpus, InputError
from metrics.engine import measure
from metrics.measurement import Measurement
from metrics.metric import Metric

from ..components import panel
from ..frame import is_presenting, notes, row, say, x100
from ..metric_choice import all_metrics_button, in_view
from ..scoring import (
    Store,
    ask_to_download,
    follow,
    ready_in,
    score_in_background,
    without_unapproved,
)
from ..settings import configured_metrics, model_switch
from ..state import keep, kept, latest
from ..working_view import show_working
from .drafts import Drafts
from .example_picker import example_picker
from .lecture import ask_the_room, current_guess, lecture_switches
from .links import copy_link_menu
from .other_libraries import show_other_libraries
from .score_table import Changes, score_table_html


def show_workspace(drafts: Drafts, has_own_controls: bool = False) -> None:
    """`has_own_controls` puts the example picker above the editor, for a page with a full toolbar."""
    draft, page = drafts.current, drafts.page
    guess = current_guess(page, draft.revision)
    widths = [5, 3] if len(draft.candidates) > 2 else [2, 1]
    text_side, score_side = st.container(key="workspace").columns(widths)
    with text_side:
        if has_own_controls:
            with row():
                example_picker(drafts)
                lecture_switches()
        with st.container():
            if draft.example.note and guess.is_revealed and not is_presenting():
                notes(draft.note)
            notes(*[f"Source: {draft.example.source[:300]}"] * bool(draft.example.source))
        if not is_presenting() or st.session_state.get("editing"):
            drafts.show_editor()
        try:
            corpus = draft.corpus()
        except InputError as error:
            say("error", str(error))
            return
        if not guess.is_revealed:
            ask_the_room(guess, corpus)
            return

    everything = configured_metrics(draft.example.settings)
    metrics = in_view(everything, drafts.metric)
    store: Store = latest(f"{page} scores", corpus.fingerprint, dict)
    quick = [metric for metric in metrics if not metric.card.needs_model and metric not in store]
    store.update(zip(quick, measure(corpus, quick).values(), strict=True))
    measured, allowed = ready_in(store, metrics), without_unapproved(corpus, metrics)
    changes = kept(f"{page} changes", Changes)
    # Once a candidate comes or goes, a letter may stand for another text.
    changes.track(
        (draft.revision, len(draft.candidates)), (draft.edit, tuple(everything)), measured
    )

    with score_side:
        with st.container():
            say("answer", *guess.verdict(measured.get(drafts.metric)))
        table = score_table_html(
            metrics, allowed, measured, list(corpus.systems), changes, drafts.metric, x100()
        )
        panel(
            table, f"{page} table", drafts.pick_metric, table_height="max(20rem, 100vh - 14.5rem)"
        )
        status = st.container()
        buttons = row(gap="xsmall")
    with text_side, st.container(key="working"):
        show_working(page, measured.get(drafts.metric), 0, list(corpus.systems))
        if not is_presenting():
            show_other_libraries(corpus, measured)
    with buttons:
        all_metrics_button(corpus, everything)
        if not is_presenting():
            copy_link_menu(drafts)
    if not is_presenting():
        with score_side:
            model_switch()
    with status:  # last, so that loading a model delays nothing above
        ask_to_download(corpus, [metric for metric in metrics if metric not in allowed], page)
        _score_with_models(page, store, corpus, allowed, measured)


def _score_with_models(
    page: str, store: Store, corpus: Corpus, metrics: list[Metric], shown: dict[str, Measurement]
) -> None:
    if len(shown) < len(metrics):
        run = score_in_background(f"{page} models", store, corpus, metrics)
        follow(f"{page} models", run, store, metrics, len(shown), can_cancel=False)
    elif (bertscore := shown.get("bertscore")) and bertscore.reason:
        say("warning", f"BERTScore: {bertscore.reason}")
        if "download" in bertscore.reason:
            st.button("Try again", on_click=keep, args=(f"{page} scores", None), size="small")
