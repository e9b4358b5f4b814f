"""Reads what follows a number: its scale and unit, or the rest of a range, sum or rate."""

import re

from .clock import AM_OR_PM, TIME_OF_DAY, time_of_day
from .quantity import Quantity
from .tokenizers import Span
from .units import (
    AMBIGUOUS_UNITS,
    CURRENCIES,
    HUNDREDTHS,
    MONEY,
    POSSIBLE_SCALES,
    SCALES,
    TEMPERATURE,
    UNITS,
    word_after,
)

_AND_A_FRACTION = re.compile(r" and a (?P<word>half|quarter)\b", re.IGNORECASE)
_OF_A = re.compile(r"(?: of)? an?(?= )", re.IGNORECASE)
_BELOW_ZERO = re.compile(r"(?: degrees)? below (?:zero|freezing)\b", re.IGNORECASE)
_CURRENCY_SIGNS = frozenset("$€£¥₹")
_WITHIN_A_RANGE = frozenset(["-", "–", " - ", " – ", " to ", " and ", " or "])
_WITHIN_A_SUM = frozenset(["", " ", " and "])
_SUMMED = frozenset(["duration", "length", "mass"])
_HOW_OFTEN = frozenset(["once", "twice", "thrice"])


def with_unit(text: str, span: Span, values: list[float]) -> Quantity:
    """Make the quantity for the number at `span`, with any "million", "days" or "pm" after it.

    `values` are the ways to read the number itself.
    """
    start, end = span
    if len(values) == 1 and values[0] in range(1, 13) and AM_OR_PM.match(text, end):
        return time_of_day(text, span, int(values[0]), 0)
    values, end = _with_fraction(text, end, values)
    if below := _BELOW_ZERO.match(text, end):
        values, end = [-value for value in values], below.end()

    sign = text[start - 1 : start]
    word_start = end
    is_fraction = len(values) == 1 and 0 < values[0] < 1
    if is_fraction and sign != "$" and (of_a := _OF_A.match(text, end)):  # "3/4 of an hour"
        word_start = of_a.end()
    word, word_end = word_after(text, word_start)
    while word in SCALES:
        values, end = [value * SCALES[word] for value in values], word_end
        word, word_end = word_after(text, end)

    readings = list(values)
    if word in POSSIBLE_SCALES:
        readings += [value * POSSIBLE_SCALES[word] for value in values]
    if word in HUNDREDTHS:
        readings += [value / 100 for value in values]
    rounded = frozenset(map(_rounded, readings))

    if sign in _CURRENCY_SIGNS:
        start -= 1
    if sign in CURRENCIES:
        return Quantity((start, end), rounded, CURRENCIES[sign].dimension, 1, tuple(readings))
    if word not in UNITS or not values:
        return Quantity((start, word_end if word == "%" else end), rounded)
    unit = UNITS[word]
    values, end = _with_fraction(text, word_end, values)  # an hour and a half
    amounts = tuple(value * unit.size + unit.zero for value in values)
    is_ambiguous = word in AMBIGUOUS_UNITS
    return Quantity(
        (start, end), rounded, unit.dimension, unit.size, amounts, has_ambiguous_unit=is_ambiguous
    )


def _rounded(value: float) -> float:
    """Remove the floating-point error that scaling leaves in a value's last digits."""
    return float(value) if value % 1 == 0 and abs(value) < 1e15 else float(f"{value:.15g}")


def _with_fraction(text: str, end: int, values: list[float]) -> tuple[list[float], int]:
    """Add any "and a half" that stands at `end`. Returns the values and the new end."""
    if found := _AND_A_FRACTION.match(text, end):
        part = 0.5 if found["word"].lower() == "half" else 0.25
        return [value + part for value in values], found.end()
    return values, end


def combine_neighbours(text: str, quantities: list[Quantity]) -> list[Quantity]:
    """Join neighbours that make one sum, price or rate, and give a range's unit to both its ends."""
    combined = quantities[:1]
    for second in quantities[1:]:
        first = combined.pop()
        between = text[first.span[1] : second.span[0]].lower()
        joined = (
            _sum(first, between, second)
            or _price(text, first, between, second)
            or _rate(text, first, between, second)
        )
        if joined:
            combined.append(joined)
        else:
            combined += [_with_unit_of_range(first, between, second), second]
    return combined


def _sum(first: Quantity, between: str, second: Quantity) -> Quantity | None:
    """Join an amount that is written in two units, such as "1 hour 30 minutes"."""
    if between not in _WITHIN_A_SUM or first.dimension not in _SUMMED or second.is_vague:
        return None
    if first.dimension != second.dimension or second.amounts[0] >= first.unit_size:
        return None
    if first.unit_size <= second.unit_size:
        return None
    amounts = (first.amounts[0] + second.amounts[0],)
    span = first.span[0], second.span[1]
    return Quantity(span, first.values | second.values, first.dimension, second.unit_size, amounts)


def _price(text: str, first: Quantity, between: str, second: Quantity) -> Quantity | None:
    """Join a price such as "4 dollars and 50 cents" or "nine pounds ninety"."""
    if between not in _WITHIN_A_SUM or second.dimension or second.is_vague:
        return None
    written = text[first.span[0] : first.span[1]]
    is_money = first.dimension in MONEY or written.endswith(("pound", "pounds"))
    units, hundredths = _numbers_of(first), _numbers_of(second)
    if not is_money or not written[-1].isalpha():
        return None
    if not units or not hundredths or hundredths[-1] >= 100:
        return None
    if between != " " and word_after(text, second.span[1])[0] not in HUNDREDTHS:
        return None
    value = round(units[0] + hundredths[-1] / 100, 2)
    span = first.span[0], second.span[1]
    return first._replace(span=span, values=frozenset([value]), amounts=(value * first.unit_size,))


def _rate(text: str, first: Quantity, between: str, second: Quantity) -> Quantity | None:
    """Join a rate such as "three times a day" into the interval that it implies: eight hours."""
    if second.dimension != "duration" or not second.is_vague or first.dimension:
        return None
    is_count = between == " " and text[first.span[0] : first.span[1]].lower() in _HOW_OFTEN
    counts = _numbers_of(first)
    if not (is_count or between == " times ") or not counts or counts[0] <= 0:
        return None
    amounts = (second.amounts[0] / counts[0],)
    span = first.span[0], second.span[1]
    return Quantity(span, first.values, "duration", second.unit_size, amounts)


def _with_unit_of_range(first: Quantity, between: str, second: Quantity) -> Quantity:
    """Give the start of a range the unit of its end: the 2 of "2 to 3 hours" is two hours."""
    if between not in _WITHIN_A_RANGE or first.dimension or second.dimension in ("", TIME_OF_DAY):
        return first
    if not _numbers_of(first) or not _numbers_of(second):
        return first
    low, high = _numbers_of(first)[0], _numbers_of(second)[0]
    if not 0 < high / 100 <= low < high:
        return first
    is_rate = second.dimension != TEMPERATURE and second.amounts[0] < high * second.unit_size
    amount = second.amounts[0] - (high - low) * second.unit_size
    if is_rate:  # in "2 to 3 times a day", fewer times are a longer interval
        amount = second.amounts[0] * high / low
    return second._replace(
        span=first.span, values=first.values, amounts=(amount,), has_ambiguous_unit=True
    )


def _numbers_of(quantity: Quantity) -> list[float]:
    return sorted(value for value in quantity.values if isinstance(value, int | float))
