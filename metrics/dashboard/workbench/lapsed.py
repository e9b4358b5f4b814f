"""Says which of the user's choices no longer fit the run's files.

Such a choice is passed over but kept, so it holds again after an Undo, until the user drops it.
"""

from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

from ...api.runs.marks import lapsed_marks
from ...api.runs.model import Run
from ...api.runs.reading import files_to_read, lapsed_columns
from ...core.wording import counted, listed, quoted
from ...human.column_metric import numeric_columns
from ..frame import row, say
from ..loaded_corpus import Loaded
from ..runs import reading_of
from ..saved import workspace
from ..state import latest

Lapsed = tuple[str, Callable[[], object]]  # a sentence, and what drops the choice


def show_lapsed_choices(source: Loaded) -> None:
    lapsed = [*_of_files(source.run), *_of_view(source), *_of_marks(source)]

    def drop_them() -> None:
        for _, drop in lapsed:
            drop()

    if lapsed:
        with row(key="lapsed"):
            say("warning", " ".join(sentence for sentence, _ in lapsed))
            st.button("Dismiss", key="dismiss lapsed", on_click=drop_them)


def _of_files(run: Run) -> Iterator[Lapsed]:
    if workspace().is_damaged(Run, run.id):
        sentence = "A part of this run was damaged on the disk, so check its files and settings."
        yield sentence, partial(workspace().discard_damaged, Run, run.id)
    tables = reading_of(run).tables if run.inputs.files else ()
    for file, (_, table) in zip(files_to_read(run), tables, strict=False):
        asked = run.inputs.asked_for(file.name)
        if gone := lapsed_columns(asked, table):
            kept = {name: role for name, role in asked.columns.items() if name not in gone}
            yield (
                f"{file.name} no longer has {listed(map(quoted, gone))}, to which you gave a role. "
                "See “Preview and columns” for how it is read now.",
                partial(run.inputs.ask, file.name, columns=kept),
            )


def _of_view(source: Loaded) -> Iterator[Lapsed]:
    view, plan, change = source.view, source.plan, source.change_view
    if view.baseline not in ("", plan.baseline) and len(source.corpus.systems) > 1:
        yield (
            f"Your baseline {quoted(view.baseline)} has gone, so {quoted(plan.baseline)} stands in.",
            partial(change, baseline=""),
        )
    if view.tag != plan.tag:
        yield (
            f"No segment has the tag {quoted(': '.join(view.tag))} any more, so all are shown.",
            partial(change, tag=()),
        )
    if view.resample_by != plan.resample_by:
        yield (
            f"The segments can no longer be resampled by {quoted(view.resample_by)}.",
            partial(change, resample_by=""),
        )
    if names := (*view.higher_columns, *view.lower_columns):
        present = latest("numeric columns", source, partial(numeric_columns, source.corpus))
        if gone := [name for name in names if name not in present]:
            higher = tuple(name for name in view.higher_columns if name in present)
            lower = tuple(name for name in view.lower_columns if name in present)
            yield (
                f"You made {listed(map(quoted, gone))} a metric, and the files no longer have it.",
                partial(change, higher_columns=higher, lower_columns=lower),
            )


def _of_marks(source: Loaded) -> Iterator[Lapsed]:
    run = source.run
    find = partial(lapsed_marks, run, source.corpus)
    if marks := latest("lapsed marks", (source, frozenset(run.fine)), find):
        yield (
            f"The output has changed or gone for {counted(len(marks), 'finding')} marked as fine.",
            partial(run.fine.difference_update, marks),
        )
