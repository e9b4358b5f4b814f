"""A sheet as a file. Users' text stays text: no format may read it as a formula or as markup."""

import csv
import html
import io
import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .latex import to_latex
from .sheet import Sheet, Value
from .workbook import to_xlsx

Json = dict[str, Any]

_FORMULA_START = re.compile(r"\s*[=+\-@]|[\t\r]")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]|~$#!:@]")


def to_csv(sheet: Sheet) -> str:
    names, rows = sheet.as_data()
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_not_a_formula, names))
    for row in rows:
        writer.writerow(map(_not_a_formula, row))
    return text.getvalue()


def _not_a_formula(value: Value) -> Value:
    """Put an apostrophe before a text that a spreadsheet would run as a formula."""
    if isinstance(value, str) and _FORMULA_START.match(value):
        return f"'{value}"
    return value


def to_json(sheet: Sheet) -> str:
    names, values = sheet.as_data()
    rows = [dict(zip(names, row, strict=True)) for row in values]
    return dump_json({"version": 1, "title": sheet.title, "rows": rows, "notes": sheet.notes})


def dump_json(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, indent=2, allow_nan=False) + "\n"


def markdown_text(text: str) -> str:
    """Escape a text for Markdown, on one line, so that it can stand in a table's cell."""
    lines = _MARKDOWN_SPECIAL.sub(r"\\\g<0>", html.escape(text, quote=False)).splitlines()
    return "<br>".join(lines)


def to_markdown(sheet: Sheet, x100: bool = False) -> str:
    names = [markdown_text(heading.name) for heading in sheet.headings]
    alignments = [":--" if heading.kind == "text" else "--:" for heading in sheet.headings]
    rows = [[markdown_text(text) for text in row] for row in sheet.shown(x100)]
    for row, column in sheet.best:
        rows[row][column] = f"**{rows[row][column]}**"
    lines = [f"| {' | '.join(cells)} |" for cells in (names, alignments, *rows)]
    if sheet.notes:
        lines += ["", *(f"- {markdown_text(note)}" for note in sheet.notes)]
    return "\n".join(lines) + "\n"


def to_text(sheet: Sheet, x100: bool = False) -> str:
    """Write a sheet in aligned columns, for a terminal."""
    names = [heading.name for heading in sheet.headings]
    rows = [[printable(text) for text in row] for row in (names, *sheet.shown(x100))]
    widths = [max(map(_terminal_width, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = []
    for row in rows:
        cells = []
        for text, width, heading in zip(row, widths, sheet.headings, strict=True):
            padding = " " * (width - _terminal_width(text))
            cells.append(text + padding if heading.kind == "text" else padding + text)
        lines.append("  ".join(cells).rstrip())
    if sheet.notes:
        lines += ["", *map(printable, sheet.notes)]
    return "\n".join(lines) + "\n"


def printable(text: str) -> str:
    """Replace line breaks and escape codes, which a terminal would obey, with spaces."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)


def _terminal_width(text: str) -> int:
    """Count a terminal's columns: two for a wide character, and none for a combining accent."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    combining = sum(unicodedata.combining(character) > 0 for character in text)
    return len(text) + wide - combining


@dataclass(frozen=True)
class FileFormat:
    title: str
    suffix: str
    write: Callable[[Sheet, bool], bytes]  # takes x100, which CSV, XLSX and JSON ignore


FORMATS = {
    # Without the byte-order mark, Excel reads UTF-8 as a legacy encoding.
    "csv": FileFormat("CSV", ".csv", lambda sheet, _: to_csv(sheet).encode("utf-8-sig")),
    "xlsx": FileFormat("XLSX", ".xlsx", lambda sheet, _: to_xlsx(sheet)),
    "json": FileFormat("JSON", ".json", lambda sheet, _: to_json(sheet).encode()),
    "markdown": FileFormat(
        "Markdown", ".md", lambda sheet, x100: to_markdown(sheet, x100).encode()
    ),
    "latex": FileFormat("LaTeX", ".tex", lambda sheet, x100: to_latex(sheet, x100).encode()),
}
