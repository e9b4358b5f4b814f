"""Corpus: the verdict on each system, and the outputs behind it."""

import streamlit as st

from metrics.scorers.judge.server import named_server
from ui.frame import results_place, row, switches, toolbar
from ui.inputs.corpus import show_origin, take_input, way_picker
from ui.inputs.run_list import runs_menu
from ui.loaded_corpus import loaded, run_settings_menu, show_title
from ui.run_address import follow_run_address, publish_run_address
from ui.workbench.all_metrics import show_all_metrics
from ui.workbench.differences import show_differences
from ui.workbench.first_look import is_verdict_awaited, show_first_look
from ui.workbench.focus import open_bench
from ui.workbench.leaderboard import show_leaderboard
from ui.workbench.overview import show_overview
from ui.workbench.pairwise import show_pairwise
from ui.workbench.report import show_report
from ui.workbench.scatter import show_scatter
from ui.workbench.view import bound, view

VIEWS = {
    "Verdict": show_overview,
    "All metrics": show_all_metrics,
    "Intervals and tests": show_leaderboard,
    "Where they differ": show_differences,
    "Metric against metric": show_scatter,
    "Report": show_report,
}
if named_server():
    VIEWS["Pairwise judge"] = show_pairwise


def main() -> None:
    bar = toolbar("Corpus")
    follow_run_address(list(VIEWS))
    with bar:
        way_picker()
        runs_menu()
        switches()
        run_settings_menu()
    with st.container():
        is_usable = take_input()
    publish_run_address(list(VIEWS))
    if is_usable:
        with results_place(loaded().corpus.text_fingerprint):
            show_results()


def show_results() -> None:
    with (title_row := row()):
        show_title()
        show_origin()
    first_look = st.empty()
    if view().tab in ("", "Verdict") and is_verdict_awaited(loaded()):
        with first_look.container():
            show_first_look(loaded())
    bench = open_bench(judge_place=title_row)
    tabs = st.tabs(list(VIEWS), **bound("tab", view().tab if view().tab in VIEWS else "Verdict"))
    for show, tab in zip(VIEWS.values(), tabs, strict=True):
        if tab.open:
            with tab:
                show(bench)
    if not is_verdict_awaited(loaded()):
        first_look.empty()


if __name__ == "__main__":  # as Streamlit runs a page
    main()
