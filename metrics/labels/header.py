"""Finds the header of a table of labels.

The corpus readers look for the row with the most usual names, but labels such as "question" or
"date" are usual names too. Here a header is a row whose cells do not come again below it.
"""

from dataclasses import replace

from ..corpus.cells import tidied
from ..corpus.grid import ROWS_SEARCHED
from ..corpus.table import Column, Table, unique_names
from ..errors import InputError
from .columns import is_usual_name, names_gold
from .spans import is_span_tag
from .values import are_numbers, is_number

_ROWS_COMPARED = 2000


def with_header(grid: Table, header: bool | None) -> Table:
    """`grid` was read as if it had no header. None leaves it to be seen whether it has."""
    if header is False or not grid.columns or grid.lines is None:
        return grid
    rows = [list(map(tidied, row)) for row in zip(*(c.texts for c in grid.columns), strict=True)]
    at = named_header_row(rows)
    if at is None:
        at = _unnamed_header_row(rows, is_certain=bool(header))
    if at is None:
        notice = f"{grid.name} seems to have no header, so its columns are numbered."
        return replace(grid, notices=[*grid.notices, notice])
    names = rows[at]
    kept = [row for row in range(at + 1, len(rows)) if rows[row] != names]
    if not kept:
        raise InputError(f"{grid.name} has a header but no rows.")
    last_named = max((place for place, name in enumerate(names) if name), default=0)
    for row in kept:
        if grid.unit == "line" and any(rows[row][last_named + 1 :]):
            raise InputError(
                f"{grid.place(row)}: there are more cells than the header's {last_named + 1}. "
                "A value that contains the separator must be in double quotes."
            )
    titles = unique_names([name or c.name for name, c in zip(names, grid.columns, strict=True)])
    columns = [
        Column(title, [column.cells[row] for row in kept])
        for title, column in zip(titles, grid.columns, strict=True)
    ]
    notices = [f"{grid.place(at)} is the header; what is above it was skipped."] * (at > 0)
    notices += [f"{grid.name}: a repeat of the header was skipped."] * (names in rows[at + 1 :])
    lines = [grid.lines[row] for row in kept]
    return replace(grid, columns=columns, lines=lines, notices=grid.notices + notices)


def named_header_row(rows: list[list[str]]) -> int | None:
    """The row near the top with the most usual names that are not also values of their columns."""
    widths = [sum(map(bool, row)) for row in rows[:ROWS_SEARCHED]]
    counts = {}
    for at, width in enumerate(widths):
        count = sum(map(is_usual_name, _unrepeated(rows, at)))
        # Full rows above it may be a title, or the first rows of data. It needs more to go on.
        if width >= min(2, max(widths)) and count > sum(above >= width for above in widths[:at]):
            counts[at] = count
    return max(counts, key=lambda at: counts[at], default=None)


def _unnamed_header_row(rows: list[list[str]], is_certain: bool) -> int | None:
    """The first full row, if it is words above columns of numbers or of recurring labels."""
    widths = [sum(map(bool, row)) for row in rows[:ROWS_SEARCHED]]
    first = next(at for at, width in enumerate(widths) if width >= min(2, max(widths)))
    below = zip(*rows[first + 1 : first + _ROWS_COMPARED], strict=True)
    plain = sum(are_numbers(cells) or len(set(cells)) < len(cells) for cells in below)
    stands_out = len(_unrepeated(rows, first)) == widths[first] and plain >= 2
    return first if is_certain or stands_out else None


def _unrepeated(rows: list[list[str]], at: int) -> list[str]:
    """A row's words that no other row has in the same column. Empty if it reads as data."""
    row = rows[at]
    others = [other for other in rows[:_ROWS_COMPARED] if other != row]
    names = {place: name for place, name in enumerate(row) if name}
    own = [
        name
        for place, name in names.items()
        if not is_number(name) and not any(other[place : place + 1] == [name] for other in others)
    ]
    last = next(reversed(names.values()), "")
    is_data = "false" in map(str.lower, row) or (is_span_tag(last) and "-" in last)
    # The last columns of "gold, 0, 1" are the scores of numbered classes.
    is_named = last in own or (is_number(last) and any(map(names_gold, own)))
    is_one_label = len(names) > 1 and list(names.values())[-2] == last
    return own if is_named and not is_one_label and not is_data else []
