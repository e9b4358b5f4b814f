"""What every format is read into: named columns of text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self, TypeVar, cast

from ..core.errors import InputError
from ..core.wording import listed, quoted

Cell = str | list[str]  # JSON can hold several references or tags in one cell
Kind = TypeVar("Kind", bound=StrEnum)


class Role(StrEnum):
    REFERENCE = "reference"
    OUTPUT = "output"
    SOURCE = "source"
    OPTIONS = "options"  # of a multiple-choice question, which follow its source as lettered lines
    ID = "id"
    SYSTEM = "system"  # names the system of each row, in a long table
    RUN = "run"  # a date or a run's name: each value is a system, and they are put in order
    SAMPLE = "sample"  # tells apart several outputs of one system for one question
    TAG = "tag"
    RATING = "rating"
    NUMBER = "number"  # numeric, but not known to be a rating
    FINISH = "finish"  # why the model stopped writing
    ERROR = "error"  # filled where a request failed
    UNITS = "units"  # content units, for the pyramid
    IGNORE = "ignore"


class Formatted(str):
    """A spreadsheet's number as the sheet shows it, such as "50%", with its exact figures."""

    exact: str


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[Cell] = field(repr=False)
    role: Role | None = None  # where the file itself settles it
    file: str = ""  # for a column that is a whole line file
    path: tuple[str, ...] = ()  # the keys that lead to it in a record
    absent: frozenset[int] = frozenset()  # rows whose record lacks the field
    null: frozenset[int] = frozenset()  # rows where it is there, but null
    is_object: bool = False  # it holds objects or nested lists, and its cells are their JSON

    @cached_property
    def has_lists(self) -> bool:
        return list in set(map(type, self.cells))

    @cached_property
    def texts(self) -> list[str]:
        if not self.has_lists:
            return cast(list[str], list(self.cells))
        return [cell if isinstance(cell, str) else ", ".join(cell) for cell in self.cells]

    @property
    def title(self) -> str:
        """The dotted path of a nested field, or else the name."""
        return ".".join(self.path) or self.name

    def sample(self, rows: int = 300) -> list[str]:
        """The texts of about so many rows, spread over the column, without the empty ones."""
        cells = self.cells[:: max(1, len(self.cells) // rows)]
        texts = (text for cell in cells for text in ([cell] if isinstance(cell, str) else cell))
        return [text.strip() for text in texts if text.strip()]

    def with_exact_numbers(self) -> Self:
        if self.is_object:
            return self
        return replace(self, cells=[c.exact if isinstance(c, Formatted) else c for c in self.cells])


@dataclass(frozen=True, eq=False)
class Table:
    """A file's columns. `lines` is None for a file with a segment a line, which has one column."""

    name: str
    columns: list[Column]
    lines: Sequence[int] | None = field(default=None, repr=False)  # where each row is in the file
    unit: str = "line"
    notices: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # where its own tool would score it otherwise

    def __len__(self) -> int:
        return max((len(column.cells) for column in self.columns), default=0)

    def place(self, row: int) -> str:
        return f"{self.name}, {self.unit} {self.lines[row] if self.lines else row + 1}"

    def column(self, name: str) -> Column | None:
        """Finds a column by name or dotted path, in any case, or by position from 1."""
        for matches in (
            (each for each in self.columns if name in (each.name, each.file)),
            (each for each in self.columns if name == each.title),
            (e for e in self.columns if name.lower() in (e.name.lower(), e.title.lower())),
            (each for at, each in enumerate(self.columns, 1) if str(at) == name),
        ):
            if found := next(matches, None):
                return found
        return None

    def required_column(self, name: str) -> Column:
        if (column := self.column(name)) is None:
            raise InputError(
                f"{self.name} has no column {quoted(name, 80)}. It has {self.column_list}."
            )
        return column

    @property
    def column_list(self) -> str:
        """The columns, for a message."""
        titles = (quoted(each.title, 60) for each in self.columns if not each.is_object)
        return listed(titles, most=20)

    def with_exact_numbers(self) -> Self:
        return replace(self, columns=[each.with_exact_numbers() for each in self.columns])


def unique_names(names: list[str]) -> list[str]:
    if len(set(names)) == len(names):
        return list(names)
    taken: dict[str, None] = {}
    for name in names:
        numbered = (f"{name} ({number})" for number in range(2, len(names) + 2))
        taken[name if name not in taken else next(n for n in numbered if n not in taken)] = None
    return list(taken)


def chosen_roles(table: Table, chosen: Mapping[str, str], kinds: type[Kind]) -> dict[str, Kind]:
    """A user's choices, checked, by the names that the columns have in the table."""
    return {table.required_column(name).name: one_of(kinds, role) for name, role in chosen.items()}


def one_of(kinds: type[Kind], word: str, what: str = "role") -> Kind:
    try:
        return kinds(word.lower())
    except ValueError:
        raise InputError(f"{word!r} is not a {what}. Choose from {', '.join(kinds)}.") from None
