"""A JSON object or array, wherever it stands in the reply."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ....text.tokenizers import Span
from ..grade import Grade, Status
from ..json_parsing import Leaves, equal_paths, leaves_of, parse_json, path_text
from ..json_parsing import parse_json_leniently as parse_leniently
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
        values = [each.value for each in map(parse_leniently, references) if each.has_fields]
        if not values:
            return None
        return cls(tuple(map(leaves_of, values)), isinstance(values[0], dict), references[0])

    def grade(self, reply: Reply) -> Grade | None:
        spans = [
            s for s in _values_in(reply.text) if (reply.text[s[0]] == "{") == self.is_an_object
        ]
        if not spans:
            return None
        # A closing remark may mention an empty value: "With no match I would give {}".
        spans = [(start, end) for start, end in spans if end - start > 2] or spans
        given = leaves_of(parse_json(reply.part(spans[-1])).value)
        unequal = (
            [p for p in key | given if p not in equal_paths(given, key)] for key in self.keys
        )
        if differing := min(unequal, key=len):
            why = f"Its JSON differs from the reference's at {path_text(differing[0])}."
            return Grade(Status.WRONG, why, spans[-1], repr(sorted(map(repr, given.items()))))
        return Grade(Status.RIGHT, "Its JSON equals the reference's.", spans[-1], self.expected)


def _values_in(text: str) -> Iterator[Span]:
    """Each outermost object or array that parses."""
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
