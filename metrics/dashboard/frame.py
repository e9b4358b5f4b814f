"""What every page has around its content, and ways to show text that may be a user's."""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, NoReturn

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from ..reports.markup import Tone, base_styles, message_html, notes_html
from .address import arrive_at
from .components import add_styles, ui_asset
from .display import display
from .keeping import show_fault, show_what_is_kept
from .menu import QUESTIONS
from .state import of_this_tab
from .streamlit_internals import stop_script
from .templating import render
from .widgets import Field, toggle


def row(**more: Any) -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", **more)


def control_row() -> DeltaGenerator:
    """Return a row for widgets with labels above them, which line up at the bottom."""
    return st.container(horizontal=True, vertical_alignment="bottom")


def enter_submits(name: str) -> DeltaGenerator:
    """Return a container in which Enter in a box presses the main button. A form is not live."""
    return st.container(key=f"enter-submits-{name}")


@dataclass
class _ResultsPlace:
    subject: object = None
    slot: int = 0


def results_place(subject: Hashable) -> DeltaGenerator:
    """A container that is cleared at once when `subject` changes.

    Streamlit shows old elements until new ones replace them, so the last corpus's scores would
    stand under the next one's title. A new subject takes the other of two slots.
    """
    place = of_this_tab(_ResultsPlace)
    if place.subject != subject:
        place.subject, place.slot = subject, 1 - place.slot
    slots = [st.container() if slot == place.slot else st.empty() for slot in (0, 1)]
    return slots[place.slot]


def toolbar(title: str) -> DeltaGenerator:
    """Start a page: add its styles and title, and return the row beside the title."""
    arrive_at(title)
    styles = [base_styles(), ui_asset("page.css"), ui_asset("phone.css")]
    if is_presenting():
        styles.append(ui_asset("present.css"))
    add_styles("".join(styles))
    bar = row(key="toolbar")
    bar.html(render("page.html", "page_title", title, QUESTIONS.get(title, "")), width="content")
    with st.container():
        show_fault()
    return bar


def end_page() -> NoReturn:
    stop_script()


def switches(show_options: Callable[[], None] | None = None, changed: int = 0) -> None:
    """End a toolbar with Present and the Settings menu.

    `show_options` draws the page's own part of the menu, where the user has `changed` so many.
    """
    st.space("stretch")
    toggle("Present", Field(display(), "is_presenting"))
    # The count is a style, because a menu whose label changes is a new one, and closed.
    count = f" ({changed})" if changed else ""
    add_styles(f'.st-key-settings-menu button p::after {{ content: "{count}"; }}')
    menu = st.popover("Settings", type="tertiary", key="settings menu", on_change="rerun")
    place = menu.container(width=340)  # a menu is placed before it is filled
    # Drawn only while open: a closed menu's widgets would report their old values as changes.
    if not menu.open:
        return
    scores, kept = place.tabs(["Scores", "What is kept"])
    with scores:
        toggle("×100: show 0.42 as 42", Field(display(), "x100"))
        if show_options:
            show_options()
    with kept:
        show_what_is_kept()


def is_presenting() -> bool:
    return display().is_presenting


def x100() -> bool:
    return display().x100


def say(tone: Tone, *sentences: str) -> None:
    if sentences:
        st.html(message_html(tone, *sentences))


def notes(*lines: str) -> None:
    if lines:
        st.html(notes_html(lines))


def titled(title: str, beside: str = "", under: str = "") -> Markup:
    """Draw a title in bold, with some text beside it or on the line under it."""
    return render("page.html", "titled", title, beside, under)


def folded_notes(title: str, lines: Iterable[str]) -> None:
    if listed := list(lines):
        with st.expander(f"{title} ({len(listed)})"):
            notes(*listed)


def literal(text: str) -> str:
    """Escape a text for a label, which Streamlit reads as Markdown.

    A word joiner after each mark keeps :codes: from becoming emoji.
    """
    # Screen readers get the escapes too, so plain commas and a last full stop go without.
    return re.sub(r"(?!, |(?<=[a-z])\.$)[!-/:-@\[-`{-~]", "\\\\\\g<0>\u2060", text)
