"""A sheet as an XLSX workbook. Text and rows past Excel's limits continue in new cells and sheets."""

import io
from collections.abc import Sequence
from typing import Any

from .sheet import Sheet, Value

_LONGEST_TEXT = 32_767  # in UTF-16 units, as Excel counts
_MOST_ROWS = 1_048_575  # below the header
_CONTINUED = (
    f"A cell holds {_LONGEST_TEXT:,} characters. Longer texts continue in the columns marked "
    "“continued”, at the right."
)


def to_xlsx(sheet: Sheet) -> bytes:
    from xlsxwriter import Workbook  # late: slow to import

    names, rows = sheet.as_data()
    header, *body = _with_continuations([names, *rows])
    notes = [sheet.title, *sheet.notes]
    if len(header) > len(names):
        notes.append(_CONTINUED)
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        for number, start in enumerate(range(0, max(len(body), 1), _MOST_ROWS), 1):
            page = workbook.add_worksheet("Results" if number == 1 else f"Results {number}")
            for row, values in enumerate([header, *body[start : start + _MOST_ROWS]]):
                for column, value in enumerate(values):
                    is_bold = row == 0 or (start + row - 1, column) in sheet.best
                    _write(page, row, column, value, bold if is_bold else None)
            page.freeze_panes(1, 0)
            page.autofit(400)
        about = workbook.add_worksheet("Notes")
        for row, note in enumerate(notes):
            for column, piece in enumerate(_pieces(note)):
                about.write_string(row, column, piece)
    return file.getvalue()


def _write(page: Any, row: int, column: int, value: Value, style: object) -> None:
    """Write a cell. A text is written as a string, so that it is never run as a formula."""
    if isinstance(value, str):
        page.write_string(row, column, value, style)
    elif value is not None:
        page.write_number(row, column, value, style)


def _with_continuations(table: Sequence[Sequence[Value]]) -> list[list[Value]]:
    """Move the rest of each over-long text to new columns at the right. The first row is the header."""
    rows = [list(row) for row in table]
    for column, name in enumerate(table[0]):
        cells = [row[column] for row in rows]
        pieces = [_pieces(cell) if isinstance(cell, str) else [cell] for cell in cells]
        needed = max(map(len, pieces))
        if needed == 1:
            continue
        for row, (first, *rest) in zip(rows, pieces, strict=True):
            row[column] = first
            row += rest
        for part in range(len(pieces[0]), needed):
            rows[0].append(f"{str(name)[:100]} (continued {part})")
        for row in rows:
            row += [None] * (len(rows[0]) - len(row))
    return rows


def _pieces(text: str) -> list[str]:
    """Cut a text into parts that each fit a cell."""
    if len(text) <= _LONGEST_TEXT // 2:  # a character takes two UTF-16 units at most
        return [text]
    pieces, start, units = [], 0, 0
    for at, character in enumerate(text):
        width = 2 if ord(character) > 0xFFFF else 1
        if units + width > _LONGEST_TEXT:
            pieces.append(text[start:at])
            start, units = at, 0
        units += width
    return [*pieces, text[start:]]
