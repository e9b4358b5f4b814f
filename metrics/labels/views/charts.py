"""Plotly figures of labels and numbers."""

import numpy as np
import plotly.graph_objects as go

from ...core.arrays import seeded
from ...reports import palette
from ...reports.figures import chart_text, marker_of, new_figure
from ..evaluation import Evaluation
from ..model import Labelling

MOST_POINTS = 5000
_GUIDE = {
    "mode": "lines",
    "line": {"color": "grey", "dash": "dot", "width": 1},
    "hoverinfo": "skip",
}


def curve_charts(evaluation: Evaluation, label: str) -> tuple[go.Figure, go.Figure]:
    """ROC and precision-recall, each with a line for every system that scores this label."""
    roc = new_figure("False positive rate", "True positive rate", 290)
    precision_recall = new_figure("Recall", "Precision", 290)
    share = 0.0
    for number, (name, system) in enumerate(evaluation.systems.items()):
        if (curves := system.curves.get(label)) is None:
            continue
        share = curves.share
        # Average precision is the area under steps, so that curve is drawn in steps.
        for figure, line, shape in (
            (roc, curves.roc, "linear"),
            (precision_recall, curves.precision_recall, "vh"),
        ):
            drawn = np.unique(np.linspace(0, len(line.x) - 1, MOST_POINTS).astype(int))
            figure.add_scatter(
                x=line.x[drawn],
                y=line.y[drawn],
                name=chart_text(name),
                mode="lines",
                line={
                    "color": palette.colour(number),
                    "dash": palette.dash(number),
                    "shape": shape,
                },
                text=[
                    f"score ≥ {cut:.4g}" if np.isfinite(cut) else "nothing predicted"
                    for cut in line.thresholds[drawn]
                ],
                hovertemplate="%{text}<br>%{x:.3f}, %{y:.3f}",
            )
    roc.add_scatter(x=[0, 1], y=[0, 1], name="guessing", **_GUIDE)
    precision_recall.add_scatter(x=[0, 1], y=[share, share], name="guessing", **_GUIDE)
    for figure in (roc, precision_recall):
        figure.update_layout(xaxis_range=[-0.02, 1.02], yaxis_range=[-0.02, 1.04], dragmode=False)
    return roc, precision_recall


def numbers_chart(labelling: Labelling, system: str) -> go.Figure:
    """Predicted against gold, with the line on which perfect predictions would lie."""
    drawn = np.sort(seeded(0).permutation(len(labelling.gold))[:MOST_POINTS])
    gold, predicted = (
        np.array(side, dtype=float)[drawn] for side in (labelling.gold, labelling.systems[system])
    )
    figure = new_figure("Gold", "Predicted", 330)
    ends = [min(gold.min(), predicted.min()), max(gold.max(), predicted.max())]
    figure.add_scatter(x=ends, y=ends, name="predicted = gold", **_GUIDE)
    figure.add_scatter(
        x=gold,
        y=predicted,
        name=chart_text(system),
        mode="markers",
        marker=marker_of(list(labelling.systems).index(system), opacity=0.6),
        text=[chart_text(labelling.texts[item] or labelling.places[item], 60) for item in drawn],
        hovertemplate="%{text}<br>gold %{x}, predicted %{y}<extra></extra>",
    )
    return figure
