"""Where gold and predicted values come from: a sample, uploaded files, or pasted text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from metrics import InputError
from metrics.corpus.reading import describe
from metrics.corpus.table import File, Role, Table
from metrics.labels.assembly import assemble
from metrics.labels.columns import Use, assign_uses
from metrics.labels.conll import CONLLU_FIELDS
from metrics.labels.model import Labelling, Task
from metrics.labels.reading import Given, LabelFormat, Layout, layout_of, read_labels
from metrics.labels.recognition import recognise
from metrics.labels.samples import SAMPLES

from ..frame import control_row, notes, say
from ..inputs.files import key_of, pasted_text, uploaded_files
from ..inputs.preview import format_menus, role_menus
from ..state import choose, choose_view, keep, kept, latest

SAMPLE, UPLOAD, LINES, COLUMNS, TAGGER = _WAYS = [
    "Sample", "Upload", "Paste lines", "Paste columns", "Tag with BERT",
]  # fmt: skip
_UPLOAD_HINT = (
    "One table (CSV, TSV, JSON, JSONL or XLSX), or a CoNLL, CoNLL-U or line file for each system. "
    "A file of gold values has “gold” in its name. Nothing leaves this machine."
)
_COLUMNS_HINT = (
    "Cells from a spreadsheet with a header such as: text, gold, system A, system B.\n"
    "Or CoNLL columns, of which the last two are gold and predicted. Click outside the box to score."
)
_TASKS: dict[str, str] = {
    Task.CLASSES: "Classes",
    Task.TAGS: "Token tags",
    Task.SPANS: "Entity spans",
    Task.NUMBERS: "Numbers",
}
_USES: dict[str, str] = {
    Use.GOLD: "Gold",
    Use.PREDICTED: "Predicted",
    Use.SCORE: "A label's score",
    Use.TEXT: "Text or word",
    Use.SENTENCE: "Sentence id",
    Use.IGNORE: "Leave out",
}
_LAYOUTS: dict[str, str] = {
    "": "Recognise it",
    Layout.TABLE: "A table",
    Layout.LINES: "Line files",
    Layout.CONLL: "CoNLL columns",
    Layout.CONLLU: "CoNLL-U",
}
_MOST_SYSTEM_BOXES = 5


@dataclass(frozen=True, eq=False)
class Columns:
    table: Table
    uses: dict[str, Use]


def way_picker() -> str:
    return choose_view(_WAYS, "labels way", "Labels from")


def take_labels(way: str, toolbar_slot: Any) -> Labelling | None:
    """None while there is nothing that can be scored, with the cause shown."""
    messages = None
    try:
        if way == SAMPLE:
            return _sample(toolbar_slot)
        given = _given(way)
        if not given:
            return None
        messages = st.container()
        columns = read_columns(given, read_labels, Layout.LINES if way == LINES else None)
        labelling = _assembled(columns, f"labels {key_of(given)}", toolbar_slot)
    except InputError as error:
        with messages or st.container():
            say("error", str(error))
        return None
    with messages:
        notes(*[describe(columns.uses)] * (way != LINES), *labelling.notices)
    return labelling


def read_columns(
    given: Given, read: Callable[[Given, LabelFormat], Table], layout: Layout | None
) -> Columns:
    """Shows the folded preview, unless the `layout` leaves nothing to choose."""
    key, files = f"labels {key_of(given)}", tuple(given)
    if layout:
        table = latest(
            "labels table", (files, read), partial(read, given, LabelFormat(layout=layout))
        )
        return latest("labels columns", (table,), lambda: Columns(table, assign_uses(table)))
    with st.expander("Preview and columns", key="labels preview"):
        menus = control_row()
        basic = format_menus(key, menus)
        with menus:
            name = choose(
                "Layout", list(_LAYOUTS), f"{key} layout", format_func=_LAYOUTS.get, width=170
            )
            field = str(st.session_state.get(f"chosen {key} field", "upos"))
            how = LabelFormat(
                basic.encoding, basic.header, basic.sheet, Layout(name) if name else None, field
            )
            found = latest(
                "labels layout", (files, how), partial(layout_of, [f for f, _ in given], how)
            )
            if found == Layout.CONLLU:
                choose(
                    "Field", list(CONLLU_FIELDS), f"{key} field", format_func=str.upper, width=130
                )
            table = latest("labels table", (files, read, how), partial(read, given, how))
            if len(table.sheets) > 1:
                choose("Sheet", table.sheets, f"{key} sheet", table.sheet, width=200)
        guessed = latest("labels uses", (table,), partial(assign_uses, table))
        changed = role_menus(table, guessed, _USES, key)
    uses = guessed | {name: Use(use) for name, use in changed.items()}
    return latest("labels columns", (table, *uses.items()), partial(Columns, table, uses))


def _sample(toolbar_slot: Any) -> Labelling:
    with toolbar_slot:
        name = choose(
            "Sample", list(SAMPLES), "labels sample", format_func=lambda each: SAMPLES[each].title,
            label_visibility="collapsed", width=150,
        )  # fmt: skip
    notes(SAMPLES[name].note)

    def read() -> Columns:
        table = read_labels(SAMPLES[name].files(), LabelFormat())
        return Columns(table, assign_uses(table))

    return _assembled(latest("labels sample columns", name, read), f"labels {name}", toolbar_slot)


def _given(way: str) -> Given:
    if way == UPLOAD:
        return uploaded_files("labels", _UPLOAD_HINT)
    if way == COLUMNS:
        file = pasted_text("Columns", "labels columns box", "pasted.txt", _COLUMNS_HINT)
        return [(file, None)] if file.data.strip() else []
    boxes = kept("labels boxes", lambda: 1)
    hint = (
        "One label or number a line, or one sentence's tags a line. Click outside the box to score."
    )
    given: list[tuple[File, Role | None]] = []
    for number, column in enumerate(st.columns(boxes + 1)):
        title = f"System {number}" if number else "Gold"
        with column:
            file = pasted_text(title, f"labels {title}", title, hint)
        if number < 2 or file.data.strip():
            given.append((file, Role.OUTPUT if number else Role.REFERENCE))
    st.button(
        "Add a system", icon=":material/add:", on_click=keep, args=("labels boxes", boxes + 1),
        disabled=boxes >= _MOST_SYSTEM_BOXES, type="tertiary",
    )  # fmt: skip
    if empty := [file.name for file, _ in given if not file.data.strip()]:
        notes(f"Fill in {' and '.join(empty)} to see the scores.")
    return [] if empty else given


def _assembled(columns: Columns, key: str, toolbar_slot: Any) -> Labelling:
    recognised = latest("labels task", columns, partial(recognise, columns.table, columns.uses))
    with toolbar_slot:
        task = choose(
            "Kind of task", list(_TASKS), f"{key} task", recognised, width=195,
            format_func=lambda each: f"Task: {_TASKS[each].lower()}", label_visibility="collapsed",
        )  # fmt: skip
    return latest(
        "labelling", (columns, task), partial(assemble, columns.table, columns.uses, Task(task))
    )
