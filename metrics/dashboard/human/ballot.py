"""What a rater sees: one item at a time, with no system's name in the page."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from markupsafe import Markup

from ... import InputError
from ...core.wording import counted
from ...human import store
from ...human.judgments import WINS
from ...human.keepers import hashed
from ...human.study import SCALE, Design, dimension_called
from ...reports.markup import message_html
from ..components import component
from ..frame import notes, say
from ..host import is_host
from ..identity import browser_secret
from ..tab_state import of_this_tab
from ..templating import render

# What each button says, its value, and its keys.
_SCALE_BUTTONS = [(str(step), float(step), str(step)) for step in SCALE]
_CHOICE_BUTTONS = [
    ("A", WINS["a"], "a 1 arrowleft"),
    ("Tie", WINS["tie"], "t 2 ="),
    ("B", WINS["b"], "b 3 arrowright"),
]


@dataclass
class _Place:
    position: int | None = None  # None for the first item with a question open
    receipt: str = ""  # the id of the last message that was dealt with
    failure: str = ""  # why its answers were not saved


@dataclass
class _Places:
    by_study: dict[str, _Place] = field(default_factory=dict)


def show_ballot(invitation: str) -> bool:
    """Show the rater's current item. Return True once every question has an answer."""
    design, browser = store.invited_to(invitation), browser_secret()
    order, saved = design.order_for(invitation + browser), store.answers_of(invitation, browser)
    questions = range(len(design.dimensions))
    place = of_this_tab(_Places).by_study.setdefault(invitation, _Place())
    open_items = [
        at for at, (item, _) in enumerate(order) if any((item, q) not in saved for q in questions)
    ]
    if place.position is None:
        place.position = min(open_items, default=len(order))

    def receive() -> None:
        message = st.session_state["ballot"].get("answer")
        if message and message["study"] == invitation:
            _receive(message, design, order, place)

    item_id = None
    answers: list[float | None] = []
    if place.position < len(order):
        item, swapped = order[place.position]
        item_id = _item_id(invitation, item, swapped)
        answers = [_with_sides_swapped(saved.get((item, q)), swapped) for q in questions]
        body = _item_html(design, item, swapped)
    else:
        body = message_html(
            "answer", "That was the last one. Thank you!", "Your answers are saved."
        )
    done = len(order) - len(open_items)
    data = {
        "study": invitation,
        "item": item_id,
        "answers": answers,
        "receipt": place.receipt,
        "status": "Not saved." if place.failure else f"{counted(len(saved), 'answer')} saved",
        "failed": bool(place.failure),
        "html": render("ballot.html", "frame", design, body, place.position, done),
    }
    component("ballot")(key="ballot", data=data, on_answer_change=receive)
    if place.failure:
        say("error", place.failure)
    if not is_host():
        notes(
            "Your answers are kept on the host's machine, without your name, as long as the study is."
        )
    return not open_items


def _receive(
    message: dict[str, Any], design: Design, order: list[tuple[int, bool]], place: _Place
) -> None:
    """Save an item's answers and move on. Receiving a message again changes nothing."""
    invitation, position = message["study"], len(order)
    place.receipt, place.failure = message["id"], ""
    try:
        if message["item"] is not None:
            item, swapped = _item_called(message["item"], invitation, design)
            position = [each for each, _ in order].index(item)
            given = [_with_sides_swapped(value, swapped) for value in message["answers"]]
            if answers := {(item, q): value for q, value in enumerate(given) if value is not None}:
                store.save_answers(invitation, browser_secret(), answers, by_host=is_host())
    except InputError as error:
        place.failure = f"Not saved. {error}"
        return
    place.position = None if message["step"] > 0 else max(0, position + message["step"])


def _item_id(invitation: str, item: int, swapped: bool) -> str:
    """Return an id for an item and the order of its sides, which stays valid after a restart."""
    return hashed(f"{invitation} {item} {swapped}")[:16]


def _item_called(item_id: str, invitation: str, design: Design) -> tuple[int, bool]:
    for item in range(len(design.items)):
        for swapped in (False, True):
            if _item_id(invitation, item, swapped) == item_id:
                return item, swapped
    raise InputError("That is not a question of this study.")


def _with_sides_swapped(value: float | None, swapped: bool) -> float | None:
    """Convert an A/B answer between the order that the rater saw and the study's own order."""
    return 1 - value if swapped and value is not None else value


def _item_html(design: Design, item: int, swapped: bool) -> Markup:
    corpus, (segment, system, rival) = design.corpus, design.items[item]
    context = [("Source", corpus.sources[segment])] if corpus.sources else []
    if design.shows_reference:
        context += [("Reference", text) for text in corpus.references[segment][:1]]
    outputs = [texts[segment] for texts in corpus.systems.values()]
    if rival is None:
        judged = [("Text to rate", outputs[system])]
    else:
        left, right = (rival, system) if swapped else (system, rival)
        judged = [("Text A", outputs[left]), ("Text B", outputs[right])]
    questions = {name: dimension_called(name) for name in design.dimensions}
    buttons = _CHOICE_BUTTONS if design.is_pairwise else _SCALE_BUTTONS
    return render("ballot.html", "item", context, judged, questions, buttons, design.is_pairwise)
