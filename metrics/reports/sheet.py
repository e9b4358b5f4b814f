"""A table of results, in a form that every page and file format can show."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from ..reading.table import unique_names


class Interval(NamedTuple):
    low: float
    high: float
    style: str  # the format of both ends

    def __str__(self) -> str:
        return f"{self.low:{self.style}} to {self.high:{self.style}}"


Value = str | int | float | Interval | None
Kind = Literal["text", "count", "fraction", "number", "p", "share", "interval"]

NO_VALUE = "–"


@dataclass(frozen=True)
class Heading:
    name: str
    kind: Kind = "text"
    help: str = ""


@dataclass(frozen=True)
class Sheet:
    title: str
    headings: list[Heading]
    rows: list[list[Value]]
    notes: list[str] = field(default_factory=list)
    best: frozenset[tuple[int, int]] = frozenset()  # cells to set in bold, as (row, column)
    row_kinds: list[Kind] | None = None  # the scale of each row, where rows are metrics

    def kind_at(self, row: int, column: int) -> Kind:
        """Return the kind of a cell. In a column of plain numbers, that is the row's kind."""
        kind = self.headings[column].kind
        return self.row_kinds[row] if self.row_kinds and kind == "number" else kind

    def as_data(self) -> tuple[list[str], list[list[str | float | None]]]:
        """Return the column names and the rows, unformatted, for CSV, JSON and XLSX.

        An interval becomes two columns, named after the column before it: "BLEU low", "BLEU high".
        """
        names = []
        for column, heading in enumerate(self.headings):
            if heading.kind == "interval":
                before = self.headings[column - 1].name
                names += [f"{before} low", f"{before} high"]
            else:
                names.append(heading.name)
        rows = []
        for values in self.rows:
            cells: list[str | float | None] = []
            for value, heading in zip(values, self.headings, strict=True):
                if isinstance(value, Interval):
                    cells += [value.low, value.high]
                elif heading.kind == "interval":
                    cells += [value, value]
                else:
                    cells.append(value)
            rows.append(cells)
        return unique_names(names), rows

    def shown(self, x100: bool = False) -> list[list[str]]:
        """Return every cell as the text that a person reads."""
        return [
            [
                format_value(value, self.kind_at(row, column), x100)
                for column, value in enumerate(values)
            ]
            for row, values in enumerate(self.rows)
        ]


class HasScale(Protocol):
    @property
    def is_fraction(self) -> bool: ...


def kind_of(card: HasScale) -> Kind:
    """Return the kind of a metric's scores. Only a fraction can be shown ×100."""
    return "fraction" if card.is_fraction else "number"


def format_score(score: float | None, card: HasScale, x100: bool = False) -> str:
    """Write a score on its metric's scale. None and NaN mean that there is no score."""
    if score is None or math.isnan(score):
        return NO_VALUE
    return format_value(float(score), kind_of(card), x100)


def format_value(value: Value, kind: Kind, x100: bool = False) -> str:
    """Write a value for people to read. With `x100`, a fraction is written from 0 to 100."""
    if value is None:
        return "" if kind == "text" else NO_VALUE
    if isinstance(value, str | Interval):
        return str(value)
    if kind == "p":
        return "<0.001" if value < 0.0005 else f"{value:.3f}"
    if kind == "share":
        return f"{value:.1%}"
    if kind == "fraction" and x100:
        return f"{100 * value:z.2f}"
    if kind in ("count", "text"):
        return f"{value:,}"
    decimals = 4 if abs(value) < 100 else 1
    return f"{value:z,.{decimals}f}"
