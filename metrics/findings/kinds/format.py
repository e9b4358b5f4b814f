"""Outputs that are not the JSON that the reference is."""

import json
import re
from collections.abc import Iterator
from typing import NoReturn

from ...core.wording import listed, quoted
from ...text.passage import Passage
from ..model import Difference, Kind
from ..output import CheckedOutput

_OPENS_AS_JSON = re.compile(r"""\s*(?:\[\s*)?\{\s*["']""")
_FENCE = re.compile(r"```[A-Za-z]*+(.*?)```", re.DOTALL)
_SHOWN = 12  # characters at the place where reading stopped


def _check(output: CheckedOutput) -> Iterator[Difference]:
    text, references = output.answer.text, output.segment.references
    if output.allows_fences:
        text = _inside_its_fence(text)
    if not _should_be_json(text, references):
        return
    try:
        value = _load(text)
    except ValueError as error:
        yield _not_json(text, error, " where the reference is" if references else "")
        return
    differences = [_other_shape(value, _load(each.text)) for each in references]
    if differences and all(differences):
        yield Difference(None, differences[0])


def _should_be_json(text: str, references: list[Passage]) -> bool:
    """Whether all the references are JSON or, if there are none, the text starts like JSON."""
    if not references:
        return bool(_OPENS_AS_JSON.match(text))
    if not text.strip() or not references[0].text.lstrip().startswith(("{", "[")):
        return False
    return all(_is_json(each.text) for each in references)


def _inside_its_fence(text: str) -> str:
    """Return the contents of the first code fence, padded so that their offsets stay the same.

    A text that is valid JSON is returned whole, since it may have backticks in a string.
    """
    fence = _FENCE.search(text)
    if not fence or not fence[1].strip() or _is_json(text):
        return text
    return " " * fence.start(1) + fence[1]


def _not_json(text: str, error: ValueError, where: str) -> Difference:
    """Say why a text is not JSON, and mark where it goes wrong."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if (fenced := _FENCE.fullmatch(text, start, end)) and _is_json(fenced[1]):
        message = "is JSON in a code block where the reference is bare JSON"
        return Difference((start, fenced.start(1)), message)
    if not isinstance(error, json.JSONDecodeError) or text[start] not in "{[":
        return Difference((start, end), f"is not JSON{where}")
    if error.pos >= end or error.msg.startswith("Unterminated"):
        return Difference(
            (max(start, end - _SHOWN), end), f"is not JSON{where}: it is never closed"
        )
    span = error.pos, min(end, error.pos + _SHOWN)
    return Difference(
        span, f"is not JSON{where}: reading stops at {quoted(text[span[0] : span[1]])}"
    )


def _other_shape(value: object, expected: object) -> str:
    """Say how the value's type or keys differ from the reference's, or return "" if they do not."""
    if type(value) is not type(expected):
        return f"is {_type_name(value)} where the reference is {_type_name(expected)}"
    if isinstance(value, dict) and isinstance(expected, dict):
        if missing := [quoted(key) for key in expected if key not in value]:
            noun = "key" if len(missing) == 1 else "keys"
            return f"lacks the reference's {noun} {listed(missing)}"
    return ""


def _type_name(value: object) -> str:
    if isinstance(value, dict):
        return "a JSON object"
    return "a JSON array" if isinstance(value, list) else "a single value"


def _is_json(text: str) -> bool:
    """Whether the text is JSON, and more than a bare null."""
    try:
        return _load(text) is not None
    except ValueError:
        return False


def _load(text: str) -> object:
    try:
        return json.loads(text, parse_constant=_refuse, parse_int=float)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is Python's, not JSON's")


FORMAT = Kind(
    id="format",
    name="Format",
    looks_for="Where the references are JSON: an output that is not, lacks one of their top-level "
    "keys, or is in a code block, unless a JSON metric has the option fenced on. With no "
    "reference: one that opens as JSON and cannot be read.",
    blind_spots="It knows JSON only, and does not compare values or nested keys. The json-fields "
    "metric does.",
    check=_check,
)
