"""Chooses what a page's editor starts from: a bundled example, or a segment of the corpus."""

import streamlit as st

from ..loaded_corpus import loaded
from ..settings import user_settings
from .drafts import Drafts, examples, segment_as_example

_FROM_CORPUS = "corpus"


def example_picker(drafts: Drafts) -> None:
    current, bundled, key = drafts.current.example, examples(drafts.page), f"{drafts.page} picker"
    titles = {example.id: example.title for example in (*bundled.values(), current)}
    titles[_FROM_CORPUS] = "From the corpus"

    def picked() -> None:
        if st.session_state[key] == _FROM_CORPUS:
            _load_segment(drafts)
        else:
            drafts.show(bundled.get(st.session_state[key], current))

    def reset() -> None:
        user_settings().clear()
        drafts.reset()

    st.session_state[key] = current.id
    st.selectbox(
        "Example", list(titles), format_func=titles.__getitem__, key=key, on_change=picked,
        label_visibility="collapsed", width=210,
    )  # fmt: skip
    if current.id == _FROM_CORPUS:
        source = loaded()
        st.session_state["segment number"] = source.segment + 1
        st.number_input(
            "Segment number", 1, len(source.corpus), key="segment number", width=130,
            label_visibility="collapsed", on_change=_turn_to_segment, args=(drafts,),
        )  # fmt: skip
    st.button("Reset", on_click=reset, help="Go back to the example's own text and settings.")


def _turn_to_segment(drafts: Drafts) -> None:
    loaded().segment = st.session_state["segment number"] - 1
    _load_segment(drafts)


def _load_segment(drafts: Drafts) -> None:
    source = loaded()
    drafts.load(segment_as_example(source.corpus, source.segment, list(source.corpus.systems)[:4]))
