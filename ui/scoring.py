"""Scores a corpus in the background, and asks first where a model has to be downloaded."""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from metrics import Corpus, progress
from metrics.engine import measure
from metrics.learned.costs import Cost, cost_of
from metrics.learned.encoded_metric import ENGLISH_MODEL
from metrics.measurement import Measurement
from metrics.metric import Metric
from metrics.wording import listed

from . import jobs
from .frame import literal
from .state import kept

Store = dict[Metric, Measurement]

# While text is typed, the browser draws the quick scores before a model takes the processor.
_HEAD_START_SECONDS = 0.15
# Importing torch would hold up the scripts that the first page is still fetching.
_FIRST_HEAD_START_SECONDS = 1.2
_FIRST_SHOWN = ("bleu", "chrf", "bertscore")


def _approved() -> set[str]:
    """The default encoder is small, and the first screen needs it."""
    return kept("approved models", lambda: {ENGLISH_MODEL})


def offer(
    label: str, cost: Cost, key: str, accept: Callable[[], object] = bool, **look: Any
) -> None:
    """A button that gives the download and the time, so that a click is an informed yes."""

    def clicked() -> None:
        _approved().update(cost.downloads)
        accept()

    price = f" ({cost.describe()})" * bool(cost.describe())
    st.button(literal(label) + price, key=key, on_click=clicked, **look)


def without_unapproved(corpus: Corpus, metrics: Sequence[Metric]) -> list[Metric]:
    return [
        m
        for m in metrics
        if not m.card.needs_model or cost_of(corpus, [m]).downloads.keys() <= _approved()
    ]


def ask_to_download(corpus: Corpus, waiting: Sequence[Metric], key: str) -> None:
    if waiting:
        cost = cost_of(corpus, waiting)
        about = literal(f"For {listed(metric.label for metric in waiting)}.")
        offer(
            f"Get {listed(cost.downloads, 2)}", cost, f"download {key}", type="primary", help=about
        )


def ready_in(store: Store, metrics: Sequence[Metric]) -> dict[str, Measurement]:
    return {metric.card.id: store[metric] for metric in metrics if metric in store}


def score_in_background(
    slot: str, store: Store, corpus: Corpus, metrics: Sequence[Metric], patience: float = 0
) -> jobs.Run[Store]:
    return jobs.start(
        slot,
        (id(store), corpus.fingerprint, *metrics),
        partial(_score, store, corpus, metrics),
        patience,
    )


def follow(
    slot: str,
    run: jobs.Run[Store],
    store: Store,
    metrics: Sequence[Metric],
    shown: int,
    can_cancel: bool = True,
) -> None:
    """Shows the progress, and redraws the page whenever more than `shown` metrics are ready."""
    jobs.show_progress(slot, run, lambda: len(ready_in(store, metrics)) > shown, can_cancel)


def _score(store: Store, corpus: Corpus, metrics: Sequence[Metric]) -> Store:
    """In waves, the quickest first, so that there is something to show early.

    The run keeps the store as its result, so that no later store can take its id.
    """
    waves: dict[tuple[bool, bool, bool], list[Metric]] = {}
    missing = [metric for metric in metrics if metric not in store]
    for metric in missing:
        card = metric.card
        # On a corpus the model metrics go together, so that each block is encoded once for all.
        is_first = card.id in _FIRST_SHOWN and (len(corpus) == 1 or not card.needs_model)
        waves.setdefault((card.needs_model, card.is_slow, not is_first), []).append(metric)
    if len(corpus) == 1 and all(metric.card.needs_model for metric in missing):
        time.sleep(_HEAD_START_SECONDS if "torch" in sys.modules else _FIRST_HEAD_START_SECONDS)
    done = 0
    for _, wave in sorted(waves.items()):
        with progress.stage("Scoring", done / len(missing), (done + len(wave)) / len(missing)):
            measured = measure(corpus, wave)
        store.update({metric: measured[metric.card.id] for metric in wave})
        done += len(wave)
    return store
