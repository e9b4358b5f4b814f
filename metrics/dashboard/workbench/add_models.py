"""Model metrics join a corpus's scores only when the user has seen their cost and asked."""

from typing import Any

import streamlit as st

from ...core.metric import Metric
from ...evaluation.model_menu import model_menu
from ...scorers.learned.costs import cost_of
from ..loaded_corpus import Loaded
from ..scoring import cost_button
from ..templating import render

_MENU = "add a model"


def add_model_buttons(source: Loaded) -> None:
    def offer_some(title: str, metrics: list[Metric], **look: Any) -> None:
        def accept() -> None:
            source.agree_to(metrics)
            st.session_state[_MENU] = False

        cost_button(title, cost_of(source.corpus, metrics), f"add {title}", accept, **look)

    present = source.metrics
    if absent := [metric for metric in source.settings.metrics() if metric not in present]:
        if suited := [metric for metric in absent if metric.suits(source.corpus)]:
            offer_some("All metrics", suited)
        menu = st.popover("Add a model metric", key=_MENU, on_change="rerun")
        # A menu is placed before it is filled, so it needs its height from the start.
        with menu.container(height=320, width=400, border=False, gap=None):
            if menu.open:  # a cost takes a look at the disk
                for group in model_menu(source.corpus, absent):
                    st.html(render("page.html", "menu_heading", group.title, group.evidence))
                    for metric in group.metrics:
                        offer_some(metric.label, [metric], type="tertiary")
    if source.run.agreed:
        st.button("Drop model metrics", on_click=source.run.agreed.clear)
