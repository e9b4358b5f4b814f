"""What all Plotly figures share: their frame, safe labels and each system's marker."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go

from ..core.wording import distinct_labels, shortened
from . import palette


def chart_text(text: str, most: int = 40) -> str:
    """Shorten and escape a label. Plotly would read tags in it, and MathJax dollar signs."""
    return escape(shortened(text, most), quote=False).replace("$", "&#36;")


def system_text(names: Sequence[str], system: int) -> str:
    """Return a system's label for a chart, shortened so that it still differs from the others."""
    return chart_text(distinct_labels(names)[system], most=200)


def new_figure(x_title: str, y_title: str, height: int = 320) -> go.Figure:
    return go.Figure(
        layout={
            "height": height,
            "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
            "font": {"size": 14},
            "xaxis": {"title": {"text": x_title, "standoff": 12}, "automargin": True},
            "yaxis": {"title": {"text": y_title, "standoff": 12}, "automargin": True},
            "legend": {"orientation": "h", "y": 1.0, "yanchor": "bottom", "x": 0},
        }
    )


def marker_of(system: int, **more: Any) -> dict[str, Any]:
    """Return a system's Plotly marker. `more` adds or overrides settings."""
    return {"color": palette.colour(system), "symbol": palette.symbol(system), "size": 8, **more}


def chart_config(name: str) -> dict[str, Any]:
    """Return Plotly's settings for a toolbar with one button, which saves `name`.svg."""
    return {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        # Without a size of its own, the file has the chart's.
        "toImageButtonOptions": {
            "format": "svg",
            "filename": re.sub(r"\W+", "-", name.lower()).strip("-") or "chart",
            "width": None,
            "height": None,
        },
    }
