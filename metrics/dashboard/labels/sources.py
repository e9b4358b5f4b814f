"""Where gold and predicted values come from: a sample, uploaded files, or pasted text."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from ... import InputError
from ...core.read_spec import FileSpec
from ...core.wording import counted, quoted
from ...labels.assembly import assemble
from ...labels.columns import Use, assign_uses
from ...labels.conll import CONLLU_FIELDS
from ...labels.model import Labelling, Task
from ...labels.reading import Given, LabelLayout, read_labels
from ...labels.recognition import recognise
from ...labels.samples import SAMPLES
from ...reading.account import describe
from ...reading.table import Role, Table
from ...reports.sheet import Sheet
from ..frame import notes, row
from ..inputs.files import PASTE_HINT, box_count, pasted_text, undo_button, upload_row
from ..inputs.preview import ROWS, Previewed, first_rows, show_preview, take_setting
from ..inputs.question import is_asking, show_refusal
from ..keeping import where_files_go
from ..saved import chosen, saved
from ..state import latest
from ..widgets import Field, choose, choose_view
from .choices import LabelChoices, LabelInputs, Supplied, label_choice

Read = Callable[[Given, FileSpec, str], tuple[Table, FileSpec]]

SAMPLE, UPLOAD, LINES, COLUMNS, TAGGER = _WAYS = [
    "Sample", "Upload", "Paste lines", "Paste columns", "Tag with BERT",
]  # fmt: skip
_UPLOAD_HINT = (
    "One table (CSV, TSV, JSON, JSONL, XLSX or Parquet), or a table, CoNLL, CoNLL-U or line file "
    "for each system. Put “gold” in the name of a file of gold values."
)
_COLUMNS_HINT = (
    "Cells from a spreadsheet with a header such as: text, gold, system A, system B.\n"
    "Or CoNLL columns, of which the last two are gold and predicted."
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
    LabelLayout.TABLE: "A table",
    LabelLayout.LINES: "Line files",
    LabelLayout.CONLL: "CoNLL columns",
    LabelLayout.CONLLU: "CoNLL-U",
}
_MOST_SYSTEM_BOXES = 5


@dataclass(frozen=True, eq=False)
class Columns:
    table: Table
    spec: FileSpec
    uses: dict[str, Use]


def way_picker() -> str:
    return choose_view(_WAYS, label_choice("way"), "Labels from")


def take_labels(way: str, toolbar_slot: Any) -> Labelling | None:
    """None while there is nothing that can be scored, with the cause shown."""
    if way == SAMPLE:
        return _sample(toolbar_slot)
    if not (given := _given(way)):
        return None
    columns = labelling = refusal = None
    try:
        columns = read_columns(given, read_labels, LabelLayout.LINES if way == LINES else None)
        labelling = _assembled(columns, given.key, toolbar_slot)
        units = counted(len(labelling.lengths), labelling.unit_noun)
        line = f"{units}, {counted(len(labelling.systems), 'system')}."
        notes(line if way == LINES else f"{line} {describe(columns.uses)}", *labelling.notices)
    except InputError as error:
        refusal, files = error, [_previewed(given, columns)]
        show_refusal("labels", error, partial(take_setting, "labels", files), files)
    if way != LINES:
        show_columns(given, columns, scored_rows(labelling) if labelling else None, refusal)
    return labelling


def read_columns(given: Supplied, read: Read, layout: LabelLayout | None) -> Columns:
    asked = given.held.asked_for(given.key)
    asked = replace(asked, layout=layout or asked.layout)
    field = chosen(LabelChoices).conllu_field
    inputs = given.files, read, replace(asked, columns={}), field
    table, spec = latest("labels table", inputs, lambda: read(given.opened(), asked, field))
    return latest(
        "labels columns",
        (table, asked.columns),
        lambda: Columns(table, spec, assign_uses(table, asked.columns)),
    )


def _previewed(given: Supplied, columns: Columns | None) -> Previewed:
    """The files of labels are one table, so the preview has one set of choices for them all."""
    file = Previewed(given.held, given.key, given.files[0][0])
    if columns:
        file = replace(file, spec=replace(columns.spec, columns=columns.uses), table=columns.table)
    return file


def show_columns(
    given: Supplied,
    columns: Columns | None,
    scored: Sheet | None,
    refusal: InputError | None = None,
) -> None:
    file = _previewed(given, columns)
    with show_preview("labels", [file], scored, _USES, _LAYOUTS, is_asking=is_asking(refusal)):
        if file.spec.layout == LabelLayout.CONLLU or chosen(LabelChoices).conllu_field != "upos":
            fields = list(CONLLU_FIELDS)
            choose("Field", fields, label_choice("conllu_field"), format_func=str.upper, width=130)


def scored_rows(labelling: Labelling) -> Sheet:
    sides = {"Text": labelling.texts} if any(labelling.texts[:100]) else {}
    sides |= {"Gold": labelling.gold}
    sides |= {f"System {quoted(name)}": values for name, values in labelling.systems.items()}
    units = [labelling.items_of(unit) for unit in range(min(ROWS, len(labelling.lengths)))]
    return first_rows({name: [" ".join(v[at]) for at in units] for name, v in sides.items()})


def _sample(toolbar_slot: Any) -> Labelling:
    with toolbar_slot:
        name = choose(
            "Sample", list(SAMPLES), label_choice("sample"), format_func=lambda each: SAMPLES[each].title,
            label_visibility="collapsed", width=150,
        )  # fmt: skip
    notes(SAMPLES[name].note)

    def read() -> Columns:
        table, spec = read_labels(SAMPLES[name].files(), FileSpec())
        return Columns(table, spec, assign_uses(table))

    return _assembled(latest("labels sample columns", name, read), name, toolbar_slot)


def _given(way: str) -> Supplied | None:
    inputs = saved(LabelInputs)
    if way == UPLOAD:
        upload_row("labels", inputs.uploads, f"{_UPLOAD_HINT} {where_files_go()}", True)
        return Supplied.all_of(inputs.uploads)
    if way == COLUMNS:
        pasted_text(
            "Columns", "labels", inputs.columns, "pasted.txt", f"{_COLUMNS_HINT} {PASTE_HINT}"
        )
        with row():
            undo_button("labels", inputs.columns)
        return Supplied.all_of(inputs.columns)
    held, systems = inputs.lines, [f"System {n}" for n in range(1, _MOST_SYSTEM_BOXES + 1)]
    boxes = box_count("labels", held, systems)
    titles = ["Gold", *systems[: boxes.get()]]
    hint = f"One label or number a line, or one sentence's tags a line. {PASTE_HINT}"
    given = Supplied(held, [])
    for title, column in zip(titles, st.columns(len(titles)), strict=True):
        with column:
            if file := pasted_text(title, "labels", held, title, hint):
                given.files.append((file, Role.REFERENCE if title == "Gold" else Role.OUTPUT))
    with row():
        st.button(
            "Add a system", icon=":material/add:", on_click=boxes.set, args=(boxes.get() + 1,),
            disabled=boxes.get() >= _MOST_SYSTEM_BOXES, type="tertiary",
        )  # fmt: skip
        undo_button("labels", held)
    if empty := [title for title in titles[:2] if not held.named(title)]:
        notes(f"Fill in {' and '.join(empty)} to see the scores.")
    return None if empty else given


def _assembled(columns: Columns, key: str, toolbar_slot: Any) -> Labelling:
    recognised = latest("labels task", columns, partial(recognise, columns.table, columns.uses))
    with toolbar_slot:
        task = choose(
            "Kind of task", list(_TASKS), Field(chosen(LabelChoices).tasks, key), recognised, width=180,
            format_func=lambda each: f"Task: {_TASKS[each].lower()}", label_visibility="collapsed",
        )  # fmt: skip
    return latest(
        "labelling", (columns, task), partial(assemble, columns.table, columns.uses, Task(task))
    )
