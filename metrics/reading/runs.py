"""The names and the order of the runs in a column of dates or run names."""

import re
from collections.abc import Sequence
from contextlib import suppress

from dateutil import parser

from ..core.errors import InputError
from ..core.wording import listed, quoted
from .cells import natural_order
from .ordering import sorted_values

_DATE = re.compile(
    r"\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}\b.*|(?:\d{1,2}\W+)?[A-Za-z]{3,9}\W+(?:\d{1,2}\W+)?\d{4}\b.*"
)
_DAY_AND_TIME = re.compile(r"([\d/.-]{8,10})[T ]\d\d?:.*")


def run_labels(texts: Sequence[str]) -> list[str]:
    """Each row's run. Where nearly every row has a time of its own, a run is a day."""
    labels = [text.strip() for text in texts]
    if 2 * len(set(labels)) <= len(labels):
        return labels
    return [found[1] if (found := _DAY_AND_TIME.fullmatch(each)) else each for each in labels]


def in_order(labels: Sequence[str], place: str) -> list[str]:
    """Dates from the earliest, numbered runs by their numbers, and other names as they come."""
    runs = list(dict.fromkeys(labels))
    orders = []
    for is_day_first in (False, True) if all(map(_is_a_date, runs)) else ():
        with suppress(ValueError, OverflowError):
            dates = {
                each: parser.parse(each, dayfirst=is_day_first, ignoretz=True) for each in runs
            }
            # The parser swaps day and month where it must, as in 13/05, which rules this way out.
            if all(
                _starts_with(run, d.day if is_day_first else d.month) for run, d in dates.items()
            ):
                orders.append(sorted(runs, key=dates.__getitem__))
    if orders[1:] and orders[0] != orders[1]:
        if runs not in orders:
            raise InputError(
                f"{place}: the dates {listed(map(quoted, runs), most=3)} could have the day or the "
                "month first. Write them as 2026-05-01."
            )
        return runs
    if orders:
        return orders[0]
    if len({re.sub(r"[\d.]+", "#", each) for each in runs}) > 1:
        return runs
    is_version = any(re.search(r"[A-Za-z]|\..*\.", each) for each in runs)
    return sorted(runs, key=natural_order) if is_version else sorted_values(runs)


def _is_a_date(text: str) -> bool:
    return len(text) < 40 and bool(_DATE.fullmatch(text))


def _starts_with(date: str, number: int) -> bool:
    """Whether a date's first figure is this number. One with a month's name is never in doubt."""
    figure = re.match(r"(\d+)[-/.]\d", date)
    return not figure or int(figure[1]) == number
