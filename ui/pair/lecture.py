"""For the lecture hall: large type, and scores that stay hidden until the room has guessed."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from html import escape

import streamlit as st

from metrics import Corpus
from metrics.analysis.ranking import ranks
from metrics.measurement import Measurement
from metrics.report.highlight import who_html
from metrics.report.markup import pick_attributes

from ..components import panel
from ..frame import is_presenting
from ..state import latest


@dataclass
class Guess:
    order: list[str] = field(default_factory=list)
    is_revealed: bool = False

    def toggle(self, name: str) -> None:
        self.order = [each for each in self.order if each != name] + [name] * (
            name not in self.order
        )

    def verdict(self, measurement: Measurement | None) -> list[str]:
        if not self.order or measurement is None or measurement.reason:
            return []
        places: dict[int, list[str]] = {}
        for name, place in zip(measurement.corpus.systems, ranks(measurement), strict=True):
            places.setdefault(place, []).append(name)
        theirs = " > ".join(" = ".join(places[place]) for place in sorted(places))
        return [
            f"The room said {' > '.join(self.order)}. {measurement.metric.label} says {theirs}."
        ]


def lecture_switches() -> None:
    if is_presenting():  # the working shows the text, so the boxes can make room for it
        st.toggle("Edit", key="editing", persist_state="session")
    st.toggle(
        "Guess first",
        key="guessing",
        persist_state="session",
        help="Hide the scores until the room has ranked the candidates.",
    )


def current_guess(page: str, draft: Hashable) -> Guess:
    """A fresh one for each example, and each time that the switch is turned on."""
    is_on = bool(st.session_state.get("guessing"))
    return latest(f"{page} guess", (draft, is_on), lambda: Guess(is_revealed=not is_on))


def ask_the_room(guess: Guess, corpus: Corpus) -> None:
    st.subheader("Which is best? Click the candidates in order.")
    cards = "".join(
        f'<div class="card ballot" role="button"{pick_attributes(name, name in guess.order)}>'
        f'<b class="place">{guess.order.index(name) + 1 if name in guess.order else "?"}</b>'
        f'{who_html(corpus, name)}<p class="typed" dir="auto">{escape(outputs[0])}</p></div>'
        for name, outputs in corpus.systems.items()
    )
    references = "".join(
        f'<p class="typed" dir="auto"><b>Reference:</b> {escape(text)}</p>'
        for text in corpus.references[0]
    )
    panel(
        f'{references}<div class="cards">{cards}</div>', "ballot", guess.toggle, card_width="14rem"
    )
    st.button(
        "Reveal the scores", type="primary", on_click=setattr, args=(guess, "is_revealed", True)
    )
