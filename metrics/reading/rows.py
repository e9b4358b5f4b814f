"""A table's cells by role, as a spec says to read them."""

import re
from dataclasses import replace
from typing import NamedTuple

from ..core.read_spec import FileSpec
from ..errors import InputError
from ..wording import quoted
from . import names
from .cells import as_list, is_blank
from .table import Cell, Column, Role, Table

PRINTED_LIST = "list"
_SUCCESSES = {"ok", "success", "succeeded", "completed", "done", "200", "0", "false"}

References = tuple[str, ...]


class Output(NamedTuple):
    text: str | None  # None if the request failed
    finish_reason: str = ""


def has_failed(status: str) -> bool:
    return not is_blank(status) and status.strip().lower() not in _SUCCESSES


def is_answer(text: str) -> bool:
    """Whether a row that is marked as failed holds more than nothing, or than the error itself."""
    return bool(text.strip()) and not re.match(r"\W*\w*(error|exception)\b", text, re.IGNORECASE)


class Rows:
    def __init__(self, table: Table, spec: FileSpec) -> None:
        self.table = table
        self._having: dict[str, list[Column]] = {}
        for name, role in spec.columns.items():
            if (column := table.column(name)) is None:
                raise InputError(
                    f"{table.name} has no column {quoted(name, 80)}. It has {table.column_list}."
                )
            if how := spec.splits.get(name):
                column = replace(column, cells=[_split(cell, how) for cell in column.cells])
            self._having.setdefault(role, []).append(column)

    def having(self, role: Role) -> list[Column]:
        return self._having.get(role, [])

    def joined(self, role: Role, glue: str) -> list[str]:
        columns = [column.texts for column in self.having(role)]
        return columns[0] if len(columns) == 1 else list(map(glue.join, zip(*columns, strict=True)))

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

    def outputs(self, column: Column) -> list[Output | None]:
        """By row. None where the row has nothing of this system, not even a failed request."""
        reasons = self._finish_reasons(column) or [""] * len(column.texts)
        outputs: list[Output | None] = list(map(Output, column.texts, reasons))
        failed = set(column.null)
        if column.absent and len(self.having(Role.OUTPUT)) == 1 and (ids := self.ids()):
            failed.update(row for row in column.absent if ids[row])  # it was asked, to no avail
        for row, cell in enumerate(column.cells if column.has_lists else ()):
            if not isinstance(cell, str):
                if len(cell) > 1:
                    raise InputError(
                        f"{self.table.place(row)}: {quoted(column.title)} is a list of {len(cell)} "
                        "texts, but a system has one output for a segment. Name one of them.",
                        fix=("--column", f"{column.title}.0=output"),
                    )
                if not cell:
                    failed.add(row)
        for marks in self.having(Role.ERROR):
            marked = (row for row, text in enumerate(marks.texts) if has_failed(text))
            failed.update(row for row in marked if not is_answer(column.texts[row]))
        for row in column.absent | failed:
            outputs[row] = Output(None) if row in failed else None
        return outputs

    def _finish_reasons(self, output: Column) -> list[str]:
        """From the one column of them, or else the one that is named after this system."""
        columns = self.having(Role.FINISH)
        if len(self.having(Role.OUTPUT)) > 1:
            columns = [c for c in columns if names.as_part_of_a_name(output.name).search(c.title)]
        return columns[0].texts if columns else []


def _split(cell: Cell, how: str) -> Cell:
    if not isinstance(cell, str):
        return cell
    if how == PRINTED_LIST:
        return [] if cell.strip() == "[]" else as_list(cell) or cell
    return [text.strip() for text in cell.split(how)]
