"""JSON text to values: the items of a list, one a line, or a single object."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from ...core import limits
from ...errors import InputError
from .json_shortening import shortened
from .stream import Stream

Record = tuple[int, Any]  # its line or its number, and its value
Member = tuple[str, Any]

_SPACE = re.compile(r"\s*")
_BETWEEN_OBJECTS = re.compile(r"\},\s*\{")
_BLOCK = 50_000  # characters
_COMMA = re.compile(r"\s*,\s*")


class Number(str):
    """A JSON number as it was written, so that 1.10 is not 1.1."""

    __slots__ = ()


def _decoder(make_object: Callable[[list[Member]], Any] | None = None) -> json.JSONDecoder:
    return json.JSONDecoder(
        parse_int=Number,
        parse_float=Number,
        parse_constant=lambda _: None,
        object_pairs_hook=make_object,
    )


_DECODER = _decoder()


class JsonValues:
    """A text's values, parsed as they are asked for.

    The first may be an object that holds every row. It is then cut after `most_rows` or a few more,
    unless that is the limit itself, and `is_shortened` says so.
    """

    def __init__(self, name: str, text: str, most_rows: int) -> None:
        self.most_rows = most_rows
        self._repeating: dict[int, list[Member]] = {}
        needs_no_cut = most_rows >= limits.ROWS or is_one_list(text)
        start = text if needs_no_cut else shortened(text, most_rows)
        # A decoder that held a method of this object would keep it alive until the next collection.
        decoder = _decoder(partial(_object_noting_repeats, self._repeating))
        self.stream = Stream(json_values(name, text, decoder))
        self.is_shortened = False
        if len(start) < len(text):
            first_rows = Stream(json_values(name, start))
            with suppress(InputError):  # only the whole text can say where a fault is
                first_rows.first(2)
                self.stream, self.is_shortened = first_rows, True

    def members(self, value: dict[str, Any]) -> Collection[Member]:
        """Those of an object in the first value, with a repeated key as often as the text has it."""
        return self._repeating.get(id(value)) or value.items()


def _object_noting_repeats(repeating: dict[int, list[Member]], members: list[Member]) -> Any:
    value = dict(members)
    if len(value) < len(members):
        repeating[id(value)] = members
    return value


def starts_like_json(text: str) -> bool:
    return "".join(text[:100].split()).startswith(('{"', "[{"))


def is_one_list(text: str) -> bool:
    """Whether it opens a list, and is not a list on each line."""
    start = _skip_space(text, 0)
    if not text.startswith("[", start):
        return False
    end = text.find("\n", start)
    is_followed = end > 0 and text.startswith("[", _skip_space(text, end))
    return not (is_followed and text[start:end].rstrip().endswith("]"))


def json_values(name: str, text: str, for_first: json.JSONDecoder = _DECODER) -> Iterator[Record]:
    """The items of a list, numbered, or else each value in the text with its line."""
    try:
        yield from _items(text) if is_one_list(text) else _values(text, for_first)
    except json.JSONDecodeError as error:
        # A record that is cut short fails on the next line, or past the file's end.
        end = len(text[: error.pos].rstrip()) if error.colno == 1 else error.pos
        line, character = text.count("\n", 0, end) + 1, end - text.rfind("\n", 0, end)
        raise InputError(
            f"{name}, line {line}, character {character}: this is not valid JSON ({error.msg})."
        ) from None
    except RecursionError:
        raise too_deep(name) from None


def too_deep(name: str) -> InputError:
    return InputError(f"{name}: JSON may be nested {limits.JSON_DEPTH} deep at most.")


def _skip_space(text: str, at: int) -> int:
    found = _SPACE.match(text, at)
    return found.end() if found else at


def _at_once(values: str) -> list[Any]:
    """Values with commas between them, parsed in one call, which is twice as quick as one by one.

    Empty if that fails. Parsing them one by one then reads them, or says what is wrong.
    """
    try:
        return list(_DECODER.decode(f"[{values}]"))
    except (ValueError, RecursionError):
        return []


def _values(text: str, decoder: json.JSONDecoder) -> Iterator[Record]:
    at = _skip_space(text, 0)
    line, block_end = text.count("\n", 0, at) + 1, at  # the first value is read alone
    while at < len(text):
        values = []
        if at > block_end:
            block_end = end = text.find("\n", at + _BLOCK)
            if end < 0:
                block_end = end = len(text)
            lines = text[at:end].split("\n")
            if len(values := _at_once(",".join(lines))) != len(lines):
                values = []
        if not values:
            value, end = decoder.raw_decode(text, at)
            values = [value]
        yield from enumerate(values, line)
        end = _skip_space(text, end)
        line, at, decoder = line + text.count("\n", at, end), end, _DECODER


def _items(text: str) -> Iterator[Record]:
    at, count = _skip_space(text, text.index("[") + 1), 0
    block_end = at
    while not text.startswith("]", at):
        values = []
        if at > block_end:
            found = _BETWEEN_OBJECTS.search(text, at + _BLOCK)
            block_end = end = found.start() + 1 if found else len(text)
            values = _at_once(text[at:end]) if found else []
        if not values:
            value, end = _DECODER.raw_decode(text, at)
            values = [value]
        yield from enumerate(values, count + 1)
        count += len(values)
        if comma := _COMMA.match(text, end):
            at = comma.end()
        elif not text.startswith("]", at := _skip_space(text, end)):
            raise json.JSONDecodeError("Expecting ',' delimiter", text, at)
    if (end := _skip_space(text, at + 1)) < len(text):
        raise json.JSONDecodeError("Extra data", text, end)


def as_json(value: Any) -> str:
    """The inverse of reading: numbers come back as they were written."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_json(key)}: {as_json(v)}" for key, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_json, value))}]"
    if isinstance(value, Number):
        return str(value)
    return json.dumps(value, ensure_ascii=False, default=str)
