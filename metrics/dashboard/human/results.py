"""The way from a browser's own studies to their results on the Agreement page."""

from dataclasses import replace
from functools import partial

import streamlit as st

from ... import Corpus, InputError
from ...human import store
from ...human.judgments import Judgments
from ...human.own_marks import CHECKED, OwnMarks, SegmentFinder
from ...human.study import Purpose
from ...reading.samples import load_sample
from ..address import asked_address, publish
from ..blinding import open_samples
from ..identity import keeper
from ..loaded_corpus import loaded
from ..runs import open_found, open_sample
from ..state import latest
from .choices import human_choices

_RESULTS = "results"  # the query parameter
_ONLY_A_PART = (
    "Only the study's own segments are loaded. NIST, CIDEr-D, Distinct and Self-BLEU depend on the whole corpus, "
    "so their figures change if you load all of it."
)


def open_results(study: store.Study) -> None:
    _turn_to(study)
    st.switch_page("pages/agreement.py")


def _turn_to(study: store.Study) -> None:
    """With the corpus that it came from if that is at hand, or else the one that it keeps."""
    if not study.fits(loaded().corpus):
        if origin := next((name for name in open_samples() if study.fits(load_sample(name))), None):
            open_sample(origin)
        else:
            open_found(store.corpus_of(study), study.label, f"study-{study.id}.jsonl")
    human_choices().source = study.label if study.design.purpose == Purpose.RATE else CHECKED


def follow_results_address() -> None:
    """The address names the study on show, so that an owner's reload comes back to it."""
    if wanted := asked_address().get(_RESULTS):
        for study in _studies():
            if study.id == wanted:
                _turn_to(study)


def publish_results_address(judgments: Judgments | None) -> None:
    title = judgments.title if judgments else None
    publish(results=next((each.id for each in _studies() if each.label == title), None))


def other_studies() -> list[store.Study]:
    """This browser's studies of other corpora that have answers."""
    corpus = loaded().corpus
    others = [
        each
        for each in _studies()
        if each.design.purpose != Purpose.CORRECT and not each.fits(corpus)
    ]
    return [each for each in others if _answers(each, each.design.corpus)]


def _answers(study: store.Study, corpus: Corpus) -> Judgments | None:
    """None if it has no answers, or if they are damaged, which its card on the Rate page says."""
    try:
        judgments = store.judgments_of(study, corpus)
    except InputError:
        return None
    return judgments if judgments.entries else None


def _studies() -> list[store.Study]:
    try:
        return store.seen_by(keeper())
    except InputError:  # gather_judgments shows the cause
        return []


def own_marks() -> OwnMarks:
    """What the user's checks and corrections hold about the loaded corpus, read afresh."""
    corpus = loaded().corpus
    return OwnMarks(keeper(), latest("segment finder", corpus, partial(SegmentFinder, corpus)))


def judgments_from_studies(corpus: Corpus) -> list[Judgments]:
    own = own_marks()
    checked = latest("checked", own.state, lambda: own.checked)
    found = [checked] if checked else []
    for study in store.seen_by(keeper()):
        if (
            study.design.purpose == Purpose.RATE
            and study.fits(corpus)
            and (fresh := _answers(study, corpus))
        ):
            is_part = corpus.text_fingerprint != study.design.origin
            noted = partial(replace, fresh, notes=[_ONLY_A_PART] if is_part else [])
            # The same object until an answer comes, so that nothing is computed twice.
            found.append(latest(study.label, (corpus, tuple(fresh.entries)), noted))
    return found
