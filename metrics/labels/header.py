"""Finds the header of a table of labels.

The corpus readers look for the row with the most usual names, but labels such as "question" or
"date" are usual names too. Here a header is a row whose cells do not come again below it.
"""

from dataclasses import replace

from ..corpus.grid import ROWS_SEARCHED
from ..corpus.table import Column, Table, unique_names
from ..errors import InputError
from .columns import is_usual_name
from .values import are_numbers, is_number, tidied


def with_header(grid: Table, header: bool | None) -> Table:
    """`grid` was read as if it had no header. None leaves it to be seen whether it has."""
    if header is False or not grid.columns or grid.lines is None:
        return grid
    rows = [list(map(tidied, row)) for row in zip(*(c.texts for c in grid.columns), strict=True)]
    at = _header_row(rows, is_certain=bool(header))
    if at is None:
        notice = f"{grid.name} seems to have no header, so its columns are numbered."
        return replace(grid, notices=[*grid.notices, notice])
    names = rows[at]
    kept = [row for row in range(at + 1, len(rows)) if rows[row] != names]
    if not kept:
        raise InputError(f"{grid.name} has a header but no rows.")
    last_named = max(place for place, name in enumerate(names) if name)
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


def _header_row(rows: list[list[str]], is_certain: bool) -> int | None:
    widths = [sum(map(bool, row)) for row in rows[:ROWS_SEARCHED]]
    wide = [at for at, width in enumerate(widths) if width >= max(min(2, max(widths)), 1)]
    # A title may stand above the header, and the column of a data frame's index has no name.
    full = [at for at in wide if widths[at] >= widths[-1] - 1] or wide
    for at in (at for at in wide[:3] if at <= full[0] + 1):
        if sum(map(is_usual_name, rows[at])) >= min(2, widths[at]) and _stands_out(rows, at):
            return at
    if not full:
        return None
    first = full[0]
    below = list(zip(*rows[first + 1 : first + 200], strict=True))
    repeat = sum(are_numbers(cells) or len(set(cells)) < len(cells) for cells in below)
    has_usual_name = any(map(is_usual_name, rows[first]))
    is_header = _stands_out(rows, first) and (has_usual_name or repeat >= 2)
    return first if is_certain or is_header else None


def _stands_out(rows: list[list[str]], at: int) -> bool:
    names = [name for name in rows[at] if name]
    words = {name for name in names if not is_number(name)}
    if len(set(names)) < len(names) or len(words) < min(2, len(names)):
        return False
    below = (row for row in rows[at + 1 :] if row != rows[at])
    # The last cell is a label or a score. "word" could also be among the words below.
    again = {cell for row in below for cell in row if cell in words}
    own = {cell for row in rows[at + 1 :] if row != rows[at] for cell in row[-1:]}
    return rows[at][-1] not in own and len(words - again) >= min(2, len(words))
