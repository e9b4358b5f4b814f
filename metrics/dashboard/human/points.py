"""Single outputs: the scatter plots, and the text behind a point."""

from typing import Any

import numpy as np
import streamlit as st

from ...core.measurement import Measurement
from ...human.judgments import Verdicts
from ...human.raters import rater_halves
from ...human.views.agreement_charts import MOST_POINTS, outputs_chart
from ...human.views.gap_cards import marked_output_html
from ...reports.charts import axis_title, scale_of
from ...reports.figures import chart_text
from ...reports.sheet import format_score
from ..components import panel
from ..frame import notes, say, x100
from ..tables import show_chart
from ..templating import render
from ..widgets import choose
from ..workbench.focus import Bench
from ..workbench.segment_view import show_segment
from .choices import human_choice, human_choices
from .correlations import closest_metric


def show_scatter_plots(bench: Bench, verdicts: Verdicts) -> None:
    best = closest_metric(verdicts)
    columns, halves = st.columns(3), rater_halves(verdicts, 0)
    picked = f"picked point {id(verdicts)}"
    human = f"People: {chart_text(verdicts.dimension, 20)}"
    defaults = {"metric": best, "second_metric": "chrf" if best == "bleu" else "bleu"}
    shown: list[Measurement] = []
    for column, (key, default) in zip(columns, defaults.items(), strict=False):
        with column:
            metric = metric_menu(bench, "Second metric" if shown else "Metric", key, default)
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
    systems = [(number, name) for number, name in enumerate(bench.names) if rated[number].any()]
    drawn = MOST_POINTS if rated.sum() > MOST_POINTS else None
    st.html(render("agreement.html", "scatter_legend", systems, drawn))
    point = human_choices().point
    if point and point[0] < len(rated) and point[1] < len(bench.corpus) and rated[point]:
        _show_output(bench, verdicts, shown, *point)


def metric_menu(bench: Bench, label: str, key: str, default: str) -> Measurement:
    labels = {name: each.metric.title for name, each in bench.scored.items()}
    shown = {"format_func": labels.get, "label_visibility": "collapsed", "width": 220}
    return bench.scored[choose(label, list(labels), human_choice(key), default, **shown)]


def _clickable(figure: Any, name: str, picked: str) -> None:
    def remember() -> None:
        if points := st.session_state[key].selection.points:
            system, segment = points[0]["customdata"][0], points[0]["customdata"][1]
            human_choices().point = int(system), int(segment)

    key = f"{picked} {name}"
    show_chart(
        figure, key, "A point for each rated output", on_select=remember, selection_mode="points"
    )


def _show_output(
    bench: Bench, verdicts: Verdicts, metrics: list[Measurement], system: int, segment: int
) -> None:
    given = verdicts.values[(verdicts.systems == system) & (verdicts.segments == segment)]
    figures = [f"People: {given.mean():.3g}"]
    if len(given) > 1:
        figures[0] += f" (from {', '.join(f'{value:g}' for value in given[:40])})"
    for each in dict.fromkeys(metrics):
        score = format_score(each.segment_scores[system, segment], each.metric.card, x100())
        figures.append(f"{each.metric.label}: {score}")
    say("info", " · ".join(figures))
    panel(marked_output_html(verdicts, system, segment), "picked output")
    show_segment(bench, metrics[0], segment, [system])
