"""The scatter plots of Liu et al. 2016."""

import numpy as np
import plotly.graph_objects as go

from ...core.arrays import Floats, seeded
from ...core.corpus import Corpus
from ...reports.figures import chart_text, marker_of, new_figure
from ..agreement import FEWEST_POINTS
from ..correlation import correlations
from ..judgments import without_noise

MOST_POINTS = 2000


def outputs_chart(
    corpus: Corpus, x: Floats, y: Floats, x_title: str, y_title: str, turned: bool = False
) -> go.Figure:
    """Plots each output's score against its human rating.

    `x` and `y` are systems x segments. A point's custom data is its system and its segment.

    With `turned`, lower y is better: its axis runs downwards and the correlations change sign.
    """
    figure = new_figure(x_title, y_title, 240)
    points = np.argwhere(~np.isnan(x + y))
    across, up = x[*points.T], y[*points.T]
    drawn = points[np.sort(seeded(0).permutation(len(points))[:MOST_POINTS])]
    for system, name in enumerate(corpus.systems):
        own = drawn[drawn[:, 0] == system]
        figure.add_scatter(
            x=x[*own.T],
            y=y[*own.T],
            mode="markers",
            name=chart_text(name),
            marker=marker_of(system, opacity=0.6, size=8 if len(drawn) < 500 else 5),
            unselected={"marker": {"opacity": 0.3}},
            selected={"marker": {"opacity": 1, "size": 14}},
            customdata=own.tolist(),
            text=[f"{chart_text(name)}, segment {chart_text(corpus.ids[at])}" for at in own[:, 1]],
            hovertemplate="%{text}<br>%{x:.4~f}, %{y:.4~f}<extra></extra>",
        )
    title = "No correlation: too few points that differ"
    if len(points) >= FEWEST_POINTS and np.ptp(across) and np.ptp(without_noise(up)):
        found = correlations(across, -up if turned else up)
        title = f"Spearman {found['spearman']:z.2f} · Pearson {found['pearson']:z.2f}"
    return figure.update_layout(
        title={"text": title, "font": {"size": 14}, "x": 0.55, "xanchor": "center"},
        margin_t=30,
        yaxis_autorange="reversed" if turned else True,
        showlegend=False,
        clickmode="event+select",
        dragmode=False,
    )
