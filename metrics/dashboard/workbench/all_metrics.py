"""Every metric's scores, by family."""

import streamlit as st

from ...core.measurement import Measurement
from ...reports.family_table import family_table_html
from ...reports.score_sheets import reasons_and_notes, scores_sheet, signatures
from ..components import panel
from ..frame import notes, row, x100
from ..tables import export_menu
from .add_models import add_model_buttons
from .focus import Bench


def show_all_metrics(bench: Bench) -> None:
    measurements = [each for each in bench.measured.values() if not _would_mislead(each)]
    scored = [each for each in bench.scored.values() if each in measurements]
    names = bench.corpus.latest_runs or bench.ranked_names
    order = [bench.corpus.system_number(name) for name in names]
    with row():
        add_model_buttons(bench.source)
        export_menu(lambda: scores_sheet(measurements, order), "scores")
        with st.popover("Notes and signatures"):
            notes(*reasons_and_notes(scored), *signatures(scored))
        st.caption("Underlined is best; ↓ means lower is better.")
    panel(family_table_html(measurements, order, x100(), is_brief=True), "scores table")
    notes(*reasons_and_notes(scored)[:4])


def _would_mislead(measurement: Measurement) -> bool:
    """Whether it is from a few odd segments, as `correct` is from a translation's shortest lines."""
    if measurement.rows is None or measurement.metric.suits(measurement.corpus):
        return False
    return 2 * len(measurement.scored_segments) < len(measurement.corpus)
