"""The lecture's plan, with Present off: its parts in order, and a form that adds one."""

from dataclasses import dataclass, replace

import streamlit as st

from ... import InputError
from ...core.wording import shortened
from ..components import panel
from ..display import display
from ..frame import control_row, notes, row, say
from ..lab.own_cases import own_cases
from ..pair.drafts import Drafts
from ..pair.examples import FROM_CORPUS, Example, case_as_example, examples
from ..state import of_this_tab
from ..templating import render
from ..widgets import Field, choose
from .clicker import position
from .plan import KIND_TITLES, LecturePart, PartKind, own_copy, plan, standard_parts, steps_of

_LONGEST_TITLE = 60


@dataclass
class _Form:
    text: str = ""
    kind: PartKind | None = None


def show_plan() -> None:
    own = plan()
    say(
        "answer",
        "Ten minutes on how generated text is scored, on the arrow keys or a clicker.",
        "Every step is live: type over its text, and the scores follow.",
    )
    with row():
        st.button("Start", type="primary", on_click=start, args=(0,), disabled=not own.parts)
        if own.parts != standard_parts():
            st.button("Restore the standard lecture", type="tertiary", on_click=own.restore)
        if own.before is not None:
            st.button("Undo", type="tertiary", on_click=own.undo)
    rows, first = [], 1
    for part in own.parts:
        rows.append((first, part.title, KIND_TITLES[part.kind]))
        first += len(steps_of(part))
    with st.container():
        if rows:
            panel(render("lecture.html", "parts", rows), "lecture parts", _change)
    _show_form()


def start(step: int) -> None:
    position().step, display().is_presenting = step, True


def _change(picked: str) -> None:
    """Do what a button of the table asks. It reports an action, and its part's number from 0."""
    own, (action, number) = plan(), picked.split()
    if (at := int(number)) >= len(own.parts):  # another tab has shortened the plan
        return
    if action == "show":
        start(sum(len(steps_of(part)) for part in own.parts[:at]))
    elif action == "remove":
        own.remove(at)
    else:
        own.move(at, at - 1 if action == "up" else at + 1)


def _show_form() -> None:
    form, offered = of_this_tab(_Form), _texts_on_offer()
    st.subheader("Add a case of your own", anchor=False)
    with control_row():
        name = choose("Text", list(offered), Field(form, "text"), width=440)
        kinds = [kind for kind in PartKind if kind != PartKind.SIZE]
        kind = choose(
            "Show it as", kinds, Field(form, "kind"), format_func=KIND_TITLES.get, width=300
        )
        is_adding = st.button("Add to the lecture")
    notes("The lecture keeps a copy of the text, which you can edit on its slide.")
    if is_adding:
        example, has_roles = offered[name]
        try:
            plan().add(LecturePart(kind, own_copy(example), has_roles))
        except InputError as error:
            say("error", str(error))
            return
        st.rerun()


def _texts_on_offer() -> dict[str, tuple[Example, bool]]:
    """By title, the texts that can be added, and whether the last candidate of each is the bad one."""
    offered = {}
    for number, case in enumerate(own_cases(), 1):
        title = shortened(case.reference, _LONGEST_TITLE)
        offered[f"Your case {number}: {title}"] = (
            replace(case_as_example(case), title=title, note=""),
            True,
        )
    for page, name in (("compare", "Compare"), ("failures", "Failure cases")):
        example = _as_it_is_now(Drafts(page))
        has_roles = page == "failures" and example.id != FROM_CORPUS
        offered[f"Now on {name}: {example.title}"] = example, has_roles
    for page, name in (("failures", "Failure case"), ("compare", "Example")):
        for example in examples(page).values():
            offered[f"{name}: {example.title}"] = example, page == "failures"
    return offered


def _as_it_is_now(drafts: Drafts) -> Example:
    draft = drafts.current
    first_words = shortened(draft.references[0].strip() or draft.source, _LONGEST_TITLE)
    return replace(
        draft.example,
        title=first_words if draft.is_own_text else draft.example.title,
        note=draft.example.note
        if draft.example.id in examples(drafts.page) and not draft.is_edited
        else "",
        credit="" if draft.is_own_text else draft.example.credit,
        references=list(draft.references),
        candidates=list(draft.candidates),
        source=draft.source,
        settings=dict(drafts.settings.chosen),
    )
