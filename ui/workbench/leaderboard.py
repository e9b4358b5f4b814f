"""Which system is better: intervals and paired tests."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from metrics.analysis.significance import DEFAULT_RESAMPLES, TESTS, Comparison, compare_systems
from metrics.report.charts import leaderboard_chart
from metrics.report.score_sheets import (
    baseline_verdict,
    details_sheet,
    leaderboard_sheet,
    pooling_note,
    verdicts_sheet,
    without_column,
)  # fmt: skip

from .. import jobs
from ..frame import control_row, notes, say, x100
from ..state import choose
from ..tables import export_menu, show_chart, show_sheet
from .focus import Bench, seed_input


@dataclass(frozen=True)
class TestChoice:
    baseline: str
    test: str
    resamples: int
    seed: int


def choose_test(bench: Bench) -> TestChoice:
    called_so = next((name for name in bench.names if "baseline" in name.lower()), None)
    baseline = choose("Baseline", bench.ranked_names, "baseline", called_so, width=180)
    with st.popover("Test", key="test menu"):
        test = choose("Paired test", list(TESTS), "test", format_func=TESTS.get, width=240)
        counts = [DEFAULT_RESAMPLES, 10_000]
        resamples = choose("Resamples", counts, "resamples", format_func="{:,}".format, width=120)
        return TestChoice(baseline, test, resamples, seed_input())


def show_leaderboard(bench: Bench) -> None:
    row = control_row()
    with row:
        measurement, choice = bench.metric(), choose_test(bench)
    scored, how = tuple(bench.scored.values()), (choice.test, choice.resamples, choice.seed)
    comparisons = jobs.result_of(
        "tests", (scored, choice), partial(compare_systems, scored, choice.baseline, *how)
    )
    if comparisons is None:
        return
    if comparison := comparisons.get(measurement.metric.card.id):
        with row:
            export_menu(lambda: leaderboard_sheet(list(comparisons.values()), *how), "leaderboard")
        _show_comparison(bench, comparison, how)
    else:
        say("info", "Intervals and tests need two segments or more.")

    if len(bench.names) > 1 and comparisons:
        verdicts = verdicts_sheet(list(comparisons.values()))
        st.subheader("Every metric against the baseline")
        show_sheet(
            verdicts,
            "verdicts table",
            bench.names,
            cell_padding=".25rem .32rem",
            heading_wrap="normal",
        )
        with control_row():
            export_menu(lambda: verdicts, "verdicts")
            notes(*verdicts.notes)
    details = details_sheet(measurement)
    st.subheader(details.title)
    show_sheet(details, "details table", bench.names)
    with control_row():
        export_menu(lambda: details, "details")
        notes(pooling_note(measurement))


def _show_comparison(bench: Bench, comparison: Comparison, how: tuple[str, int, int]) -> None:
    say("answer", *baseline_verdict(comparison))
    sheet = leaderboard_sheet([comparison], *how)
    chart_side, table_side = st.columns([4, 5])
    with chart_side:
        show_chart(
            leaderboard_chart(comparison, x100()), "leaderboard chart", "Scores with 95% intervals"
        )
    with table_side:
        show_sheet(without_column(sheet, 0), "leaderboard table", bench.names, table_height="none")
    notes(*sheet.notes)
