"""Scores the editor's text at each key: what is quick at once, and the rest in the background."""

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from ... import Corpus
from ...core.jobs import Job
from ...core.measurement import Measurement
from ...core.metric import Metric
from ...scorers.engine import measure
from ...scorers.learned.packages import INSTALL_ADVICE
from ..frame import say
from ..judge_menu import judge_scores
from ..metric_choice import in_view
from ..scoring import (
    Store,
    ask_to_download,
    follow,
    ready_in,
    score_in_background,
    without_unapproved,
)
from ..state import drop_latest, latest
from .drafts import Drafts

# Characters of references and candidates. Beyond the first, slow metrics such as TER go to the
# background, and beyond the second all do.
_LONG, _VERY_LONG = 2000, 40_000
_AGAINST_SOURCE = "faithfulness"


@dataclass(frozen=True)
class LiveScores:
    page: str
    corpus: Corpus
    everything: list[Metric]  # with the user's settings, whether in view or not
    metrics: list[Metric]  # in view
    allowed: list[Metric]  # those that are scored unasked
    undownloaded: list[Metric]
    measured: Mapping[str, Measurement]
    picked: str  # the id of the metric whose working is shown
    store: Store
    long_job: Job[Store] | None  # the scoring of a long text, while it is incomplete

    @property
    def characters(self) -> int:
        return _characters(self.corpus)

    @property
    def is_long(self) -> bool:
        return self.characters > _LONG

    def why_absent(self, metric: Metric) -> str:
        if metric in self.undownloaded:
            return "needs a download"
        return "cancelled" if self.long_job and self.long_job.cancelled.is_set() else "working…"


def score_live(drafts: Drafts, corpus: Corpus, checks_source: bool = False) -> LiveScores:
    """Also draws the judge's menu, if a server is named.

    With `checks_source`, a source brings faithfulness into view even beside references.
    """
    page, everything, size = drafts.page, drafts.settings.metrics(), _characters(corpus)
    metrics = metrics_in_view(everything, corpus, drafts.metric, checks_source)
    store: Store = latest(f"{page} scores", corpus.fingerprint, dict)
    at_once = [
        each
        for each in metrics
        if each not in store
        and not each.card.needs_model
        and size <= (_LONG if each.card.is_slow else _VERY_LONG)
    ]
    store.update(zip(at_once, measure(corpus, at_once).values(), strict=True))
    measured, allowed = ready_in(store, metrics), without_unapproved(corpus, metrics)
    run = None
    if size > _LONG and any(each.card.id not in measured for each in allowed):
        run = score_in_background(f"{page} models", store, corpus, allowed)
    judged = judge_scores(page, drafts.settings, corpus, even_unasked=True)
    shown = [*(each.metric for each in judged.values()), *metrics]
    is_shown = any(each.card.id == drafts.metric for each in shown)
    picked = drafts.metric if is_shown or corpus.references[0] else _AGAINST_SOURCE
    undownloaded = [each for each in metrics if each not in allowed]
    return LiveScores(
        page,
        corpus,
        everything,
        shown,
        allowed,
        undownloaded,
        measured | judged,
        picked,
        store,
        run,
    )


def metrics_in_view(
    everything: list[Metric], corpus: Corpus, picked: str, checks_source: bool
) -> list[Metric]:
    """Choose the metrics for a text. With no reference, those that need one give way to Faithfulness."""
    usual, has_references = in_view(everything, corpus, picked), bool(corpus.references[0])

    def is_shown(metric: Metric) -> bool:
        if metric.card.id == _AGAINST_SOURCE and (checks_source or not has_references):
            return metric in usual or metric.suits(corpus) or not has_references
        return metric in usual and (has_references or not metric.card.needs_references)

    return list(filter(is_shown, everything))


def finish_scoring(live: LiveScores) -> None:
    """Asks for downloads, and follows the background work. Last on a page, so that it delays nothing."""
    ask_to_download(live.corpus, live.undownloaded, live.page)
    slot, ready = f"{live.page} models", sum(m.card.id in live.measured for m in live.allowed)
    if ready < len(live.allowed):
        run = score_in_background(slot, live.store, live.corpus, live.allowed)
        follow(slot, run, live.store, live.allowed, ready, can_cancel=live.is_long)
    elif (bertscore := live.measured.get("bertscore")) and bertscore.reason:
        is_by_choice = bertscore.reason == INSTALL_ADVICE  # only the core was installed
        say("info" if is_by_choice else "warning", f"BERTScore: {bertscore.reason}")
        if "download" in bertscore.reason:
            st.button(
                "Try again", on_click=drop_latest, args=(f"{live.page} scores",), size="small"
            )


def _characters(corpus: Corpus) -> int:
    outputs = (texts[0] for texts in corpus.systems.values())
    return sum(map(len, (*corpus.references[0], *outputs)))
