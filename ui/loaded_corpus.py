"""The session's corpus, which follows the user to every page, and its scores."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from html import escape

import streamlit as st

from metrics import Corpus, check_corpus
from metrics.corpus.samples import load_sample, samples
from metrics.measurement import Measurement
from metrics.metric import Metric
from metrics.registry import configure

from .scoring import ask_to_download, follow, ready_in, score_in_background, without_unapproved
from .settings import configured_metrics
from .state import keep, kept

DEFAULT_SAMPLE = "interiors"

# The samples' scores under default settings, so that a class does not compute them thirty times.
_sample_scores: dict[tuple[str, Metric], Measurement] = {}


@dataclass(eq=False)
class Loaded:
    corpus: Corpus
    title: str
    inputs: tuple[str, ...]  # the command-line arguments that read it
    is_pasted: bool = False
    segment: int = 0  # the one being read
    wants_models: set[str] = field(default_factory=set)
    scores: dict[Metric, Measurement] = field(default_factory=dict)

    @cached_property
    def warnings(self) -> list[str]:
        return check_corpus(self.corpus)

    @property
    def metrics(self) -> list[Metric]:
        everything = configured_metrics()
        return [m for m in everything if not m.card.needs_model or m.card.id in self.wants_models]


def sample_corpus(name: str) -> Loaded:
    return Loaded(load_sample(name), samples()[name].title, ("--sample", name))


def loaded() -> Loaded:
    return kept("loaded corpus", partial(sample_corpus, DEFAULT_SAMPLE))


def use(source: Loaded) -> None:
    if source.inputs != loaded().inputs or source.corpus.fingerprint != loaded().corpus.fingerprint:
        keep("loaded corpus", source)
        st.session_state.pop("jobs", None)


def show_title() -> None:
    source = loaded()
    st.html(
        f'<span id="corpus-title"><b>{escape(source.title)}</b> · {source.corpus.summary}</span>',
        width="content",
    )


def corpus_scores(source: Loaded) -> dict[str, Measurement]:
    """The scores that are ready, by metric id. Shows the progress of the others."""
    metrics = source.metrics
    for stale in set(source.scores) - set(metrics):
        if not stale.card.needs_model:  # a model's scores cost too much to throw away
            del source.scores[stale]
    _share_if_sample(source)
    allowed = without_unapproved(source.corpus, metrics)
    run = score_in_background("corpus scores", source.scores, source.corpus, allowed, patience=0.4)
    ready = ready_in(source.scores, allowed)
    with st.container():
        ask_to_download(
            source.corpus, [metric for metric in metrics if metric not in allowed], "corpus"
        )
        if len(ready) < len(allowed):
            follow("corpus scores", run, source.scores, allowed, len(ready))
    return ready


def _share_if_sample(source: Loaded) -> None:
    if source.inputs[:1] == ("--sample",):
        for metric in configure():
            key = source.inputs[1], metric
            if known := source.scores.get(metric) or _sample_scores.get(key):
                source.scores[metric] = _sample_scores[key] = known
