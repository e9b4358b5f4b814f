"""XLSX workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..wording import listed, quoted
from . import limits
from .grid import Row, best_header, filled, header_score, table_from_rows
from .table import File, Table

_MOST_ROWS = 1_048_576  # Excel's own limit


def read_workbook(file: File, header: bool | None = None, sheet: str | None = None) -> Table:
    """The named sheet, or else the first whose header names a reference; or else the longest."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        limits.refuse_beyond(limits.FILE_BYTES, unpacked, file.name, "bytes once unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            names, chosen, rows = _chosen_sheet(file, sheet)
    except InputError:
        raise
    except Exception as error:  # a damaged archive fails in zipfile, zlib, XML or openpyxl
        raise InputError(f"{file.name} is not an XLSX workbook, or it is damaged.") from error
    width = max((len(cells) for _, cells in rows), default=0)
    rows = [(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    table = table_from_rows(file.name, rows, header, unit="row")
    notices = [f"{file.name} has {len(names)} sheets; {quoted(chosen)} was read."]
    return replace(
        table,
        notices=notices * (len(names) > 1 and not sheet) + table.notices,
        sheets=names,
        sheet=chosen,
    )


def _chosen_sheet(file: File, sheet: str | None) -> tuple[list[str], str, list[Row]]:
    from openpyxl import load_workbook  # late: slow to import

    values, formulas = (
        load_workbook(io.BytesIO(file.data), read_only=True, data_only=only)
        for only in (True, False)
    )
    names = [each.title for each in values.worksheets if each.sheet_state == "visible"]
    if sheet and sheet not in names:
        raise InputError(f"{file.name} has no sheet {quoted(sheet)}. It has {listed(names)}.")
    read = {}
    for name in [sheet] if sheet else names:
        read[name] = filled(_rows(file.name, formulas[name], values[name]))
        at = best_header(read[name])
        if at is not None and header_score(read[name][at][1])[0]:
            return names, name, read[name]
    chosen = max(read, key=lambda name: len(read[name]))
    return names, chosen, read[chosen]


def _rows(name: str, sheet: Any, computed: Any) -> Iterator[Row]:
    for each in (sheet, computed):
        each.reset_dimensions()  # the size that a file states can be wrong
    results, at = computed.iter_rows(), 0
    result_row: Any = ()
    for line, row in enumerate(sheet.iter_rows(), 1):
        limits.refuse_beyond(_MOST_ROWS, line, name, "or more rows")
        cells = list(row)
        while cells and cells[-1].value is None:
            cells.pop()
        limits.refuse_beyond(limits.COLUMNS, len(cells), name, "columns")
        for place, cell in enumerate(cells):
            if cell.data_type == "f":
                while at < line:
                    at, result_row = at + 1, next(results)
                cells[place] = result = result_row[place]
                if result.data_type == "e" or (result.value is None and result.data_type != "str"):
                    raise InputError(
                        f"{name}, cell {cell.coordinate}: {quoted(str(cell.value))} is a formula "
                        "without a result. If it is meant as text, put an apostrophe before it."
                    )
        yield line, list(map(_shown, cells))


def _shown(cell: Any) -> str:
    """The cell as a spreadsheet shows it, as far as that matters for text."""
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None or isinstance(value, str):
        return str(unescape(value or "")).replace("\r\n", "\n")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, int | float):
        if digits := re.fullmatch(r"(0+)(?:\.(0+))?", cell.number_format):
            decimals = len(digits[2] or "")
            return f"{value:0{len(digits[0])}.{decimals}f}"
        return f"{value:.15g}"
    return str(value)
