"""Your cases: a form that writes or edits one, and the list of them."""

from dataclasses import dataclass, field, fields
from functools import partial

import streamlit as st

from ... import InputError
from ...core.file import File
from ...lab.cases import FailureCase, bundled_cases, new_case, read_cases, write_cases
from ...lab.suite import phenomena
from ..components import panel
from ..frame import control_row, enter_submits, notes, row, say
from ..inputs.files import drop_zone
from ..pair.drafts import Drafts
from ..saved import saved
from ..state import latest, of_this_tab
from ..templating import render
from ..widgets import Field, box, choose, text_box
from .choices import CaseForm, lab_choices, open_case
from .own_cases import OwnCases, own_cases

_LABELS = {
    "reference": "Reference",
    "good": "A good candidate",
    "bad": "A bad candidate",
    "source": "Source (optional)",
}
_MOST_CASES_SHOWN = 50


@dataclass
class _Listing:
    search: str = ""
    faults: list[str] = field(default_factory=list)  # of the last files that were dropped


def show_own_cases(drafts: Drafts) -> None:
    form_side, list_side = st.columns([1, 2], gap="medium")
    with form_side, enter_submits("case"):
        _show_form()
    with list_side:
        _show_list(drafts)


def _show_form() -> None:
    choices = lab_choices()
    is_editing = choices.edited in choices.edits
    form = choices.edits[choices.edited] if is_editing else choices
    st.subheader("Edit the case" if is_editing else "Write a case", anchor=False)
    with control_row():
        kinds, typed = phenomena([*bundled_cases(), *own_cases()]), form.own_phenomenon.strip()
        picked = choose("Phenomenon", kinds, Field(form, "phenomenon"), disabled=bool(typed))
        text_box("Or type your own", Field(form, "own_phenomenon"), live=True)
    for name, label in _LABELS.items():
        place = Field(form, name)
        if "\n" in place.get():  # from a file; a box of one line would join its lines
            box(st.text_area, label, f"{place.key} lines", place.get(), place.set)
        else:
            text_box(label, place, live=True)
    with row():
        label = "Save the changes" if is_editing else "Add the case"
        st.button(label, type="primary", on_click=_save, args=(form, picked))
        if is_editing:
            st.button("Cancel", on_click=_end_editing)
    say("error", *_faults_of(form))


def _faults_of(form: CaseForm) -> list[str]:
    """What was wrong with the form at the last try. It is forgotten as soon as the form changes."""
    return latest("case faults", [getattr(form, each.name) for each in fields(CaseForm)], list)


def _save(form: CaseForm, picked_phenomenon: str) -> None:
    choices = lab_choices()
    is_new = form is choices
    texts = {name: getattr(form, name) for name in _LABELS}
    texts["phenomenon"] = form.own_phenomenon.strip() or picked_phenomenon
    try:
        saved(OwnCases).save(new_case(texts, "" if is_new else choices.edited))
    except InputError as error:
        _faults_of(form)[:] = [str(error)]
        return
    if is_new:
        form.reference = form.good = form.bad = form.source = ""
    else:
        _end_editing()


def _start_editing(case: FailureCase) -> None:
    choices, texts = lab_choices(), {name: getattr(case, name) for name in _LABELS}
    choices.edits.setdefault(case.id, CaseForm(case.phenomenon, **texts))
    choices.edited = case.id


def _end_editing() -> None:
    choices = lab_choices()
    choices.edits.pop(choices.edited, None)
    choices.edited = ""


def _show_list(drafts: Drafts) -> None:
    own, listing = saved(OwnCases), of_this_tab(_Listing)
    st.subheader("Your cases", anchor=False)
    with row():
        drop_zone("Load cases", "cases", _load)
        if own.cases:
            written = partial(write_cases, list(own.cases))
            st.download_button("Download", written, "cases.json", on_click="ignore")
        if own.removed:
            st.button("Undo removing", on_click=own.undo, type="tertiary")
    with st.container():
        say("error", *listing.faults)
        shown = own.cases
        if len(shown) > _MOST_CASES_SHOWN:
            label = f"Search all {len(shown):,}; the last {_MOST_CASES_SHOWN} that match are shown"
            shown = _matching(shown, text_box(label, Field(listing, "search"), live=True))
    if shown:
        html = render("failures.html", "own_cases", shown, lab_choices().edited)
        panel(
            html, "own cases table", partial(_act, drafts), table_height="max(18rem, 100vh - 18rem)"
        )
    notes(
        "Your cases count under “Who is fooled”. Download them to share them, or for “scorelens failures”."
    )


def _matching(cases: list[FailureCase], search: str) -> list[FailureCase]:
    wanted = search.strip().casefold()
    found = [
        case
        for case in cases
        if wanted in f"{case.phenomenon} {case.reference} {case.good} {case.bad}".casefold()
    ]
    return found[-_MOST_CASES_SHOWN:]


def _act(drafts: Drafts, pick: str) -> None:
    """Open, edit or remove a case. `pick` is that verb and the case's id."""
    verb, _, case_id = pick.partition(" ")
    case = next((each for each in own_cases() if each.id == case_id), None)
    if case is None:  # another tab has removed it
        return
    if verb == "Open":
        open_case(drafts, case)
    elif verb == "Edit":
        _start_editing(case)
    else:
        saved(OwnCases).remove(case)
        lab_choices().edits.pop(case.id, None)


def _load(files: list[File]) -> None:
    faults = of_this_tab(_Listing).faults
    faults.clear()
    for file in files:
        try:
            saved(OwnCases).take(read_cases(file))
        except InputError as error:
            faults.append(str(error))
