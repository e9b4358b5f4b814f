"""Chooses what a page's editor starts from: a bundled example, or a segment of the corpus."""

import streamlit as st

from .drafts import Drafts, examples, segment_as_example
from .loaded_corpus import loaded

_FROM_CORPUS = "corpus"


def example_picker(drafts: Drafts, as_pills: bool = False) -> None:
    titles = {name: example.title for name, example in examples(drafts.page).items()}
    titles[_FROM_CORPUS] = "From the corpus"
    key = f"{drafts.page} picker"

    def picked() -> None:
        if st.session_state[key] == _FROM_CORPUS:
            _load_segment(drafts)
        else:
            drafts.show(st.session_state[key])

    st.session_state[key] = drafts.current.example.id
    shared = {
        "format_func": titles.__getitem__,
        "key": key,
        "on_change": picked,
        "label_visibility": "collapsed",
    }
    if as_pills:
        st.pills("Example", list(titles), required=True, **shared)  # type: ignore[call-overload]
    else:
        st.selectbox("Example", list(titles), width=230, **shared)  # type: ignore[call-overload]
    if drafts.current.example.id == _FROM_CORPUS:
        source = loaded()
        st.session_state["segment number"] = source.segment + 1
        st.number_input(
            "Segment number", 1, len(source.corpus), key="segment number", width=130,
            label_visibility="collapsed", on_change=_turn_to_segment, args=(drafts,),
        )  # fmt: skip
    if drafts.current.is_edited:
        st.button("Reset", on_click=drafts.reset, help="Go back to the example's own text.")


def _turn_to_segment(drafts: Drafts) -> None:
    loaded().segment = st.session_state["segment number"] - 1
    _load_segment(drafts)


def _load_segment(drafts: Drafts) -> None:
    source = loaded()
    drafts.load(segment_as_example(source.corpus, source.segment, list(source.corpus.systems)[:4]))
