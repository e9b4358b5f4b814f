"""Rows of cells, from any format, to a table: each row is checked against the header."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from ...core import limits
from ...core.errors import InputError
from ...core.read_spec import FileSpec
from ...core.wording import counted
from ..numbers import is_number
from ..table import Column, Table, unique_names
from .header import ROWS_COMPARED, find_header

Row = tuple[int, Sequence[str]]  # its line in the file, and its cells

_TOTALS = {"total", "totals", "average", "avg", "mean", "overall"}


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """Drops the empty rows. The rest become tuples, which the garbage collector need not visit."""
    return ((line, tuple(cells)) for line, cells in rows if any(map(str.strip, cells)))


def with_header(spec: FileSpec, all_rows: Iterable[Row]) -> FileSpec:
    """Fills in whether these rows have a header, and on which line."""
    if spec.header is False or spec.header_line is not None:
        return replace(spec, header=spec.header is not False)
    rows = list(islice(all_rows, ROWS_COMPARED))
    head = [list(cells) for _, cells in rows]
    limits.refuse_beyond(limits.COLUMNS, max(map(len, head), default=0), spec.name, "columns")
    at = find_header(head, is_certain=bool(spec.header))
    return replace(spec, header=at is not None, header_line=None if at is None else rows[at][0])


def table_from_rows(spec: FileSpec, rows: list[Row], unit: str = "line") -> Table:
    name = spec.name
    if not rows:
        raise InputError(f"{name} is empty.")
    limits.refuse_beyond(limits.ROWS, len(rows), name, "rows")
    names: Sequence[str] = ()
    notices = []
    if spec.header:
        at = next((at for at, (line, _) in enumerate(rows) if line == spec.header_line), None)
        if at is None:
            raise InputError(f"{name} has no header on {unit} {spec.header_line}.")
        names, rows = rows[at][1], rows[at + 1 :]
        if at > 0:
            notices.append(
                f"{name}: the header is on {unit} {spec.header_line}; what is above it was skipped."
            )
        if repeats := [line for line, cells in rows if cells == names]:
            rows = [row for row in rows if row[1] != names]
            notices.append(f"{name}, {unit} {repeats[0]}: a repeat of the header was skipped.")
        if rows[1:] and _holds_totals(rows[-1][1]):
            notices.append(f"{name}, {unit} {rows[-1][0]}: a row of totals was skipped.")
            rows = rows[:-1]
    if not rows:
        raise InputError(f"{name} has a header but no rows.")
    grid = [cells for _, cells in rows]
    widths = set(map(len, grid))
    limits.refuse_beyond(limits.COLUMNS, max(*widths, len(names)), name, "columns")
    if unit == "line" and names and widths != {len(names)}:
        notices += _check_widths(name, names, rows)

    whole = list(zip_longest(names, *grid, fillvalue=""))  # each column, with its name first
    titles = [" ".join(each[0].split()) or f"column {at}" for at, each in enumerate(whole, 1)]
    columns = [
        Column(title, each[1:])
        for title, each in zip(unique_names(titles), whole, strict=True)
        if any(map(str.strip, each))
    ]
    return Table(name, columns, [line for line, _ in rows], unit, notices)


def _holds_totals(cells: Sequence[str]) -> bool:
    """Whether a row has a label such as "Mean", then numbers, and blanks where the texts were."""
    label, *numbers = [cell.strip() for cell in cells if cell.strip()]
    has_blanks = 0 < len(numbers) < len(cells) - 1
    return label.lower().rstrip(":") in _TOTALS and has_blanks and all(map(is_number, numbers))


def _check_widths(name: str, names: Sequence[str], rows: list[Row]) -> list[str]:
    last_named = max(at for at, title in enumerate(names) if title.strip())
    for line, cells in rows:
        if len(cells) > len(names) and any(map(str.strip, cells[last_named + 1 :])):
            raise InputError(
                f"{name}, line {line}: {len(cells)} cells, but the header has {len(names)}. A text "
                'that contains the separator, or a decimal comma, must be in double quotes: "3,5".'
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
