"""Plotly figures. Each shows one metric, because scales that differ never share an axis."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..core.arrays import Floats, Ints
from ..core.measurement import Measurement
from ..evaluation.breakdown import Grouping, group_scores
from ..evaluation.curve import Curve
from ..evaluation.ranking import best_first
from ..evaluation.significance import MetricComparison
from ..evaluation.sufficiency import flip_rates
from . import palette
from .figures import chart_text, marker_of, new_figure, system_text

_MOST_TRIALS_DRAWN = 200
_CHARACTERS_ACROSS = 34  # of tick labels, on the axis of a chart that is a third of the page wide
_TICK_LINES = 3
_IN_THE_BACKGROUND = {"showlegend": False, "hoverinfo": "skip"}


def scale_of(measurement: Measurement, x100: bool) -> int:
    """Return what a metric's scores are multiplied by in a chart."""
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
    """Add a system's line, in its colour and shape. `more` adds or overrides Plotly's settings."""
    settings = {
        "name": system_text(list(measurement.corpus.systems), system),
        "legendgroup": str(system),
        "mode": "lines+markers",
        "line": {"color": palette.colour(system), "dash": more.pop("dash", "solid")},
        "marker": marker_of(system),
        "yhoverformat": ".4~f",
    }
    figure.add_scatter(x=x, y=y, **(settings | more))


def leaderboard_chart(comparison: MetricComparison, x100: bool) -> go.Figure:
    """Chart each system's score and interval, best first, with a dotted line at the baseline."""
    measurement = comparison.measurement
    order, scale = best_first(measurement), scale_of(measurement, x100)
    names = [system_text(list(measurement.corpus.systems), at) for at in order]
    figure = new_figure(f"{axis_title(measurement)}, with 95% intervals", "", 90 + 26 * len(order))
    for place, system in enumerate(order):
        values = comparison.low[system], measurement.scores[system], comparison.high[system]
        figure.add_scatter(
            x=[scale * value for value in values],
            y=[place] * 3,
            name=names[place],
            line={"color": palette.colour(system), "width": 3},
            marker=marker_of(system, size=[0, 12, 0], opacity=1, line={"width": 0}),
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
    """Chart the systems' scores in each group of segments."""
    scores, sizes = group_scores(measurement, grouping)
    figure = new_figure(chart_text(grouping.title), axis_title(measurement))
    places = np.arange(len(sizes))
    for number, system in enumerate(systems):
        offset = 0.6 * ((number + 0.5) / len(systems) - 0.5)  # side by side within a group
        x, y = (places + offset).tolist(), scale_of(measurement, x100) * scores[system]
        _add_line(figure, measurement, system, x, y, mode="markers", hoverinfo="y+name")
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
    """Chart one metric's segment scores against another's. A point's custom data is its segment."""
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
    """Chart the mean score of random subsets by their size, inside its band.

    `trials` adds a dot for each subset, and `segment_mean` a dashed line for the mean of segment
    scores. With `first`, it charts only the score of the corpus's first segments.
    """
    measurement, sizes = curve.measurement, curve.sizes
    figure = new_figure("Segments", axis_title(measurement), 300)
    scale = scale_of(measurement, x100)
    for system in systems:
        add_line = partial(_add_line, figure, measurement, system, sizes)
        if first:
            add_line(scale * curve.first[:, system])
            continue
        _add_band(figure, curve, system, scale)
        if trials:
            _add_trials(figure, curve, system, scale)
        add_line(scale * curve.mean[:, system])
        if segment_mean:
            means = scale * curve.segment_mean[:, system]
            add_line(means, dash="dash", mode="lines", showlegend=False)
    return _with_log_sizes(figure, sizes).update_layout(showlegend=True)


def _add_band(figure: go.Figure, curve: Curve, system: int, scale: int) -> None:
    """Fill the outline that runs along the band's top and back along its bottom."""
    low, high = curve.band
    figure.add_scatter(
        x=curve.sizes + curve.sizes[::-1],
        y=scale * np.concatenate([high[:, system], low[::-1, system]]),
        mode="lines",
        fill="toself",
        fillcolor=palette.translucent(system, 0.18),
        line_width=0,
        legendgroup=str(system),
        **_IN_THE_BACKGROUND,
    )


def _add_trials(figure: go.Figure, curve: Curve, system: int, scale: int) -> None:
    """Add a dot for each trial, spread a little to both sides of its size."""
    scores = scale * curve.trials[:, system, :_MOST_TRIALS_DRAWN]
    sizes = np.outer(curve.sizes, np.geomspace(0.94, 1.06, scores.shape[1]))
    figure.add_scatter(
        x=sizes.ravel(),
        y=scores.ravel(),
        mode="markers",
        marker=marker_of(system, size=3, opacity=0.45),
        legendgroup=str(system),
        **_IN_THE_BACKGROUND,
    )


def flips_chart(curves: Sequence[Curve], first: int, second: int) -> go.Figure:
    """Chart how often two systems change places, with a line for each metric."""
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
    """Chart the systems' scores by the number of references."""
    figure = new_figure("References", axis_title(measurement), 300)
    for system in systems:
        _add_line(
            figure, measurement, system, counts, scale_of(measurement, x100) * scores[:, system]
        )
    return _with_log_sizes(figure, counts).update_layout(showlegend=True)


def _with_log_sizes(figure: go.Figure, sizes: list[int]) -> go.Figure:
    """Give the x axis a log scale with a label for each size.

    A label that would run into the next goes on a lower line, or is left out if none has room.
    """
    span = math.log(sizes[-1] / sizes[0]) or 1
    free_until = [math.inf] * _TICK_LINES  # on each line, in characters from the left
    labels = dict.fromkeys(sizes, " ")
    for size in reversed(sizes):
        text = f"{size:,}"
        middle = _CHARACTERS_ACROSS * math.log(size / sizes[0]) / span
        for line, edge in enumerate(free_until):
            if middle + len(text) / 2 <= edge:
                labels[size] = " <br>" * line + text
                free_until[line] = middle - len(text) / 2 - 0.3
                break
    return figure.update_xaxes(
        type="log", tickangle=0, ticks="outside", tickvals=sizes, ticktext=list(labels.values())
    )
