"""One metric against another, where a click on a point opens the segment."""

import numpy as np
import streamlit as st

from ...evaluation import segments as picking
from ...reports.charts import scatter_chart
from ..frame import control_row, notes, x100
from ..tables import show_chart
from .focus import Bench
from .segment_view import show_segment

_MOST_POINTS = 10_000


def show_scatter(bench: Bench) -> None:
    with control_row():
        across, up = bench.metric("Across"), bench.metric("Up", "other_metric", "chrf")
        system = bench.system()
    both = np.intersect1d(across.scored_segments, up.scored_segments)
    drawn = np.sort(picking.random_sample(both, _MOST_POINTS, 0))
    if not len(drawn):
        notes("No segment has a score from both metrics.")
        return
    chart_side, text_side = st.columns(2)
    with chart_side:
        figure = scatter_chart(across, up, system, drawn, x100())
        key = f"scatter {bench.corpus.fingerprint[:8]}"
        event = show_chart(
            figure, key, "A point for each segment", on_select="rerun", selection_mode="points"
        )
        sampled = (
            f" A random {len(drawn):,} of {len(both):,} are drawn."
            if len(drawn) < len(both)
            else ""
        )
        notes(f"Click a point to read its segment. It opens where the two disagree most.{sampled}")
    clicked = [
        point["point_index"]
        for point in event.selection.points
        if point["point_index"] < len(drawn)
    ]
    widest = picking.highest_first(drawn, picking.disagreement(across, up, system))[0]
    with text_side:
        show_segment(bench, across, int(drawn[clicked[0]] if clicked else widest), [system])
