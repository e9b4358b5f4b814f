"""JSON text to values: the items of a list, one a line, or a single object."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...core import limits
from ...core.errors import InputError

_NOT_SPACE = re.compile(r"\S|\Z")


class Number(str):
    """A JSON number as it was written, so that 1.10 is not 1.1."""

    __slots__ = ()


class _RepeatedKeys(dict[str, Any]):
    """An object that has a key twice. A plain dict would keep only its last value."""

    pairs: list[tuple[str, Any]]


def members(value: dict[str, Any]) -> Iterable[tuple[str, Any]]:
    """An object's keys and values, with a repeated key as often as the text has it."""
    return value.pairs if isinstance(value, _RepeatedKeys) else value.items()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        value = _RepeatedKeys(value)
        value.pairs = pairs
    return value


_DECODER = json.JSONDecoder(
    parse_int=Number, parse_float=Number, parse_constant=lambda _: None, object_pairs_hook=_object
)


def starts_like_json(text: str) -> bool:
    return "".join(text[:100].split()).startswith(('{"', "[{"))


def json_values(name: str, text: str) -> tuple[list[Any], list[int] | None]:
    """The items of a list, or else each value in the text and the line that it starts on."""
    limits.refuse_beyond(limits.CELLS, sum(map(text.count, ",[{")), name, "values")
    if text.rstrip().endswith("]") and (start := text.rstrip()[:-1].rstrip()).endswith(","):
        text = f"{start[:-1]}]"  # a script that writes a comma after every record
    try:
        found = list(_values_by_line(text))
    except json.JSONDecodeError as error:
        # A record that is cut short fails on the next line, or past the file's end.
        end = len(text[: error.pos].rstrip()) if error.colno == 1 else error.pos
        line, character = text.count("\n", 0, end) + 1, end - text.rfind("\n", 0, end)
        raise InputError(
            f"{name}, line {line}, character {character}: this is not valid JSON ({error.msg})."
        ) from None
    except RecursionError:
        raise too_deep(name) from None
    if not found:
        raise InputError(f"{name} is empty.")
    if len(found) == 1 and isinstance(found[0][1], list):
        return found[0][1], None
    return [value for _, value in found], [line for line, _ in found]


def _values_by_line(text: str) -> Iterator[tuple[int, Any]]:
    line, start, end = 1, 0, 0
    while (found := _NOT_SPACE.search(text, end)) and found[0]:
        line += text.count("\n", start, found.start())
        start = found.start()
        value, end = _DECODER.raw_decode(text, start)
        yield line, value


def too_deep(name: str) -> InputError:
    return InputError(f"{name}: JSON may be nested {limits.JSON_DEPTH} deep at most.")


def as_json(value: Any) -> str:
    """The inverse of reading: numbers come back as they were written."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_json(key)}: {as_json(v)}" for key, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_json, value))}]"
    if isinstance(value, Number):
        return str(value)
    return json.dumps(value, ensure_ascii=False, default=str)
