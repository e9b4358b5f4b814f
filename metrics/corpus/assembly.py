"""A table whose columns have roles, to a corpus."""

import ast
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from ..errors import InputError
from ..wording import counted, listed, quoted
from .model import Corpus, RatingCell, Unit
from .names import words_of
from .table import Cell, Column, Role, Table

# What a table of ratings calls the columns that say whose rating a row is, and of what.
RATING_DETAILS = {
    "rater": {"rater", "annotator", "worker", "judge", "evaluator", "coder"},
    "dimension": {"dimension", "aspect", "criterion"},
    "study": {"study"},
}
_WEIGHTED = re.compile(r"(\d{1,9})\s*\|\s*(\S.*)")


def assemble(table: Table, roles: Mapping[str, Role], pool: bool = False) -> Corpus:
    having = {role: [c for c in table.columns if roles[c.name] == role] for role in Role}
    _check_roles(table, having)
    pooled = [cell for column in having[Role.REFERENCE] for cell in column.cells] if pool else []
    if pool:
        having[Role.REFERENCE] = []
    if table.lines is None or pool:
        having = _aligned(table, having)
    size = len(having[Role.OUTPUT][0].cells)

    references = [
        tuple(text for column in having[Role.REFERENCE] for text in _several(column.cells[row]))
        for row in range(size)
    ]
    id_columns = [column.texts for column in having[Role.ID]]
    ids = ["/".join(map(str.strip, parts)) for parts in zip(*id_columns, strict=True)]
    sources = ["\n".join(row) for row in _rows(having[Role.SOURCE])]
    outputs = {column.name: _outputs(table, column) for column in having[Role.OUTPUT]}
    rows: Sequence[int] = range(size)
    segment_of_row: Sequence[int] = rows
    if having[Role.SYSTEM]:
        keys = list(zip(ids or sources or [""] * size, references, strict=True))
        names, texts = having[Role.SYSTEM][0].texts, next(iter(outputs.values()))
        rows, outputs, segment_of_row = _pivot(table, names, texts, keys, has_ids=bool(ids))
    tags = {column.name: column.texts for column in having[Role.TAG]}
    units = ([t for each in having[Role.UNITS] for t in _several(each.cells[row])] for row in rows)
    return Corpus(
        outputs,
        list(map(_several, pooled)) if pool else [references[row] for row in rows],
        ids=[ids[row] or f"row {row + 1}" for row in rows] if ids else None,
        sources=[sources[row] for row in rows] if sources else None,
        tags={name: [texts[row].strip() for row in rows] for name, texts in tags.items()},
        pool=pool,
        ratings=_rating_cells(table, having, segment_of_row),
        units=map(written_units, units) if having[Role.UNITS] else None,
    )


def written_units(texts: list[str]) -> list[Unit]:
    """One content unit a line. "3 | The ferry sank." has weight 3, and a plain line weight 1."""
    lines = filter(None, (line.strip() for text in texts for line in text.split("\n")))
    return [
        Unit(found[2], int(found[1])) if (found := _WEIGHTED.fullmatch(line)) else Unit(line)
        for line in lines
    ]


def plain_name(name: str) -> str:
    """A column's name without case, punctuation, or an "id" or "name" at its end."""
    words = words_of(name)
    return " ".join(words[:-1] if words[1:] and words[-1] in ("id", "name") else words)


def _rating_cells(
    table: Table, having: dict[Role, list[Column]], segment_of_row: Sequence[int]
) -> list[RatingCell]:
    if not having[Role.RATING]:
        return []
    details = [having[Role.SYSTEM][:1]] + [
        [column for column in table.columns if plain_name(column.name) in names]
        for names in RATING_DETAILS.values()
    ]
    blank = [""] * len(segment_of_row)
    about = [list(map(str.strip, each[0].texts)) if each else blank for each in details]
    # Raters are often numbered, which makes their column look like ratings.
    scores = [c for c in having[Role.RATING] if not any(c in each for each in details)]
    return [
        RatingCell(column.name, segment, text, *its_details)
        for column in scores
        for segment, cell, *its_details in zip(segment_of_row, column.cells, *about, strict=False)
        for text in ([cell] if isinstance(cell, str) else cell)
        if text.strip()
    ]


def _rows(columns: list[Column]) -> list[tuple[str, ...]]:
    return list(zip(*(column.texts for column in columns), strict=True))


def _check_roles(table: Table, having: dict[Role, list[Column]]) -> None:
    names = listed((quoted(column.name) for column in table.columns), most=12)
    if not having[Role.OUTPUT]:
        raise InputError(
            f"{table.name}: no column holds a system's output. Say which of {names} does."
            if table.lines
            else "There are references but no system's output to score.",
            flag="--column" if table.lines else "",
        )
    if having[Role.SYSTEM] and len(having[Role.SYSTEM] + having[Role.OUTPUT]) > 2:
        clash = listed(quoted(each.name) for each in having[Role.SYSTEM] + having[Role.OUTPUT])
        raise InputError(
            f"{table.name}: a table with a row per system needs one column of system names and "
            f"one of outputs, but there are {clash}. Give the others another role.",
            flag="--column",
        )
    references = having[Role.REFERENCE]
    if references and not any(_filled_length(column) for column in references):
        empty = listed(column.file or quoted(column.name) for column in references)
        raise InputError(
            f"There are no references: {empty} {'is' if len(references) == 1 else 'are'} empty."
        )


def _filled_length(column: Column) -> int:
    texts = column.texts
    return next((end for end in range(len(texts), 0, -1) if texts[end - 1].strip()), 0)


def _aligned(table: Table, having: dict[Role, list[Column]]) -> dict[Role, list[Column]]:
    """Blank lines at the end are dropped, unless another file has text that far down."""
    having = having | {Role.IGNORE: []}
    columns = [column for each in having.values() for column in each]
    longest = max(columns, key=_filled_length)
    size = _filled_length(longest)
    for column in columns:
        title = column.file or quoted(column.name)
        if not column.cells or not size:
            raise InputError(f"{title} is empty.")
        if len(column.cells) < size:
            raise InputError(
                f"The counts differ: {title} has {counted(len(column.cells), 'line')}, but "
                f"{longest.file} has {size:,}. Line N of every file must be the same segment. "
                "If the references are not aligned with the outputs, use a reference pool.",
                flag="--pool",
            )
    return {role: [replace(c, cells=c.cells[:size]) for c in each] for role, each in having.items()}


def _several(cell: Cell) -> list[str]:
    """A cell's references. pandas writes a list into a CSV as ['a', 'b']."""
    if isinstance(cell, str) and cell.startswith(("['", '["')) and cell.endswith(("']", '"]')):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            parsed = ast.literal_eval(cell)
            if all(isinstance(each, str) for each in parsed):
                return list(parsed)
    return [cell] if isinstance(cell, str) else cell


def _outputs(table: Table, column: Column) -> list[str]:
    for row, cell in enumerate(column.cells):
        if not isinstance(cell, str) and len(cell) > 1:
            raise InputError(
                f"{table.place(row)}: {quoted(column.name)} is a list of {len(cell)} texts, but a "
                "system has one output for a segment. Give each system a field of its own."
            )
    return column.texts


def _pivot(
    table: Table,
    names: list[str],
    texts: list[str],
    keys: list[tuple[str, tuple[str, ...]]],
    has_ids: bool,
) -> tuple[list[int], dict[str, list[str]], list[int]]:
    """The first row of each segment of a long table, each system's outputs, and each row's segment.

    Without ids, rows are one segment when their source and references are equal.
    """
    first_row: dict[object, int] = {}
    outputs: dict[str, dict[object, str]] = {}
    repeats: Counter[object] = Counter()
    segments = []
    for row, (name, text, key) in enumerate(zip(map(str.strip, names), texts, keys, strict=True)):
        if not name:
            raise InputError(f"{table.place(row)}: the system has no name.")
        repeats[name, key] += 1
        segment = key[0] if has_ids else (key, repeats[name, key])
        segments.append(segment)
        if keys[first := first_row.setdefault(segment, row)] != key and any(key[1]):
            raise InputError(
                f"{table.place(row)}: id {quoted(key[0])} has other references than on "
                f"{table.place(first).rpartition(', ')[2]}."
            )
        # The same output again is harmless: tables of ratings have a row for each rater.
        if outputs.setdefault(name, {}).setdefault(segment, text) != text:
            raise InputError(
                f"{table.place(row)}: {quoted(name)} has two outputs for id {quoted(key[0])}."
            )
    for name, its_own in outputs.items():
        if missing := [row for segment, row in first_row.items() if segment not in its_own]:
            raise InputError(
                f"{table.place(missing[0])}: {quoted(name)} has no row for this segment. It has "
                f"{len(its_own):,} of the {len(first_row):,} segments."
            )
    by_system = {name: [own[segment] for segment in first_row] for name, own in outputs.items()}
    number_of = {segment: number for number, segment in enumerate(first_row)}
    return list(first_row.values()), by_system, [number_of[segment] for segment in segments]
