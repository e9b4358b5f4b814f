"""Which metrics a pair of texts gets: a core set at first, and all of them at one click."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from metrics import Corpus
from metrics.learned.costs import cost_of
from metrics.metric import Metric

from .frame import is_presenting
from .scoring import offer
from .state import keep

_ON_A_PROJECTOR = (
    "bleu chrf ter meteor rouge1 rouge2 rougeL rougeLsum bertscore entailment meaning".split()
)


def wants_all() -> bool:
    return bool(st.session_state.get("all metrics"))


def in_view(metrics: Sequence[Metric], picked: str = "") -> list[Metric]:
    def is_shown(metric: Metric) -> bool:
        card = metric.card
        is_core = (
            card.id == "bertscore"
            or card.family == "From evaluate"
            or (card.needs_references and not card.needs_model)
        )
        fits = card.id in _ON_A_PROJECTOR or not is_presenting()
        return card.id == picked or (fits and (is_core or wants_all()))

    return list(filter(is_shown, metrics))


def all_metrics_button(corpus: Corpus, metrics: Sequence[Metric]) -> None:
    if wants_all():
        st.button("Fewer metrics", on_click=keep, args=("all metrics", False), size="small")
        return
    cost = cost_of(corpus, [metric for metric in metrics if metric.card.needs_model])
    offer(
        "All metrics", cost, "all metrics button", partial(keep, "all metrics", True), size="small"
    )
