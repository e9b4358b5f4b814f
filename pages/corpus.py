"""Corpus: the verdict on each system, and the outputs behind it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics.api.runs.history import may_be_history
from metrics.api.runs.model import Way
from metrics.dashboard.frame import notes, results_place, row, toolbar
from metrics.dashboard.human.check import show_check
from metrics.dashboard.human.deciding import offer_columns, with_marks
from metrics.dashboard.inputs.corpus import show_origin, take_input, way_picker
from metrics.dashboard.inputs.run_list import runs_menu
from metrics.dashboard.loaded_corpus import loaded, reading_fault, run_switches, show_title
from metrics.dashboard.run_address import follow_run_address, publish_run_address
from metrics.dashboard.runs import current_run
from metrics.dashboard.widgets import Field, choose_view
from metrics.dashboard.workbench.all_metrics import show_all_metrics
from metrics.dashboard.workbench.differences import show_differences
from metrics.dashboard.workbench.first_look import is_verdict_awaited, show_first_look
from metrics.dashboard.workbench.focus import Bench, open_bench
from metrics.dashboard.workbench.history import show_history
from metrics.dashboard.workbench.leaderboard import show_leaderboard
from metrics.dashboard.workbench.overview import show_overview
from metrics.dashboard.workbench.pairwise import show_pairwise
from metrics.dashboard.workbench.report import show_report
from metrics.dashboard.workbench.scatter import show_scatter
from metrics.dashboard.workbench.view import bound, view
from metrics.evaluation.history_wording import runs_in_view
from metrics.scorers.judge.server import named_server

DETAILS = {
    "Intervals and tests": show_leaderboard,
    "Where they differ": show_differences,
    "Metric against metric": show_scatter,
}


def show_details(bench: Bench) -> None:
    DETAILS[choose_view(list(DETAILS), Field(view(), "tab"), "Details")](bench)


TABS = {
    "Verdict": show_overview,
    "History": show_history,
    "All metrics": show_all_metrics,
    "Details": show_details,
    "Report": show_report,
}
if named_server():
    TABS["Pairwise judge"] = show_pairwise
VIEWS = [*TABS, *DETAILS]  # each has an address


def main() -> None:
    bar = toolbar("Corpus")
    follow_run_address(VIEWS)
    with bar:
        way_picker()
        is_sample = current_run().way == Way.SAMPLE
        title_row = row(width="content", key="sample-title" if is_sample else "run-title")
        runs_menu()
        run_switches()
    with st.container():
        is_usable = is_checking_own_files() or take_input()
    publish_run_address(VIEWS)
    if is_usable:
        with results_place(loaded().corpus.text_fingerprint):
            show_results(title_row)


def is_checking_own_files() -> bool:
    """The files are then out of sight, to leave the screen to the text that is being marked."""
    return bool(current_run().inputs.files) and not reading_fault() and view().is_checking


def show_results(title_row: DeltaGenerator) -> None:
    with title_row:
        show_title()
        show_origin()
    first_look = st.empty()
    if is_verdict_awaited(loaded()):
        with first_look.container():
            show_first_look(loaded())
    bench = open_bench(judge_place=title_row, warns=not view().is_checking)
    if view().is_checking:
        first_look.empty()
        show_check(bench)
        return
    bench = with_marks(bench)
    with st.container():
        offer_columns(bench)
    has_history = may_be_history(bench.source.run, bench.corpus)
    titles = [title for title in TABS if title != "History" or has_history]
    shown = "Details" if view().tab in DETAILS else view().tab
    tabs = st.tabs(titles, **bound("tab", shown if shown in titles else "Verdict"))
    for title, tab in zip(titles, tabs, strict=True):
        if tab.open:
            with tab:
                if title not in ("Verdict", "History"):
                    notes(*filter(None, [runs_in_view(bench.corpus)]))
                TABS[title](bench)
    if not is_verdict_awaited(loaded()):
        first_look.empty()


if __name__ == "__main__":  # as Streamlit runs a page
    main()
