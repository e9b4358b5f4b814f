"""Two habits in line files of labels: a heading on the first line, and all values on one line."""

import re
from dataclasses import replace

from ..corpus.names import words_of
from ..corpus.table import Table
from .columns import is_usual_name

_FEWEST_IN_A_LIST = 3  # two could be one number with a decimal comma


def as_meant(table: Table) -> Table:
    filled = [[text.strip() for text in each.texts if text.strip()] for each in table.columns]
    if all(len(lines) == 1 for lines in filled):
        return _with_lists_split(table, [lines[0] for lines in filled])
    return _without_headings(table) if all(filled) else table


def _with_lists_split(table: Table, lines: list[str]) -> Table:
    lists = [re.split(r"; *" if ";" in line else r", *", line.rstrip(",;")) for line in lines]
    # A comma with a space before it is a tag, and square brackets are read elsewhere.
    is_list = [not re.search(r" [,;]|^\[", line) for line in lines]
    if not all(is_list) or min(map(len, lists)) < _FEWEST_IN_A_LIST:
        return table
    columns = [replace(c, cells=[*cells]) for c, cells in zip(table.columns, lists, strict=True)]
    notice = "Each input is one line, so it was read as a list. “Line N” is its Nth value."
    return replace(table, columns=columns, notices=[*table.notices, notice])


def _is_heading(line: str) -> bool:
    return is_usual_name(line) or words_of(line)[:1] in (["system"], ["model"])


def _without_headings(table: Table) -> Table:
    """They differ, are usual names, and never come again. Blanking them keeps the line numbers."""
    headings = [each.texts[0].strip() for each in table.columns]
    below = {word for each in table.columns for text in each.texts[1:] for word in text.split()}
    is_new = below.isdisjoint(" ".join(headings).split()) and len(set(headings)) > 1
    if not is_new or not all(map(_is_heading, headings)):
        return table
    columns = [replace(each, cells=["", *each.cells[1:]]) for each in table.columns]
    notice = "The first lines were read as headings, and skipped."
    return replace(table, columns=columns, notices=[*table.notices, notice])
