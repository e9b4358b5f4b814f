"""Guessing first: the scores stay hidden until the room has ranked the candidates."""

from dataclasses import dataclass, field

import streamlit as st

from ...core.measurement import Measurement
from ...evaluation.ranking import ranks
from ..display import display
from ..frame import say
from ..state import latest
from ..templating import render
from ..widgets import Field, toggle
from .drafts import Drafts
from .examples import CANDIDATE_NAMES
from .layouts import Cards
from .workspace import show_text

QUESTION = "Which is best? Click the candidates in order."


@dataclass
class Guess:
    order: list[str] = field(default_factory=list)
    is_revealed: bool = False

    def toggle(self, name: str) -> None:
        if name in self.order:
            self.order.remove(name)
        else:
            self.order.append(name)

    def reveal(self) -> None:
        """Show the scores and switch guessing off, so that the next text shows its scores too."""
        self.is_revealed, display().guesses_first = True, False

    def verdict(self, measurement: Measurement | None) -> list[str]:
        if not (self.order and self.is_revealed) or measurement is None or measurement.reason:
            return []
        places: dict[int, list[str]] = {}
        for name, place in zip(measurement.corpus.systems, ranks(measurement), strict=True):
            places.setdefault(place, []).append(name)
        theirs = " > ".join(" = ".join(places[place]) for place in sorted(places))
        return [
            f"The room said {' > '.join(self.order)}. {measurement.metric.label} says {theirs}."
        ]


def guess_switch() -> None:
    toggle("Guess first", Field(display(), "guesses_first"))


def current_guess(drafts: Drafts) -> Guess:
    """Return the room's guess, which starts afresh with each text and when guessing is switched on."""
    draft = drafts.current
    guess = latest("guess", (drafts.page, draft.revision, draft.candidates), Guess)
    if guess.is_revealed and display().guesses_first:
        guess.order, guess.is_revealed = [], False
    return guess


def show_guess(drafts: Drafts) -> None:
    say("answer", QUESTION)
    show_ballot_cards(drafts)
    st.button("Reveal the scores", type="primary", on_click=current_guess(drafts).reveal)


def show_ballot_cards(drafts: Drafts) -> None:
    """Show each candidate on a card, with a button that gives it the next place."""
    guess, names = current_guess(drafts), CANDIDATE_NAMES[: len(drafts.current.candidates)]
    buttons: list[dict[str, str]] = [
        {"bar": render("compare.html", "ballot", name, guess.order)} for name in names
    ]
    show_text(drafts, Cards(buttons, has_roles=False), guess.toggle)
