"""The ways on from a file of ratings that is not about the loaded corpus."""

from functools import partial

import streamlit as st

from ...api.runs.model import Ratings, Way
from ...core.file import File
from ...store.files import StoredFile
from ..frame import notes, row, titled
from ..inputs.files import add_files, drop_zone
from ..runs import start_run
from ..saved import workspace

_HINT = "the outputs that were rated, with their ids and references"


def offer_ways_on(file: StoredFile, ratings: Ratings) -> None:
    """Offer to upload the rated texts, or to see what the ratings say without them."""
    with row(border=True):
        drop_zone("The rated texts", f"texts for {file.key}", partial(_take_texts, file, ratings))
        if file.key in ratings.without_texts:
            notes(f"To compare metrics with these ratings, upload {_HINT}.")
            return
        st.html(titled("Are they ratings of other texts?", beside=f"Upload {_HINT}."))
        st.button(
            "Go on without texts", key=f"no texts for {file.key}",
            on_click=ratings.without_texts.add, args=(file.key,),
            help="Shows how well the raters agree, and which system they prefer.",
        )  # fmt: skip


def _take_texts(file: StoredFile, ratings: Ratings, texts: list[File]) -> None:
    """Makes a run of the texts, and moves the ratings there with the roles chosen for them."""
    run = start_run(Way.FILES)
    add_files(run.inputs, texts)
    add_files(run.ratings.uploads, [workspace().file(file)])
    run.ratings.uploads.choices = dict(ratings.uploads.choices)
    ratings.uploads.remove(file.name)
    ratings.without_texts.discard(file.key)
