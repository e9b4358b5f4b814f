"""The Report tab: the self-contained report, or what a paper needs."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from metrics.launch import named_plugins
from metrics.reports.document import ReportPlan, report_html

from .. import jobs
from ..frame import control_row, notes, x100
from ..widgets import choose_view
from .focus import Bench
from .judging import judged
from .leaderboard import choose_test
from .paper import show_paper


def show_report(bench: Bench) -> None:
    views = {"Web page": _show_web_page, "For a paper": show_paper}
    views[choose_view(list(views), bench.choice("report_kind"), "Kind of report")](bench)


def _show_web_page(bench: Bench) -> None:
    st.write(
        "One HTML file with the verdict, the outputs, every score, tests, charts and signatures. "
        "It opens anywhere, with no network."
    )
    with control_row():
        lead, choice = bench.metric("Main metric").metric.card.id, choose_test(bench)
    if (found := judged(bench)) is None:
        return
    by_id = {name: each.metric for name, each in bench.measured.items()}
    by_id |= {metric.card.id: metric for metric in bench.source.metrics}
    measured = {name: bench.measured[name] for name in [lead, *bench.measured]}
    metrics = tuple(by_id[name] for name in measured)
    needs_units = bench.source.has_added_units and "pyramid" in measured
    inputs = [*bench.source.inputs, *(f"--plugin={PurePath(p).name}" for p in named_plugins())]
    if needs_units:
        inputs.append("--units=content-units.csv")
    plan = ReportPlan(
        tuple(inputs),
        metrics,
        choice.baseline,
        choice.test,
        choice.resamples,
        choice.seed,
        x100(),
        tuple(each.metric.card.id for each in found.verdict.measurements),
        found.findings.kinds,
        len(found.fine.items),
        choice.resample_by,
    )
    work = partial(report_html, measured, plan, found.findings)
    if html := jobs.result_of("report", (found, plan), work):
        st.download_button(
            "Download the report",
            html.encode,
            "report.html",
            "text/html",
            type="primary",
            on_click="ignore",
        )
    advice = ["The same report from the command line, in the folder with your files."]
    if bench.source.is_pasted:
        advice.append("Save what you pasted under these names first.")
    if needs_units:
        advice.append("Export the units from Rate, under Pyramid, as CSV first.")
    notes(" ".join(advice))
    st.code(plan.command, language=None, wrap_lines=True)
