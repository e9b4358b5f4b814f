"""Model metrics join a corpus's scores only when the user has seen their cost and asked."""

from typing import Any

import streamlit as st

from metrics.learned.costs import cost_of
from metrics.metric import Metric

from ..loaded_corpus import Loaded
from ..scoring import offer
from ..settings import configured_metrics
from ..state import keep

_MENU = "add a model"


def offer_models(source: Loaded) -> None:
    def offer_some(title: str, metrics: list[Metric], **look: Any) -> None:
        def accept() -> None:
            source.agreed.update(metrics)
            keep(_MENU, False)

        offer(title, cost_of(source.corpus, metrics), f"add {title}", accept, **look)

    present = source.metrics
    if absent := [metric for metric in configured_metrics() if metric not in present]:
        offer_some("All metrics", absent)
        menu = st.popover("Add a model metric", key=_MENU, on_change="rerun")
        # A menu is placed before it is filled, so it needs its height from the start.
        with menu.container(height=320, width=400, border=False, gap=None):
            for metric in absent if menu.open else ():  # a cost takes a look at the disk
                offer_some(metric.label, [metric], type="tertiary")
    if source.agreed:
        st.button("Drop model metrics", on_click=source.agreed.clear)
