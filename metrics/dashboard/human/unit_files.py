"""An uploaded file of content units, which is previewed before it changes the saved ones."""

from dataclasses import replace
from functools import partial

import streamlit as st

from ... import Corpus, InputError
from ...core.file import File
from ...core.wording import counted
from ...human.pyramid_files import UnitRole, pyramids_from, pyramids_sheet, units_table
from ...reports.sheet import Sheet
from ...scorers.pyramid.method import Pyramids
from ...store.files import FileSet
from ..frame import notes, row, say
from ..inputs.preview import ROWS, Previewed, show_preview
from ..loaded_corpus import loaded
from ..saved import workspace
from ..state import latest
from .pyramid_desk import Desk

_ROLES: dict[str, str] = {
    UnitRole.ID: "Segment's id",
    UnitRole.UNIT: "Content unit",
    UnitRole.WEIGHT: "Weight",
    UnitRole.TICKS: "This system's ticks",
    UnitRole.IGNORE: "Leave out",
}


def _waiting() -> FileSet:
    return loaded().run.ratings.waiting_units


def take_upload(files: list[File]) -> None:
    _waiting().files = tuple(map(workspace().put, files))


def _drop_first() -> None:
    _waiting().files = _waiting().files[1:]


def show_upload(desk: Desk) -> None:
    """Shows the first file that waits to be added."""
    held = _waiting()
    if not held.files:
        return
    file, corpus = held.files[0], desk.corpus
    key = f"units {file.key}"
    asked, previewed, pyramids = held.asked_for(file.name), Previewed(held, file.name, file), None
    with row():
        try:
            table, spec = latest(
                "units table",
                (key, asked, corpus.text_fingerprint),
                lambda: units_table(workspace().file(file), corpus, asked),
            )
            previewed = Previewed(held, file.name, file, spec, table)
            pyramids = latest("units read", table, partial(pyramids_from, table, spec, corpus))
        except InputError as error:
            say("error", str(error))
        if pyramids:
            units = counted(sum(len(each.units) for each in pyramids.values()), "content unit")
            line = f"{file.name}: {units} for {counted(len(pyramids), 'segment')}, joined by id"
            if replaced := set(pyramids) & set(desk.pyramids):
                line += f"; {counted(len(replaced), 'segment')} had units, which these replace; ticks stay"
            notes(f"{line}.", *table.notices)
            st.button("Add these units", type="primary", on_click=_add, args=(desk, pyramids))
        st.button("Remove the file", on_click=_drop_first)
    show_preview("units", [previewed], _scored_rows(corpus, pyramids) if pyramids else None, _ROLES)


def _add(desk: Desk, pyramids: Pyramids) -> None:
    if desk.store(pyramids):
        _drop_first()


def _scored_rows(corpus: Corpus, pyramids: Pyramids) -> Sheet:
    sheet = pyramids_sheet(corpus, dict(list(pyramids.items())[:ROWS]))
    return replace(sheet, rows=sheet.rows[:ROWS])
