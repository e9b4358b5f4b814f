"""XLSX workbooks."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ...core import limits
from ...core.errors import InputError
from ...core.wording import listed, quoted
from ..files import Archive
from .grid import Row
from .number_formats import shown_date, shown_number

_MOST_ROWS = 1_048_576  # Excel's own limit
_MERGE = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_FORMULA = re.compile(r"""=(?:"[^"]*"|'[^']*'!|\w+[(!]|\$?[A-Z]+\$?\d*|[^A-Za-z"'?])++""")


class Workbook:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self._data = name, data
        self._archive = Archive(name, data, "an XLSX workbook")
        self._typed = self._load(with_results=False)
        self.sheets: list[str] = [
            e.title for e in self._typed.worksheets if e.sheet_state == "visible"
        ]
        if not self.sheets:
            raise self._archive.damaged

    def rows(self, sheet: str) -> Iterator[Row]:
        if sheet not in self.sheets:
            raise InputError(
                f"{self.name} has no sheet {quoted(sheet)}. It has {listed(self.sheets)}."
            )
        characters = 0
        try:
            for line, cells in _merged(self._shown_rows(sheet), self._merges(sheet)):
                characters += sum(map(len, cells))  # one stored string can fill any number of cells
                limits.refuse_expansion(characters, self.name)
                yield line, cells
        except InputError:
            raise
        except Exception as error:
            raise self._archive.damaged from error

    def _load(self, with_results: bool) -> Any:
        from openpyxl import load_workbook  # late: slow to import

        try:
            with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter
                return load_workbook(io.BytesIO(self._data), read_only=True, data_only=with_results)
        except Exception as error:  # a damaged archive fails in zipfile, zlib, XML or openpyxl
            raise self._archive.damaged from error

    @cached_property
    def _results(self) -> Any:
        return self._load(with_results=True)

    @cached_property
    def _was_never_calculated(self) -> bool:
        """A script's workbook holds 0 for each formula, and asks Excel to calculate on opening."""
        return b'fullCalcOnLoad="1"' in self._archive.read("xl/workbook.xml")

    def _merges(self, sheet: str) -> list[tuple[int, int, int, int]]:
        """openpyxl lists merged cells only when it holds a whole workbook in memory."""
        from openpyxl.utils import range_boundaries

        found = _MERGE.findall(self._archive.read(self._typed[sheet]._worksheet_path))
        merges = [range_boundaries(each.decode()) for each in found]
        area = sum((right - left + 1) * (end - top + 1) for left, top, right, end in merges)
        limits.refuse_beyond(limits.CELLS, area, self.name, "merged cells")
        return merges

    def _shown_rows(self, sheet: str) -> Iterator[tuple[int, list[str]]]:
        results, at, count = None, 0, 0
        for line, row in enumerate(_all_rows(self._typed[sheet]), 1):
            limits.refuse_beyond(_MOST_ROWS, line, self.name, "or more rows")
            count += len(row)
            limits.refuse_beyond(limits.CELLS, count, self.name, "or more cells")
            cells = list(row)
            while cells and cells[-1].value is None:
                cells.pop()
            limits.refuse_beyond(limits.COLUMNS, len(cells), self.name, "columns")
            for place, cell in enumerate(cells):
                if cell.data_type == "f":
                    results = results or _all_rows(self._results[sheet])
                    while at < line:
                        at, result_row = at + 1, next(results)
                    cells[place] = self._meant(cell, result_row[place])
            yield line, list(map(_shown, cells))

    def _meant(self, typed: Any, result: Any) -> Any:
        """A formula's result or, where a text only happens to start with "=", that text."""
        if result.value == 0 and self._was_never_calculated:
            return typed
        if result.data_type != "e" and (result.value is not None or result.data_type == "str"):
            return result
        if not _FORMULA.fullmatch(str(typed.value)):
            return typed
        raise InputError(
            f"{self.name}, cell {typed.coordinate}: {quoted(str(typed.value))} is a formula "
            "without a result. If it is meant as text, put an apostrophe before it."
        )


def _all_rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # the size that a file states can be wrong
    yield from sheet.iter_rows()


def _merged(
    rows: Iterator[tuple[int, list[str]]], merges: list[tuple[int, int, int, int]]
) -> Iterator[Row]:
    """Gives each cell of a merged range its value. A title across the sheet stays one cell."""
    starting: dict[int, list[tuple[int, int, int]]] = {}
    for left, top, right, end in merges:
        starting.setdefault(top, []).append((left - 1, min(right, limits.COLUMNS), end))
    running: list[tuple[int, int, int, str]] = []
    for line, cells in rows:
        count = sum(map(bool, cells))
        for left, right, end in starting.get(line, ()):
            if left < len(cells):
                running.append((left, right if count > 1 else left + 1, end, cells[left]))
        running = [each for each in running if each[2] >= line]
        for left, right, _, text in running if count else ():
            cells += [""] * (right - len(cells))
            cells[left:right] = [text] * (right - left)
        yield line, cells


def _shown(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None or isinstance(value, str):
        return str(unescape(value or "")).replace("\r\n", "\n")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.date | datetime.time):
        return shown_date(value, cell.number_format)
    if isinstance(value, int | float):
        return shown_number(value, cell.number_format)
    return str(value)
