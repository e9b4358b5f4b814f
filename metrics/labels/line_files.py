"""Reads line files of labels that have a heading, or all their values on one line."""

import re
from dataclasses import replace

from ..reading.cells import as_list
from ..reading.names import LABEL, is_usual_name, plain_name, words_of
from ..reading.numbers import is_number
from ..reading.table import Table
from .spans import is_span_tag
from .values import TRUTH_VALUES

_FEWEST_IN_A_LIST = 3  # two could be one number with a decimal comma
_BRACKETED = re.compile(r"(?:\w+ *= *)?(?:[\w.]*\()?\[([^\[\]]*)\](?:[^\[\]]*\))?")


def as_meant(table: Table) -> Table:
    filled = [[text.strip() for text in each.texts if text.strip()] for each in table.columns]
    lists = list(map(_values_in_a_row, filled))
    is_one_a_line = [len(lines) > 1 for lines in filled]
    if any(lists) and all(each or long for each, long in zip(lists, is_one_a_line, strict=True)):
        sizes = {len(each or lines) for each, lines in zip(lists, filled, strict=True)}
        if all(lists) or len(sizes) == 1:
            columns = [
                replace(column, cells=each or lines)
                for column, each, lines in zip(table.columns, lists, filled, strict=True)
            ]
            notice = "A list was read as one value an item. “Line N” is its Nth value."
            return replace(table, columns=columns, notices=[*table.notices, notice])
    return _without_headings(table) if all(filled) else table


def _values_in_a_row(lines: list[str]) -> list[str]:
    """The values of a list as it is typed or printed: 1, 0, 1 or [0.5 1.2] or array([1, 0])."""
    bracketed = _BRACKETED.fullmatch(" ".join(lines)) if len(lines) < 50_000 else None
    if not bracketed and len(lines) != 1:
        return []
    text = bracketed[1].strip() if bracketed else lines[0]
    if bracketed and (texts := as_list(f"[{text}]")):
        return [] if any(map(is_span_tag, texts)) and "O" in texts else texts
    values = re.split(r"; *" if ";" in text else r", *", text.rstrip(",;"))
    if len(values) == 1 or (" " in text and all(map(is_number, text.split()))):
        values = text.split()
        are_values = all(is_number(each) or each.lower() in TRUTH_VALUES for each in values)
        return values if are_values and len(values) > 1 else []
    # A comma with a space before it is a tag.
    is_list = bracketed or (len(values) >= _FEWEST_IN_A_LIST and not re.search(" [,;]", text))
    return values if is_list else []


def _is_heading(line: str) -> bool:
    return is_usual_name(line) or words_of(line)[:1] in (("system",), ("model",))


def _without_headings(table: Table) -> Table:
    """Blanks the files' first lines if they are headings, which keeps the line numbers.

    Headings are usual column names, never come again, and differ unless they read like "label".
    """
    headings = [each.texts[0].strip() for each in table.columns]
    below = {word for each in table.columns for text in each.texts[1:] for word in text.split()}
    is_new = below.isdisjoint(" ".join(headings).split())
    is_one_class = len(set(headings)) == 1 and (
        len(table) < 4 or plain_name(headings[0]) not in LABEL
    )
    if not is_new or is_one_class or not all(map(_is_heading, headings)):
        return table
    columns = [replace(each, cells=["", *each.cells[1:]]) for each in table.columns]
    notice = "The first lines were read as headings, and skipped."
    return replace(table, columns=columns, notices=[*table.notices, notice])
