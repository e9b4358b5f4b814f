"""What a rater sees: one item at a time, with no system's name in the page."""

from dataclasses import dataclass, field
from html import escape
from typing import Any

import streamlit as st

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
    """True once every question has an answer."""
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
        answers = [_turned(saved.get((item, q)), swapped) for q in questions]
        body = (
            f"<div>{_texts_html(design, item, swapped)}</div><div>{_questions_html(design)}</div>"
        )
    else:
        body = message_html(
            "answer", "That was the last one. Thank you!", "Your answers are saved."
        )
    data = {
        "study": invitation,
        "item": item_id,
        "answers": answers,
        "receipt": place.receipt,
        "status": "Not saved." if place.failure else f"{counted(len(saved), 'answer')} saved",
        "failed": bool(place.failure),
        "html": _frame_html(design, body, place.position, len(order) - len(open_items)),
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
    """Saves an item's answers and moves on. The same message twice does what it does once."""
    invitation, position = message["study"], len(order)
    place.receipt, place.failure = message["id"], ""
    try:
        if message["item"] is not None:
            item, swapped = _item_called(message["item"], invitation, design)
            position = [each for each, _ in order].index(item)
            given = [_turned(value, swapped) for value in message["answers"]]
            if answers := {(item, q): value for q, value in enumerate(given) if value is not None}:
                store.save_answers(invitation, browser_secret(), answers, by_host=is_host())
    except InputError as error:
        place.failure = f"Not saved. {error}"
        return
    place.position = None if message["step"] > 0 else max(0, position + message["step"])


def _item_id(invitation: str, item: int, swapped: bool) -> str:
    """Names an item and its sides as they were shown, whatever the server has forgotten since."""
    return hashed(f"{invitation} {item} {swapped}")[:16]


def _item_called(item_id: str, invitation: str, design: Design) -> tuple[int, bool]:
    for item in range(len(design.items)):
        for swapped in (False, True):
            if _item_id(invitation, item, swapped) == item_id:
                return item, swapped
    raise InputError("That is not a question of this study.")


def _turned(value: float | None, swapped: bool) -> float | None:
    """Between the sides as this rater sees them and as the study keeps them, either way."""
    return 1 - value if swapped and value is not None else value


def _frame_html(design: Design, body: str, position: int, done: int) -> str:
    total = len(design.items)
    keys = "A, T and B" if design.is_pairwise else "1 to 5"
    where = (
        f"<b>Item {position + 1:,} of {total:,}</b>"
        f'<span class="quiet keys">Keys: {keys} answer, Backspace goes back</span>'
    )
    return (
        f'<progress aria-label="Items done" value="{done}" max="{total}"></progress>'
        f'<header><button class="back" data-keys="backspace">Back</button>{(where if position < total else "")}'
        '<span class="quiet" role="status"></span></header>'
        f'<div class="item" tabindex="-1">{body}</div>'
    )


def _texts_html(design: Design, item: int, swapped: bool) -> str:
    def card(kind: str, title: str, text: str) -> str:
        shown = escape(text) if text.strip() else '<i class="quiet">(empty)</i>'
        return f'<div class="card {kind}"><div class="quiet">{title}</div><p class="typed" dir="auto">{shown}</p></div>'

    corpus, (segment, system, rival) = design.corpus, design.items[item]
    context = [("Source", corpus.sources[segment])] if corpus.sources else []
    context += [
        ("Reference", text) for text in corpus.references[segment][: design.shows_reference]
    ]
    outputs = [texts[segment] for texts in corpus.systems.values()]
    if rival is None:
        judged = card("judged", "Text to rate", outputs[system])
    else:
        left, right = (rival, system) if swapped else (system, rival)
        judged = card("judged", "Text A", outputs[left]) + card("judged", "Text B", outputs[right])
    above = "".join(card("context", title, text) for title, text in context if text.strip())
    return f'{above}<div class="cards">{judged}</div>'


def _questions_html(design: Design) -> str:
    buttons = "".join(
        f'<button value="{value}" data-keys="{keys}">{label}</button>'
        for label, value, keys in (_CHOICE_BUTTONS if design.is_pairwise else _SCALE_BUTTONS)
    )
    rows = []
    for name in design.dimensions:
        asked = dimension_called(name)
        ends = f'<div class="ends quiet"><span>{asked.low}</span><span>{asked.high}</span></div>'
        rows.append(
            f'<fieldset aria-label="{escape(name)}"><p><b>{escape(name[0].upper() + name[1:])}</b> · '
            f"{asked.comparison if design.is_pairwise else asked.question}</p>"
            f'<div class="options">{buttons}</div>{("" if design.is_pairwise else ends)}</fieldset>'
        )
    return "".join(rows)
