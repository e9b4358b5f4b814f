"""Values that last as long as a browser's session, across pages."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar, cast

import streamlit as st

T = TypeVar("T")


def kept(name: str, make: Callable[[], T]) -> T:
    if name not in st.session_state:
        st.session_state[name] = make()
    return cast(T, st.session_state[name])


def keep(name: str, value: object) -> None:
    st.session_state[name] = value


def latest(name: str, inputs: Hashable, compute: Callable[[], T]) -> T:
    """compute(), done again only when `inputs` change."""
    held = st.session_state.get(name)
    if held is None or held[0] != inputs:
        held = st.session_state[name] = inputs, compute()
    return cast(T, held[1])


def choose(label: str, options: Sequence[T], key: str, default: T | None = None, **more: Any) -> T:
    """A menu that remembers the user's choice while it is on offer, and otherwise shows `default`.

    Menus show users' text as it is, where pills and radio buttons would read it as Markdown.
    """
    chosen = st.session_state.get(f"chosen {key}")
    fallback = default if default is not None and default in options else options[0]
    st.session_state[key] = chosen if chosen in options else fallback
    return cast(T, st.selectbox(label, options, key=key, on_change=_remember, args=(key,), **more))


def choose_several(
    label: str, options: Sequence[T], key: str, default: list[T], **more: Any
) -> list[T]:
    chosen = st.session_state.get(f"chosen {key}", default)
    on_offer = [each for each in chosen if each in options]
    st.session_state[key] = on_offer or list(options[: bool(chosen)])
    return st.multiselect(label, options, key=key, on_change=_remember, args=(key,), **more)


def _remember(key: str) -> None:
    keep(f"chosen {key}", st.session_state[key])


def choose_view(titles: list[str], key: str, label: str = "View", as_pills: bool = False) -> str:
    """A row of buttons, one of which is always on. `keep(key, title)` turns to another."""
    st.session_state.setdefault(key, titles[0])
    widget = st.pills if as_pills else st.segmented_control
    return str(
        widget(
            label,
            titles,
            key=key,
            required=True,
            label_visibility="collapsed",
            persist_state="session",
        )
    )


def lazy_tabs(titles: list[str], key: str) -> tuple[str, Any]:
    """The open tab's title and container. Only that tab is drawn, and it stays open across pages."""
    opened = st.session_state.get(f"chosen {key}")
    st.session_state[key] = opened if opened in titles else titles[0]
    tabs = st.tabs(titles, key=key, on_change=_remember, args=(key,))
    return next((title, tab) for title, tab in zip(titles, tabs, strict=True) if tab.open)
