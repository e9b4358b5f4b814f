"""Plotly figures. Each shows one metric, because scales that differ never share an axis."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..core.arrays import Floats, Ints
from ..core.measurement import Measurement
from ..evaluation.breakdown import Grouping, group_scores
from ..evaluation.curve import Curve
from ..evaluation.ranking import best_first
from ..evaluation.significance import Comparison
from ..evaluation.sufficiency import flip_rates
from . import palette
from .figures import chart_text, marker_of, new_figure, system_text

_MOST_TRIALS_DRAWN = 200
_CHARACTERS_ACROSS = 34  # of tick labels, on the axis of a chart that is a third of the page wide
_TICK_LINES = 3


def scale_of(measurement: Measurement, x100: bool) -> int:
    return 100 if x100 and measurement.metric.card.is_fraction else 1


def axis_title(measurement: Measurement) -> str:
    metric = measurement.metric
    return chart_text(metric.label) + ("" if metric.card.higher_is_better else " (lower is better)")


def _add_line(
    figure: go.Figure,
    measurement: Measurement,
    system: int,
    x: Sequence[Any],
    y: Floats,
    **more: Any,
) -> None:
    name = system_text(list(measurement.corpus.systems), system)
    line = {"color": palette.colour(system), "dash": more.pop("dash", "solid")}
    settings = {
        "name": name,
        "legendgroup": str(system),
        "mode": "lines+markers",
        "yhoverformat": ".4~f",
    }
    figure.add_scatter(x=x, y=y, line=line, marker=marker_of(system), **settings | more)


def leaderboard_chart(comparison: Comparison, x100: bool) -> go.Figure:
    measurement = comparison.measurement
    order, scale = best_first(measurement), scale_of(measurement, x100)
    names = [system_text(list(measurement.corpus.systems), at) for at in order]
    figure = new_figure(f"{axis_title(measurement)}, with 95% intervals", "", 90 + 26 * len(order))
    for place, at in enumerate(order):
        score, low, high = (
            scale * each[at] for each in (measurement.scores, comparison.low, comparison.high)
        )
        figure.add_scatter(
            x=[low, score, high],
            y=[place] * 3,
            name=names[place],
            line={"color": palette.colour(at), "width": 3},
            marker=marker_of(at, size=[0, 12, 0], opacity=1, line={"width": 0}),
            hovertemplate="%{x:.4~f}",
        )
    figure.add_vline(
        scale * measurement.scores[comparison.baseline], line={"dash": "dot", "color": "grey"}
    )
    figure.update_yaxes(
        tickvals=list(range(len(order))), ticktext=names, zeroline=False, showgrid=False
    )
    return figure.update_layout(showlegend=False, yaxis_range=[len(order) - 0.5, -0.5])


def breakdown_chart(
    measurement: Measurement, grouping: Grouping, systems: Sequence[int], x100: bool
) -> go.Figure:
    scores, sizes = group_scores(measurement, grouping)
    figure = new_figure(chart_text(grouping.title), axis_title(measurement))
    places = np.arange(len(sizes))
    for at, system in enumerate(systems):
        beside = places + 0.6 * ((at + 0.5) / len(systems) - 0.5)
        values = scale_of(measurement, x100) * scores[system]
        _add_line(
            figure, measurement, system, beside.tolist(), values, mode="markers", hoverinfo="y+name"
        )
    labels = [
        f"{chart_text(label, 18)}<br>n={size:,}"
        for label, size in zip(grouping.labels, sizes, strict=True)
    ]
    return figure.update_traces(marker_size=12).update_xaxes(
        tickvals=places, ticktext=labels, zeroline=False
    )


def scatter_chart(
    across: Measurement, up: Measurement, system: int, segments: Ints, x100: bool
) -> go.Figure:
    """A point's custom data is its segment's number."""
    figure = new_figure(axis_title(across), axis_title(up), 340)
    x, y = (scale_of(each, x100) * each.segment_scores[system, segments] for each in (across, up))
    figure.add_scatter(
        x=x,
        y=y,
        mode="markers",
        marker=marker_of(system, opacity=0.55, size=8 if len(segments) < 1500 else 5),
        customdata=segments.tolist(),
        text=[chart_text(across.corpus.ids[at]) for at in segments],
        hovertemplate="Segment %{text}<br>%{x:.4~f}, %{y:.4~f}<extra></extra>",
    )
    return figure.update_layout(clickmode="event+select", dragmode=False)


def curve_chart(
    curve: Curve, systems: Sequence[int], x100: bool, first: bool = False,
    trials: bool = False, segment_mean: bool = False,
) -> go.Figure:  # fmt: skip
    """Random subsets with their band or, with `first`, the corpus's first segments."""
    measurement, sizes = curve.measurement, curve.sizes
    figure, scale = (
        new_figure("Segments", axis_title(measurement), 300),
        scale_of(measurement, x100),
    )
    low, high = curve.band
    for system in systems:
        quiet = {"legendgroup": str(system), "showlegend": False, "hoverinfo": "skip"}
        if not first:
            edge = scale * np.r_[high[:, system], low[::-1, system]]
            fill = {
                "fill": "toself",
                "fillcolor": palette.translucent(system, 0.18),
                "line_width": 0,
            }
            figure.add_scatter(x=sizes + sizes[::-1], y=edge, mode="lines", **fill, **quiet)
        if trials and not first:
            drawn = scale * curve.trials[:, system, :_MOST_TRIALS_DRAWN]
            spread = np.outer(sizes, np.geomspace(0.94, 1.06, drawn.shape[1]))
            dots = marker_of(system, size=3, opacity=0.45)
            figure.add_scatter(
                x=spread.ravel(), y=drawn.ravel(), mode="markers", marker=dots, **quiet
            )
        _add_line(
            figure,
            measurement,
            system,
            sizes,
            scale * (curve.first if first else curve.mean)[:, system],
        )
        if segment_mean and not first:
            averaged = scale * curve.segment_mean[:, system]
            _add_line(
                figure,
                measurement,
                system,
                sizes,
                averaged,
                dash="dash",
                mode="lines",
                showlegend=False,
            )
    return _with_log_sizes(figure, sizes).update_layout(showlegend=True)


def flips_chart(curves: Sequence[Curve], first: int, second: int) -> go.Figure:
    """A line for each metric, in colours that neither system has."""
    figure = new_figure("Segments", "Trials with the ranking flipped", 300)
    for at, curve in enumerate(curves):
        colour = palette.colour_apart_from((first, second), at)
        figure.add_scatter(
            x=curve.sizes,
            y=flip_rates(curve, first, second),
            name=chart_text(curve.measurement.metric.label),
            mode="lines+markers",
            line={"color": colour, "dash": palette.dash(at), "width": 2.5},
            marker={"symbol": palette.symbol(at) + "-open", "size": 9, "line_width": 2},
        )
    figure.update_yaxes(tickformat=".0%", rangemode="tozero").update_layout(showlegend=True)
    return _with_log_sizes(figure, sorted({size for curve in curves for size in curve.sizes}))


def references_chart(
    measurement: Measurement, counts: list[int], scores: Floats, systems: Sequence[int], x100: bool
) -> go.Figure:
    figure = new_figure("References", axis_title(measurement), 300)
    for system in systems:
        _add_line(
            figure, measurement, system, counts, scale_of(measurement, x100) * scores[:, system]
        )
    return _with_log_sizes(figure, counts).update_layout(showlegend=True)


def _with_log_sizes(figure: go.Figure, sizes: list[int]) -> go.Figure:
    """Labels each size. A label that would run into the next goes on a lower line."""
    span = math.log(sizes[-1] / sizes[0]) or 1
    free_until = [math.inf] * _TICK_LINES  # on each line, in characters from the left
    labels = {}
    for size in reversed(sizes):
        text, middle = f"{size:,}", _CHARACTERS_ACROSS * math.log(size / sizes[0]) / span
        for line, edge in enumerate(free_until):
            if middle + len(text) / 2 <= edge:
                labels[size], free_until[line] = " <br>" * line + text, middle - len(text) / 2 - 0.3
                break
    ticks = {"tickvals": sizes, "ticktext": [labels.get(size, " ") for size in sizes]}
    return figure.update_xaxes(type="log", tickangle=0, ticks="outside", **ticks)
