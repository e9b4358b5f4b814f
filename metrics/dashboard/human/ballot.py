"""What a rater sees: one item at a time, with no system's name in the page."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from markupsafe import Markup

from ... import InputError
from ...core.wording import counted
from ...human import store
from ...human.dealing import next_to_check
from ...human.judgments import WINS
from ...human.keepers import hashed
from ...human.quota import LONGEST_REMARK
from ...human.store import Remark
from ...human.study import ONE_TO_FIVE, Design, Purpose, dimension_called
from ...reports.markup import message_html
from ..components import component
from ..frame import notes, say
from ..host import is_host
from ..identity import browser_secret
from ..state import of_this_tab
from ..templating import render

# What each button says, its value, and its keys. The first key is shown on it.
_SCALE_BUTTONS = [(str(step), float(step), str(step)) for step in ONE_TO_FIVE]
_RIGHT_OR_WRONG_BUTTONS = [("Right", 1.0, "y 1"), ("Wrong", 0.0, "n 0")]
_CHOICE_BUTTONS = [
    ("A", WINS["a"], "a 1 arrowleft"),
    ("Equal", WINS["tie"], "e t 2 ="),
    ("B", WINS["b"], "b 3 arrowright"),
]
_MOST_REFERENCES = 6  # that are shown to someone who marks an answer right or wrong


@dataclass
class _Place:
    position: int | None = None  # None for the first item with a question open
    receipt: str = ""  # the id of the last message that was dealt with
    failure: str = ""  # why its answers were not saved


@dataclass
class _Places:
    by_study: dict[str, _Place] = field(default_factory=dict)


class _Rater:
    """This browser's part in a study, as it stands."""

    def __init__(self, invitation: str, is_guest: bool) -> None:
        self.design, browser = store.invited_to(invitation), browser_secret()
        self.order = self.design.order_for(invitation + browser)
        self.answers = store.answers_of(invitation, browser)
        is_check = self.design.purpose == Purpose.CHECK
        responses = store.responses_to(invitation) if is_check else []
        self.remarks = {
            each.item: each.remark for each in responses if each.browser == hashed(browser)
        }
        items, questions = [item for item, _ in self.order], range(len(self.design.dimensions))
        self.done = {item for item in items if all((item, q) in self.answers for q in questions)}
        self.done |= {item for item, remark in self.remarks.items() if remark.is_skipped}
        if is_check:
            following = next_to_check(self.design, items, responses, browser, is_guest)
        else:
            following = next((item for item in items if item not in self.done), None)
        self.next_position = len(items) if following is None else items.index(following)

    def position_before(self, position: int) -> int:
        """That of the last item before it that the rater has done. Colleagues may have done others."""
        earlier = (at for at, (item, _) in enumerate(self.order[:position]) if item in self.done)
        return max(earlier, default=position)


def show_ballot(invitation: str, is_guest: bool = False) -> bool:
    """Show the rater's current item. Return True once no item is left for them."""
    rater = _Rater(invitation, is_guest)
    design, place = rater.design, of_this_tab(_Places).by_study.setdefault(invitation, _Place())
    if place.position is None:
        place.position = rater.next_position

    def receive() -> None:
        message = st.session_state["ballot"].get("answer")
        if message and message["study"] == invitation:
            _receive(message, rater, place)

    item_id, note = None, ""
    answers: list[float | None] = []
    if place.position < len(rater.order):
        item, swapped = rater.order[place.position]
        item_id, note = _item_id(invitation, item, swapped), rater.remarks.get(item, Remark()).note
        saved = (rater.answers.get((item, q)) for q in range(len(design.dimensions)))
        answers = [_with_sides_swapped(value, swapped) for value in saved]
        body = _item_html(design, item, swapped)
    else:
        body = message_html(
            "answer", "That was the last one. Thank you!", "Your answers are saved."
        )
    data = {
        "study": invitation,
        "item": item_id,
        "answers": answers,
        "note": note,
        "receipt": place.receipt,
        "status": "Not saved."
        if place.failure
        else f"{counted(len(rater.answers), 'answer')} saved",
        "failed": bool(place.failure),
        "html": render("ballot.html", "frame", design, body, place.position, len(rater.done)),
    }
    component("ballot")(key="ballot", data=data, on_answer_change=receive)
    if place.failure:
        say("error", place.failure)
    if not is_host():
        notes(
            "Your answers are kept on the host's machine, without your name, as long as the study is."
        )
    return rater.next_position == len(rater.order)


def _receive(message: dict[str, Any], rater: _Rater, place: _Place) -> None:
    """Save an item's answers and move on. Receiving a message again changes nothing."""
    invitation, position = message["study"], len(rater.order)
    place.receipt, place.failure = message["id"], ""
    try:
        if message["item"] is not None:
            item, swapped = _item_called(message["item"], invitation, rater.design)
            position = [each for each, _ in rater.order].index(item)
            _save(message, rater, item, swapped)
    except InputError as error:
        place.failure = f"Not saved. {error}"
        return
    if message["step"] > 0:
        place.position = None
    else:
        place.position = rater.position_before(position) if message["step"] else position


def _save(message: dict[str, Any], rater: _Rater, item: int, swapped: bool) -> None:
    given = [_with_sides_swapped(value, swapped) for value in message["answers"]]
    answers = {(item, q): value for q, value in enumerate(given) if value is not None}
    remarks = {}
    if rater.design.purpose == Purpose.CHECK:
        before = rater.remarks.get(item, Remark())
        is_skipped = not answers and (message["step"] > 0 or before.is_skipped)
        remark = Remark(str(message.get("note", "")).strip(), is_skipped)
        remarks = {item: remark} if remark != before else {}
    if answers or remarks:
        store.save_answers(message["study"], browser_secret(), answers, remarks, by_host=is_host())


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
        shown = corpus.references[segment][: _MOST_REFERENCES if design.is_right_or_wrong else 1]
        context.append(("References" if shown[1:] else "Reference", "\n".join(shown)))
    outputs = [texts[segment] for texts in corpus.systems.values()]
    if rival is None:
        judged = [("Answer" if design.is_right_or_wrong else "Text to rate", outputs[system])]
    else:
        left, right = (rival, system) if swapped else (system, rival)
        judged = [("Text A", outputs[left]), ("Text B", outputs[right])]
    questions = {name: dimension_called(name) for name in design.dimensions}
    buttons = _RIGHT_OR_WRONG_BUTTONS if design.is_right_or_wrong else _SCALE_BUTTONS
    buttons = _CHOICE_BUTTONS if design.is_pairwise else buttons
    return render(
        "ballot.html", "item", design, context, judged, questions, buttons, LONGEST_REMARK
    )
