"""JSON and JSONL: a list of records, one record a line, or an object of equally long lists."""

import json
from typing import Any

from ..errors import InputError
from ..wording import quoted
from . import limits
from .decoding import split_lines
from .names import role_by_name
from .table import Cell, Column, Role, Table, unique_names


def read_json(name: str, text: str) -> Table:
    lines = [(number, line) for number, line in enumerate(split_lines(text), 1) if line.strip()]
    if not lines:
        raise InputError(f"{name} is empty.")
    first = lines[0][1].strip()
    if len(lines) > 1 and first.startswith("{") and (first.endswith("}") or name.endswith("l")):
        limits.refuse_beyond(limits.OUTPUTS, len(lines), name, "lines")
        if first != "{":
            records = [_parse(name, line, number) for number, line in lines]
            return _table(name, records, [number for number, _ in lines], "line")
    records = _records_in(name, _parse(name, text, 1))
    return _table(name, records, list(range(1, len(records) + 1)), "record")


def _parse(name: str, text: str, first_line: int) -> Any:
    too_deep = f"{name}, line {first_line}: JSON may be nested {limits.JSON_DEPTH} deep at most."
    try:
        # Numbers stay as they were written, so that 1.10 is not 1.1.
        value = json.loads(text, parse_int=str, parse_float=str, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, character {error.colno}"
        raise InputError(f"{name}, {place}: this is not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise InputError(too_deep) from None
    level = [value]
    for _ in range(limits.JSON_DEPTH + 1):
        containers = (each for each in level if isinstance(each, dict | list))
        level = [
            v for each in containers for v in (each.values() if isinstance(each, dict) else each)
        ]
        if not level:
            return value
    raise InputError(too_deep)


def _records_in(name: str, document: Any) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    wrapped = [each for each in lists.values() if each and isinstance(each[0], dict)]
    if len(wrapped) == 1:  # {"data": [records]}
        return wrapped[0]
    if document and all(isinstance(value, dict) for value in document.values()):
        if any(role_by_name(key) == Role.REFERENCE for key in document):  # columns by row label
            labels = dict.fromkeys(label for column in document.values() for label in column)
            return [
                {key: column.get(label) for key, column in document.items()} for label in labels
            ]
        return [{"id": key, **record} for key, record in document.items()]
    for key, value in document.items():
        if isinstance(value, dict) and role_by_name(key) in (Role.OUTPUT, Role.SYSTEM):
            lists |= {system: each for system, each in value.items() if isinstance(each, list)}
    single = {role_by_name(key) for key, value in document.items() if isinstance(value, str)}
    has_only_own_lists = all(role_by_name(key) in (Role.REFERENCE, Role.TAG) for key in lists)
    is_one_pyramid = Role.ID in single and Role.UNITS in map(role_by_name, lists)
    if (
        has_only_own_lists or is_one_pyramid or single & {Role.REFERENCE, Role.OUTPUT}
    ):  # not columns
        return [document]
    if len(set(map(len, lists.values()))) > 1:
        counts = ", ".join(f"{quoted(key)} has {len(each):,}" for key, each in lists.items())
        raise InputError(f"{name}: the lists differ in length: {counts}.")
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


def _table(name: str, records: list[Any], lines: list[int], unit: str) -> Table:
    if not records:
        raise InputError(f"{name} has no records.")
    rows: list[dict[tuple[str, str], Cell]] = []
    for line, record in zip(lines, records, strict=True):
        if not isinstance(record, dict):
            raise InputError(
                f"{name}, {unit} {line}: expected an object such as "
                '{"reference": "…", "candidate": "…"}.'
            )
        rows.append(_flattened(record))
    keys = list(dict.fromkeys(key for row in rows for key in row))
    limits.refuse_beyond(limits.COLUMNS, len(keys), name, "fields")
    columns = []
    for (parent, key), title in zip(keys, unique_names([key for _, key in keys]), strict=True):
        role = _role_within(parent)
        if Role.OUTPUT in (role, role_by_name(key)) and (
            absent := [
                line for line, row in zip(lines, rows, strict=True) if (parent, key) not in row
            ]
        ):
            raise InputError(
                f'{name}, {unit} {absent[0]}: {quoted(key)} is missing. For an empty output, give "".'
            )
        columns.append(Column(title, [row.get((parent, key), "") for row in rows], role))
    return Table(name, columns, lines, unit)


def _role_within(parent: str) -> Role | None:
    if not parent:
        return None
    role = role_by_name(parent)
    return Role.OUTPUT if role == Role.SYSTEM else role or Role.IGNORE


def _flattened(record: dict[str, Any]) -> dict[tuple[str, str], Cell]:
    """Each field by (parent, key): {"outputs": {"a": …}} gives ("outputs", "a")."""
    flat: dict[tuple[str, str], Cell] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= {(key, inner): _cell(each) for inner, each in value.items()}
        else:
            flat["", key] = _cell(value)
    return flat


def _cell(value: Any) -> Cell:
    return [_text(each) for each in value] if isinstance(value, list) else _text(value)


def _text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)
