"""The History tab's settings: whether it is a history, the order of its runs, and its metric."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from ...api.runs.model import Run
from ...evaluation.history import History
from ...evaluation.history_wording import rules
from ...reports.history_sheets import history_signature, questions_sheet, runs_sheet
from ..frame import control_row, notes, row
from ..inputs.reading import history_switch
from ..state import of_this_tab
from ..tables import export_menu
from .focus import Bench
from .view import change, menu, view


@dataclass
class _Moving:
    run: str = ""


def history_menu(bench: Bench, history: History | None) -> None:
    popover = st.popover("Order and rules", type="tertiary", key="history menu")
    with popover, st.container(width=420):
        history_switch(bench.source.run, bench.corpus)
        if history and len(history.runs) > 1:
            _order_controls(bench.source.run, history.runs)
        titles = {
            name: each.metric.label
            for name, each in bench.suiting_the_data().scored.items()
            if each.metric.card.judges_quality
        }
        titles = {"": "The one that decides the verdict"} | titles
        menu("Metric", titles, view().history_metric, lambda name: change(history_metric=name))
        if history:
            notes(*rules(history), history_signature(history))
            with row():
                export_menu(partial(questions_sheet, history), "history", "Export the questions")
                export_menu(partial(runs_sheet, history), "runs", "Export the runs")


def _order_controls(run: Run, names: tuple[str, ...]) -> None:
    moving = of_this_tab(_Moving)
    moved = moving.run if moving.run in names else names[-1]
    at = names.index(moved)

    def reorder(order: tuple[str, ...]) -> None:
        moving.run, run.options = moved, replace(run.options, order=order)

    with control_row():
        menu("Move a run", {name: name for name in names}, moved, partial(setattr, moving, "run"))
        others = names[:at] + names[at + 1 :]
        for label, to in (("Earlier", at - 1), ("Later", at + 1)):
            order = (*others[:to], moved, *others[to:])
            st.button(
                label, key=f"move {label}", disabled=not 0 <= to < len(names), on_click=reorder,
                args=(order,),
            )  # fmt: skip
    with row():
        st.button("Reverse the order", type="tertiary", on_click=reorder, args=(names[::-1],))
        if run.options.order:
            st.button("Forget my order", type="tertiary", on_click=reorder, args=((),))
