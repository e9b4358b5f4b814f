"""The parts that the pages with an editor share: the text, its changes and its working."""

from collections.abc import Callable

import streamlit as st

from ..frame import is_presenting
from ..state import latest
from ..working_view import show_working
from .drafts import Drafts
from .layouts import Cards, RowMarks
from .live import LiveScores
from .other_libraries import show_other_libraries
from .score_table import EarlierScores
from .uploads import show_offer, take_upload


def show_text(
    drafts: Drafts, layout: RowMarks | Cards, on_pick: Callable[[str], object] | None = None
) -> None:
    """Show the editor, and take the files that are dropped on it."""
    has_roles = isinstance(layout, Cards) and layout.has_roles
    if upload := drafts.show_editor(layout, on_pick):
        take_upload(drafts, upload, has_roles)
    show_offer(drafts, has_roles)


def changes_of(drafts: Drafts, live: LiveScores) -> EarlierScores:
    draft, changes = drafts.current, latest(f"{drafts.page} changes", None, EarlierScores)
    # Once a candidate comes or goes, a letter may stand for another text.
    texts, edit = (draft.revision, len(draft.candidates)), (draft.edit, tuple(live.everything))
    changes.track(texts, edit, live.measured)
    return changes


def show_evidence(drafts: Drafts, live: LiveScores, has_roles: bool = False) -> None:
    systems = list(live.corpus.systems)
    with st.container(key="working"):
        show_working(drafts.page, live.measured.get(live.picked), 0, systems, has_roles)
        if not is_presenting() and live.corpus.references[0]:
            show_other_libraries(live.corpus, live.measured, drafts.choices)
