"""Cases that the user adds, downloads and loads again."""

from dataclasses import replace
from functools import partial
from secrets import token_hex

import streamlit as st

from metrics import InputError
from metrics.corpus.table import File
from metrics.lab.cases import Case, bundled_cases, checked_case, read_cases, write_cases
from metrics.lab.suite import phenomena
from metrics.report.sheet import Heading, Sheet, Value

from ..frame import notes, row, say
from ..inputs.files import drop_zone
from ..state import keep, kept
from ..tables import show_sheet

_FIELDS = {"reference": "Reference", "good": "A good candidate", "bad": "A bad candidate"}


def own_cases() -> list[Case]:
    return kept("own cases", list)


def show_own_cases() -> None:
    cases = own_cases()
    form_side, list_side = st.columns([2, 3], gap="medium")
    with form_side:
        st.subheader("Write a case")
        kinds = phenomena([*bundled_cases(), *cases])
        st.selectbox(
            "Phenomenon (pick one, or type your own)",
            kinds,
            key="case phenomenon",
            accept_new_options=True,
            persist_state="session",
        )
        for name, label in _FIELDS.items():
            st.text_input(label, key=f"case {name}", persist_state="session")
        st.button("Add the case", type="primary", on_click=_add)
        say("error", *st.session_state.pop("case errors", []))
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
                on_click=lambda: keep("own cases", cases[:-1]),
                disabled=not cases,
            )
        say("error", *st.session_state.pop("file errors", []))
        notes(
            "Your cases join the grid under “Who is fooled”. "
            "They last while this tab is open: download them to keep them, and upload that file later."
        )
        if cases:
            rows: list[list[Value]] = [[c.phenomenon, c.reference, c.good, c.bad] for c in cases]
            show_sheet(
                Sheet("Your cases", list(map(Heading, ["Phenomenon", *_FIELDS.values()])), rows),
                "own cases table",
            )


def _add() -> None:
    fields = {name: st.session_state[f"case {name}"] for name in ("phenomenon", *_FIELDS)}
    try:
        _take([checked_case(fields, "")])
    except InputError as error:
        keep("case errors", [str(error)])
        return
    for name in _FIELDS:
        keep(f"case {name}", "")


def _load(files: list[File]) -> None:
    try:
        for file in files:
            _take(read_cases(file))
    except InputError as error:
        keep("file errors", [str(error)])


def _take(fresh: list[Case]) -> None:
    """A case that is already here is not added twice. Ids are ours, so that none can clash."""
    known = {replace(case, id="") for case in own_cases()}
    new = dict.fromkeys(bare for case in fresh if (bare := replace(case, id="")) not in known)
    own_cases().extend(replace(case, id=f"own-{token_hex(4)}") for case in new)
