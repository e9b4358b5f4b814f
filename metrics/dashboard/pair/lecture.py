"""For the lecture hall: large type, and scores that stay hidden until the room has guessed."""

from dataclasses import dataclass, field

import streamlit as st

from ... import Corpus
from ...core.measurement import Measurement
from ...evaluation.ranking import ranks
from ..components import panel
from ..display import display
from ..frame import is_presenting
from ..state import latest
from ..templating import render
from ..widgets import Field, toggle
from .drafts import Drafts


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


def lecture_switches(can_edit: bool = True) -> None:
    if (
        can_edit and is_presenting()
    ):  # the working shows the text, so the boxes can make room for it
        toggle("Edit", Field(display(), "is_editing"))
    toggle("Guess first", Field(display(), "guesses_first"))


def current_guess(drafts: Drafts) -> Guess:
    """Return the room's guess, which starts afresh with each text and when guessing is switched on."""
    draft = drafts.current
    guess = latest("guess", (drafts.page, draft.revision, draft.candidates), Guess)
    if guess.is_revealed and display().guesses_first:
        guess.order, guess.is_revealed = [], False
    return guess


def ask_the_room(guess: Guess, corpus: Corpus) -> None:
    st.subheader("Which is best? Click the candidates in order.")
    cards = render("compare.html", "guess", corpus, guess.order)
    panel(cards, "ballot", guess.toggle, card_width="14rem")
    st.button("Reveal the scores", type="primary", on_click=guess.reveal)
