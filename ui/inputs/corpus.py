"""Where the corpus comes from: a sample, uploaded files, or pasted text."""

from dataclasses import replace
from functools import partial

import streamlit as st

from metrics import Corpus, InputError
from metrics.corpus.assembly import assemble
from metrics.corpus.model import Unit
from metrics.corpus.reading import Format, describe, read_files, read_table
from metrics.corpus.roles import assign_roles
from metrics.corpus.samples import samples
from metrics.corpus.table import Role, Table
from metrics.wording import listed

from ..frame import control_row, notes, say
from ..loaded_corpus import DEFAULT_SAMPLE, Loaded, loaded, sample_corpus, use
from ..state import choose, choose_view, keep, kept, latest
from .files import Given, key_of, pasted_lines, pasted_text, uploaded_files
from .preview import format_menus, role_menus

_SAMPLE, _UPLOAD, _LINES, _CELLS = _WAYS = ["Sample", "Upload", "Paste lines", "Paste a table"]
_UPLOAD_HINT = (
    "A text file for each system and reference, one segment a line, with “ref” in the references' "
    "names. Or one table: CSV, TSV, JSON, JSONL or XLSX. Nothing leaves this machine."
)
_NO_REFERENCES = (
    "Nothing here is named as a reference, so only the metrics that need none can score it. "
    "If a file or column is one, say so under “Preview, columns and reference pool”."
)
_ROLES: dict[str, str] = {
    Role.REFERENCE: "Reference",
    Role.OUTPUT: "A system's output",
    Role.SOURCE: "Source",
    Role.ID: "Id",
    Role.TAG: "Tag",
    Role.SYSTEM: "System's name",
    Role.RATING: "Human rating",
    Role.UNITS: "Content units",
    Role.IGNORE: "Leave out",
}


def adopt(source: Loaded) -> None:
    """Loads a corpus that another page found, and lists it among the samples so that it stays."""
    _adopted()[source.title] = source
    choose_sample(source.title)


def choose_sample(name: str) -> None:
    keep("chosen sample", name)
    keep("corpus way", _SAMPLE)
    _load(_adopted().get(name) or sample_corpus(name))


def add_units(corpus: Corpus) -> None:
    """Takes the loaded corpus with content units, which it then has whenever it is loaded again."""
    _with_units()[corpus.text_fingerprint] = corpus.units
    _load(loaded())


def _adopted() -> dict[str, Loaded]:
    return kept("adopted corpora", dict)


def _with_units() -> dict[str, tuple[tuple[Unit, ...], ...] | None]:
    return kept("content units", dict)


def _load(source: Loaded) -> None:
    corpus = source.corpus
    units = _with_units().get(corpus.text_fingerprint) or corpus.units
    if units != corpus.units:
        corpus = latest("corpus with units", (corpus, units), partial(corpus.with_units, units))
        source = replace(source, corpus=corpus, has_added_units=True, scores={})
    use(source)


def way_picker() -> str:
    way = choose_view(_WAYS, "corpus way", "Text from")
    if way == _SAMPLE:
        titles = {name: sample.title for name, sample in samples().items()}
        titles |= {title: title for title in _adopted()}
        name = choose(
            "Sample", list(titles), "sample", DEFAULT_SAMPLE,
            format_func=titles.get, label_visibility="collapsed", width=300,
        )  # fmt: skip
        _load(_adopted().get(name) or sample_corpus(name))
    return way


def show_origin(way: str) -> None:
    """Says where the corpus comes from, when that is not the user's own input above it."""
    if way != _SAMPLE:
        notes(
            *["(the last corpus, until you give some text)"] * (not st.session_state["has input"])
        )
    elif sample := samples().get(st.session_state["sample"]):
        with (
            st.popover("About this model-written sample", type="tertiary"),
            st.container(width=480),
        ):
            st.text(sample.note)
    else:
        notes("It came with human ratings: see Agreement.")


def take_input(way: str) -> bool:
    """Loads what was given. False if that cannot be used, with the cause shown."""
    if way == _SAMPLE:
        return True
    if way == _UPLOAD:
        given = uploaded_files("corpus", _UPLOAD_HINT)
    elif way == _LINES:
        given = pasted_lines()
    else:
        hint = "Copy cells from a spreadsheet with their header, such as: reference, system A, system B."
        cells = pasted_text("Cells", "paste cells", "pasted.tsv", hint)
        given = [(cells, None)] if cells.data.strip() else []
    keep("has input", bool(given))
    if not given:
        return True
    messages, details = st.container(), st.container()
    try:
        with details:
            lines = _read(given, way)
    except InputError as error:
        with messages:
            say("error", str(error))
        return False
    with messages:
        notes(*lines)
        if not any(loaded().corpus.references):
            say("warning", _NO_REFERENCES)
    return True


def _read(given: Given, way: str) -> list[str]:
    key = key_of(given)
    with st.expander("Preview, columns and reference pool", key="preview box"):
        menus = control_row()
        how = format_menus(key, menus)
        pool = menus.toggle(
            "Reference pool", key=f"{key} pool", persist_state="session",
            help="For references that are not aligned: each output is scored against all of them.",
        )  # fmt: skip
        read = (
            partial(read_table, given[0][0], how)
            if way == _CELLS
            else partial(read_files, given, how)
        )
        table = latest("table", (tuple(given), how), read)
        if len(table.sheets) > 1:
            with menus:
                choose("Sheet", table.sheets, f"{key} sheet", table.sheet, width=200)
        guessed = latest("roles", (tuple(given), how), partial(assign_roles, table))
        changed = role_menus(table, guessed, _ROLES, key)
    roles = guessed | {name: Role(role) for name, role in changed.items()}
    inputs = tuple(given), how, tuple(roles.items()), pool
    corpus = latest("corpus", inputs, partial(assemble, table, roles, pool))
    title = listed((file.name for file, _ in given), most=2) if way == _UPLOAD else "Pasted text"
    _load(
        Loaded(
            corpus, title, _arguments(table, roles, changed, how, pool), is_pasted=way != _UPLOAD
        )
    )
    return [describe(roles), *table.notices]


def _arguments(
    table: Table, roles: dict[str, Role], changed: dict[str, str], how: Format, pool: bool
) -> tuple[str, ...]:
    """What the command line needs in order to read the same files the same way."""
    if table.lines is None:
        flags = {Role.OUTPUT: "", Role.REFERENCE: "--reference="}
        words = [flags.get(roles[column.name], "") + column.file for column in table.columns]
        words += [f"--column={name}={role}" for name, role in roles.items() if role not in flags]
    else:
        words = [
            table.name,
            *(f"--column={name}={role}" for name, role in (roles if changed else {}).items()),
        ]
    words += [
        f"--{name}={value}" for name in ("encoding", "sheet") if (value := getattr(how, name))
    ]
    words += {True: ["--header"], False: ["--no-header"], None: []}[how.header]
    return (*words, *["--pool"] * pool)
