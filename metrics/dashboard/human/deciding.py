"""Which of a run's marks decide its verdict: the user's own, a study's, a file's or a column's."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from ... import InputError
from ...evaluation.marks import Marks
from ...human.judgments import Judgments
from ...human.marks import grade_columns, marks_from
from ...human.own_marks import CHECKED, OwnMarks
from ...human.reading import COLUMNS_TITLE
from ..frame import literal, row
from ..state import latest
from ..workbench.focus import Bench
from .choices import human_choices
from .off_scale import as_answered
from .results import own_marks
from .sources import known_judgments

NO_MARKS = "None: the metrics decide"


def with_marks(bench: Bench) -> Bench:
    """The bench with people's marks. If their file cannot be read, Rate and Agreement say why."""
    try:
        fresh = own_marks()
    except InputError:
        return bench
    # The same objects until a mark comes, so that the verdict is not computed again.
    own = latest("own marks", fresh.state, lambda: fresh)
    marks = _deciding_marks(own, known_judgments())
    return replace(bench, marks=marks, corrections=own.corrections, own_marks=fresh)


def deciding_title(found: dict[str, Judgments], own: OwnMarks) -> str:
    """The user's choice, or else the first. A corpus's columns may be a tool's, so they wait to be chosen.

    Marks that are left from other outputs come last.
    """
    chosen = human_choices().deciding
    if chosen in found or chosen == NO_MARKS:
        return chosen
    titles = [title for title in found if not title.startswith(COLUMNS_TITLE)]
    return min(
        titles, key=lambda title: title == CHECKED and not own.were_made_here, default=NO_MARKS
    )


def deciding_dimension(study: Judgments) -> str:
    chosen = human_choices().deciding_dimension
    return chosen if chosen in study.dimensions else study.dimensions[0]


def offer_columns(bench: Bench) -> None:
    """Asks whether people filled in a column of right or wrong, which a tool may have."""
    choices = human_choices()
    if (bench.marks and not bench.marks.waiting) or choices.deciding or choices.declines_columns:
        return
    for name in latest("grade columns", bench.corpus, partial(grade_columns, bench.corpus))[:1]:
        with row(gap="small"):
            question = f"The column “{name}” says which outputs are right. Did people fill it in?"
            st.caption(literal(question), width="content")
            if st.button("Yes, let it decide"):
                choices.deciding, choices.deciding_dimension = COLUMNS_TITLE, name
                st.rerun()
            st.button(
                "No", type="tertiary", on_click=setattr, args=(choices, "declines_columns", True)
            )


def _deciding_marks(own: OwnMarks, found: dict[str, Judgments]) -> Marks | None:
    title = deciding_title(found, own)
    if title == CHECKED:
        return own.marks
    if study := found.get(title):
        dimension = deciding_dimension(study)
        if human_choices().deciding == title or dimension not in study.unsure:
            with suppress(InputError):  # the check's screen asks about a rating off the scale
                study = as_answered(study, dimension)
                return latest("marks", (study, dimension), partial(marks_from, study, dimension))
    return None
