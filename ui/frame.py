"""What every page has around its content, and ways to show text that may be a user's."""

import re
from collections.abc import Iterable
from typing import Any

import streamlit as st

from metrics.report.markup import Tone, asset, message_html, notes_html

from .components import ui_asset


def toolbar(title: str) -> Any:
    """Starts a page, and returns the row beside its title."""
    st.session_state["last two pages"] = st.session_state.get("last two pages", ("",))[-1], title
    larger = ui_asset("present.css") * bool(st.session_state.get("present"))
    st.html(f"<style>{asset('base.css')}{ui_asset('page.css')}{larger}</style>")
    row = st.container(horizontal=True, vertical_alignment="center")
    row.title(title, width="content")
    return row


def has_just_arrived() -> bool:
    """Whether this is the first run of the page since the user came to it."""
    before, now = st.session_state["last two pages"]
    return bool(before != now)


def scale_switch() -> None:
    st.toggle("×100", key="x100", persist_state="session", help="Show 41.84 for 0.4184.")


def switches() -> None:
    """The right end of a toolbar."""
    st.space("stretch")
    st.toggle(
        "Present",
        key="present",
        persist_state="session",
        help="Large type and no clutter, for a projector.",
    )
    scale_switch()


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
    return re.sub(r"[!-/:-@\[-`{-~]", "\\\\\\g<0>\u2060", text)
