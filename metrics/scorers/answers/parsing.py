"""Reads the answer out of a text: its last number, or its JSON."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, NoReturn

from ...text.tokenizers import Span

_NUMBER = re.compile(
    r"""
    (?P<minus> (?<![0-9A-Za-z)]) [-−] [$€£]? )?     # in "3-5" the hyphen is no sign
    (?P<digits>
        (?: \d{1,3} (?:,\d{3})+ (?!\d) | \d+ ) (?:\.\d+)?
      | (?<![\w.]) \.\d+
    )
    """,
    re.VERBOSE,
)
_DIGIT = re.compile(r"\d")  # far quicker to look for
_CODE_FENCE = re.compile(r"```[A-Za-z]*\n(.*?)```", re.DOTALL)


class Number(NamedTuple):
    value: Decimal
    span: Span


def last_number(text: str) -> Number | None:
    """The last number written in digits, with commas read as thousands separators."""
    matches = list(_NUMBER.finditer(text)) if _DIGIT.search(text) else []
    if not matches:
        return None
    last = matches[-1]
    sign = "-" if last["minus"] else ""
    return Number(Decimal(sign + last["digits"].replace(",", "")), last.span())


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
