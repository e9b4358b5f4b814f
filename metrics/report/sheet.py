"""A table of results, in a form that every page and file format can show."""

from dataclasses import dataclass, field
from typing import Literal

from ..metric import Card

Value = str | int | float | None
Kind = Literal["text", "count", "fraction", "number", "p", "share"]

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
        kind = self.headings[column].kind
        return self.row_kinds[row] if self.row_kinds and kind == "number" else kind

    def shown(self, x100: bool = False) -> list[list[str]]:
        return [
            [
                format_value(value, self.kind_at(row, column), x100)
                for column, value in enumerate(values)
            ]
            for row, values in enumerate(self.rows)
        ]


def kind_of(card: Card) -> Kind:
    return "fraction" if card.is_fraction else "number"


def format_value(value: Value, kind: Kind, x100: bool = False) -> str:
    if value is None:
        return "" if kind == "text" else NO_VALUE
    if isinstance(value, str):
        return value
    if kind == "p":
        return "<0.001" if value < 0.0005 else f"{value:.3f}"
    if kind == "share":
        return f"{value:.1%}"
    if kind == "fraction" and x100:
        return f"{100 * value:z.2f}"
    return (
        f"{value:,}" if kind in ("count", "text") else f"{value:z,.{4 if abs(value) < 100 else 1}f}"
    )
