"""Reads the Corpus page's files, shows how, and offers to mend what is wrong."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ... import Corpus
from ...api.runs.model import Run, Way
from ...api.runs.reading import files_to_read
from ...core.errors import Setting
from ...core.read_spec import Join, Missing
from ...core.wording import listed, quoted
from ...reading.asking import MARKS
from ...reading.layouts import LAYOUTS
from ...reading.rows import Cells
from ...reading.table import Role
from ...reports.sheet import Sheet
from ..frame import literal, say
from ..runs import reading_of, start_run
from ..saved import workspace
from ..widgets import bound, menu
from .preview import ROWS, Previewed, first_rows, show_preview, take_setting
from .question import is_asking, show_refusal

_ROLES: dict[str, str] = {
    Role.REFERENCE: "Reference",
    Role.OUTPUT: "A system's output",
    Role.SOURCE: "Source",
    Role.OPTIONS: "Options to choose from",
    Role.ID: "Id",
    Role.TAG: "Tag",
    Role.SYSTEM: "System's name",
    Role.RUN: "Date or run",
    Role.SAMPLE: "Sample's number",
    Role.RATING: "Rating",
    Role.NUMBER: "Another number",
    Role.FINISH: "Finish reason",
    Role.ERROR: "Request's error",
    Role.UNITS: "Content units",
    Role.IGNORE: "Leave out",
}
_JOINS: dict[str, str] = {
    "": "What their texts agree with",
    Join.ID: "Id",
    Join.SOURCE: "Source",
    Join.REFERENCE: "Reference",
    Join.ORDER: "Order",
    Join.REALIGNED: "Order, undoing shifts",
}
_MISSING: dict[str, str] = {
    Missing.AUTO: "Failed are empty, absent are left out",
    Missing.SKIP: "Leave out failed and absent",
    Missing.EMPTY: "Count failed and absent as empty",
}
_NO_REFERENCES = (
    "Nothing here is named as a reference, so only the metrics that need none can score it. "
    "If a file or column is one, say so under “Preview and columns”."
)
_MOST_SYSTEMS_SHOWN = 6


def read_with_preview(run: Run) -> bool:
    """Whether the run's files give a corpus."""
    attempt, files = reading_of(run), files_to_read(run)
    corpus = attempt.corpus
    previewed = [
        Previewed(run.inputs, file.name, file, *(attempt.tables[at] if attempt.tables else ()))
        for at, file in enumerate(files)
    ]
    if attempt.error:
        with show_refusal("corpus", attempt.error, partial(_take, run, previewed), previewed):
            _offer_own_run(run)
    elif corpus and not any(corpus.references):
        say("warning", _NO_REFERENCES)
    scored = _scored_rows(corpus) if corpus else None
    layouts = {name: layout.title for name, layout in LAYOUTS.items()}
    lines = corpus.reading.notes if corpus and corpus.reading else ()
    with show_preview(
        "corpus", previewed, scored, _ROLES, layouts, lines, is_asking(attempt.error)
    ):
        _switch(
            "Reference pool", run, "pool", False, True,
            help="For references that are not aligned: each output is scored against all of them.",
        )  # fmt: skip
        history_switch(run, corpus, "in the preview")
        _offer_join(run, previewed)
        if corpus:
            _offer_split(corpus, run, previewed)
            _offer_choices(corpus, run)
    return corpus is not None


def history_switch(run: Run, corpus: Corpus | None, place: str = "") -> None:
    """The user's say on whether the run is a history. `place` tells several switches apart."""
    is_on = bool(corpus.runs if corpus else run.options.history)
    st.toggle(
        "These are runs over time",
        help="History follows each question through them, and the verdict is on the latest run.",
        **bound(f"{run.id} history {place}", is_on, partial(_set_option, run, "history")),
    )


def _set_option(run: Run, option: str, value: Any) -> None:
    run.options = replace(run.options, **{option: value})


def _switch(label: str, run: Run, option: str, off: Any, on: Any, **more: Any) -> None:
    def change(is_on: bool) -> None:
        _set_option(run, option, on if is_on else off)

    st.toggle(
        label, **bound(f"{run.id} {option}", getattr(run.options, option) == on, change), **more
    )


def _offer_choices(corpus: Corpus, run: Run) -> None:
    assert corpus.reading
    if corpus.reading.absent or corpus.reading.failed:
        choose = partial(_set_option, run, "missing")
        menu(
            "Missing outputs", f"{run.id} missing", _MISSING, run.options.missing, choose, width=340
        )
    if corpus.leftovers:
        about = (
            "Reasoning blocks, subword marks, padding and sentence marks. The signatures record it."
        )
        _switch("Remove reasoning and decoder marks", run, "clean", False, True, help=about)


def _take(run: Run, files: list[Previewed], setting: Setting) -> None:
    if setting.option == "missing":
        _set_option(run, "missing", setting.value)
    elif setting.option == "history":
        _set_option(run, "history", True)
    else:
        take_setting("corpus", files, setting)


def _offer_join(run: Run, files: list[Previewed]) -> None:
    """For files that can be joined in several ways, and wherever a question was answered with one."""
    asked = next((each.asked.join for each in files if each.asked.join), "")
    if asked or (files[1:] and any(each.table and each.table.lines for each in files)):
        menu(
            "Match rows by", f"{run.id} join", _JOINS, asked,
            lambda join: _take(run, files, Setting("join", join)), width=230,
        )  # fmt: skip


def _offer_split(corpus: Corpus, run: Run, files: list[Previewed]) -> None:
    """Offers the marks that the references hold, or that they were split at."""
    references = [text for each in corpus.references[:1000] for text in each[:1]]
    used = [how for each in files for how in each.spec.splits.values() if how not in list(Cells)]
    marks = [*used, *(mark for mark in MARKS if any(mark in text for text in references))]
    if marks:
        titles = {"": "Nothing: keep them whole"} | {mark: f"“{mark}”" for mark in marks}
        menu(
            "Split references at", f"{run.id} split", titles, used[0] if used else "",
            lambda mark: _take(run, files, Setting("split-references", mark)), width=230,
        )  # fmt: skip


def _offer_own_run(run: Run) -> None:
    """For files that do not fit the run that happened to be open when they were dropped."""
    if run.way != Way.FILES or not run.inputs.history or not run.summary:
        return
    added = [file for file in run.inputs.files if file not in run.inputs.history[-1].files]

    def move() -> None:
        files = list(map(workspace().file, added))
        run.inputs.undo()
        start_run(Way.FILES, *files)

    if added:
        names = listed((file.name for file in added), 2)
        st.button(literal(f"Start a new run with {names}"), on_click=move)


def _scored_rows(corpus: Corpus) -> Sheet:
    columns: dict[str, Any] = {"Id": corpus.ids}
    if corpus.sources:
        columns["Source"] = corpus.sources
    references = [each[:ROWS] for each in corpus.references[:ROWS]]
    for at in range(max(map(len, references))):
        title = f"Reference {at + 1}" if corpus.reference_counts[1] > 1 else "Reference"
        columns[title] = [each[at] if at < len(each) else "" for each in references]
    systems = list(corpus.systems.items())[:_MOST_SYSTEMS_SHOWN]
    return first_rows(columns | {f"System {quoted(name)}": texts for name, texts in systems})
