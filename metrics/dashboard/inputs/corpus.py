"""Where the corpus comes from: a sample, uploaded files, or pasted text."""

import streamlit as st

from ...api.runs.model import SAMPLE_PREFIX, Run, Way, own_runs
from ...api.runs.reading import REFERENCE_BOX, SYSTEM_BOX
from ...reading.samples import samples
from ..blinding import open_samples
from ..frame import notes, row, say
from ..keeping import where_files_go
from ..runs import (
    FIRST_ON_CORPUS,
    current_run,
    find_run,
    open_last,
    open_run,
    reading_of,
    start_run,
)
from ..saved import workspace
from ..widgets import bound
from .files import PASTE_HINT, box_count, pasted_text, undo_button, upload_row
from .reading import read_with_preview

_WAYS = {Way.SAMPLE: "Sample", Way.FILES: "Upload", Way.LINES: "Paste"}
_WAYS_TO_PASTE = {Way.LINES: "Lines", Way.CELLS: "A table"}
_UPLOAD_HINT = (
    "Tables, line files, or the logs of lm-eval, Inspect, promptfoo and other tools. Several files "
    "are joined. Put “ref” in a reference file's name."
)
_CELLS_HINT = (
    "Copy cells from a spreadsheet with their header, such as: reference, system A, system B."
)
_MOST_BOXES = 8


def way_picker() -> None:
    run = current_run(FIRST_ON_CORPUS)
    way = {Way.FOUND: Way.SAMPLE, Way.CELLS: Way.LINES}.get(run.way, run.way)
    st.segmented_control(
        "Text from", list(_WAYS), format_func=_WAYS.__getitem__, required=True,
        label_visibility="collapsed", **bound("corpus way", way, open_last),
    )  # fmt: skip
    if way == Way.LINES:
        st.segmented_control(
            "Paste", list(_WAYS_TO_PASTE), format_func=_WAYS_TO_PASTE.__getitem__, required=True,
            label_visibility="collapsed", **bound("way to paste", run.way, open_last),
        )  # fmt: skip
    if way == Way.SAMPLE:
        titles = {SAMPLE_PREFIX + name: samples()[name].title for name in open_samples()}
        titles |= {each.id: each.name for each in own_runs(workspace()) if each.way == Way.FOUND}
        st.selectbox(
            "Sample", list(titles), format_func=titles.__getitem__, label_visibility="collapsed",
            width=300, **bound("sample", run.id, lambda name: open_run(find_run(name) or run)),
        )  # fmt: skip


def show_origin() -> None:
    """Says where the corpus comes from, when that is not the user's own input above it."""
    run = current_run()
    if run.way == Way.SAMPLE:
        with (
            st.popover("Model-written", type="tertiary"),
            st.container(width=480),
        ):
            st.text(samples()[run.sample].note)
    elif run.way == Way.FOUND:
        notes("It came with human ratings: see Agreement.")
    elif not run.inputs.files:
        notes("(a sample, until you give some text)")


def take_input() -> bool:
    """Shows the run's files or text. False if they cannot be used, with the cause shown."""
    run = current_run()
    if run.way == Way.SAMPLE:
        return True
    if run.way == Way.FOUND:
        if error := reading_of(run).error:
            say("error", str(error))
        return not error
    if run.way == Way.FILES:
        with upload_row("corpus", run.inputs, f"{_UPLOAD_HINT} {where_files_go()}", True):
            _new_run_button(run)
    elif run.way == Way.LINES:
        _pasted_lines(run)
    else:
        pasted_text("Cells", run.id, run.inputs, "pasted.tsv", _CELLS_HINT)
        with row():
            undo_button("corpus", run.inputs)
            _new_run_button(run)
    return not run.inputs.files or read_with_preview(run)


def _new_run_button(run: Run) -> None:
    if run.inputs.files:
        about = "Start with no text. This run stays under Runs."
        if st.button("New run", type="tertiary", icon=":material/add:", help=about):
            start_run(run.way)
            st.rerun()


def _pasted_lines(run: Run) -> None:
    kinds = (("References", REFERENCE_BOX, "more references"), ("System", SYSTEM_BOX, "a system"))
    for column, (title, stem, noun) in zip(st.columns(2), kinds, strict=True):
        names = [f"{stem}-{number}.txt" for number in range(1, _MOST_BOXES + 1)]
        boxes = box_count(f"{run.id} {stem}", run.inputs, names)
        with column:
            for number, name in enumerate(names[: boxes.get()], 1):
                hint = f"One segment a line. {PASTE_HINT}"
                pasted_text(f"{title} {number}", run.id, run.inputs, name, hint)
            with row():
                st.button(
                    f"Add {noun}", icon=":material/add:", type="tertiary", on_click=boxes.set,
                    args=(boxes.get() + 1,), disabled=boxes.get() >= _MOST_BOXES,
                )  # fmt: skip
                if stem == SYSTEM_BOX:
                    st.space("stretch")
                    undo_button("corpus", run.inputs)
                    _new_run_button(run)
