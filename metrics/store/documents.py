"""Documents: dataclasses that are saved as JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from typing import Any, ClassVar, TypeVar

from .files import StoredFile

T = TypeVar("T")

_adapters: dict[type, Any] = {}


class Document:
    """A dataclass whose fields all have defaults. `stored_as` and their names are the format."""

    stored_as: ClassVar[str]


def to_json(value: object) -> bytes:
    fields = _adapter(type(value)).dump_python(value, warnings=False)
    # Not pydantic's own writer, which refuses the half of an emoji that a browser can send.
    return json.dumps(fields, default=sorted).encode()


def from_json(kind: type[T], written: str | bytes) -> T:
    """Raises ValueError if it does not fit."""
    value: T = _adapter(kind).validate_python(json.loads(written))
    return value


def salvaged(kind: type[T], written: bytes) -> T:
    """What is sound of a damaged document. A damaged field has its default, and an item is gone."""
    from pydantic import ValidationError

    try:
        fields = json.loads(written)
    except ValueError:
        return kind()
    while True:
        try:
            return from_json(kind, json.dumps(fields))
        except ValidationError as error:
            if not _remove(fields, error.errors()[0]["loc"]):
                return kind()


def files_in(value: object) -> Iterator[StoredFile]:
    """The files that a document refers to, at any depth."""
    if isinstance(value, StoredFile):
        yield value
    elif is_dataclass(value):
        yield from files_in(vars(value))
    elif isinstance(value, dict | list | tuple | set):
        for part in value.values() if isinstance(value, dict) else value:
            yield from files_in(part)


def _remove(fields: Any, path: Sequence[str | int]) -> bool:
    """Removes the innermost part that the path reaches. False if it reaches none."""
    if not path or not isinstance(fields, dict | list):
        return False
    step: Any = path[0]
    if step not in (fields if isinstance(fields, dict) else range(len(fields))):
        return False
    if not _remove(fields[step], path[1:]):
        del fields[step]
    return True


def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter  # late, since most commands open no document

    if kind not in _adapters:
        _adapters[kind] = TypeAdapter(kind)
    return _adapters[kind]
