"""Cases that the user adds, downloads and loads again."""

from dataclasses import dataclass, field, replace
from functools import partial
from secrets import token_hex

import streamlit as st

from ... import InputError
from ...core.file import File
from ...core.limits import refuse_beyond
from ...lab.cases import (
    MOST_CASES,
    FailureCase,
    bundled_cases,
    checked_case,
    read_cases,
    write_cases,
)
from ...lab.suite import phenomena
from ...reports.sheet import Heading, Sheet, Value
from ...store.documents import Document
from ..frame import control_row, notes, row, say
from ..inputs.files import drop_zone
from ..saved import saved
from ..tab_state import of_this_tab
from ..tables import show_sheet
from ..widgets import Field, choose, text_box
from .choices import lab_choices

_UNDO_STEPS = 10
_FIELDS = {"reference": "Reference", "good": "A good candidate", "bad": "A bad candidate"}


@dataclass
class OwnCases(Document):
    stored_as = "cases"
    cases: list[FailureCase] = field(default_factory=list)
    removed: list[FailureCase] = field(default_factory=list)  # the latest, to undo that

    def take(self, fresh: list[FailureCase]) -> None:
        """A case that is already here is not added twice. Ids are ours, so that none can clash."""
        known = {replace(case, id="") for case in self.cases}
        new = dict.fromkeys(bare for case in fresh if (bare := replace(case, id="")) not in known)
        refuse_beyond(MOST_CASES, len(self.cases) + len(new), "Your list", "cases")
        self.cases.extend(replace(case, id=f"own-{token_hex(4)}") for case in new)

    def remove(self, case: FailureCase) -> None:
        if case in self.cases:
            self.cases.remove(case)
            self.removed = [*self.removed, case][-_UNDO_STEPS:]

    def undo(self) -> None:
        if self.removed:
            self.cases.append(self.removed.pop())


@dataclass
class _Faults:
    """Each is shown until the next try."""

    of_case: list[str] = field(default_factory=list)
    of_file: list[str] = field(default_factory=list)


def own_cases() -> list[FailureCase]:
    return saved(OwnCases).cases


def show_own_cases() -> None:
    own, form, faults = saved(OwnCases), lab_choices(), of_this_tab(_Faults)
    cases = own.cases
    form_side, list_side = st.columns([2, 3], gap="medium")
    with form_side:
        st.subheader("Write a case")
        with control_row():
            kinds, is_typed = (
                phenomena([*bundled_cases(), *cases]),
                bool(form.own_phenomenon.strip()),
            )
            picked = choose("Phenomenon", kinds, Field(form, "phenomenon"), disabled=is_typed)
            text_box("Or type your own", Field(form, "own_phenomenon"), live=True)
        for name, label in _FIELDS.items():
            text_box(label, Field(form, name), live=True)
        st.button("Add the case", type="primary", on_click=_add, args=(picked,))
        say("error", *faults.of_case)
    with list_side:
        st.subheader("Your cases")
        with row():
            drop_zone("Load cases", "cases", _load)
            st.download_button(
                "Download",
                partial(write_cases, list(cases)),
                "cases.json",
                disabled=not cases,
                on_click="ignore",
            )
            st.button(
                "Remove the last",
                on_click=own.remove,
                args=cases[-1:],
                disabled=not cases,
            )
            if own.removed:
                st.button("Undo", on_click=own.undo, type="tertiary")
        say("error", *faults.of_file)
        notes(
            "Your cases join the grid under “Who is fooled”. "
            "Download them to share them, or to run them with “scorelens failures”."
        )
        if cases:
            rows: list[list[Value]] = [[c.phenomenon, c.reference, c.good, c.bad] for c in cases]
            show_sheet(
                Sheet("Your cases", list(map(Heading, ["Phenomenon", *_FIELDS.values()])), rows),
                "own cases table",
            )


def _add(picked_phenomenon: str) -> None:
    form, faults = lab_choices(), of_this_tab(_Faults)
    fields = {name: getattr(form, name) for name in _FIELDS}
    fields["phenomenon"] = form.own_phenomenon.strip() or picked_phenomenon
    try:
        saved(OwnCases).take([checked_case(fields, "")])
    except InputError as error:
        faults.of_case = [str(error)]
        return
    faults.of_case = []
    form.reference = form.good = form.bad = ""


def _load(files: list[File]) -> None:
    faults = of_this_tab(_Faults).of_file
    faults.clear()
    try:
        for file in files:
            saved(OwnCases).take(read_cases(file))
    except InputError as error:
        faults.append(str(error))
