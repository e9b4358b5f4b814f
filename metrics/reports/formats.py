"""A sheet as a file. Users' text stays text: no format may read it as a formula or as markup."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from .latex import to_latex
from .sheet import Sheet, Value
from .workbook import to_xlsx

Json = dict[str, Any]

_FORMULA_START = re.compile(r"\s*[=+\-@]|[\t\r]")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]|~$#!:@]")


def _cells(sheet: Sheet) -> list[Sequence[str | float | None]]:
    names, rows = sheet.as_data()
    return [names, *rows]


def to_csv(sheet: Sheet) -> str:
    def inert(value: Value) -> Value:
        return f"'{value}" if isinstance(value, str) and _FORMULA_START.match(value) else value

    text = io.StringIO()
    csv.writer(text).writerows([inert(value) for value in row] for row in _cells(sheet))
    return text.getvalue()


def to_json(sheet: Sheet) -> str:
    names, values = sheet.as_data()
    rows = [dict(zip(names, row, strict=True)) for row in values]
    return dump_json({"version": 1, "title": sheet.title, "rows": rows, "notes": sheet.notes})


def dump_json(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, indent=2, allow_nan=False) + "\n"


def _marked_up(
    sheet: Sheet, x100: bool, escape: Callable[[str], str], bold: str
) -> list[list[str]]:
    return [[escape(heading.name) for heading in sheet.headings]] + [
        [
            bold % escape(text) if (row, at) in sheet.best else escape(text)
            for at, text in enumerate(texts)
        ]
        for row, texts in enumerate(sheet.shown(x100))
    ]


def markdown_text(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return "<br>".join(_MARKDOWN_SPECIAL.sub(r"\\\g<0>", text).splitlines())


def to_markdown(sheet: Sheet, x100: bool = False) -> str:
    names, *rows = _marked_up(sheet, x100, markdown_text, "**%s**")
    rules = [":--" if heading.kind == "text" else "--:" for heading in sheet.headings]
    lines = [f"| {' | '.join(cells)} |" for cells in (names, rules, *rows)]
    notes = [f"- {markdown_text(note)}" for note in sheet.notes]
    return "\n".join([*lines, *([""] if notes else []), *notes]) + "\n"


def to_text(sheet: Sheet, x100: bool = False) -> str:
    rows = _marked_up(sheet, x100, printable, "%s")
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])

    def line(cells: Sequence[str]) -> str:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True)]
        padded = zip(cells, gaps, sheet.headings, strict=True)
        return "  ".join(
            cell + gap if h.kind == "text" else gap + cell for cell, gap, h in padded
        ).rstrip()

    notes = ["", *map(printable, sheet.notes)] if sheet.notes else []
    return "\n".join([*map(line, rows), *notes]) + "\n"


def printable(text: str) -> str:
    """Without line breaks and escape codes, which a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)


def _width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(c) in "WF") - bool(unicodedata.combining(c)) for c in text
    )


@dataclass(frozen=True)
class FileFormat:
    title: str
    suffix: str
    write: Callable[[Sheet, bool], bytes]  # the flag is x100, which only formats for reading obey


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
