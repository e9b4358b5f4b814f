"""Single outputs: the scatter plots, and the list of the widest disagreements."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from metrics.human.judgments import Verdicts
from metrics.human.outliers import widest_gaps
from metrics.human.raters import rater_halves
from metrics.measurement import Measurement, number_or_none
from metrics.report.agreement_charts import MOST_POINTS, outputs_chart
from metrics.report.agreement_sheets import outliers_sheet
from metrics.report.charts import axis_title, chart_text, scale_of
from metrics.report.markup import system_html, table_html
from metrics.report.sheet import format_value, kind_of
from metrics.wording import quoted

from ..components import panel
from ..frame import notes, row, say, x100
from ..state import choose, keep
from ..tables import export_menu, show_chart
from ..workbench.focus import Bench
from ..workbench.segment_view import show_segment
from .correlations import closest_metric

_LISTED = 30


def show_scatter_plots(bench: Bench, verdicts: Verdicts) -> None:
    best = closest_metric(verdicts)
    columns, halves = st.columns(3), rater_halves(verdicts, 0)
    picked = f"picked point {id(verdicts)}"
    human = f"People: {chart_text(verdicts.dimension, 20)}"
    defaults = {"agreeing metric": best, "second metric": "chrf" if best == "bleu" else "bleu"}
    shown: list[Measurement] = []
    for column, (key, default) in zip(columns, defaults.items(), strict=False):
        with column:
            metric = _metric_menu(bench, "Second metric" if shown else "Metric", key, default)
            shown.append(metric)
            scores = scale_of(metric, x100()) * metric.segment_scores
            turned = not metric.metric.card.higher_is_better
            figure = outputs_chart(
                bench.corpus, verdicts.means, scores, human, axis_title(metric), turned
            )
            _clickable(figure, key, picked)
    with columns[2]:
        if halves:
            with st.container(height=38, border=False, vertical_alignment="center"):
                notes("People against people, as in Liu et al. 2016")
            figure = outputs_chart(bench.corpus, *halves, "Half of the raters", "The other half")
            _clickable(figure, "halves", picked)
        else:
            say(
                "info",
                "Half of the raters against the other half appears here once two have rated three of the same outputs.",
            )
    rated = ~np.isnan(verdicts.means)
    legend = " &ensp; ".join(
        system_html(name, at) for at, name in enumerate(bench.names) if rated[at].any()
    )
    sampled = f" A random {MOST_POINTS:,} are drawn; the figures cover all." * bool(
        rated.sum() > MOST_POINTS
    )
    st.html(
        f'<div class="notes"><p>Click a point to read its text.{sampled} &ensp; {legend}</p></div>'
    )
    if point := st.session_state.get(picked):
        _show_output(bench, verdicts, shown, *point)


def show_widest_gaps(bench: Bench, verdicts: Verdicts) -> None:
    with row():
        metric = _metric_menu(bench, "Metric", "agreeing metric", closest_metric(verdicts))
        found = widest_gaps(metric, verdicts, _LISTED)
        sheet = outliers_sheet(metric, verdicts, found)
        export_menu(lambda: sheet, "differences")
        notes(
            "The outputs that the metric and the people rank furthest apart; 100% is best. Click one to read it."
        )
    if not found:
        say("info", f"{metric.metric.label} scored none of the rated outputs.")
        return
    picks = {f"{each.system} {each.segment}": each for each in found}
    chosen = st.session_state.get("picked gap")
    chosen = chosen if chosen in picks else next(iter(picks))
    list_side, text_side = st.columns([3, 2])
    with list_side:
        html = table_html(sheet, False, bench.names, list(picks), chosen)
        panel(
            html,
            "gaps table",
            partial(keep, "picked gap"),
            table_height="25rem",
            heading_wrap="normal",
        )
    with text_side:
        _show_output(bench, verdicts, [metric], picks[chosen].system, picks[chosen].segment)


def _metric_menu(bench: Bench, label: str, key: str, default: str) -> Measurement:
    labels = {name: each.metric.title for name, each in bench.scored.items()}
    shown = {"format_func": labels.get, "label_visibility": "collapsed", "width": 220}
    return bench.scored[choose(label, list(labels), key, default, **shown)]


def _clickable(figure: Any, name: str, picked: str) -> None:
    def remember() -> None:
        if points := st.session_state[key].selection.points:
            keep(picked, (int(points[0]["customdata"][0]), int(points[0]["customdata"][1])))

    key = f"{picked} {name}"
    show_chart(
        figure, key, "A point for each rated output", on_select=remember, selection_mode="points"
    )


def _show_output(
    bench: Bench, verdicts: Verdicts, metrics: list[Measurement], system: int, segment: int
) -> None:
    given = verdicts.values[(verdicts.systems == system) & (verdicts.segments == segment)]
    each_one = f" (from {', '.join(f'{value:g}' for value in given[:40])})" * (len(given) > 1)
    figures = [f"People: {given.mean():.3g}{each_one}"] + [
        f"{each.metric.label}: "
        + format_value(
            number_or_none(each.segment_scores[system, segment]), kind_of(each.metric.card), x100()
        )
        for each in dict.fromkeys(metrics)
    ]
    say(
        "info", " · ".join(figures), quoted(bench.corpus.systems[bench.names[system]][segment], 200)
    )
    show_segment(bench, metrics[0], segment, [system])
