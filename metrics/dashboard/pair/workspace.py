"""The parts that Compare and Failure cases share: the text, its working, and the column of scores."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from ... import Corpus, InputError
from ..components import panel
from ..display import display
from ..frame import is_presenting, notes, row, say
from ..metric_choice import all_metrics_button
from ..state import latest
from ..working_view import show_working
from .drafts import Drafts
from .lecture import ask_the_room, current_guess
from .links import copy_link_menu
from .live import LiveScores
from .other_libraries import show_other_libraries
from .score_table import Changes
from .uploads import show_offer, take_upload

_TABLE_HEIGHT = "max(20rem, 100vh - 11.2rem)"
_SOURCE_SHOWN = 300  # characters, where the editor is hidden


def take_text(drafts: Drafts) -> Corpus | None:
    """Show the editor and return its texts, or None if there are none or the room is guessing."""
    draft, is_guessing = drafts.current, display().guesses_first
    has_editor = not is_presenting() or display().is_editing
    with st.container():
        if draft.note and not is_guessing and not is_presenting():
            notes(draft.note)
        if draft.source and not has_editor:
            notes(f"Source: {draft.source[:_SOURCE_SHOWN]}")
    if has_editor:
        if upload := drafts.show_editor():
            take_upload(drafts, upload, has_roles=False)
        with st.container():
            show_offer(drafts, has_roles=False)
    try:
        corpus = draft.corpus()
    except InputError as error:
        say("error", str(error))
        return None
    if is_guessing:
        ask_the_room(current_guess(drafts), corpus)
        return None
    return corpus


def changes_of(drafts: Drafts, live: LiveScores) -> Changes:
    draft, changes = drafts.current, latest(f"{drafts.page} changes", None, Changes)
    # Once a candidate comes or goes, a letter may stand for another text.
    texts, edit = (draft.revision, len(draft.candidates)), (draft.edit, tuple(live.everything))
    changes.track(texts, edit, live.measured)
    return changes


def show_scores(
    drafts: Drafts, live: LiveScores, table: Markup
) -> tuple[DeltaGenerator, Callable[[], None]]:
    """Show a table of scores. Return the place for progress, and a function that draws the controls."""
    with st.container(key="live-scores"):
        above = st.container()
        with above:
            say("answer", *current_guess(drafts).verdict(live.measured.get(live.picked)))
        panel(table, f"{drafts.page} table", drafts.pick_metric, table_height=_TABLE_HEIGHT)
        below, buttons = st.container(), row(gap="xsmall")

    def show_controls() -> None:
        with buttons:
            all_metrics_button(live.corpus, live.everything)
            if not is_presenting():
                copy_link_menu(drafts)

    # A bar that came and went above the table at each key would shake it. Cancel must be in sight.
    return above if live.is_long else below, show_controls


def show_evidence(drafts: Drafts, live: LiveScores, has_roles: bool = False) -> None:
    systems = list(live.corpus.systems)
    with st.container(key="working"):
        show_working(drafts.page, live.measured.get(live.picked), 0, systems, has_roles)
        if not is_presenting() and live.corpus.references[0]:
            show_other_libraries(live.corpus, live.measured, drafts.choices)
