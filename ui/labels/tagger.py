"""Tag with BERT: the user's sentences, the choice of model, and the run."""

from functools import partial
from typing import Any

import streamlit as st

from metrics import InputError
from metrics.corpus.table import Role
from metrics.labels.reading import Given, Layout, read_sentences
from metrics.labels.tagging import Tagging, sentences_in, tag
from metrics.launch import TAGGER, named_models
from metrics.learned.catalogue import known_model, local_folder, short_name
from metrics.learned.tagger import DEFAULT_TAGGER

from ..frame import notes, say
from ..inputs.files import pasted_text, uploaded_files
from ..jobs import forget, show_progress, start
from ..state import choose, kept, latest
from .sources import read_columns

_EXAMPLE = {
    "tagger sentences": "Hokusai painted Mount Fuji again and again.\n"
    "The Beatles played in Hamburg before they had a hit.\n"
    "Washington crossed the Delaware at night.",
    "tagger gold": "B-PER O B-LOC I-LOC O O O O\nO B-ORG O O B-LOC O O O O O O\nB-PER O O B-LOC O O O",
}
_FILE_HINT = "Sentences, one a line; or a CoNLL, CoNLL-U or table file of words and gold tags."


def take_tagging(toolbar_slot: Any) -> Tagging | None:
    """None until the model has tagged the sentences, with the cause or the progress shown."""
    try:
        with toolbar_slot:
            models = list(dict.fromkeys(map(short_name, [DEFAULT_TAGGER, *named_models(TAGGER)])))
            model = choose("Model", models, "tagger model", label_visibility="collapsed", width=240)
            is_file = st.toggle("From a file", key="tagger file", persist_state="session")
        given = uploaded_files("tagger", _FILE_HINT) if is_file else _typed()
        if not given:
            return None
        columns = read_columns(given, read_sentences, None if is_file else Layout.LINES)
        sentences = latest(
            "tagger words", columns, partial(sentences_in, columns.table, columns.uses)
        )
    except InputError as error:
        say("error", str(error))
        return None
    if not _may_run(model):
        return None
    run = start("tagger", (sentences, model), partial(tag, sentences, model))
    if run.result is None:
        show_progress("tagger", run)
        if run.failure:
            st.button("Try again", on_click=forget, args=("tagger",))
        return None
    notes(*(run.result.labelling.notices if run.result.labelling else columns.table.notices))
    return run.result


def _typed() -> Given:
    kept("tagger example", partial(st.session_state.update, _EXAMPLE))  # once in a session
    left, right = st.columns([3, 2])
    with left:
        hint = "Click outside the box to tag."
        text = pasted_text("Sentences, one a line", "tagger sentences", "Sentences", hint)
    with right:
        hint = "A tag for each word and punctuation mark, such as: B-PER O O B-LOC O"
        gold = pasted_text("Gold tags, if you have them", "tagger gold", "Gold tags", hint)
    if not text.data.strip():
        notes("Type a sentence to see its tags.")
        return []
    is_example = [text.data.decode(), gold.data.decode()] == list(_EXAMPLE.values())
    if gold.data.decode() == _EXAMPLE["tagger gold"] and not is_example:
        notes("The gold tags are still the example's, so they are left out.")
        return [(text, None)]
    notes(*["A model-written, model-labelled example."] * is_example)
    return [(text, None), *[(gold, Role.REFERENCE)] * bool(gold.data.strip())]


def _may_run(model: str) -> bool:
    """A download waits for the user's word."""
    allowed: set[str] = kept("tagger downloads", set)
    if model in allowed or local_folder(model):
        return True
    known = known_model(model)
    size = f"{known.megabytes:,} MB" if known else "its size is not known in advance"
    say(
        "info",
        f"{model} is not on this machine yet. It is downloaded once from huggingface.co ({size}), "
        "and then works offline. Your sentences stay here.",
    )
    st.button("Download and tag", type="primary", on_click=allowed.add, args=(model,))
    return False
