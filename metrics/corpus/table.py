"""What every reader gives: named columns of text, before any has been given a meaning."""

from dataclasses import dataclass, field
from enum import StrEnum

Cell = str | list[str]  # JSON can hold several references or tags in one cell


class Role(StrEnum):
    REFERENCE = "reference"
    OUTPUT = "output"
    SOURCE = "source"
    ID = "id"
    SYSTEM = "system"  # names the system of each row, in a long table
    TAG = "tag"
    RATING = "rating"
    UNITS = "units"  # content units, for the pyramid
    IGNORE = "ignore"


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Column:
    name: str
    cells: list[Cell] = field(repr=False)
    role: Role | None = None  # where the file itself settles it
    file: str = ""  # for a column that is a whole line file

    @property
    def texts(self) -> list[str]:
        return [cell if isinstance(cell, str) else ", ".join(cell) for cell in self.cells]


@dataclass(frozen=True)
class Table:
    """Line files have no `lines`, and their columns may differ in length."""

    name: str
    columns: list[Column]
    lines: list[int] | None = field(default=None, repr=False)  # where each row is in the file
    unit: str = "line"
    notices: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None  # the one that was read

    def place(self, row: int) -> str:
        return f"{self.name}, {self.unit} {self.lines[row] if self.lines else row + 1}"


def unique_names(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        numbered = (f"{name} ({number})" for number in range(2, len(names) + 2))
        taken[name if name not in taken else next(n for n in numbered if n not in taken)] = None
    return list(taken)
