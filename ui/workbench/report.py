"""The self-contained report."""

from functools import partial

import streamlit as st

from metrics.report.document import ReportPlan, report_html

from .. import jobs
from ..frame import control_row, notes, x100
from .focus import Bench
from .leaderboard import choose_test


def show_report(bench: Bench) -> None:
    st.write(
        "One HTML file with the scores, tests, charts, highlighted segments and signatures. "
        "It opens anywhere, with no network."
    )
    with control_row():
        lead, choice = bench.metric("Main metric").metric.card.id, choose_test(bench)
    by_id = {metric.card.id: metric for metric in bench.source.metrics}
    measured = {name: bench.measured[name] for name in [lead, *bench.measured]}
    metrics = tuple(by_id[name] for name in measured)
    needs_units = bench.source.has_added_units and "pyramid" in measured
    plan = ReportPlan(
        (*bench.source.inputs, *["--units=content-units.csv"] * needs_units),
        metrics,
        choice.baseline,
        choice.test,
        choice.resamples,
        choice.seed,
        x100(),
    )
    if html := jobs.result_of("report", (bench.source, plan), partial(report_html, measured, plan)):
        st.download_button(
            "Download the report",
            html.encode,
            "report.html",
            "text/html",
            type="primary",
            on_click="ignore",
        )
    pasted = " Save what you pasted under these names first." * bench.source.is_pasted
    units = " Export the units from Rate, under Pyramid, as CSV first." * needs_units
    notes(f"The same report from the command line, in the folder with your files:{pasted}{units}")
    st.code(plan.command, language=None, wrap_lines=True)
