"""Content units and their ticks as a table: id, unit, weight, and a column for each system."""

from collections.abc import Iterator

from ..corpus.model import Corpus, Unit
from ..corpus.reading import Format, read_table
from ..corpus.table import Column, File, Table
from ..errors import InputError
from ..report.sheet import Heading, Sheet, Value
from ..wording import quoted
from .cells import Lookup, column_called, id_column, missing_column, tidy
from .pyramid import Pyramid, Pyramids, Ticks, checked_units

OTHERS = "(other units)"  # the row whose cells count a summary's units outside the pyramid
_LAYOUT = "id,unit and, if you have them, weight and a column of ticks for each system"
_UNIT_NAMES = {"unit", "units", "content unit", "content units", "scu", "scus", "text"}
_AUTOMATIC = "auto "
_TICKS = dict.fromkeys(["1", "1.0", "x", "yes", "true"], True)
_TICKS |= dict.fromkeys(["0", "0.0", "", "no", "false"], False)

_Line = tuple[str, str, str, dict[str, str]]  # place, unit, weight, and the cell of each system


def read_pyramids(file: File, corpus: Corpus, encoding: str | None = None) -> Pyramids:
    table = read_table(file, Format(encoding))
    by_segment: dict[int, list[_Line]] = {}
    for segment, line in _lines(table, corpus):
        by_segment.setdefault(segment, []).append(line)
    if not by_segment:
        raise InputError(f"{table.name} has no content units: every cell for one is empty.")
    return {at: _pyramid(lines, len(corpus.references[at])) for at, lines in by_segment.items()}


def pyramids_sheet(corpus: Corpus, pyramids: Pyramids) -> Sheet:
    """What `read_pyramids` reads."""
    systems = [name for name in corpus.systems if any(name in p.ticks for p in pyramids.values())]
    rows: list[list[Value]] = []
    for segment, pyramid in sorted(pyramids.items()):
        ticked = [pyramid.ticks.get(name) for name in systems]
        for text, weight in pyramid.units:
            marks = [_mark(each, text) if each else None for each in ticked]
            rows.append([corpus.ids[segment], text, weight, *marks])
        if any(each and each.others for each in ticked):
            rows.append(
                [
                    corpus.ids[segment],
                    OTHERS,
                    0,
                    *(each.others if each else None for each in ticked),
                ]
            )
    return Sheet(
        "Content units", [Heading(name) for name in ("id", "unit", "weight", *systems)], rows
    )


def _mark(ticks: Ticks, unit: str) -> str:
    return _AUTOMATIC * (unit in ticks.automatic) + str(int(unit in ticks.expressed))


def _lines(table: Table, corpus: Corpus) -> Iterator[tuple[int, _Line]]:
    """A row has one unit or, in JSON, a list of them with lists of weights and ticks beside it."""
    ids, units = id_column(table), column_called(table, _UNIT_NAMES)
    if ids is None or units is None:
        raise missing_column(table, "id" if ids is None else "unit", _LAYOUT)
    weights = column_called(table, {"weight", "weights"})
    segments, systems = Lookup(corpus.ids, "id"), Lookup(list(corpus.systems), "system")
    ticks = {
        systems.names[number]: column
        for column in table.columns
        if column not in (ids, units, weights)
        and (number := systems.find(column.name, table.name)) is not None
    }
    for row, name in enumerate(ids.texts):
        place, cell = table.place(row), units.cells[row]
        if (segment := segments.find(name, place)) is None:
            raise InputError(segments.complaint(name, place))
        texts = [cell] if isinstance(cell, str) else cell
        its_weights = _beside(weights, row, len(texts), place)
        marks = {
            system: _beside(column, row, len(texts), place) for system, column in ticks.items()
        }
        for at, text in enumerate(map(tidy, texts)):
            if text:
                yield segment, (place, text, its_weights[at], {s: m[at] for s, m in marks.items()})


def _beside(column: Column | None, row: int, count: int, place: str) -> list[str]:
    if column is None or not (cell := column.cells[row]):
        return [""] * count
    values = [cell] if isinstance(cell, str) else cell
    if len(values) != count:
        raise InputError(
            f"{place}: there are {count} units, but {quoted(column.name)} has {len(values)}."
        )
    return [value.strip().lower() for value in values]


def _pyramid(lines: list[_Line], references: int) -> Pyramid:
    others = next((line for line in lines if line[1] == OTHERS), None)
    lines = [line for line in lines if line[1] != OTHERS]
    units: list[Unit] = []
    for place, text, weight, _ in lines:
        units.append(Unit(text, _whole(weight or "1", "weight", place)))
        checked_units(units, references, place)
    ticks = {}
    for system in lines[0][3] if lines else ():
        if any(marks[system] for *_, marks in lines):
            ticks[system] = Ticks(
                frozenset(
                    text for place, text, _, marks in lines if _is_ticked(marks[system], place)
                ),
                _whole(others[3][system] or "0", "count", others[0]) if others else 0,
                frozenset(
                    text for _, text, _, marks in lines if marks[system].startswith(_AUTOMATIC)
                ),
            )
    return Pyramid(tuple(units), ticks)


def _whole(text: str, what: str, place: str) -> int:
    digits = text.removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 3:
        raise InputError(f"{place}: the {what} {quoted(text)} is not a whole number below 1,000.")
    return int(digits)


def _is_ticked(mark: str, place: str) -> bool:
    if mark.removeprefix(_AUTOMATIC) not in _TICKS:
        raise InputError(f"{place}: the tick {quoted(mark)} is neither 1 nor 0.")
    return _TICKS[mark.removeprefix(_AUTOMATIC)]
