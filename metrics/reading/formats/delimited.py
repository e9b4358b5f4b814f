"""CSV, TSV and cells pasted from a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ...core import limits
from ...core.errors import InputError
from .decoding import split_lines
from .grid import Row

_SEPARATORS = "\t;,|"  # on a tie, the one that prose is less likely to hold
_SAMPLE = 500_000  # characters
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"(?=[\t\n]|\Z)')
_PLAIN = re.compile(r"[^\t\n]*")

csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))


def guess_separator(text: str) -> str:
    """The separator that gives most of the first rows one width.

    csv.Sniffer counts characters and not cells, so the commas of prose, or a title, mislead it.
    """

    lines = split_lines(text[:_SAMPLE].replace("\r", " "))

    def even_rows(separator: str) -> int:
        quote = None if separator == "\t" else '"'
        reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(filter(None, reader), 50) if len(row) > 1)
        return max(widths.values(), default=0)

    if declared := re.match(r"sep=([\t;,|])\n", text):  # Excel's own line
        return declared[1]
    return max(_SEPARATORS, key=even_rows) if re.search("[\t;,|]", text[:_SAMPLE]) else ","


def guess_quoting(text: str) -> bool:
    """Whether a TSV's quotes are markup: spreadsheets quote some cells, and scripts quote none."""
    if (first := text.find('"')) < 0:
        return False
    start = text.rfind("\n", 0, max(0, first - _SAMPLE)) + 1
    end = text.find('"\n', first + _SAMPLE)
    sample = text[start : end + 1] if end > 0 else text[start:]
    rows = [line.split("\t") for line in split_lines(sample) if line.strip()]
    titles = next((at for at, row in enumerate(rows) if len(row) > 1), 0)
    is_even = len(set(map(len, rows[titles:]))) == 1
    if not is_even:  # so some cells hold tabs or line breaks
        rows, titles = list(_tab_pieces(sample)), 0
    cells = [cell for row in rows[titles:] for cell in row]
    quoted = [cell for cell in cells if '"' in cell]
    if not is_even and any("\t" in cell or "\n" in cell for cell in quoted):
        return True
    if not all(map(_QUOTED.fullmatch, quoted)):
        return False
    return (
        not is_even
        or any('"' in cell[1:-1] for cell in quoted)
        or next(filter(None, cells), "").startswith('"')
        or quoted == [cell for cell in cells if "," in cell]
    )


def delimited_rows(name: str, text: str, separator: str, is_quoted: bool) -> Iterator[Row]:
    limits.refuse_beyond(limits.CELLS, text.count(separator), name, "cells")
    if separator == "\t" and not is_quoted:
        return ((at, line.split("\t")) for at, line in enumerate(split_lines(text), 1))
    rows = _quoted_rows(name, split_lines(text.replace("\r", " ")), separator)
    if separator == "|":  # a Markdown table pads its cells, and draws a rule under its header
        rows = ((at, list(map(str.strip, cells))) for at, cells in rows)
        return (row for row in rows if "".join(row[1]).strip("-:"))
    return rows


def _quoted_rows(name: str, lines: list[str], separator: str) -> Iterator[Row]:
    line = width = 0
    while line < len(lines):
        first, rest = line, (f"{lines[at]}\n" for at in range(line, len(lines)))
        reader = csv.reader(
            rest, delimiter=separator, strict=True, skipinitialspace=separator != "\t"
        )
        try:
            for cells in reader:
                yield line + 1, cells
                line, width = first + reader.line_num, len(cells) or width
        except csv.Error:  # read this one line by other rules, and go on below it
            typed, line = lines[line], line + 1
            if separator == "\t":
                yield line, list(map(_unquoted, typed.split("\t")))
            else:
                yield line, _typed_cells(typed, separator, width, f"{name}, line {line}")


def _typed_cells(line: str, separator: str, width: int, place: str) -> list[str]:
    """The cells of a line whose quotes were typed as in prose, and not doubled."""
    mark = re.escape(separator)
    # A quoted cell ends at its first lone quote, or else at the first before a separator.
    for inside, plain in ('(?:[^"]|"")*+', f"[^{mark}]*"), (".*?", f'".*|[^{mark}]*'):
        pattern = rf'(?:^|{mark}) *+(?:"({inside})"(?={mark}|$)|({plain}))'
        found = re.findall(pattern, line)
        is_closed = all(cell.count('"') % 2 == 0 for _, cell in found if cell.startswith('"'))
        if is_closed and width in (0, len(found)):
            return [inner.replace('""', '"') or cell for inner, cell in found]
    raise InputError(
        f"{place}: a double quote opens a cell but does not close it. Inside a "
        'quoted cell, write a quote as two ("").'
    )


def _tab_pieces(text: str) -> Iterator[list[str]]:
    """Rows of cells with their quotes still on. A quoted cell may span tabs and lines."""
    at = 0
    while at < len(text):
        cells: list[str] = []
        while not cells or text[at - 1 : at] == "\t":
            cell = _QUOTED.match(text, at) or _PLAIN.match(text, at)
            assert cell
            cells.append(cell.group())
            at = cell.end() + 1
        yield cells


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell
