"""The session's corpus, which follows the user to every page, and its scores."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from html import escape

import streamlit as st

from metrics import Corpus, check_corpus, progress
from metrics.corpus.samples import load_sample, samples
from metrics.engine import measure
from metrics.measurement import Measurement
from metrics.metric import Metric

from . import jobs
from .settings import configured_metrics
from .state import keep, kept

DEFAULT_SAMPLE = "interiors"
_FIRST_SHOWN = ("bleu", "chrf")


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
        f'<span id="corpus-title"><b>{escape(source.title)}</b> · {source.corpus.summary}</span>'
    )


def corpus_scores(source: Loaded) -> dict[str, Measurement]:
    """The scores that are ready, by metric id. Shows the progress of the others."""
    metrics = source.metrics
    for stale in set(source.scores) - set(metrics):
        if not stale.card.needs_model:  # a model's scores cost too much to throw away
            del source.scores[stale]
    run = jobs.start("corpus scores", (source, tuple(metrics)), partial(_score, source, metrics))
    ready = {m.card.id: source.scores[m] for m in metrics if m in source.scores}
    with st.container():
        if len(ready) < len(metrics):
            jobs.show_progress(
                "corpus scores", run, lambda: sum(m in source.scores for m in metrics) > len(ready)
            )
    return ready


def _score(source: Loaded, metrics: list[Metric]) -> None:
    """In waves, the quickest first, so that a large corpus has something to show early."""
    waves: dict[tuple[bool, bool, bool], list[Metric]] = {}
    missing = [metric for metric in metrics if metric not in source.scores]
    for metric in missing:
        card = metric.card
        waves.setdefault((card.needs_model, card.is_slow, card.id not in _FIRST_SHOWN), []).append(
            metric
        )
    done = 0
    for _, wave in sorted(waves.items()):
        with progress.stage("Scoring", done / len(missing), (done + len(wave)) / len(missing)):
            measured = measure(source.corpus, wave)
        source.scores.update({metric: measured[metric.card.id] for metric in wave})
        done += len(wave)
