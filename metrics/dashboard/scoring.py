"""Scores a corpus in the background, and asks first where a model has to be downloaded."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from .. import Corpus
from ..core import progress
from ..core.downloads import ONLY_THE_HOST
from ..core.jobs import Job
from ..core.measurement import Measurement
from ..core.metric import Metric
from ..core.wording import listed
from ..scorers.engine import measure
from ..scorers.learned.costs import Cost, cost_of
from ..scorers.learned.encoded_metric import ENGLISH_MODEL
from . import jobs
from .frame import literal, notes
from .host import is_host
from .state import of_this_tab

Store = dict[Metric, Measurement]  # a corpus's scores so far
Measure = Callable[[Sequence[Metric]], dict[str, Measurement]]

_FIRST_SHOWN = ("bleu", "chrf", "bertscore")


@dataclass
class _Approved:
    """The downloads that the user has agreed to."""

    models: set[str] = field(default_factory=lambda: {ENGLISH_MODEL})


def _approved() -> set[str]:
    """The models that may be downloaded. The default encoder always may: the first page needs it."""
    return of_this_tab(_Approved).models if is_host() else set()


def cost_button(
    label: str, cost: Cost, key: str, accept: Callable[[], object] = bool, **look: Any
) -> None:
    """Draw a button that states the download and the time. A click approves them, and calls `accept`."""

    def clicked() -> None:
        _approved().update(cost.downloads)
        accept()

    if cost.downloads and not is_host():
        st.button(f"{literal(label)} (the host must download it)", key=key, disabled=True, **look)
        return
    price = f" ({cost.describe()})" if cost.describe() else ""
    st.button(literal(label) + price, key=key, on_click=clicked, **look)


def without_unapproved(corpus: Corpus, metrics: Sequence[Metric]) -> list[Metric]:
    """The metrics, less those that need a download which the user has not approved."""
    return [
        m
        for m in metrics
        if not m.card.needs_model or cost_of(corpus, [m]).downloads.keys() <= _approved()
    ]


def ask_to_download(corpus: Corpus, waiting: Sequence[Metric], key: str) -> None:
    if not waiting:
        return
    cost, names = cost_of(corpus, waiting), listed(metric.label for metric in waiting)
    models = listed(cost.downloads, 2)
    if is_host():
        cost_button(
            f"Get {models}", cost, f"download {key}", type="primary", help=literal(f"For {names}.")
        )
    else:
        notes(f"For {names}, the server lacks {models}. {ONLY_THE_HOST}")


def ready_in(store: Store, metrics: Sequence[Metric]) -> dict[str, Measurement]:
    return {metric.card.id: store[metric] for metric in metrics if metric in store}


def score_in_background(
    slot: str,
    store: Store,
    corpus: Corpus,
    metrics: Sequence[Metric],
    patience: float = 0,
    measure_some: Measure | None = None,
    first: Collection[str] = _FIRST_SHOWN,
) -> Job[Store]:
    """Fill the store, beginning with the metrics whose ids are in `first`."""
    # While text is typed, the browser draws the quick scores before a model takes the processor.
    only_models = all(metric.card.needs_model for metric in metrics if metric not in store)
    return jobs.start(
        slot,
        (id(store), corpus.fingerprint, *metrics),
        partial(_score, store, corpus, metrics, measure_some or partial(measure, corpus), first),
        patience,
        after_drawing=len(corpus) == 1 and only_models,
    )


def follow(
    slot: str,
    job: Job[Store],
    store: Store,
    metrics: Sequence[Metric],
    shown: int,
    can_cancel: bool = True,
) -> None:
    """Show the progress, and redraw the page whenever more than `shown` metrics are ready."""
    jobs.show_progress(slot, job, lambda: len(ready_in(store, metrics)) > shown, can_cancel)


def _score(
    store: Store,
    corpus: Corpus,
    metrics: Sequence[Metric],
    measure_some: Measure,
    first: Collection[str],
) -> Store:
    """Score the missing metrics in waves, the quickest first, so that some show early.

    The job keeps the store as its result, so that no later store can have the same id().
    """
    missing = [metric for metric in metrics if metric not in store]
    waves: dict[int, list[Metric]] = {}
    for metric in missing:
        wave = _wave_of(metric, is_first=metric.card.id in first, is_pair=len(corpus) == 1)
        waves.setdefault(wave, []).append(metric)
    done = 0
    for _, some in sorted(waves.items()):
        with progress.stage("Scoring", done / len(missing), (done + len(some)) / len(missing)):
            measured = measure_some(some)
        store.update({metric: measured[metric.card.id] for metric in some})
        done += len(some)
    return store


def _wave_of(metric: Metric, is_first: bool, is_pair: bool) -> int:
    """A metric's place in the order of scoring, from 0. Those that need a model come last."""
    start = 3 if metric.card.needs_model else 0
    if metric.card.needs_model and not is_pair:
        return start  # all together, so that each block of a corpus is encoded once
    if is_first:
        return start
    return start + (2 if is_pair and metric.card.is_slow else 1)
