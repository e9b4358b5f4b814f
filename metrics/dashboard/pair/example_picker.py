"""Chooses what a page's editor shows: an example, a segment of the corpus, or an earlier text."""

from functools import partial

import streamlit as st

from ..loaded_corpus import loaded
from ..settings import general_settings
from ..widgets import bound
from .draft import Draft
from .drafts import Drafts
from .examples import FROM_CORPUS, examples, segment_as_example

_LONGEST_TITLE = 30


def example_picker(drafts: Drafts) -> None:
    current, bundled = drafts.current, examples(drafts.page)
    titles = {example.id: example.title for example in (*bundled.values(), current.example)}
    titles[FROM_CORPUS] = "From the corpus"
    offered = [current, *map(drafts.last_of, bundled.values())]
    earlier = [draft for draft in drafts.edited if draft not in offered]
    titles |= {draft.id: _title(draft, number) for number, draft in enumerate(earlier, 1)}

    def pick(name: str) -> None:
        if name == FROM_CORPUS:
            _load_segment(drafts, loaded().segment + 1)
        elif name in bundled:
            drafts.show(bundled[name])
        elif drafts.find(name):
            drafts.choices.draft = name

    st.selectbox(
        "Example", list(titles), format_func=titles.__getitem__, label_visibility="collapsed",
        width=210, **bound(f"{drafts.page} picker", current.example.id, pick),
    )  # fmt: skip
    if current.example.id == FROM_CORPUS:
        source = loaded()
        st.number_input(
            "Segment number", 1, len(source.corpus), width=130, label_visibility="collapsed",
            **bound("segment number", source.segment + 1, partial(_load_segment, drafts)),
        )  # fmt: skip
    reset_buttons(drafts)


def reset_buttons(drafts: Drafts) -> None:
    """Show Reset once there is something to reset, and Undo after it."""
    current = drafts.current
    if current.is_edited or general_settings().changed:
        about = "Go back to the example's own text and settings."
        st.button("Reset", on_click=drafts.reset, help=about)
    if current.before:
        st.button("Undo", on_click=drafts.undo, type="tertiary", help="Back to the text before.")


def _title(draft: Draft, number: int) -> str:
    texts, original = [*draft.candidates, *draft.references], draft.example
    own = (text for text in texts if text not in (*original.candidates, *original.references))
    return f"Earlier text {number}: {next(own, texts[0])[:_LONGEST_TITLE]}"


def _load_segment(drafts: Drafts, number: int) -> None:
    source = loaded()
    source.read_segment(number - 1)
    systems = list(source.corpus.systems)[:4]
    drafts.load(segment_as_example(source.corpus, source.segment, systems, source.settings.chosen))
