"""The menu of the user's runs, to open, rename and delete them."""

import time
from functools import partial

import streamlit as st

from ...api.runs.model import Run, is_empty, own_runs
from ...store.database import StoreError
from ..frame import literal, notes, row, say
from ..runs import current_run, open_run
from ..saved import workspace
from ..widgets import box

_MENU = "runs menu"
_RECENT = 8


def runs_menu() -> None:
    runs = [run for run in own_runs(workspace()) if not is_empty(workspace(), run)]
    if not runs:
        return
    menu = st.popover("Runs", key=_MENU, on_change="rerun")
    # A menu is placed before it is filled, so it needs its size from the start.
    place = menu.container(width=460, height=min(420, 90 + 70 * len(runs)), border=False)
    if not menu.open:
        return
    with place:
        older = st.container()
        shows_all = len(runs) > _RECENT and st.toggle(f"Show all {len(runs)}")
        with older:
            for run in runs if shows_all else runs[:_RECENT]:
                _show_run(run)


def _show_run(run: Run) -> None:
    def reopen() -> None:
        open_run(run)
        st.session_state[_MENU] = False

    def rename(name: str) -> None:
        run.given_name = name.strip()

    with st.container(gap=None, key=f"run-{run.id}"):
        with row(gap="xsmall"):
            box(
                st.text_input, "Name of the run", f"name of {run.id}", run.name, rename,
                max_chars=200, label_visibility="collapsed",
            )  # fmt: skip
            is_open = run is current_run()
            st.button("Open", key=f"open {run.id}", on_click=reopen, disabled=is_open)
            is_asked = st.button("Delete", key=f"delete {run.id}", type="tertiary")
        day = time.strftime("%d %b %Y, %H:%M", time.localtime(run.created))
        notes(f"{day} · {run.summary}" if run.summary else day)
        if is_asked:
            label = literal("Delete it and its files for good")
            st.button(label, type="primary", on_click=partial(_delete, run))


def _delete(run: Run) -> None:
    try:
        workspace().delete(run.id)
    except StoreError as error:
        say("error", f"The run was not deleted. {error}")
