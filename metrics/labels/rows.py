"""The rows of a table that hold values, and how a message names one."""

from dataclasses import dataclass
from itertools import chain

from ..core.errors import InputError
from ..core.wording import counted, quoted
from ..reading.table import Cell, Column, Table


@dataclass(frozen=True)
class LabelRows:
    """The rows of a table that hold something, and what their columns are for."""

    table: Table
    kept: list[int]
    gold: Column
    systems: list[Column]
    text: Column | None

    def cells(self, column: Column) -> list[Cell]:
        return [column.cells[row] if row < len(column.cells) else "" for row in self.kept]

    def texts(self, column: Column) -> list[str]:
        return Column("", self.cells(column)).texts

    def line(self, at: int) -> int:
        return self.table.lines[self.kept[at]] if self.table.lines else self.kept[at] + 1

    def place(self, at: int, column: Column) -> str:
        if column.file:
            return f"{column.file}, line {self.line(at)}"
        return f"{self.table.place(self.kept[at])}, column {quoted(column.name)}"


def filled_rows(table: Table, values: list[Column], texts: list[Column]) -> list[int]:
    filled = [[row for row, text in enumerate(c.texts) if text.strip()] for c in values + texts]
    for column, rows in zip(values, filled, strict=False):
        if not rows:
            raise InputError(
                f"{column.file or f'{table.name}, column {quoted(column.name)}'} is empty."
            )
    if table.lines is None:
        for column, rows in zip(values + texts, filled, strict=True):
            if rows and rows[-1] != filled[0][-1]:
                raise InputError(
                    f"{values[0].file} has {counted(filled[0][-1] + 1, 'line')}, but "
                    f"{column.file} has {rows[-1] + 1:,}. Each line needs its counterpart."
                )
    return sorted(set(chain(*filled)))
