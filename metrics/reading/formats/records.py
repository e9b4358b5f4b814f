"""Records to a table, with a column for each field and a dotted path for each nested one."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, overload

from ...core import limits
from ...core.errors import InputError
from ..names import role_by_name
from ..table import Cell, Column, Role, Table, unique_names
from .json_text import Number, as_json, too_deep

EVERY_ITEM = "*"  # in a path: references.*.text is the text of each reference

_ITEMS_OFFERED = 3  # of a list; a path that the user names may go further
_DEEP_FIELDS_OFFERED = 100

Path = tuple[str, ...]


class _Field(NamedTuple):
    """Fields sort as their columns stand: by their place in a record, with the objects last."""

    is_object: bool
    place: tuple[int, ...]
    path: Path
    values: list[Any]
    absent: frozenset[int]


def records_table(
    name: str,
    records: Sequence[Any],
    lines: Sequence[int] | None = None,
    wanted: Iterable[str] = (),
    roles: Mapping[str, Role] | None = None,
) -> Table:
    """`wanted` are paths that must have a column. With `roles`, by path, the rest is ignored."""
    if not records:
        raise InputError(f"{name} has no records.")
    limits.refuse_beyond(limits.ROWS, len(records), name, "rows")
    unit = "record" if lines is None else "line"
    lines = lines or range(1, len(records) + 1)
    kinds = {isinstance(each, dict) for each in records}
    if True not in kinds:  # a plain list of texts
        records = [{"text": each} for each in records]
    elif len(kinds) > 1:
        line = next(n for n, each in zip(lines, records, strict=True) if not isinstance(each, dict))
        raise InputError(
            f'{name}, {unit} {line}: expected an object such as {{"reference": "…", "candidate": "…"}}.'
        )
    paths = [tuple(each.split(".")) for each in [*wanted, *(roles or ())]]
    fields = sorted(_fields(name, records, paths))
    names = unique_names([_short_name(each.path) for each in fields])
    columns = []
    for title, field in zip(names, fields, strict=True):
        role = None if roles is None else roles.get(".".join(field.path), Role.IGNORE)
        columns.append(_column(title, field, role))
    return Table(name, columns, lines, unit)


def _short_name(path: Path) -> str:
    """{"outputs": {"a": …}} names a system "a". Anything deeper goes by its path."""
    is_short = len(path) == 2 and not path[1].lstrip("-").isdigit() and path[1] != EVERY_ITEM
    return path[1] if is_short or (len(path) == 2 and path[0] == "outputs") else ".".join(path)


def _fields(name: str, records: Sequence[Any], wanted: list[Path]) -> Iterator[_Field]:
    """The shallow ones first."""
    waiting = deque([_Field(True, (), (), list(records), frozenset())])
    shallow = deep = 0
    while waiting:
        _, place, path, values, absent = waiting.popleft()
        if len(path) >= limits.JSON_DEPTH:
            raise too_deep(name)
        named = [each[len(path)] for each in wanted if each[:-1][: len(path)] == path]
        keys = _keys(values, path)
        if not path or (len(path) == 1 and role_by_name(path[0])):
            limits.refuse_beyond(limits.COLUMNS, len(keys), name, "fields")
        if len(path) > 1:
            keys = keys[: max(0, _DEEP_FIELDS_OFFERED - deep)]
            deep += len(keys)
        elif len(keys) > limits.COLUMNS:  # a mapping such as word to count, not fields
            keys = []
        for at, key in enumerate(dict.fromkeys(keys + named)):
            inner = _step(values, key, EVERY_ITEM in path)
            if key not in keys and all(value is None for value in inner):
                continue
            is_object = _is_object(inner)
            if len(path) < 2 and not is_object:
                shallow += 1
                limits.refuse_beyond(limits.COLUMNS, shallow, name, "fields")
            inner_path = (*path, key)
            lacking = absent | _lacking(values, key) if None in inner else absent
            field = _Field(is_object, (*place, at), inner_path, inner, lacking)
            yield field
            if is_object or any(each[:-1][: len(inner_path)] == inner_path for each in wanted):
                waiting.append(field)


def _lacking(values: Sequence[Any], key: str) -> set[int]:
    """The rows whose object does not have this key."""
    return {at for at, each in enumerate(values) if isinstance(each, dict) and key not in each}


def _keys(values: Sequence[Any], path: Path) -> list[str]:
    if EVERY_ITEM in path:
        items = chain.from_iterable(filter(None, values))
        return list(dict.fromkeys(chain.from_iterable(e for e in items if isinstance(e, dict))))
    keys = list(dict.fromkeys(chain.from_iterable(v for v in values if isinstance(v, dict))))
    lists = [value for value in values if isinstance(value, list)]
    if lists and _is_object(lists):
        longest = max(map(len, lists))
        keys += map(str, range(min(longest, _ITEMS_OFFERED)))
        if longest > 1 and any(isinstance(each[0], dict) for each in lists if each):
            keys.append(EVERY_ITEM)
    return keys


def _step(values: Sequence[Any], key: str, is_in_every_item: bool) -> list[Any]:
    if is_in_every_item:
        return [each and _step(each, key, False) for each in values]
    if key == EVERY_ITEM:
        return [each if isinstance(each, list) else None for each in values]
    if key.removeprefix("-").isdecimal() and len(key) < 10:
        return [_item(each, key) for each in values]
    return [each.get(key) if isinstance(each, dict) else None for each in values]


def _item(value: Any, key: str) -> Any:
    if isinstance(value, list):
        return value[int(key)] if -len(value) <= int(key) < len(value) else None
    return value.get(key) if isinstance(value, dict) else None


def _is_object(values: Sequence[Any]) -> bool:
    kinds = set(map(type, values))
    items = chain.from_iterable(v for v in values if isinstance(v, list)) if list in kinds else ()
    inner = set(map(type, items))
    return list in inner or any(issubclass(kind, dict) for kind in kinds | inner)


def _column(name: str, field: _Field, role: Role | None) -> Column:
    path, values = field.path, field.values
    if set(map(type, values)) <= {str, Number, int}:
        return Column(name, list(map(str, values)), role, path=path)
    absent = field.absent
    null = frozenset(at for at, value in enumerate(values) if value is None) - absent
    cells: Sequence[Cell] = _JsonCells(values)
    if not field.is_object:
        cells = [list(map(_text, v)) if isinstance(v, list) else _text(v) for v in values]
    return Column(name, cells, role, "", path, absent, null, field.is_object)


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool | dict | list):
        return as_json(value)
    return str(value)


class _JsonCells(Sequence[Cell]):
    """Objects as JSON text, written only when they are read: most never are."""

    def __init__(self, values: list[Any]) -> None:
        self._values = values

    def __len__(self) -> int:
        return len(self._values)

    @overload
    def __getitem__(self, at: int) -> Cell: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Cell]: ...
    def __getitem__(self, at: int | slice) -> Cell | Sequence[Cell]:
        try:
            if isinstance(at, slice):
                return list(map(_text, self._values[at]))
            return _text(self._values[at])
        except RecursionError:
            raise too_deep("A field") from None
