"""Which metrics a pair of texts gets: a core set at first, and all of them at one click."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from .. import Corpus
from ..core.metric import EVALUATE_FAMILY, OWN_FAMILY, Metric
from ..scorers import answers
from ..scorers.learned.costs import cost_of
from .display import display
from .frame import is_presenting
from .scoring import cost_button
from .widgets import Field

_ON_A_PROJECTOR = "bleu chrf ter meteor rouge1 rouge2 rougeL rougeLsum correct bertscore entailment meaning".split()


def wants_all() -> bool:
    return display().shows_all_metrics


def in_view(metrics: Sequence[Metric], corpus: Corpus, picked: str = "") -> list[Metric]:
    wanted = metrics if wants_all() else list(filter(_is_core, metrics))
    shown = {picked, *(metric.card.id for metric in _fitting(wanted, corpus))}
    return [metric for metric in metrics if metric.card.id in shown]


def _is_core(metric: Metric) -> bool:
    card = metric.card
    return (
        card.id == "bertscore"
        or card.family in (EVALUATE_FAMILY, answers.FAMILY, OWN_FAMILY)
        or (card.needs_references and not card.needs_model)
    )


def _fitting(metrics: Sequence[Metric], corpus: Corpus) -> list[Metric]:
    if is_presenting():
        metrics = [metric for metric in metrics if metric.card.id in _ON_A_PROJECTOR]
    return [metric for metric in metrics if metric.suits(corpus)]


def all_metrics_button(corpus: Corpus, metrics: Sequence[Metric]) -> None:
    show_all = Field(display(), "shows_all_metrics").set
    if wants_all():
        st.button("Fewer metrics", on_click=show_all, args=(False,), type="tertiary")
        return
    cost = cost_of(corpus, _fitting([it for it in metrics if it.card.needs_model], corpus))
    cost_button("All metrics", cost, "all metrics button", partial(show_all, True), type="tertiary")
