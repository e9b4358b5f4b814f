"""The order in which the values of a tag or a label are shown."""

import re
from collections.abc import Iterable
from contextlib import suppress

from ..core.errors import InputError
from .numbers import is_number, numbers_of

# A sign or a decimal point counts only in a number that stands apart: "t=0.25", but not "v1.10".
_NUMBER_IN_TEXT = re.compile(r"((?<![\w.])-?\d+(?:\.\d+)?(?!\.?\d)|\d+)")


def sorted_values(values: Iterable[str]) -> list[str]:
    """The distinct values: numbers first, by size, and then texts, with "q2" before "q10"."""
    distinct = sorted(set(values), key=_text_order)
    number_of = _as_numbers([value for value in distinct if is_number(value)])
    return sorted(distinct, key=lambda value: (value not in number_of, number_of.get(value, 0)))


def _text_order(text: str) -> tuple[list[str | float], str]:
    parts = _NUMBER_IN_TEXT.split(text)
    return [float(part) if at % 2 else part for at, part in enumerate(parts)], text


def _as_numbers(texts: list[str]) -> dict[str, float]:
    """Where no value shows what a comma means, as in 1,000, it separates thousands."""
    for spelled in (texts, [text.replace(",", "") for text in texts]):
        with suppress(InputError):
            return dict(zip(texts, numbers_of(spelled, str), strict=True))
    return {}
