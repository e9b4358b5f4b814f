"""Rows of cells, from any format, to a table: finds the header and checks each row against it."""

from collections.abc import Iterable
from itertools import islice

from ..errors import InputError
from ..wording import counted
from . import limits
from .names import role_by_name
from .table import Cell, Column, Role, Table, unique_names

Row = tuple[int, list[str]]  # its line in the file, and its cells

ROWS_SEARCHED = 15
_LONGEST_NAME = 50


def filled(rows: Iterable[Row]) -> list[Row]:
    """Without empty rows, and no more than it takes to know that there are too many."""
    return list(islice((row for row in rows if any(map(str.strip, row[1]))), limits.OUTPUTS + 100))


def header_score(cells: list[str]) -> tuple[bool, int]:
    """Whether a row names a reference beside something else, and how many usual names it has."""
    roles = [role_by_name(cell) for cell in cells if cell.strip()]
    if any(len(cell) > 4 * _LONGEST_NAME for cell in cells):
        return False, 0
    known = len(roles) - roles.count(None)
    return Role.REFERENCE in roles and len(roles) > 1, known


def best_header(rows: list[Row]) -> int | None:
    """The row with the most usual column names, if it has fewer than three full rows above it."""
    widths = [sum(map(bool, map(str.strip, cells))) for _, cells in rows[:ROWS_SEARCHED]]
    scores = {
        at: (*header_score(rows[at][1]), width)
        for at, width in enumerate(widths)
        if sum(above >= width for above in widths[:at]) < 3 and width >= min(2, max(widths))
    }
    best = max(scores, key=lambda at: scores[at], default=None)
    return best if best is not None and scores[best][1] else None


def table_from_rows(name: str, rows: list[Row], header: bool | None, unit: str = "line") -> Table:
    """`header` says whether the table has one; None leaves that to be seen."""
    if not rows:
        raise InputError(f"{name} is empty.")
    limits.refuse_beyond(limits.OUTPUTS + 50, len(rows), name, "or more rows")
    limits.refuse_beyond(limits.COLUMNS, max(len(cells) for _, cells in rows), name, "columns")
    notices = []
    at = None if header is False else _find_header(rows, is_certain=bool(header))
    if at is None:
        names = [""] * max(len(cells) for _, cells in rows)
        notices += [f"{name} seems to have no header, so its columns are numbered."] * (
            header is None
        )
    else:
        (line, names), rows = rows[at], rows[at + 1 :]
        notices += [f"{name}: the header is on {unit} {line}; what is above it was skipped."] * (
            at > 0
        )
        if repeats := [line for line, cells in rows if cells == names]:
            rows = [row for row in rows if row[1] != names]
            notices.append(f"{name}, {unit} {repeats[0]}: a repeat of the header was skipped.")
    if not rows:
        raise InputError(f"{name} has a header but no rows.")
    if unit == "line" and at is not None:
        notices += _check_widths(name, names, rows)

    columns = []
    titles = [" ".join(title.split()) or f"column {at + 1}" for at, title in enumerate(names)]
    for place, title in enumerate(unique_names(titles)):
        cells: list[Cell] = [row[place] if place < len(row) else "" for _, row in rows]
        if names[place].strip() or any(str(cell).strip() for cell in cells):
            columns.append(Column(title, cells))
    return Table(name, columns, [line for line, _ in rows], unit, notices)


def _find_header(rows: list[Row], is_certain: bool) -> int | None:
    if (named := best_header(rows)) is not None:
        return named
    widths = [sum(map(bool, map(str.strip, cells))) for _, cells in rows[:ROWS_SEARCHED]]
    first = next(at for at, width in enumerate(widths) if width >= min(2, max(widths)))
    names = [cell.strip() for cell in rows[first][1]]
    is_terse = all(
        len(name.split()) <= 2 and not name.endswith((".", "!", "?", "。")) for name in names
    )
    below = [cell for _, cells in rows[first + 1 : ROWS_SEARCHED] for cell in cells]
    has_prose_below = any(len(cell.split()) > 3 for cell in below)
    return first if is_certain or (is_terse and has_prose_below) else None


def _check_widths(name: str, names: list[str], rows: list[Row]) -> list[str]:
    last_named = max(at for at, title in enumerate(names) if title.strip())
    for line, cells in rows:
        if any(map(str.strip, cells[last_named + 1 :])) and len(cells) > len(names):
            raise InputError(
                f"{name}, line {line}: {len(cells)} cells, but the header has {len(names)}. "
                "A text that contains the separator must be in double quotes."
            )
    short = [(line, len(cells)) for line, cells in rows if len(cells) <= last_named]
    for line, width in short:
        # An editor may trim one empty last cell. Anything else could be a broken row.
        if width < last_named or width == 1 < last_named:
            raise InputError(
                f"{name}, line {line}: {counted(width, 'cell')}, but the header has "
                f"{last_named + 1}. A text with a line break must be in double quotes."
            )
    if not short:
        return []
    return [
        f"{name}, line {short[0][0]}: the last cell is missing and was read as empty "
        f"({counted(len(short), 'row')} in all)."
    ]
