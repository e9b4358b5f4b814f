"""The rows of a JSON object that is a whole table: under ids, in a list, or by column."""

import re
from itertools import chain, islice
from typing import Any

from ...core import limits
from ...core.errors import InputError
from ...core.wording import quoted
from ..names import are_numbered, is_usual_name, role_by_name
from ..table import Role
from .json_text import members


def is_record_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def records_in(name: str, document: dict[str, Any]) -> list[Any]:
    """The document's records, or the document itself if it is just one."""
    if _is_keyed_by_id(document):
        key = "source" if all(" " in each for each in document) else "id"
        return [
            {key: label, **value} if isinstance(value, dict) else {key: label, "text": value}
            for label, value in members(document)
        ]
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    roles = {key: role_by_name(key) for key in document}
    text_roles = {roles[key] for key, value in document.items() if isinstance(value, str)}
    if text_roles & {Role.REFERENCE, Role.OUTPUT}:
        return [document]
    if any(roles[key] == Role.SOURCE for key in document.keys() - lists):
        if [roles[key] for key in lists] == [Role.REFERENCE]:  # one question, and its references
            return [document]
    if {"columns", "data"} <= set(lists) and all(isinstance(row, list) for row in lists["data"]):
        names = list(map(str, lists["columns"]))  # pandas' orient="split"
        return [dict(zip(names, row, strict=False)) for row in lists["data"]]
    if len(wrapped := list(filter(is_record_list, lists.values()))) == 1:  # {"data": [records]}
        return wrapped[0]
    if document and all(isinstance(value, dict) for value in document.values()):
        limits.refuse_beyond(limits.COLUMNS, len(document), name, "fields")
        # pandas' row labels are no ids, but those of {system: {id: text}} are.
        return _rows_by_label(document, {Role.REFERENCE, Role.ID}.isdisjoint(roles.values()))
    for key, value in document.items():
        if isinstance(value, dict) and roles[key] in (Role.OUTPUT, Role.SYSTEM):
            lists |= {system: each for system, each in value.items() if isinstance(each, list)}
    has_own_lists = all(role_by_name(key) in (Role.REFERENCE, Role.TAG) for key in lists)
    is_one_pyramid = Role.ID in text_roles and Role.UNITS in roles.values()
    if is_one_pyramid or (has_own_lists and len(lists) < len(document)) or not lists:
        return [document]
    return _rows_by_place(name, lists)


def _rows_by_place(name: str, lists: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """Lists side by side. Beside references and outputs, a list of another length is no column."""
    named = {key: role_by_name(key) for key in lists}
    has_both = {Role.REFERENCE, Role.OUTPUT} <= set(named.values())
    texts = [key for key in lists if named[key] in (Role.REFERENCE, Role.OUTPUT) or not has_both]
    if len(sizes := {len(lists[key]) for key in texts}) > 1:
        counts = ", ".join(f"{quoted(key)} has {len(lists[key]):,}" for key in texts)
        raise InputError(f"{name}: the lists differ in length: {counts}.")
    columns = {key: cells for key, cells in lists.items() if len(cells) in sizes}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _rows_by_label(document: dict[str, Any], has_ids: bool) -> list[dict[str, Any]]:
    """{column: {label: cell}}. A label that comes again gets a row of its own."""
    rows: dict[tuple[str, int], dict[str, Any]] = {}
    for name, column in document.items():
        for place, (label, cell) in enumerate(members(column)):
            key = label, place if name in rows.get((label, 0), ()) else 0
            rows.setdefault(key, {})[name] = cell
    blank = dict.fromkeys(document)
    return [({"id": key[0]} if has_ids else {}) | blank | row for key, row in rows.items()]


def _is_keyed_by_id(document: dict[str, Any]) -> bool:
    """Whether it is {id: answer}, {id: [references]} or {id: record}, and not named fields."""
    keys = list(islice(document, 200))
    values = [document[key] for key in keys if document[key] is not None]
    kinds = {next((k for k in (str, dict) if isinstance(v, k)), type(v)) for v in values}
    roles = set(map(role_by_name, keys))
    if not kinds or (len(kinds) > 1 and dict in kinds):
        return False
    if len(keys) >= 20:
        return True
    if Role.REFERENCE in roles:
        return False
    if kinds == {dict}:  # records, unless their own keys are the ids
        inner = list(islice(chain(*values[:1]), 200))
        is_id = re.compile(r"(q|id|[a-z]+[-_])?\d+").fullmatch
        return not inner or not all(is_id(key) and not is_usual_name(key) for key in inner)
    if roles & {Role.OUTPUT, Role.SYSTEM}:
        return False
    if are_numbered(keys):
        return not re.match("sys|model", keys[0], re.IGNORECASE)
    if any(map(is_record_list, values)) or len(kinds) > 1 or any(map(is_usual_name, keys)):
        return False
    return kinds != {list} or len({len(document[key] or ()) for key in keys}) > 1
