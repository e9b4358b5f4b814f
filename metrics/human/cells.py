"""Single cells of a table of judgments: numbers, and the names of segments and systems."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence

from ..corpus.assembly import plain_name
from ..corpus.cells import PLAIN_NUMBER, as_figures, tidied
from ..corpus.table import Column, Table
from ..errors import InputError
from ..wording import listed, quoted

_ID_NAMES = {"id", "segment", "seg", "segid", "item", "example", "line"}
# Beside a column with one of those names, these more likely hold text.
_OTHER_ID_NAMES = {"sentence", "sent", "doc", "document", "sample", "index"}
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_LARGEST = 1e15


def tidy(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from reading a cell as a formula."""
    return re.sub(r"^'(?=[=+\-@])", "", tidied(text))


def keyword(text: str) -> str:
    """The same for a word in any case or width."""
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".")


def is_number(text: str) -> bool:
    return bool(PLAIN_NUMBER.fullmatch(as_figures(tidy(text))))


def has_decimal_commas(texts: Iterable[str]) -> bool:
    """Whether some comma in a column can only be a decimal comma, which settles the others."""
    return any("," in t and is_number(t) and not _MAYBE_THOUSANDS.fullmatch(tidy(t)) for t in texts)


def score_in(text: str, place: str, decimal_commas: bool) -> float:
    cell = as_figures(tidy(text))
    if not is_number(text):
        raise InputError(
            f"{place}: the score {quoted(text)} is not a number. Give one such as 4 or 3.5, "
            "or leave the cell empty."
        )
    if _MAYBE_THOUSANDS.fullmatch(cell) and not decimal_commas:
        raise InputError(
            f"{place}: the score {quoted(cell)} could be {cell.replace(',', '.')} or "
            f"{cell.replace(',', '')}. Write it as one of those."
        )
    value = float(cell.replace(",", "."))
    if not math.isfinite(value) or abs(value) > _LARGEST:
        raise InputError(f"{place}: the score {quoted(cell)} is too large.")
    return value


def column_called(table: Table, names: set[str]) -> Column | None:
    return next((column for column in table.columns if plain_name(column.name) in names), None)


def id_column(table: Table) -> Column | None:
    return column_called(table, _ID_NAMES) or column_called(table, _OTHER_ID_NAMES)


def missing_column(table: Table, name: str, layout: str) -> InputError:
    has = listed((quoted(column.name) for column in table.columns), most=8)
    return InputError(f'{table.name} has no column "{name}". It has {has}; it needs {layout}.')


class Lookup:
    """Finds a segment by its id or a system by its name, as a spreadsheet may have changed it."""

    def __init__(self, names: Sequence[str], what: str) -> None:
        self.names, self.what = names, what
        self._exact: dict[str, list[int]] = {}
        self._loose: dict[str, list[int]] = {}
        for number, name in enumerate(map(tidy, names)):
            self._exact.setdefault(name, []).append(number)
            self._loose.setdefault(_loosely(name), []).append(number)

    def find(self, text: str, place: str) -> int | None:
        name = tidy(text)
        found = self._exact.get(name) or self._loose.get(_loosely(name), [])
        if len(found) > 1:
            raise InputError(
                f"{place}: the corpus has the {self.what} {quoted(name)} {len(found)} times, so it "
                "is not clear which is meant. Make them differ."
            )
        return found[0] if found else None

    def complaint(self, text: str, place: str) -> str:
        given = f"the corpus has no {self.what} {quoted(text)}"
        cause = given if text.strip() else f"the {self.what} is empty"
        return f"{place}: {cause}. The corpus has {listed(map(quoted, self.names), most=4)}."


def _loosely(name: str) -> str:
    whole = re.fullmatch(r"0*(\d+)(?:[.,]0+)?", name)
    return whole[1] if whole else name.casefold()
