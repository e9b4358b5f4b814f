"""CSV, TSV and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from ..errors import InputError
from . import limits
from .decoding import split_lines
from .grid import ROWS_SEARCHED, Row, best_header, filled, header_score, table_from_rows
from .table import Table

_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"(?=[\t\n]|\Z)')
_PLAIN = re.compile(r"[^\t\n]*")

csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))


def read_delimited(name: str, text: str, header: bool | None = None) -> Table:
    separator = separator_of(text) or _commonest_separator(text)
    rows = _tab_rows(text) if separator == "\t" else filled(_csv_rows(name, text, separator))
    return table_from_rows(name, rows, header)


def separator_of(text: str) -> str | None:
    """The separator under which one of the first lines reads best as a header, if any does."""
    scores = {}
    for separator in "\t,;|":
        rows = _first_rows(text, separator)
        if (at := best_header(rows)) is not None and len(rows[at][1]) > 1:
            scores[separator] = header_score(rows[at][1]), len(rows[at][1])
    return max(scores, key=lambda separator: scores[separator], default=None)


def _first_rows(text: str, separator: str) -> list[Row]:
    lines = filter(str.strip, split_lines(text[:100_000].replace("\r", " ")))
    return filled(
        (0, next(csv.reader([line], delimiter=separator))) for line in islice(lines, ROWS_SEARCHED)
    )


def _commonest_separator(text: str) -> str:
    def evenness(separator: str) -> int:
        widths = [len(cells) for _, cells in _first_rows(text, separator) if len(cells) > 1]
        return max(map(widths.count, widths), default=0)

    return max("\t,;", key=evenness)


def _csv_rows(name: str, text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text.replace("\r", " "), newline="\n")
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{name}, line {line}: a double quote opens a cell but does not close it. Inside a "
            'quoted cell, write a quote as two ("").'
        ) from None


def _tab_rows(text: str) -> list[Row]:
    """Spreadsheets quote some cells of a TSV and scripts quote none, so a quote may be text."""
    plain = filled((line, row.split("\t")) for line, row in enumerate(split_lines(text), 1))
    with_quotes = [cell for _, cells in plain for cell in cells if '"' in cell]
    if not with_quotes:
        return plain
    body = plain[best_header(plain) or 0 :]
    is_even = len({len(cells) for _, cells in body}) == 1
    if not is_even:  # so some cells hold tabs or line breaks
        pieces = list(_tab_pieces(text))
        cells = [cell for _, row in pieces for cell in row]
        unquote_all = _is_quoted_by_a_writer(cells, is_certain=True)
        return filled(
            (line, [_unquoted(c) if unquote_all or "\t" in c or "\n" in c else c for c in row])
            for line, row in pieces
        )
    if _is_quoted_by_a_writer([cell for _, cells in body for cell in cells], is_certain=False):
        return filled((line, list(map(_unquoted, cells))) for line, cells in plain)
    return plain


def _is_quoted_by_a_writer(cells: list[str], is_certain: bool) -> bool:
    """Whether quotes follow a rule: well formed, and needed or on every cell of a kind."""
    quoted = [cell for cell in cells if '"' in cell]
    if not all(map(_QUOTED.fullmatch, quoted)):
        return False
    with_commas = [cell for cell in cells if "," in cell]
    has_doubled_quotes = any('"' in cell[1:-1] for cell in quoted)
    is_first_quoted = next(filter(None, cells), "").startswith('"')
    return is_certain or has_doubled_quotes or is_first_quoted or quoted == with_commas


def _tab_pieces(text: str) -> Iterator[Row]:
    """Rows of cells with their quotes still on. A quoted cell may span tabs and lines."""
    at, line = 0, 1
    while at < len(text):
        start, cells = at, list[str]()
        while not cells or text[at - 1 : at] == "\t":
            cell = _QUOTED.match(text, at) or _PLAIN.match(text, at)
            assert cell
            cells.append(cell.group())
            at = cell.end() + 1
        yield line, cells
        line += text.count("\n", start, at)


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell
