"""The session's corpus, which follows the user to every page, and its scores."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from html import escape

import streamlit as st

from metrics import Corpus, check_corpus
from metrics.corpus.samples import load_sample, samples
from metrics.learned.costs import cost_of
from metrics.measurement import Measurement
from metrics.metric import Metric
from metrics.registry import configure
from metrics.wording import listed

from .scoring import follow, offer, ready_in, score_in_background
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
    has_added_units: bool = False  # from the Rate page, so the files lack them
    segment: int = 0  # the one being read
    agreed: set[Metric] = field(default_factory=set)  # model metrics whose cost was accepted
    scores: dict[Metric, Measurement] = field(default_factory=dict)

    @cached_property
    def warnings(self) -> list[str]:
        return check_corpus(self.corpus)

    @property
    def metrics(self) -> list[Metric]:
        return [m for m in configured_metrics() if not m.card.needs_model or self.wants(m.card.id)]

    def wants(self, model_metric: str) -> bool:
        return any(metric.card.id == model_metric for metric in self.agreed)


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


def show_title_and_link() -> None:
    """For the pages that work on the corpus without choosing it."""
    show_title()
    st.page_link("pages/corpus.py", label="Change", icon=":material/folder_open:")


def corpus_scores(source: Loaded) -> dict[str, Measurement]:
    """The scores that are ready, by metric id. Shows the progress of the others."""
    metrics = source.metrics
    for stale in set(source.scores) - set(metrics):
        if not stale.card.needs_model:  # a model's scores cost too much to throw away
            del source.scores[stale]
    _share_if_sample(source)
    # Under another setting a model metric is new work, whose cost the user has not seen.
    changed = [m for m in metrics if m.card.needs_model and m not in source.agreed]
    cost = cost_of(source.corpus, changed)
    waiting = changed if cost.describe() else []
    allowed = [metric for metric in metrics if metric not in waiting]
    run = score_in_background("corpus scores", source.scores, source.corpus, allowed, patience=0.4)
    ready = ready_in(source.scores, allowed)
    with st.container():
        if waiting:
            label = (
                f"Score {listed((metric.card.name for metric in waiting), 3)} with the new settings"
            )
            offer(label, cost, "rescore", partial(source.agreed.update, waiting), type="primary")
        if len(ready) < len(allowed):
            follow("corpus scores", run, source.scores, allowed, len(ready))
    return ready


def _share_if_sample(source: Loaded) -> None:
    if source.inputs[:1] == ("--sample",):
        for metric in configure():
            key = source.inputs[1], metric
            if known := source.scores.get(metric) or _sample_scores.get(key):
                source.scores[metric] = _sample_scores[key] = known
