"""Systems by metrics."""

import streamlit as st

from metrics.analysis.ranking import ranking_verdict
from metrics.report.score_sheets import reasons_and_notes, scores_sheet, signatures

from ..frame import notes, row, say
from ..tables import export_menu, show_sheet
from .focus import Bench
from .model_offers import offer_models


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
    with row():
        offer_models(bench.source)
        export_menu(lambda: sheet, "scores")
        with st.popover("Notes and signatures"):
            notes(*messages, *signatures(measurements))
        st.caption("Underlined is best; ↓ means lower is better.")
