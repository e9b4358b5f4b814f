"""Systems by metrics."""

import streamlit as st

from metrics.analysis.ranking import ranking_verdict
from metrics.learned.costs import Cost, cost_of
from metrics.metric import Metric
from metrics.report.score_sheets import reasons_and_notes, scores_sheet, signatures

from ..frame import literal, notes, row, say
from ..scoring import approve
from ..settings import configured_metrics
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
    with row():
        _offer_models(bench)
        export_menu(lambda: sheet, "scores")
        with st.popover("Notes and signatures"):
            notes(*messages, *signatures(measurements))
        st.caption("Underlined is best; ↓ means lower is better.")


def _offer_models(bench: Bench) -> None:
    """Each label gives the download and the time, so a click is an informed yes."""
    source = bench.source
    absent = [
        m
        for m in configured_metrics()
        if m.card.needs_model and m.card.id not in source.wants_models
    ]

    def add(metrics: list[Metric], cost: Cost) -> None:
        approve(cost)
        source.wants_models.update(metric.card.id for metric in metrics)

    def offer(title: str, metrics: list[Metric]) -> None:
        cost = cost_of(bench.corpus, metrics)
        label = title + f" ({cost.describe()})" * bool(cost.describe())
        st.button(
            literal(label) if "_" in label else label,
            key=f"add {title}",
            on_click=add,
            args=(metrics, cost),
        )

    if absent:
        offer("All metrics", absent)
        menu = st.popover("Add one", key="add one", on_change="rerun")
        with menu:
            for metric in absent if menu.open else ():
                offer(metric.label, [metric])
    if source.wants_models:
        st.button("Drop model metrics", on_click=source.wants_models.clear)
