"""The way from a browser's own studies to their results on the Agreement page."""

from dataclasses import replace
from functools import partial

import streamlit as st

from metrics import Corpus, InputError
from metrics.corpus.samples import load_sample, samples
from metrics.human import store
from metrics.human.judgments import Judgments

from ..frame import has_just_arrived
from ..inputs.corpus import adopt, choose_sample
from ..loaded_corpus import Loaded, loaded
from ..state import keep, latest
from .identity import browser_secret

SOURCE = "human source"  # the menu of studies, files and public sets
_RESULTS = "results"  # the query parameter
_ONLY_A_PART = (
    "Only the study's own segments are loaded. NIST and CIDEr-D take their weights from the corpus, "
    "so their figures change a little if you load all of it."
)


def open_results(study: store.Study) -> None:
    _turn_to(study)
    st.switch_page("pages/agreement.py")


def _turn_to(study: store.Study) -> None:
    """With the corpus that it came from if that is at hand, or else the segments that it keeps."""
    if not study.fits(loaded().corpus):
        if origin := next((name for name in samples() if study.fits(load_sample(name))), None):
            choose_sample(origin)
        else:
            inputs = (f"study-{study.id}.jsonl",)
            adopt(Loaded(study.design.corpus, study.label, inputs, is_pasted=True))
    keep(f"chosen {SOURCE}", study.label)


def follow_results_address() -> None:
    """The address names the study on show, so that an owner's reload comes back to it."""
    if has_just_arrived() and (wanted := st.query_params.get(_RESULTS)):
        for study in _studies():
            if study.id == wanted:
                _turn_to(study)


def publish_results_address(judgments: Judgments | None) -> None:
    title = judgments.title if judgments else None
    shown = next(({_RESULTS: each.id} for each in _studies() if each.label == title), {})
    if shown != st.query_params.to_dict():
        st.query_params.from_dict(shown)


def other_studies() -> list[store.Study]:
    """This browser's studies of other corpora that have answers."""
    corpus = loaded().corpus
    return [
        each for each in _studies() if not each.fits(corpus) and store.judgments_of(each).entries
    ]


def _studies() -> list[store.Study]:
    try:
        return store.studies_of(browser_secret())
    except InputError:  # gather_judgments shows the cause
        return []


def judgments_from_studies(corpus: Corpus) -> list[Judgments]:
    found = []
    for study in store.studies_of(browser_secret()):
        if study.fits(corpus) and (fresh := store.judgments_of(study, corpus)).entries:
            is_part = corpus.text_fingerprint != study.design.origin
            noted = partial(replace, fresh, notes=[_ONLY_A_PART] * is_part)
            # The same object until an answer comes, so that nothing is computed twice.
            found.append(latest(study.label, (corpus, tuple(fresh.entries)), noted))
    return found
