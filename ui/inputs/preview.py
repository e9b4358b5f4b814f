"""The first rows of a table, with the means to say how it should be read."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from metrics.corpus.reading import Format
from metrics.corpus.table import Table
from metrics.report.sheet import Heading, Sheet, Value

from ..frame import literal
from ..state import choose
from ..tables import show_sheet

_ROWS = 3
_AUTOMATIC = "Recognise it"
_HEADERS = {_AUTOMATIC: None, "It has one": True, "It has none": False}
_ENCODINGS = [
    _AUTOMATIC,
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1256",
    "gb18030",
    "big5",
    "cp932",
    "cp949",
]


def format_menus(key: str, row: Any) -> Format:
    with row:
        encoding = choose("Encoding", _ENCODINGS, f"{key} encoding", width=170)
        header = choose("A table's header", list(_HEADERS), f"{key} header", width=170)
    return Format(
        None if encoding == _AUTOMATIC else encoding,
        _HEADERS[header],
        st.session_state.get(f"chosen {key} sheet"),
    )


def role_menus(
    table: Table, guessed: Mapping[str, str], titles: Mapping[str, str], key: str
) -> dict[str, str]:
    """Shows the preview, and returns the roles that the user changed."""
    texts = [[*column.texts[:_ROWS], *[""] * _ROWS][:_ROWS] for column in table.columns]
    rows: list[list[Value]] = [[text[:200] for text in row] for row in zip(*texts, strict=True)]
    rows = [row for row in rows if any(row)]
    show_sheet(
        Sheet("Preview", [Heading(column.name) for column in table.columns], rows), "preview"
    )
    with st.container(horizontal=True):
        chosen = {
            name: choose(
                literal(name[:24]),
                list(titles),
                f"{key} role {name}",
                role,
                format_func=titles.get,
                width=170,
            )
            for name, role in guessed.items()
        }
    return {name: role for name, role in chosen.items() if role != guessed[name]}
