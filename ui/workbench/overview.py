"""Systems by metrics."""

import streamlit as st

from metrics.analysis.ranking import ranking_verdict
from metrics.registry import METRICS
from metrics.report.score_sheets import reasons_and_notes, scores_sheet, signatures

from ..frame import notes, say
from ..tables import export_menu, show_sheet
from .focus import Bench


def show_overview(bench: Bench) -> None:
    measurements = list(bench.measured.values())
    say("answer", *ranking_verdict(measurements))
    sheet = scores_sheet(
        measurements, [bench.corpus.system_number(name) for name in bench.ranked_names]
    )
    show_sheet(
        sheet, "scores table", bench.names, cell_padding=".25rem .32rem", heading_wrap="normal"
    )
    messages = reasons_and_notes(measurements)
    notes(*messages[:4])
    with st.container(horizontal=True, vertical_alignment="center"):
        for name, kind in METRICS.items():
            if kind.card.needs_model and name not in bench.source.wants_models:
                st.button(
                    f"Add {kind.card.name}", on_click=bench.source.wants_models.add, args=(name,)
                )
        export_menu(lambda: sheet, "scores")
        with st.popover("Notes and signatures"):
            notes(*messages, *signatures(measurements))
        st.caption(
            "Underlined is best. ↓ marks a metric where lower is better. Click a heading to sort."
        )
