"""The outputs on which a metric and the people part ways."""

import streamlit as st

from ...human.judgments import Verdicts
from ...human.outliers import Direction, widest_gaps
from ...human.views.agreement_sheets import outliers_sheet
from ...human.views.gap_cards import gap_cards_html, gaps_verdict, pick_of
from ..components import panel
from ..frame import notes, row, say, x100
from ..tables import export_menu
from ..widgets import choose_view
from ..workbench.focus import Bench
from ..workbench.segment_view import show_segment
from .choices import human_choice, human_choices
from .correlations import closest_metric
from .points import metric_menu

_LISTED = 30
_DIRECTIONS: dict[Direction, str] = {
    "either": "Either way",
    "too high": "Scored too high",
    "too low": "Scored too low",
}


def show_widest_gaps(bench: Bench, verdicts: Verdicts) -> None:
    answer = st.container()
    with row():
        metric = metric_menu(bench, "Metric", "metric", closest_metric(verdicts))
        direction = choose_view(
            list(_DIRECTIONS), human_choice("direction"), "Gaps", format_func=_DIRECTIONS.get
        )
        found = widest_gaps(metric, verdicts, _LISTED, direction)
        export_menu(lambda: outliers_sheet(metric, verdicts, found), "differences")
        marks = (
            "The raters marked these errors: −5 if major, and up to −1 if minor. "
            if verdicts.marks
            else ""
        )
        notes(f"{marks}Click an output for its working.")
    with answer:
        say("answer", *gaps_verdict(metric, verdicts))
    if not found:
        say("info", f"There is no such output among those that {metric.metric.label} scored.")
        return
    picks = {pick_of(each): each for each in found}
    chosen = picks.get(human_choices().gap, found[0])
    list_side, working_side = st.columns(2)
    with list_side:
        html = gap_cards_html(metric, verdicts, found, pick_of(chosen), x100())
        panel(html, "gaps list", human_choice("gap").set, table_height="26rem")
    with working_side:
        show_segment(bench, metric, chosen.segment, [chosen.system])
