"""Intervals and paired tests, metric by metric."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...core.measurement import Measurement
from ...evaluation.bootstrap import DEFAULT_RESAMPLES
from ...evaluation.significance import TESTS, MetricComparison, compare_systems
from ...reports.charts import leaderboard_chart
from ...reports.pair_sheets import (
    clusters_sentence,
    clusters_sheet,
    pair_grid_sheet,
    pairs_sheet,
)
from ...reports.score_sheets import (  # fmt: skip
    baseline_verdict,
    details_sheet,
    leaderboard_sheet,
    pooling_note,
    verdicts_sheet,
    without_column,
)
from ...reports.sheet import Sheet
from .. import jobs
from ..frame import control_row, notes, say, x100
from ..tables import export_menu, show_chart, show_sheet
from ..widgets import choose, choose_view
from .focus import Bench, seed_input
from .overview import baseline_menu
from .resampling import resampled_by, resampling_menu

_TESTED = ["Against the baseline", "All pairs"]
_TOO_FEW = "Intervals and tests need two segments or more, and two groups if resampled by a tag."


@dataclass(frozen=True)
class TestChoice:
    baseline: str
    test: str
    resamples: int
    seed: int
    resample_by: str

    def compare(
        self, measurements: Sequence[Measurement], all_pairs: bool = False
    ) -> dict[str, MetricComparison]:
        how = self.test, self.resamples, self.seed, self.resample_by
        return compare_systems(measurements, self.baseline, *how, all_pairs)


def choose_test(bench: Bench) -> TestChoice:
    baseline_menu(bench, width=180)
    with st.popover("Test", key="test menu"):
        test = choose(
            "Paired test", list(TESTS), bench.choice("test"), format_func=TESTS.get, width=240
        )
        counts = [DEFAULT_RESAMPLES, 10_000]
        resamples = choose(
            "Resamples", counts, bench.choice("resamples"), format_func="{:,}".format, width=120
        )
        seed = seed_input(bench)
        resampling_menu(bench, width=240)
    return TestChoice(bench.source.baseline, test, resamples, seed, resampled_by(bench))


def show_leaderboard(bench: Bench) -> None:
    row = control_row()
    with row:
        measurement, choice = bench.metric(), choose_test(bench)
        is_all_pairs = (
            len(bench.names) > 2
            and choose_view(_TESTED, bench.choice("tested"), "Systems to test") == _TESTED[1]
        )
    if is_all_pairs:
        _show_all_pairs(bench, measurement, choice, row)
        return
    scored = tuple(bench.scored.values())
    comparisons = jobs.result_of("tests", (scored, choice), partial(choice.compare, scored))
    if comparisons is None:
        return
    if comparison := comparisons.get(measurement.metric.card.id):
        with row:
            export_menu(lambda: leaderboard_sheet(list(comparisons.values())), "leaderboard")
        _show_comparison(bench, comparison)
    else:
        say("info", _TOO_FEW)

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


def _show_all_pairs(
    bench: Bench, measurement: Measurement, choice: TestChoice, controls: DeltaGenerator
) -> None:
    work = partial(choice.compare, [measurement], all_pairs=True)
    comparisons = jobs.result_of("all pairs", (measurement, choice), work)
    if comparisons == {}:
        say("info", _TOO_FEW)
    if not comparisons:
        return
    (comparison,) = comparisons.values()
    clusters, grid = clusters_sheet([comparison]), pair_grid_sheet(comparison)
    with controls:
        export_menu(lambda: clusters, "clusters")
    say("answer", clusters_sentence(comparison))
    _show_chart_beside(bench, comparison, clusters)
    st.subheader(grid.title)
    show_sheet(grid, "pairs table", bench.names, cell_padding=".25rem .4rem")
    with control_row():
        export_menu(lambda: pairs_sheet([comparison]), "pairs")
        notes("Uncorrected, and underlined below 0.05. The export also has Holm's correction.")


def _show_comparison(bench: Bench, comparison: MetricComparison) -> None:
    say("answer", *baseline_verdict(comparison))
    _show_chart_beside(bench, comparison, leaderboard_sheet([comparison]))


def _show_chart_beside(bench: Bench, comparison: MetricComparison, sheet: Sheet) -> None:
    chart_side, table_side = st.columns([4, 5])
    with chart_side:
        show_chart(
            leaderboard_chart(comparison, x100()), "leaderboard chart", "Scores with 95% intervals"
        )
    with table_side:
        show_sheet(without_column(sheet, 0), "leaderboard table", bench.names, table_height="none")
    notes(*sheet.notes)
