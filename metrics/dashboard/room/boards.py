"""The two boards of "Fool the metric", and saving one of their entries as a failure case."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st
from markupsafe import Markup

from ... import InputError
from ...lab.cases import bundled_cases, new_case
from ...lab.suite import phenomena
from ...reports.brief import brief_value
from ...room.game import AIMS, WRONG, GameEntry, best_opposite, board
from ..frame import notes, row, say, x100
from ..lab.own_cases import OwnCases, own_cases
from ..saved import saved
from ..state import of_this_tab
from ..templating import render
from ..widgets import Field, choose, text_box
from .screen import faults_shown, screen, texts_html

_PHENOMENON = "fool the metric"


@dataclass
class _Picked:
    """The entry whose dialog is open, and the rest of the case that it would make."""

    entry: GameEntry | None = None
    partner: str = ""
    phenomenon: str = ""


def figure(score: float) -> Markup:
    return brief_value(score, "fraction", x100())


def show_boards(entries: Sequence[GameEntry], key: str, empty: str) -> None:
    def on_pick(entry_id: str) -> None:
        for entry in entries:
            if entry.id == entry_id:
                pick(entry, entries)

    sections = []
    for aim, title in AIMS.items():
        ranked = [(place, entry, figure(entry.score)) for place, entry in board(entries, aim)]
        sections.append((aim, title, ranked))
    screen(render("room.html", "boards", sections, empty), key, on_pick)


def pick(entry: GameEntry, entries: Sequence[GameEntry]) -> None:
    picked, partner = of_this_tab(_Picked), best_opposite(entry, entries)
    picked.entry, picked.partner = entry, partner.text if partner else ""


def picked_entry() -> GameEntry | None:
    return of_this_tab(_Picked).entry


def _close_dialog() -> None:
    of_this_tab(_Picked).entry = None


@st.dialog("Save as a failure case", on_dismiss=_close_dialog, width="medium")
def case_dialog(
    entry: GameEntry, reference: str, remove: Callable[[GameEntry], None] | None
) -> None:
    picked = of_this_tab(_Picked)
    own_side, other_side = ("bad", "good") if entry.aim == WRONG else ("good", "bad")
    screen(texts_html([("Reference", reference), (own_side.title(), entry.text)]), "case to save")
    partner = text_box(
        f"A {other_side} candidate to set against it", Field(picked, "partner"), live=True
    )
    kinds = list(dict.fromkeys([_PHENOMENON, *phenomena([*bundled_cases(), *own_cases()])]))
    phenomenon = choose("Phenomenon", kinds, Field(picked, "phenomenon"))
    notes("It joins “Your cases”, and the grid under “Who is fooled”.")
    with row():
        is_saving = st.button("Save the case", type="primary")
        is_removing = remove is not None and st.button("Take it off the board")
    if is_saving:
        fields = {"phenomenon": phenomenon, "reference": reference, own_side: entry.text}
        try:
            saved(OwnCases).take([new_case(fields | {other_side: partner})])
        except InputError as error:
            say("error", str(error))
            return
        st.toast("Saved under “Your cases”.")
        _close_dialog()
        st.rerun()
    if remove and is_removing:
        with faults_shown():
            remove(entry)
            _close_dialog()
            st.rerun()
