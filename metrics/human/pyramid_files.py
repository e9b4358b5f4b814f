"""Content units and their ticks as a table: id, unit, weight, and a column for each system."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from ..core.corpus import Corpus, Unit
from ..core.errors import InputError
from ..core.file import File
from ..core.read_spec import FileSpec
from ..core.wording import quoted
from ..reading import names
from ..reading.numbers import is_number, numbers_of
from ..reading.opened import read_table
from ..reading.table import Column, Table, chosen_roles
from ..reports.sheet import Heading, Sheet, Value
from ..scorers.pyramid.method import Pyramid, Pyramids, Ticks, checked_units
from .columns import having, id_column, missing_column
from .lookup import Lookup, tidy

OTHERS = "(other units)"  # the row whose cells count a summary's units outside the pyramid
_LAYOUT = "id,unit and, if you have them, weight and a column of ticks for each system"
_AUTOMATIC = "auto "
_TICKS = dict.fromkeys(["1", "1.0", "x", "yes", "true"], True)
_TICKS |= dict.fromkeys(["0", "0.0", "", "no", "false"], False)

_Line = tuple[str, str, str, dict[str, str]]  # place, unit, weight, and the cell of each system


class UnitRole(StrEnum):
    ID = "id"
    UNIT = "unit"
    WEIGHT = "weight"
    TICKS = "ticks"  # of the system that the column is named after
    IGNORE = "ignore"


def read_pyramids(file: File, corpus: Corpus, asked: FileSpec | None = None) -> Pyramids:
    return pyramids_from(*units_table(file, corpus, asked or FileSpec()), corpus)


def units_table(file: File, corpus: Corpus, asked: FileSpec) -> tuple[Table, FileSpec]:
    """The table, and a spec with each column's role."""
    table, spec = read_table(file, asked)
    chosen = chosen_roles(table, asked.columns, UnitRole)
    ids, systems = id_column(table), Lookup(list(corpus.systems), "system")
    roles: dict[str, UnitRole] = {}
    for column in table.columns:
        words, role = names.words_of(column.name), UnitRole.IGNORE
        if column is ids:
            role = UnitRole.ID
        elif words == ("text",) or (set(words) <= names.UNIT | {"content"} and words):
            role = UnitRole.UNIT
        elif words in (("weight",), ("weights",)):
            role = UnitRole.WEIGHT
        elif systems.find(column.name, table.name) is not None:
            role = UnitRole.TICKS
        is_taken = role != UnitRole.TICKS and role in [*roles.values(), *chosen.values()]
        roles[column.name] = UnitRole.IGNORE if is_taken or column.is_object else role
    return table, replace(spec, columns=roles | chosen)


def pyramids_from(table: Table, spec: FileSpec, corpus: Corpus) -> Pyramids:
    by_segment: dict[int, list[_Line]] = {}
    for segment, line in _lines(table, spec, corpus):
        by_segment.setdefault(segment, []).append(line)
    if not by_segment:
        raise InputError(f"{table.name} has no content units: every cell for one is empty.")
    return {at: _pyramid(lines, len(corpus.references[at])) for at, lines in by_segment.items()}


def pyramids_sheet(corpus: Corpus, pyramids: Pyramids) -> Sheet:
    """The units and their ticks as a sheet that `read_pyramids` can read back."""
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
    mark = "1" if unit in ticks.expressed else "0"
    return _AUTOMATIC + mark if unit in ticks.automatic else mark


def _lines(table: Table, spec: FileSpec, corpus: Corpus) -> Iterator[tuple[int, _Line]]:
    """Yields each unit of the table, with its segment, weight and ticks.

    A row has one unit or, in JSON, a list of them with lists of weights and ticks beside it.
    """
    ids, units, weights = (
        next(iter(having(table, spec, role)), None)
        for role in (UnitRole.ID, UnitRole.UNIT, UnitRole.WEIGHT)
    )
    if ids is None or units is None:
        raise missing_column(table, "id" if ids is None else "unit", _LAYOUT)
    segments, systems = Lookup(corpus.ids, "id"), Lookup(list(corpus.systems), "system")
    ticks = {}
    for column in having(table, spec, UnitRole.TICKS):
        if (number := systems.find(column.name, table.name)) is None:
            raise InputError(systems.complaint(column.name, table.name))
        ticks[systems.names[number]] = column
    for row, name in enumerate(ids.texts):
        place, cell = table.place(row), units.cells[row]
        if (segment := segments.find(name, place)) is None:
            raise InputError(segments.complaint(name, place))
        texts = [cell] if isinstance(cell, str) else cell
        its_weights = _values_per_unit(weights, row, len(texts), place)
        marks = {
            system: _values_per_unit(column, row, len(texts), place)
            for system, column in ticks.items()
        }
        for at, text in enumerate(map(tidy, texts)):
            if text:
                yield segment, (place, text, its_weights[at], {s: m[at] for s, m in marks.items()})


def _values_per_unit(column: Column | None, row: int, count: int, place: str) -> list[str]:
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
        units.append(Unit(text, _whole_number(weight or "1", "weight", place)))
        checked_units(units, references, place)
    ticks = {}
    for system in lines[0][3] if lines else ():
        if any(marks[system] for *_, marks in lines):
            ticks[system] = Ticks(
                frozenset(
                    text for place, text, _, marks in lines if _is_ticked(marks[system], place)
                ),
                _whole_number(others[3][system] or "0", "count", others[0]) if others else 0,
                frozenset(
                    text for _, text, _, marks in lines if marks[system].startswith(_AUTOMATIC)
                ),
            )
    return Pyramid(tuple(units), ticks)


def _whole_number(text: str, what: str, place: str) -> int:
    number = numbers_of([text], lambda _: place)[0] if is_number(text) else -1
    if number % 1 or not 0 <= number < 1000:
        raise InputError(f"{place}: the {what} {quoted(text)} is not a whole number below 1,000.")
    return int(number)


def _is_ticked(mark: str, place: str) -> bool:
    if mark.removeprefix(_AUTOMATIC) not in _TICKS:
        raise InputError(f"{place}: the tick {quoted(mark)} is neither 1 nor 0.")
    return _TICKS[mark.removeprefix(_AUTOMATIC)]
