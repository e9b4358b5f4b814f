"""A table's cells by role, as a spec says to read them."""

import re
from dataclasses import replace
from enum import StrEnum
from string import ascii_uppercase
from typing import NamedTuple

from ..core.errors import InputError
from ..core.read_spec import FileSpec
from ..core.wording import quoted
from . import names
from .cells import as_list, is_blank, texts_in_object, tidied
from .table import Cell, Column, Role, Table

_SUCCESSES = {"ok", "success", "succeeded", "completed", "done", "200", "0", "false"}

References = tuple[str, ...]


class Cells(StrEnum):
    """How to read a column's cells, other than whole or split at a mark."""

    LIST = "list"  # as Python prints one
    OBJECT = "object"  # the texts in a printed object, such as SQuAD's answers
    FIRST = "first"  # of a list
    SAMPLES = "samples"  # each text of a list is a sample
    FROM_0 = "from-0"  # the number of an option, which becomes its letter
    FROM_1 = "from-1"


class Output(NamedTuple):
    text: str | None  # None if the request failed
    finish_reason: str = ""


def has_failed(status: str) -> bool:
    return not is_blank(status) and status.strip().lower() not in _SUCCESSES


def is_answer(text: str) -> bool:
    """Whether a row that is marked as failed holds more than nothing, or than the error itself."""
    return bool(text.strip()) and not re.match(r"\W*\w*(error|exception)\b", text, re.IGNORECASE)


class TableRows:
    def __init__(self, table: Table, spec: FileSpec) -> None:
        self.table = table
        self._having: dict[str, list[Column]] = {}
        self._sampled: list[Column] = []
        for name, role in spec.columns.items():
            column = table.required_column(name)
            if how := spec.splits.get(name):
                column = replace(column, cells=[_read(cell, how) for cell in column.cells])
            if name == column.title != column.name:
                column = replace(column, name=name)
            if how == Cells.SAMPLES:
                self._sampled.append(column)
            self._having.setdefault(role, []).append(column)

    def having(self, role: Role) -> list[Column]:
        return self._having.get(role, [])

    def joined(self, role: Role, glue: str) -> list[str]:
        columns = [column.texts for column in self.having(role)]
        return columns[0] if len(columns) == 1 else list(map(glue.join, zip(*columns, strict=True)))

    def sources(self) -> list[str]:
        """Each row's source, with any options that it does not list itself as lettered lines."""
        sources, columns = self.joined(Role.SOURCE, "\n"), self.having(Role.OPTIONS)
        rows = zip(*(column.cells for column in columns), strict=True)
        options = [[text for cell in row for text in as_list(cell) or [str(cell)]] for row in rows]
        return list(map(_with_options, sources or [""] * len(options), options)) or sources

    def ids(self) -> list[str]:
        columns = [map(str.strip, column.texts) for column in self.having(Role.ID)]
        return list(map("/".join, zip(*columns, strict=True)))

    def lists(self, role: Role) -> list[References]:
        """For each row, the texts in all its cells of this role."""
        columns = self.having(role)
        if not any(column.has_lists for column in columns):
            return list(zip(*(column.texts for column in columns), strict=True))
        if len(columns) == 1:
            return [(cell,) if isinstance(cell, str) else tuple(cell) for cell in columns[0].cells]
        return [
            tuple(text for cell in row for text in ([cell] if isinstance(cell, str) else cell))
            for row in zip(*(column.cells for column in columns), strict=True)
        ]

    def outputs(self, column: Column) -> list[tuple[Output, ...]]:
        """By row, its samples: usually one, and none where it has not even a failed request."""
        reasons = self._finish_reasons(column) or [""] * len(column.texts)
        outputs: list[tuple[Output, ...]] = list(zip(map(Output, column.texts, reasons)))
        failed = set(column.null)
        if column.absent and len(self.having(Role.OUTPUT)) == 1 and (ids := self.ids()):
            failed.update(row for row in column.absent if ids[row])  # it was asked, to no avail
        for row, cell in enumerate(column.cells if column.has_lists else ()):
            if isinstance(cell, str):
                continue
            if len(cell) > 1 and column not in self._sampled:
                raise InputError(
                    f"{self.table.place(row)}: {quoted(column.title)} is a list of {len(cell)} "
                    "texts, but a system has one output for a segment.",
                    flag="--cells",
                )
            outputs[row] = tuple(Output(text, reasons[row]) for text in cell) or (Output(None),)
        for marks in self.having(Role.ERROR):
            marked = (row for row, text in enumerate(marks.texts) if has_failed(text))
            failed.update(row for row in marked if not is_answer(column.texts[row]))
        for row in column.absent | failed:
            outputs[row] = (Output(None),) if row in failed else ()
        return outputs

    def _finish_reasons(self, output: Column) -> list[str]:
        """From the one column of them, or else the one that is named after this system."""
        columns = self.having(Role.FINISH)
        if len(self.having(Role.OUTPUT)) > 1:
            columns = [c for c in columns if names.as_part_of_a_name(output.name).search(c.title)]
        return columns[0].texts if columns else []


def _read(cell: Cell, how: str) -> Cell:
    if how == Cells.FIRST:
        items = as_list(cell)
        return cell if items is None else items[:1]
    if not isinstance(cell, str):
        return cell
    if how in (Cells.LIST, Cells.SAMPLES):
        return [] if cell.strip() == "[]" else as_list(cell) or cell
    if how == Cells.OBJECT:
        return texts_in_object(cell) if cell.startswith(("{", "[")) else cell
    if how in (Cells.FROM_0, Cells.FROM_1):
        letters = {str(at): each for at, each in enumerate(ascii_uppercase, int(how[-1]))}
        return letters.get(cell.strip(), cell)
    return [text.strip() for text in cell.split(how)]


def _with_options(source: str, options: list[str]) -> str:
    lines = [
        text if re.match(rf"\(?{letter}[.):] ", text) else f"{letter}. {text}"
        for letter, text in zip(ascii_uppercase, map(tidied, options), strict=False)
        if text not in ("", "[]")
    ]
    is_listed = re.search(r"\bA[.):] ", source) and all(text in source for text in options)
    return source if is_listed or len(lines) < 2 else "\n".join([source, *lines]).lstrip("\n")
