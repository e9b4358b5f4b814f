"""Outputs that are not the JSON that the reference is."""

import json
import re
from collections.abc import Iterator
from typing import NoReturn

from ...wording import listed, quoted
from ..case import Case
from ..model import Difference, Kind

_OPENS_AS_JSON = re.compile(r"""\s*(?:\[\s*)?\{\s*["']""")
_FENCE = re.compile(r"```[A-Za-z]*+(.*?)```", re.DOTALL)
_SHOWN = 12  # characters at the place where reading stopped


def _check(case: Case) -> Iterator[Difference]:
    text, references = case.output.text, case.segment.references
    if case.allows_fences:
        text = _inside_its_fence(text)
    if references:
        if references[0].text.lstrip()[:1] not in "{[":
            return
        expected = [_parsed(each.text) for each in references]
        if None in expected or not text.strip():
            return
    elif _OPENS_AS_JSON.match(text):
        expected = []
    else:
        return
    try:
        value = _load(text)
    except ValueError as error:
        yield _not_json(text, error, " where the reference is" if references else "")
        return
    differences = [_other_shape(value, each) for each in expected]
    if differences and all(differences):
        yield Difference(None, differences[0])


def _inside_its_fence(text: str) -> str:
    """What the first code fence holds, in its place. Valid JSON may have backticks of its own."""
    fence = _FENCE.search(text)
    if not fence or not fence[1].strip() or _parsed(text) is not None:
        return text
    return " " * fence.start(1) + fence[1]


def _not_json(text: str, error: ValueError, where: str) -> Difference:
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if (fenced := _FENCE.fullmatch(text, start, end)) and _parsed(fenced[1]) is not None:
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
    """How the value's type or keys differ from the reference's. Empty if they do not."""
    if type(value) is not type(expected):
        return f"is {_type_name(value)} where the reference is {_type_name(expected)}"
    if isinstance(value, dict) and isinstance(expected, dict):
        if missing := [quoted(key) for key in expected if key not in value]:
            return (
                f"lacks the reference's {'key' if len(missing) == 1 else 'keys'} {listed(missing)}"
            )
    return ""


def _type_name(value: object) -> str:
    if isinstance(value, dict):
        return "a JSON object"
    return "a JSON array" if isinstance(value, list) else "a single value"


def _parsed(text: str) -> object:
    """The value, or None if the text is not JSON."""
    try:
        return _load(text)
    except ValueError:
        return None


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
