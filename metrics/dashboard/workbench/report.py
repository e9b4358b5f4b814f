"""The Report tab: the self-contained report, or what a paper needs."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from ...api.runs.command import history_arguments
from ...core.launch import named_plugins
from ...reports.document import ReportSettings, report_html
from .. import jobs
from ..frame import control_row, notes, x100
from ..widgets import choose_view
from .focus import Bench
from .history_job import history_now
from .judging import evaluated, headline_of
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
        voting = [each.card.id for each in headline_of(bench).deciding]
        lead = bench.metric("Main metric", default=next(filter(bench.scored.get, voting), None))
        choose_test(bench)
    if (evaluation := evaluated(bench)) is None:
        return
    by_id = {name: each.metric for name, each in bench.measured.items()}
    by_id |= {metric.card.id: metric for metric in bench.source.metrics}
    measured = {name: bench.measured[name] for name in [lead.metric.card.id, *bench.measured]}
    metrics = tuple(by_id[name] for name in measured)
    needs_units = bench.source.has_added_units and "pyramid" in measured
    inputs = [*bench.source.inputs, *(f"--plugin={PurePath(p).name}" for p in named_plugins())]
    if needs_units:
        inputs.append("--units=content-units.csv")
    if bench.marks:
        inputs += ["--human=marks.csv", f"--dimension={bench.marks.dimension}"]
    history = None
    if bench.corpus.runs:
        if (history := history_now(bench)) is None:
            return
        run = bench.source.run
        inputs += history_arguments(
            history.runs if run.options.order or run.inputs.files[1:] else ()
        )
    settings = ReportSettings(tuple(inputs), metrics, x100())
    work = partial(report_html, evaluation, measured, settings, history)
    if html := jobs.result_of("report", (evaluation, settings, history), work):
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
    if bench.marks:
        advice.append("Save people's marks as marks.csv first.")
    if bench.corrections:
        advice.append("It lacks the grades that you corrected.")
    notes(" ".join(advice))
    st.code(settings.command(evaluation), language=None, wrap_lines=True)
