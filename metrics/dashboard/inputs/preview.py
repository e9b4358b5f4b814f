"""The preview that every upload has: its first rows, and the means to say how to read it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ... import InputError
from ...api.runs.known_columns import KnownColumns
from ...core.errors import Setting
from ...core.read_spec import FileSpec
from ...reading.opened import Format, Opened
from ...reading.table import Column, Role, Table
from ...reports.sheet import Heading, Sheet, Value
from ...store.files import FileSet, StoredFile
from ..frame import control_row, literal, notes, titled
from ..saved import saved, workspace
from ..state import latest, of_this_tab
from ..tables import show_sheet
from ..widgets import Field, choose, menu

ROWS = 3
IGNORE = "ignore"

_AUTOMATIC = "Recognise it"
_ENCODINGS = "utf-8 cp1252 cp1250 cp1251 cp1253 cp1254 cp1256 gb18030 big5 cp932 cp949".split()
_MOST_MENUS = 24
_MOST_FILES = 8
_LONGEST_CELL = 120


@dataclass(frozen=True)
class Previewed:
    """A file as far as it could be read. The choices about it are in `held`, under `key`."""

    held: FileSet
    key: str
    file: StoredFile
    spec: FileSpec = field(default_factory=FileSpec)
    table: Table | None = None

    @property
    def asked(self) -> FileSpec:
        return self.held.asked_for(self.key)


@dataclass
class _Previews:
    failed: dict[str, list[str]] = field(default_factory=dict)  # each one's last unusable files
    revealed: dict[str, set[str]] = field(default_factory=dict)  # a file's fields, by its key
    picked: dict[str, str] = field(default_factory=dict)  # of each one's many files


def _revealed(file: Previewed) -> set[str]:
    return of_this_tab(_Previews).revealed.setdefault(file.key, set())


def give_role(purpose: str, file: Previewed, column: str, role: str) -> None:
    file.held.ask_role(file.key, column, role)
    saved(KnownColumns, purpose).remember(file.table, file.spec, file.asked.columns)


def take_setting(purpose: str, files: Sequence[Previewed], setting: Setting) -> None:
    """Keeps an answer among the user's choices for each file that it is about."""
    option, value, column, name = setting
    for file in files:
        if name not in ("", file.file.name) or (
            column and not (file.table and file.table.column(column))
        ):
            continue
        if option == "column":
            give_role(purpose, file, column, value)
        elif option in ("join", "sheet"):
            file.held.ask(file.key, **{option: value or None})
        else:
            file.held.ask(file.key, splits={**file.asked.splits, column or Role.REFERENCE: value})


def _carry_roles_over(purpose: str, files: Sequence[Previewed]) -> None:
    """A new file takes the roles that the user gave to the last one with the same columns."""
    known = saved(KnownColumns, purpose)
    carried = [known.carry_over(each.held, each.key, each.table, each.spec) for each in files]
    if any(carried):
        st.rerun()


def first_rows(columns: Mapping[str, Sequence[object]]) -> Sheet:
    size = min(ROWS, max(map(len, columns.values()), default=0))
    rows: list[list[Value]] = [
        [_shortened(str(cells[row])) if row < len(cells) else "" for cells in columns.values()]
        for row in range(size)
    ]
    return Sheet("Preview", [Heading(name) for name in columns], rows)


def own_rows(files: Sequence[Previewed], question: InputError) -> Sheet | None:
    """The first rows of the file that a question is about, with the columns that it offers first."""
    offered = [setting.column for answer in question.answers for setting in answer.settings]
    named = [each for each in files if each.table and each.table.name in str(question)]
    for file in named or files:
        if file.table and (file.table.lines or any(offered)):
            first = filter(None, map(file.table.column, filter(None, offered)))
            columns = dict.fromkeys([*first, *_columns_in_view(file)])
            return first_rows({each.title: each.texts[:ROWS] for each in columns})
    return None


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else f"{text[: _LONGEST_CELL - 1]}…"


def show_preview(
    name: str,
    files: Sequence[Previewed],
    scored: Sheet | None,
    roles: Mapping[str, str],
    layouts: Mapping[str, str] | None = None,
    lines: Sequence[str] = (),
    is_asking: bool = False,
) -> DeltaGenerator:
    """Draws a folded preview, and returns a row in it for more controls.

    `scored` is the first rows as they will be scored. Without it the files could not be used, so
    the preview opens on their own first rows, unless a question `is_asking` over those already.
    The first word of `name` says what the files are for.
    """
    key, purpose, failed = f"{name} preview", name.split()[0], of_this_tab(_Previews).failed
    _carry_roles_over(purpose, files)
    shows_rows = scored is None and not is_asking
    file_keys = [each.file.key for each in files]
    if shows_rows and failed.get(key) != file_keys:
        failed[key], st.session_state[key] = file_keys, True
    elif scored and failed.get(key, file_keys) != file_keys:  # the files that opened it are gone
        del failed[key]
        st.session_state[key] = False
    with st.expander("Preview and columns", type="compact", key=key, on_change="rerun"):
        if scored:
            show_sheet(scored, f"{key} rows")
        line_files = [each for each in files if each.table and each.table.lines is None]
        in_view = _files_in_view(key, files)
        for each in in_view:
            if each not in line_files:
                _show_file(purpose, each, roles, layouts or {}, len(files) > 1, shows_rows)
        if line_files:
            with control_row():
                for each in in_view:
                    if each in line_files:
                        _role_menus(purpose, each, roles)
                _format_menus(line_files, layouts or {})
        more = control_row()
        notes(*lines)
    return more


def _files_in_view(key: str, files: Sequence[Previewed]) -> Sequence[Previewed]:
    """All of a few files. Of many, the one that the user picks, which is at first the last."""
    if len(files) <= _MOST_FILES:
        return files
    by_name, picked = {each.key: each for each in files}, of_this_tab(_Previews).picked
    name = choose("File", list(by_name), Field(picked, key), files[-1].key, width=280)
    return [by_name[name]]


def _show_file(
    purpose: str,
    file: Previewed,
    roles: Mapping[str, str],
    layouts: Mapping[str, str],
    is_named: bool,
    shows_rows: bool,
) -> None:
    if is_named:
        st.html(titled(file.file.name))
    if shows_rows and file.table:
        columns = _columns_in_view(file)
        show_sheet(first_rows({c.title: c.texts[:ROWS] for c in columns}), f"{file.key} rows")
    with control_row():
        _role_menus(purpose, file, roles)
    with control_row():
        _format_menus([file], layouts)
        _other_fields(file)
        if file.table is None and file.asked != FileSpec():  # they may be for an earlier version
            forget = partial(file.held.forget_choices, file.key)
            st.button("Forget my choices for it", key=f"{file.key} forget", on_click=forget)


def _columns_in_view(file: Previewed) -> list[Column]:
    """All columns of a plain table. Of a record's many fields, those that are used or chosen."""
    if file.table is None:
        return []
    revealed, roles = _revealed(file), _roles_of(file)
    chosen = set(map(file.table.column, file.asked.columns))
    columns = file.table.columns
    return [
        column
        for column in columns
        if roles.get(column, IGNORE) != IGNORE
        or column in chosen
        or column.name in revealed
        or column.file
        or not (column.path[1:] or column.is_object or column.role or len(columns) > _MOST_MENUS)
    ]


def _roles_of(file: Previewed) -> dict[Column | None, str]:
    """A spec may name a column by its path."""
    table = file.table
    return {table.column(name): role for name, role in file.spec.columns.items()} if table else {}


def _role_menus(purpose: str, file: Previewed, roles: Mapping[str, str]) -> None:
    current = _roles_of(file)
    for column in _columns_in_view(file):

        def change(role: str, name: str = column.name) -> None:
            give_role(purpose, file, name, role)

        title = column.file or column.title
        label = literal(title if len(title) <= 24 else f"…{title[-23:]}")
        role = current.get(column, IGNORE)
        menu(label, f"{file.key} role {column.name}", roles, role, change)


def _other_fields(file: Previewed) -> None:
    shown = _columns_in_view(file)
    hidden = [c for c in file.table.columns if c not in shown] if file.table else []
    if hidden:
        titles = {"": f"One of {len(hidden)} more…"} | {
            column.name: f"{column.title}: {''.join(column.sample(1)[:1])[:40]}"
            for column in hidden
        }
        reveal = _revealed(file).add
        menu("Use another field", f"{file.key} field", titles, "", reveal, width=360)


def _format_menus(files: Sequence[Previewed], layouts: Mapping[str, str]) -> None:
    first, asked = files[0], files[0].asked
    spec = first.spec

    def changes(option: str) -> Callable[[Any], None]:
        def change(value: Any) -> None:
            for each in files:
                each.held.ask(each.key, **{option: value})

        return change

    inputs = first.file, bool(spec.sheet)
    kind, sheets = latest(f"{first.key} format", inputs, lambda: _format_of(*inputs))
    is_grid = kind in (Format.TEXT, Format.WORKBOOK) and spec.layout in (None, "table", "conll")
    if is_grid:
        has_header = spec.header if asked.header is None else asked.header
        titles: dict[Any, str] = {None: _AUTOMATIC} if has_header is None else {}
        options = {**titles, True: "It has one", False: "It has none"}
        menu("Header", f"{first.key} header", options, has_header, changes("header"))
    if sheets[1:]:
        sheet = asked.sheet or spec.sheet or sheets[0]
        menu(
            "Records at" if kind == Format.JSON else "Sheet",
            f"{first.key} sheet",
            {s: s for s in sheets},
            sheet,
            changes("sheet"),
        )
    if layouts:
        titles = {None: _AUTOMATIC} if not (asked.layout or spec.layout) else {}
        layout = asked.layout or spec.layout
        menu(
            "Layout",
            f"{first.key} layout",
            {**titles, **layouts},
            layout,
            changes("layout"),
            width=230,
        )
    if kind in (Format.TEXT, Format.JSON):
        encodings = {None: _AUTOMATIC} | {each: each for each in _ENCODINGS}
        menu("Encoding", f"{first.key} encoding", encodings, asked.encoding, changes("encoding"))


def _format_of(file: StoredFile, has_sheets: bool) -> tuple[Format, list[str]]:
    try:
        opened = Opened(workspace().file(file))
        return (
            opened.format,
            opened.sheets if has_sheets or opened.format == Format.WORKBOOK else [],
        )
    except InputError:
        return Format.TEXT, []
