"""Finds the rows in a JSON file that is one object: under ids, in a list, or by column."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, repeat
from typing import Any

from ...core import limits
from ...errors import InputError
from ...wording import quoted
from ..names import is_usual_name, role_by_name
from ..table import Role
from .json_text import JsonValues


def records_in(name: str, document: dict[str, Any], parsed: JsonValues) -> Iterable[Any]:
    """The records of a document, which is the first value of `parsed`."""
    if _is_keyed_by_id(document):
        key = "source" if all(" " in each for each in document) else "id"
        return (
            {key: label, **value} if isinstance(value, dict) else {key: label, "text": value}
            for label, value in parsed.members(document)
        )
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    roles = {key: role_by_name(key) for key in document}
    single = {roles[key] for key, value in document.items() if isinstance(value, str)}
    if single & {Role.REFERENCE, Role.OUTPUT}:
        return [document]
    if {"columns", "data"} <= set(lists) and all(isinstance(row, list) for row in lists["data"]):
        names = list(map(str, lists["columns"]))  # pandas' orient="split"
        return [dict(zip(names, row, strict=False)) for row in lists["data"]]
    wrapped = [each for each in lists.values() if each and isinstance(each[0], dict)]
    if len(wrapped) == 1:  # {"data": [records]}
        return wrapped[0]
    if document and all(isinstance(value, dict) for value in document.values()):
        limits.refuse_beyond(limits.COLUMNS, len(document), name, "fields")
        # pandas' row labels are no ids, but those of {system: {id: text}} are.
        has_ids = Role.REFERENCE not in roles.values() and Role.ID not in roles.values()
        return _rows_of_columns(document, parsed, has_ids)
    for key, value in document.items():
        if isinstance(value, dict) and roles[key] in (Role.OUTPUT, Role.SYSTEM):
            lists |= {system: each for system, each in value.items() if isinstance(each, list)}
    has_own_lists = all(role_by_name(key) in (Role.REFERENCE, Role.TAG) for key in lists)
    is_one_pyramid = Role.ID in single and Role.UNITS in roles.values()
    if is_one_pyramid or (has_own_lists and len(lists) < len(document)) or not lists:
        return [document]
    if len(set(map(len, lists.values()))) > 1 and not parsed.is_shortened:
        counts = ", ".join(f"{quoted(key)} has {len(each):,}" for key, each in lists.items())
        raise InputError(f"{name}: the lists differ in length: {counts}.")
    return _rows(lists)


def _rows_of_columns(
    document: dict[str, Any], parsed: JsonValues, has_ids: bool
) -> Iterator[dict[str, Any]]:
    columns = {name: _cells_by_label(column, parsed) for name, column in document.items()}
    labels = list(next(iter(columns.values())))
    values: dict[str, Iterable[Any]]
    if all(list(cells) == labels for cells in columns.values()):  # which spares looking each up
        values = {name: cells.values() for name, cells in columns.items()}
    else:
        labels = list(dict.fromkeys(chain.from_iterable(columns.values())))
        values = {name: map(cells.get, labels) for name, cells in columns.items()}
    if has_ids:
        values = {"id": (each if isinstance(each, str) else each[0] for each in labels), **values}
    return _rows(values)


def _rows(columns: Mapping[str, Iterable[Any]]) -> Iterator[dict[str, Any]]:
    """As many as the shortest column has."""
    named = (zip(repeat(name), cells) for name, cells in columns.items())
    return map(dict, zip(*named, strict=False))


def _cells_by_label(column: dict[str, Any], parsed: JsonValues) -> dict[Any, Any]:
    """A label that comes again is paired with its place, and so gets a row of its own."""
    members = parsed.members(column)
    if len(members) == len(column):
        return column
    cells: dict[Any, Any] = {}
    for at, (label, cell) in enumerate(members):
        cells[(label, at) if label in cells else label] = cell
    return cells


def _is_keyed_by_id(document: dict[str, Any]) -> bool:
    """Whether it is {id: answer}, {id: [references]} or {id: record}, and not named fields."""
    keys = list(document)[:200]
    kinds = {
        str if isinstance(document[key], str) else type(document[key])
        for key in keys
        if document[key] is not None
    }
    roles = list(map(role_by_name, keys))
    if not kinds or (len(kinds) > 1 and dict in kinds):
        return False
    if len(keys) >= 20:
        return True
    if Role.REFERENCE in roles:
        return False
    if kinds == {dict}:
        inner = document[keys[0]] or {}
        return not (
            inner
            and all(
                re.fullmatch(r"(q|id|[a-z]+[-_])?\d+", key) and not is_usual_name(key)
                for key in inner
            )
        )
    if Role.OUTPUT in roles or Role.SYSTEM in roles:
        return False
    stems = {re.sub(r"[\da-f]*\d[\da-f]*", "#", key) for key in keys}
    if len(stems) == 1 and "#" in next(iter(stems)):
        return not re.match("sys|model", keys[0], re.IGNORECASE)
    holds_records = any(isinstance(v, list) and dict in map(type, v[:1]) for v in document.values())
    if holds_records or len(kinds) > 1 or any(map(is_usual_name, keys)):
        return False
    return kinds != {list} or len({len(document[key] or ()) for key in keys}) > 1
