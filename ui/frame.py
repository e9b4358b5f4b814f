"""What every page has around its content, and ways to show text that may be a user's."""

import re
from collections.abc import Iterable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics.report.markup import Tone, asset, message_html, notes_html

from .components import ui_asset


def row(**more: Any) -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", **more)


def control_row() -> DeltaGenerator:
    """For widgets with labels above them, which line up at the bottom."""
    return st.container(horizontal=True, vertical_alignment="bottom")


def toolbar(title: str) -> DeltaGenerator:
    """Starts a page, and returns the row beside its title."""
    st.session_state["last two pages"] = st.session_state.get("last two pages", ("",))[-1], title
    styles = [asset("base.css"), ui_asset("page.css"), ui_asset("phone.css")]
    st.html(f"<style>{''.join(styles)}{ui_asset('present.css') * is_presenting()}</style>")
    bar = row(key="toolbar")
    bar.title(title, width="content")
    return bar


def has_just_arrived() -> bool:
    """Whether this is the first run of the page since the user came to it."""
    before, now = st.session_state["last two pages"]
    return bool(before != now)


def switches(has_scores: bool = True) -> None:
    """The right end of a toolbar."""
    st.space("stretch")
    about = "Large type and no clutter, for a projector."
    st.toggle("Present", key="present", persist_state="session", help=about)
    if has_scores:
        st.toggle("×100", key="x100", persist_state="session", help="Show 41.84 for 0.4184.")


def is_presenting() -> bool:
    return bool(st.session_state.get("present"))


def x100() -> bool:
    return bool(st.session_state.get("x100"))


def say(tone: Tone, *sentences: str) -> None:
    if sentences:
        st.html(message_html(tone, *sentences))


def notes(*lines: str) -> None:
    if lines:
        st.html(notes_html(lines))


def folded_notes(title: str, lines: Iterable[str]) -> None:
    if listed := list(lines):
        with st.expander(f"{title} ({len(listed)})"):
            notes(*listed)


def literal(text: str) -> str:
    """For labels, which Streamlit reads as Markdown. A word joiner keeps :codes: from being read."""
    # Screen readers get the escapes too, so plain commas and a last full stop go without.
    return re.sub(r"(?!, |(?<=[a-z])\.$)[!-/:-@\[-`{-~]", "\\\\\\g<0>\u2060", text)
