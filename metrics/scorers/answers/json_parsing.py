"""Parses JSON, strictly or from a Markdown code fence, and compares it leaf by leaf."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import NoReturn

Path = tuple[str | int, ...]
Leaves = dict[Path, object]

_CODE_FENCE = re.compile(r"```[A-Za-z]*\n(.*?)```", re.DOTALL)


@dataclass(frozen=True)
class Json:
    """A parsed value, whose numbers are Decimals, or the error that stopped the parser."""

    value: object = None
    error: str = ""

    @property
    def has_fields(self) -> bool:
        return isinstance(self.value, dict | list)


def parse_json(text: str) -> Json:
    """Parses a whole text by RFC 8259, which has no NaN or Infinity."""
    try:
        return Json(
            json.loads(text, parse_int=Decimal, parse_float=Decimal, parse_constant=_refuse)
        )
    except json.JSONDecodeError as error:
        return Json(error=f"{error.msg} (line {error.lineno}, column {error.colno})")
    except ValueError as error:
        return Json(error=str(error))
    except (RecursionError, ArithmeticError):
        return Json(error="It is nested too deeply, or holds too large a number")


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")


def parse_json_leniently(text: str) -> Json:
    """Parses the whole text or, failing that, its first Markdown code fence."""
    whole = parse_json(text)
    if whole.error and (fence := _CODE_FENCE.search(text)):
        return parse_json(fence[1])
    return whole


def leaves_of(root: object) -> Leaves:
    """Flatten a value: each scalar, empty object and empty array by its path, in the text's order."""
    leaves: Leaves = {}
    waiting: list[tuple[Path, object]] = [((), root)]
    while waiting:
        path, value = waiting.pop()
        if isinstance(value, dict | list) and value:
            children = list(value.items() if isinstance(value, dict) else enumerate(value))
            waiting += [((*path, key), child) for key, child in reversed(children)]
        else:
            leaves[path] = value
    return leaves


def equal_paths(given: Leaves, expected: Leaves) -> set[Path]:
    # The types must agree too, since Python takes true for 1.
    return {
        path
        for path, value in expected.items()
        if path in given and given[path] == value and type(given[path]) is type(value)
    }


def path_text(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return encodable("".join(steps).removeprefix(".")) or "the whole"


def encodable(text: str) -> str:
    """Escape any lone surrogate. JSON's escapes can spell one, and no page can show it."""
    return text.encode(errors="backslashreplace").decode()
