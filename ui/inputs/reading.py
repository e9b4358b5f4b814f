"""Reads the Corpus page's files, shows how, and offers to mend what is wrong."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from metrics import Corpus, InputError
from metrics.core.read_spec import Join, Missing
from metrics.reading.layouts import LAYOUTS
from metrics.reading.table import Role
from metrics.reports.sheet import Sheet
from metrics.runs.model import Run, Way
from metrics.runs.reading import files_to_read
from metrics.wording import listed, quoted

from ..frame import literal, row, say
from ..runs import reading_of, start_run
from ..saved import workspace
from ..widgets import bound, menu
from .preview import ROWS, Previewed, first_rows, give_role, show_preview

_ROLES: dict[str, str] = {
    Role.REFERENCE: "Reference",
    Role.OUTPUT: "A system's output",
    Role.SOURCE: "Source",
    Role.ID: "Id",
    Role.TAG: "Tag",
    Role.SYSTEM: "System's name",
    Role.SAMPLE: "Sample's number",
    Role.RATING: "Rating",
    Role.NUMBER: "Another number",
    Role.FINISH: "Finish reason",
    Role.ERROR: "Request's error",
    Role.UNITS: "Content units",
    Role.IGNORE: "Leave out",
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
        with row():
            say("error", str(attempt.error))
            _offer_fix(attempt.error, run, previewed)
            _offer_own_run(run)
    elif corpus and not any(corpus.references):
        say("warning", _NO_REFERENCES)
    scored = _scored_rows(corpus) if corpus else None
    layouts = {name: layout.title for name, layout in LAYOUTS.items()}
    lines = corpus.reading.notes if corpus and corpus.reading else ()
    with show_preview("corpus", previewed, scored, _ROLES, layouts, lines):
        _switch(
            "Reference pool", run, "pool", False, True,
            help="For references that are not aligned: each output is scored against all of them.",
        )  # fmt: skip
        if corpus:
            _offer_choices(corpus, run)
    return corpus is not None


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


def _offer_fix(error: InputError, run: Run, files: list[Previewed]) -> None:
    """A button that does what the command line would advise."""
    fix = error.fix
    if fix[:1] == ("--join",):

        def join_by_order() -> None:
            for each in files:
                run.inputs.ask(each.key, join=Join.ORDER)

        st.button("Join them by order", on_click=join_by_order)
    elif fix[:1] == ("--missing",):
        st.button("Count them as empty", on_click=_set_option, args=(run, "missing", Missing.EMPTY))
    elif fix[:1] == ("--column",):
        roles = dict(each.rsplit("=", 1) for each in fix[1::2])

        def give_roles() -> None:
            for each in files:
                for name, role in roles.items():
                    if each.table and str(error).startswith(each.table.name):
                        give_role("corpus", each, name, role)

        label = ", ".join(f"{quoted(name)}: {_ROLES[role].lower()}" for name, role in roles.items())
        st.button(literal(f"Read {label}"), on_click=give_roles)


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
