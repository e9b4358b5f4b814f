"""The keys that step through the lecture, and the step that a tab is at."""

from dataclasses import dataclass

import streamlit as st

from ..components import component
from ..state import of_this_tab

TITLE, FILE = "Lecture", "pages/lecture.py"
_KEY = "clicker"


@dataclass
class Position:
    """It is not saved, so each lecture starts at the beginning. The address has it for a reload."""

    step: int = 0


def position() -> Position:
    return of_this_tab(Position)


def listen_for_steps(count: int) -> None:
    """On a slide: make the keys and the arrow buttons change the position."""

    def moved() -> None:
        if isinstance(step := st.session_state[_KEY].get("step"), int):
            position().step = step

    data = {"at": position().step, "count": count}
    component("clicker")(key=_KEY, data=data, on_step_change=moved, width="content")


def offer_the_lecture() -> None:
    """On any other page, with Present on: a key or a button opens the lecture where it was left."""
    asked = component("clicker")(key="way into the lecture", on_step_change=bool, width="content")
    if asked.get("step") is not None:
        st.switch_page(FILE)
