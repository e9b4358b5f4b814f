"""Which metric agrees best with the people."""

from functools import partial

import streamlit as st

from ...core import progress
from ...core.measurement import Measurement
from ...human.agreement import LEVELS, Agreement, agreements, resamples_for
from ...human.judgments import Verdicts
from ...human.public_sets import TED
from ...human.views.agreement_sheets import agreement_sheet, agreement_verdict, closest_first
from ...human.views.judge_verdict import judge_verdict
from .. import jobs
from ..frame import notes, row, say
from ..state import latest
from ..tables import export_menu, show_sheet
from ..widgets import choose_view
from ..workbench.add_models import add_model_buttons
from ..workbench.focus import Bench
from .choices import human_choice
from .opening import show_saved_figures

_LEVELS = {"segment": "Output by output", "system": "System by system"}


def closest_metric(verdicts: Verdicts) -> str:
    """The id of the metric that agrees best, if that is known by now, or else a usual one."""
    if found := list(_agreements(verdicts).values()):
        return closest_first(found, "segment")[0].measurement.metric.card.id
    return "chrf"


def _agreements(verdicts: Verdicts) -> dict[Measurement, Agreement]:
    return latest("agreements", verdicts, dict)


def show_correlations(bench: Bench, verdicts: Verdicts) -> None:
    if not (found := _ready(list(bench.measured.values()), verdicts)):
        return
    levels = LEVELS if verdicts.rivals is None else LEVELS[:1]
    answer, menus = st.container(), row()
    with menus:
        level = choose_view(levels, human_choice("level"), "Level", format_func=_LEVELS.__getitem__)
    with answer:
        say(
            "answer",
            *agreement_verdict(found, verdicts, level),
            *judge_verdict(found, verdicts, level),
        )
    with menus:
        st.space("stretch")
        add_model_buttons(bench.source)
        export_menu(partial(agreement_sheet, found, levels), f"agreement-{verdicts.dimension}")
    sheet = agreement_sheet(found, [level])
    if sheet.rows:
        show_sheet(sheet, "agreement table", table_height="none")
    notes(
        *sheet.notes,
        f"Intervals come from {resamples_for(verdicts):,} resamples of whole segments.",
    )
    if bench.source.run.ratings.public_set == TED.id and verdicts.marks:
        with st.expander("Saved figures, with the model metrics"):
            show_saved_figures()


def _ready(measured: list[Measurement], verdicts: Verdicts) -> list[Agreement]:
    """Those done so far, so that a large study has a table early and a new metric costs only itself."""
    done = _agreements(verdicts)

    def work() -> None:
        for at, each in enumerate(measured):
            if each not in done:
                with progress.stage("Comparing", at / len(measured), (at + 1) / len(measured)):
                    (done[each],) = agreements([each], verdicts)

    run = jobs.start("agreement", (verdicts, *measured), work)
    found = [done[each] for each in measured if each in done]
    with st.container():
        if len(found) < len(measured):  # redrawn each time that the table would double
            jobs.show_progress(
                "agreement", run, lambda: sum(each in done for each in measured) > 2 * len(found)
            )
    return found
