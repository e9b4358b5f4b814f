"""Tag with BERT: the user's sentences, the choice of model, and the run."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from ... import InputError
from ...core.downloads import ONLY_THE_HOST
from ...core.file import File
from ...core.launch import TAGGER, named_models
from ...core.wording import counted
from ...labels.reading import LabelLayout, read_sentences
from ...labels.tagging import Sentences, Tagging, sentences_in, tag
from ...reading.table import Role
from ...reports.sheet import Sheet
from ...scorers.learned.catalogue import known_model, local_folder, short_name
from ...scorers.learned.tagger import DEFAULT_TAGGER
from ..frame import notes, row, say
from ..host import is_host
from ..inputs.files import pasted_text, text_of, undo_button, upload_row
from ..inputs.preview import ROWS, first_rows
from ..jobs import forget, show_progress, start
from ..keeping import where_files_go
from ..saved import saved, workspace
from ..state import latest, of_this_tab
from ..widgets import choose, toggle
from .choices import LabelInputs, Supplied, label_choice
from .sources import read_columns, scored_rows, show_columns

_SENTENCES, _GOLD = "Sentences", "Gold tags"  # the names of the boxes' files
_EXAMPLE = {
    _SENTENCES: "Hokusai painted Mount Fuji again and again.\n"
    "The Beatles played in Hamburg before they had a hit.\n"
    "Washington crossed the Delaware at night.",
    _GOLD: "B-PER O B-LOC I-LOC O O O O\nO B-ORG O O B-LOC O O O O O O\nB-PER O O B-LOC O O O",
}
_FILE_HINT = "Sentences, one a line; or a CoNLL, CoNLL-U or table file of words and gold tags."


@dataclass
class _Downloads:
    allowed: set[str] = field(default_factory=set)


def take_tagging(toolbar_slot: Any) -> Tagging | None:
    """None until the model has tagged the sentences, with the cause or the progress shown."""
    with toolbar_slot:
        models = list(dict.fromkeys(map(short_name, [DEFAULT_TAGGER, *named_models(TAGGER)])))
        model = choose(
            "Model", models, label_choice("tagger_model"), label_visibility="collapsed", width=240
        )
        is_file = toggle("From a file", label_choice("tags_a_file"))
    given = _uploaded() if is_file else _typed()
    if not given:
        return None
    columns = sentences = None
    try:
        columns = read_columns(given, read_sentences, None if is_file else LabelLayout.LINES)
        sentences = latest(
            "tagger words", columns, partial(sentences_in, columns.table, columns.uses)
        )
    except InputError as error:
        say("error", str(error))
    if is_file:
        show_columns(given, columns, _scored_rows(sentences) if sentences else None)
    if not (columns and sentences):
        return None
    if not _may_run(model):
        return None
    run = start("tagger", (sentences, model), partial(tag, sentences, model))
    if run.result is None:
        show_progress("tagger", run)
        if run.error:
            st.button("Try again", on_click=forget, args=("tagger",))
        return None
    notes(*(run.result.labelling.notices if run.result.labelling else columns.table.notices))
    return run.result


def _scored_rows(sentences: Sentences) -> Sheet:
    notes(f"{counted(len(sentences.words), 'sentence')} to tag.")
    if sentences.labelling:
        return scored_rows(sentences.labelling)
    return first_rows({"Words": list(map(" ".join, sentences.words[:ROWS]))})


def _uploaded() -> Supplied | None:
    held = saved(LabelInputs).tagger_uploads
    upload_row("tagger", held, f"{_FILE_HINT} {where_files_go()}")
    return Supplied.all_of(held)


def _typed() -> Supplied | None:
    inputs = saved(LabelInputs)
    held = inputs.tagger_lines
    if not inputs.had_tagger_example:
        files = (File(name, text.encode()) for name, text in _EXAMPLE.items())
        held.files, inputs.had_tagger_example = tuple(map(workspace().put, files)), True
    left, right = st.columns([3, 2])
    with left:
        hint = "They are tagged when you pause."
        text = pasted_text("Sentences, one a line", "tagger", held, _SENTENCES, hint)
    with right:
        hint = "A tag for each word and punctuation mark, such as: B-PER O O B-LOC O"
        gold = pasted_text("Gold tags, if you have them", "tagger", held, _GOLD, hint)
    as_given = [name for name, example in _EXAMPLE.items() if text_of(held, name) == example]
    with row():
        if not text:
            notes("Type a sentence to see its tags.")
        elif as_given == [_GOLD]:
            notes("The gold tags are still the example's, so they are left out.")
            gold = None
        elif as_given == [_SENTENCES, _GOLD]:
            notes("A model-written, model-labelled example.")
        undo_button("tagger", held)
    if not text:
        return None
    return Supplied(held, [(text, None), (gold, Role.REFERENCE)] if gold else [(text, None)])


def _may_run(model: str) -> bool:
    """A download waits for the user's word."""
    allowed = of_this_tab(_Downloads).allowed
    if model in allowed or local_folder(model):
        return True
    if not is_host():
        say("info", f"{model} has not been downloaded. {ONLY_THE_HOST}")
        return False
    known = known_model(model)
    size = f"{known.megabytes:,} MB" if known else "its size is not known in advance"
    say(
        "info",
        f"{model} is not on this machine yet. It is downloaded once from huggingface.co ({size}), "
        "and then works offline. Your sentences stay here.",
    )
    st.button("Download and tag", type="primary", on_click=allowed.add, args=(model,))
    return False
