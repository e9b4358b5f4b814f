"""What every page has around its content, and ways to show text that may be a user's."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, NoReturn

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import StopException

from ..reports.markup import Tone, base_styles, message_html, notes_html
from .address import arrive_at
from .components import add_styles, ui_asset
from .display import display
from .keeping import kept_menu, show_fault
from .menu import QUESTIONS
from .tab_state import of_this_tab
from .templating import render
from .widgets import Field, toggle


def row(**more: Any) -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", **more)


def control_row() -> DeltaGenerator:
    """Return a row for widgets with labels above them, which line up at the bottom."""
    return st.container(horizontal=True, vertical_alignment="bottom")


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
    bar.title(title, width="content")
    bar.html(render("page.html", "product", QUESTIONS.get(title)))
    with st.container():
        show_fault()
    return bar


def end_page() -> NoReturn:
    """Stop the page's script. st.stop() would also drop a click on Cancel made while it ran."""
    raise StopException


def switches(has_scores: bool = True) -> None:
    """Show the switches at the right end of a toolbar: Present, ×100 and What is kept."""
    st.space("stretch")
    about = "Large type and no clutter, for a projector."
    toggle("Present", Field(display(), "is_presenting"), help=about)
    if has_scores:
        toggle("×100", Field(display(), "x100"), help="Show 41.84 for 0.4184.")
    if not is_presenting():
        kept_menu()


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
