"""The order of runs, from a column of dates or run names, or from the systems' own names."""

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

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_WEEKDAYS = "mon tue wed thu fri sat sun".split()
_ISO_DATE = re.compile(
    r"(?<!\d)(?P<day>(19|20)\d\d[-_./]?[01]\d[-_./]?[0-3]\d)(?P<time>[-_T :.(\d]*)"
)
_DATE_IN_FIGURES = re.compile(r"(?<!\d)\d\d?[-_./]\d\d?[-_./](19|20)\d\d(?!\d)")
_MONTH = re.compile(
    r"(?<![a-z])(?P<month>jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z])",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(
    r"(?<![a-z])(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?(?![a-z])", re.IGNORECASE
)
_RUN_NUMBER = re.compile(
    r"(?<![a-z])(run|day|night|nightly|week|build|release|rev|revision|version|v|iter|iteration"
    r"|round|step|epoch|checkpoint|ckpt)[-_ #]?\d+(\.\d+)*|^\d+(\.\d+)*$",
    re.IGNORECASE,
)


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
    for is_day_first in (False, True) if all(map(_needs_parsing, runs)) else ():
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


def is_a_date(text: str) -> bool:
    return _needs_parsing(text) or bool(re.match(r"\d{4}-\d\d-\d\d", text))


def _needs_parsing(text: str) -> bool:
    """Whether it is a date that does not start with its year, and so does not sort as text."""
    return len(text) < 40 and bool(_DATE.fullmatch(text))


def _starts_with(date: str, number: int) -> bool:
    """Whether a date's first figure is this number. One with a month's name is never in doubt."""
    figure = re.match(r"(\d+)[-/.]\d", date)
    return not figure or int(figure[1]) == number


def order_by_name(names: Sequence[str]) -> list[str] | None:
    """The systems from the oldest, if their names are dates, weekdays or numbered. Else None."""
    if in_time := order_in_time(names):
        return in_time
    shapes = {re.sub(r"\d+(\.\d+)*", "#", name) for name in names}
    return sorted(names, key=natural_order) if len(shapes) == 1 < len(names) else None


def order_in_time(names: Sequence[str]) -> list[str] | None:
    """The same, but only for names that say that they are runs. "run-2" does, and "llama-2" not."""
    if len(set(names)) < max(2, len(names)):
        return None
    if dates := _found_in_each(_ISO_DATE, names):
        return _by_distinct_keys({name: _moment(found) for name, found in dates.items()})
    if dates := _found_in_each(_DATE_IN_FIGURES, names):
        written = {name: re.sub(r"\D", "-", found[0]) for name, found in dates.items()}
        with suppress(InputError):
            days = in_order(list(written.values()), "")
            return sorted(names, key=lambda name: days.index(written[name]))
        return list(names)
    if months := _found_in_each(_MONTH, names):
        return _in_cycles({name: _day_of_year(found) for name, found in months.items()}, 12 * 31)
    if weekdays := _found_in_each(_WEEKDAY, names):
        return _in_cycles({name: _day_of_week(found) for name, found in weekdays.items()}, 7)
    if found := _found_in_each(_RUN_NUMBER, names):
        return _by_distinct_keys({name: _numbers_in(match[0]) for name, match in found.items()})
    # A file that is added again under its name gets a number, as in "results (2)".
    is_one_name = len({re.sub(r" \(\d+\)$", "", name) for name in names}) == 1
    return sorted(names, key=natural_order) if is_one_name else None


def is_alphabetical(names: Sequence[str]) -> bool:
    """Whether a shell's wildcard could have listed them so. Most locales ignore punctuation."""
    plain = [re.sub(r"[\W_]", "", name.casefold()) for name in names]
    return list(names) == sorted(names) or plain == sorted(plain)


def _found_in_each(pattern: re.Pattern[str], names: Sequence[str]) -> dict[str, re.Match[str]]:
    """By name, its match. Empty unless all have one, after the same words, and no two the same.

    "gpt-4o-2024-08-06" and "claude-20241022" are rivals, and so are "monday-a" and "monday-b".
    """
    found = {name: match for name in names if (match := pattern.search(name))}
    starts = {
        re.sub(r"\d+(st|nd|rd|th)?", "", name[: each.start()]) for name, each in found.items()
    }
    times = {(match[0].lower(), *_numbers_in(name)) for name, match in found.items()}
    return found if len(starts) == 1 and len(times) == len(names) else {}


def _by_distinct_keys(keys: dict[str, list[int]]) -> list[str] | None:
    """None if two names have one key, as "7b-v1" and "13b-v1" have."""
    is_distinct = len(set(map(tuple, keys.values()))) == len(keys)
    return sorted(keys, key=keys.__getitem__) if is_distinct else None


def _moment(date: re.Match[str]) -> list[int]:
    return [int(re.sub(r"\D", "", date["day"])), *_numbers_in(date["time"])]


def _numbers_in(text: str) -> list[int]:
    return list(map(int, re.findall(r"\d{1,18}", text)))


def _day_of_year(month: re.Match[str]) -> tuple[list[int], int]:
    numbers = _numbers_in(month.string)
    day = next((each for each in numbers if each <= 31), 1)
    years = [each for each in numbers if each > 31]
    return years, 31 * _MONTHS.index(month["month"][:3].lower()) + day


def _day_of_week(day: re.Match[str]) -> tuple[list[int], int]:
    return _numbers_in(day.string), _WEEKDAYS.index(day[0][:3].lower())


def _in_cycles(places: dict[str, tuple[list[int], int]], length: int) -> list[str]:
    """Sorts names by their week or year, and then by their day in a cycle of this length.

    Names that run on into the next cycle, such as Friday and then Monday, stay as they are.
    """
    given, ordered = list(places), sorted(places, key=places.__getitem__)
    start = ordered.index(given[0])
    if given != ordered[start:] + ordered[:start] or places[given[0]][0] != places[given[-1]][0]:
        return ordered

    def span(names: list[str]) -> int:
        return (places[names[-1]][1] - places[names[0]][1]) % length

    return ordered if is_alphabetical(given) and span(ordered) < span(given) else given
