"""Reads times of day: "17:30", "5:30 pm" and "half past five in the afternoon"."""

import re
from collections.abc import Iterator

from text_to_num import text2num

from .passage import Passage
from .quantity import Quantity
from .tokenizers import Span

TIME_OF_DAY = "time of day"
AM_OR_PM = re.compile(
    r"(?: o['’]clock)? ?(?:(?P<am>a\.? ?m\b|(?:in the|each|every) morning)"
    r"|p\.? ?m\b|(?:in the|each|every) (?:afternoon|evening)|at night)",
    re.IGNORECASE,
)
_HOUR = r"(?P<hour>one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|1[0-2]|[1-9])"
_HOUR_LAST = re.compile(
    r"\b(?:a )?(?:(?P<minutes>half|quarter|five|ten|twenty(?:[ -]five)?)(?: minutes)? past"
    rf"|(?P<minutes_to>quarter|(?<=at )(?:five|ten|twenty)) to) {_HOUR}\b",
    re.IGNORECASE,
)
_HOUR_FIRST = re.compile(
    rf"\b{_HOUR}[ -](?P<minutes>fifteen|thirty|forty[ -]five)\b", re.IGNORECASE
)
_SPOKEN_MINUTES = frozenset("past quarter five ten twenty fifteen thirty".split())
_PARTS_OF_AN_HOUR = {"half": 30, "quarter": 15}


def spoken_times(passage: Passage) -> Iterator[Quantity]:
    """Find English times in words, such as "half past six", "a quarter to nine" and "six thirty"."""
    if _SPOKEN_MINUTES.isdisjoint(passage.vocabulary):
        return
    text = passage.text
    for found in _HOUR_LAST.finditer(text):
        hour, minutes = _value(found["hour"]), _value(found["minutes"] or found["minutes_to"])
        if found["minutes_to"]:
            hour, minutes = hour - 1 or 12, 60 - minutes
        yield time_of_day(text, found.span(), hour, minutes)
    for found in _HOUR_FIRST.finditer(text):
        if not text.startswith("-", found.end()):  # "two thirty-minute lessons"
            yield time_of_day(text, found.span(), _value(found["hour"]), _value(found["minutes"]))


def _value(number: str) -> int:
    """Read an hour or a number of minutes, such as "6", "twenty-five" or "quarter"."""
    number = number.casefold()
    if not number.isascii():  # a letter that only matches when case is ignored, as a dotless i does
        return 0
    if number.isdigit():
        return int(number)
    return _PARTS_OF_AN_HOUR.get(number) or int(text2num(number, "en"))


def time_of_day(text: str, span: Span, hour: int, minute: int) -> Quantity:
    """Make the quantity for the time at `span`, with any "pm" or "at night" that follows it."""
    start, end = span
    am_or_pm = AM_OR_PM.match(text, end)
    if am_or_pm and hour <= 12:
        hours = [hour % 12 + (0 if am_or_pm["am"] else 12)]
        end = am_or_pm.end()
    elif 1 <= hour <= 12 and text[start] != "0":  # 5:30 may be in the afternoon
        hours = [hour, (hour + 12) % 24]
    else:
        hours = [hour % 24]
    # As plain numbers too, to match "from 9 to 5" and "20.30".
    values = frozenset(round(each + minute / 100, 2) for each in (*hours, hour, hour % 12 or 12))
    minutes_after_midnight = tuple(60 * each + minute for each in hours)
    return Quantity((start, end), values, TIME_OF_DAY, 1, minutes_after_midnight)
