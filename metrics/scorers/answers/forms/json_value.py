"""A JSON object or array, wherever it stands in the reply."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ....text.tokenizers import Span
from ..grade import Grade, Status
from ..json_parsing import (
    Leaves,
    Path,
    equal_paths,
    leaves_of,
    parse_json,
    parse_json_leniently,
    path_text,
)
from ..reply import Reply

_OPENING = re.compile(r"[{\[]")
_MOST_TRIES = 200


@dataclass(frozen=True)
class JsonValue:
    keys: tuple[Leaves, ...]
    is_an_object: bool
    expected: str

    @classmethod
    def of(cls, references: Sequence[str]) -> "JsonValue | None":
        if not references[0].lstrip().startswith(("{", "[", "```")):
            return None
        values = [each.value for each in map(parse_json_leniently, references) if each.has_fields]
        if not values:
            return None
        return cls(tuple(map(leaves_of, values)), isinstance(values[0], dict), references[0])

    def grade(self, reply: Reply) -> Grade | None:
        span = self._last_value(reply.text)
        if span is None:
            return None
        given = leaves_of(parse_json(reply.text_at(span)).value)
        differing = min((_differing_paths(given, key) for key in self.keys), key=len)
        if differing:
            why = f"Its JSON differs from the reference's at {path_text(differing[0])}."
            return Grade(Status.WRONG, why, span, repr(sorted(map(repr, given.items()))))
        return Grade(Status.RIGHT, "Its JSON equals the reference's.", span, self.expected)

    def _last_value(self, text: str) -> Span | None:
        """Find the last object, or the last array if the reference is one."""
        opening = "{" if self.is_an_object else "["
        spans = [(start, end) for start, end in _values_in(text) if text[start] == opening]
        # A closing remark may mention an empty value: "With no match I would give {}".
        spans = [(start, end) for start, end in spans if end - start > 2] or spans
        return spans[-1] if spans else None


def _differing_paths(given: Leaves, expected: Leaves) -> list[Path]:
    equal = equal_paths(given, expected)
    return [path for path in expected | given if path not in equal]


def _values_in(text: str) -> Iterator[Span]:
    """Yield the span of each outermost object or array that parses."""
    decoder, at = json.JSONDecoder(parse_int=str), 0
    for _ in range(_MOST_TRIES):
        if not (opening := _OPENING.search(text, at)):
            return
        try:
            at = decoder.raw_decode(text, opening.start())[1]
        except json.JSONDecodeError as error:
            at = max(error.pos, opening.end())  # a part of a broken value is not the answer
        except RecursionError:
            return
        else:
            yield opening.start(), at
