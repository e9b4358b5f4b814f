"""Guide: which metrics suit a task, and a card for each metric and each kind of finding."""

import streamlit as st

from metrics.dashboard.address import asked_address, publish
from metrics.dashboard.components import ui_asset
from metrics.dashboard.display import display
from metrics.dashboard.finding_cards import show_kind_cards
from metrics.dashboard.frame import switches, toolbar
from metrics.dashboard.guide import show_families
from metrics.dashboard.guide_tasks import show_tasks
from metrics.dashboard.guide_verdicts import show_verdicts
from metrics.dashboard.widgets import Field, choose_view
from metrics.evaluation.recommendations import TASKS
from metrics.scorers.registry import METRICS

BY_TASK, ALL_METRICS = "By task", "All metrics"


def show_background() -> None:
    parts = ui_asset("guide.md").split("\n---\n")
    for column, text in zip(st.columns(2, gap="large"), parts, strict=True):
        column.markdown(text)


VIEWS = {
    BY_TASK: show_tasks,
    ALL_METRICS: show_families,
    "Verdicts": show_verdicts,
    "Findings": show_kind_cards,
    "Background": show_background,
}


def follow_address() -> None:
    """?task=NAME opens a task, and ?metric=ID a card: beside that task, or else in its family."""
    asked, shown = asked_address(), display()
    task, metric = asked.get("task", ""), asked.get("metric", "")
    if task in TASKS:
        shown.guide_view, shown.guide_task, shown.guide_metric = BY_TASK, task, metric
    elif metric in METRICS:
        shown.guide_view, shown.guide_metric = ALL_METRICS, metric
        shown.guide_family = METRICS[metric].card.family
    publish(task=None, metric=None)


def main() -> None:
    bar = toolbar("Guide")
    follow_address()
    with bar:
        view = choose_view(list(VIEWS), Field(display(), "guide_view"))
        switches()
    VIEWS[view]()


if __name__ == "__main__":  # as Streamlit runs a page
    main()
