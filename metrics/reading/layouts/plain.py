"""Files that no tool has shaped: a table, a segment a line, or references between blank lines."""

import re

from ...core.read_spec import FileSpec
from ..formats.delimited import guess_separator
from ..names import is_usual_name, role_by_name
from ..opened import TABLE_SUFFIXES, Opened
from ..table import Cell, Column, Table
from .layout import Layout


def _is_table(file: Opened) -> bool:
    if file.suffix in TABLE_SUFFIXES or not file.is_text:
        return True
    if file.first_record:  # in a .txt file, these are more likely outputs that are JSON
        return file.suffix in ("", ".md") and any(map(is_usual_name, file.first_record))
    return header_names(file) >= 2


def header_names(file: Opened) -> int:
    """How many roles a header names, if the file starts with one that the lines below fit."""
    separator, most = guess_separator("\n".join(file.head)), 0
    for at, line in enumerate(file.head[:5]):
        cells, below = [cell.strip(' "') for cell in line.split(separator)], file.head[at + 1 :]
        named = [cell for cell in cells if is_usual_name(cell) and role_by_name(cell)]
        is_prose = any(len(cell.split()) > 4 or cell.endswith((".", "?", "!")) for cell in cells)
        if cells[1:] and not is_prose and sum(separator in n for n in below) > len(below) / 2:
            most = max(most, len(named))
    return most


def _lines(file: Opened, spec: FileSpec) -> Table:
    return Table(file.name, [file.line_column(file.path.stem)])


def reference_groups(file: Opened) -> list[Cell]:
    blocks = re.split(r"\n\s*\n", file.text.strip())
    return [block.split("\n") for block in blocks]


def _groups(file: Opened, spec: FileSpec) -> Table:
    return Table(file.name, [Column(file.path.stem, reference_groups(file), file=file.name)])


TABLE = Layout("table", "A table", _is_table, Opened.table, is_table=True)
LINES = Layout("lines", "A segment a line", lambda file: True, _lines)
# Only the number of outputs can tell these from lines, so no file fits by itself.
GROUPS = Layout("groups", "References in groups between blank lines", lambda file: False, _groups)
