"""The numbers in a text, read so that they can be compared by value."""

import re
import unicodedata
from collections.abc import Iterator

from .clock import TIME_OF_DAY, spoken_times, time_of_day
from .identification import ENGLISH
from .kept import kept
from .measures import read_together, with_unit
from .number_words import written_numbers
from .passage import Passage
from .quantity import Quantity
from .units import SCALES, UNITS, word_after

DIGIT = re.compile(r"[\d¼-¾⅐-⅞]")
_NUMERAL = re.compile(
    r"""(?<!\d) (?:
      (?P<hour>[01]?\d|2[0-4]) (?:\ ?[:：点時]\ ?|h|\.(?=\d\d\ ?[ap]\.?m\b)) (?P<minute>[0-5]\d) (?::00)? (?!\d)
    | \d{1,3} (?:[ \u00a0\u202f'’]\d{3}){1,5} (?![\d-]) (?:[.,]\d{1,9})?
    | (?<!/) (?:(?P<whole>\d{1,3})[ -])? (?P<top>\d|1[1-5](?=/16)) [/⁄] (?P<bottom>16|32|[2-9]) (?![\d/])
    | (?:(?P<ones>\d{1,3})\ ?)? (?P<part>[¼-¾⅐-⅞])
    | \d++ (?:[.,]\d++)*+
    | (?<![\w.]) \.\d++
    )""",
    re.VERBOSE,
)
_LIST_ITEM = re.compile(r"[^,]+")
_SIGNS = ("-", "−", "minus ", "negative ")
_MINUS = re.compile(r"(?:(?:^|[^\d\s] |[(=:])[-−]|\b(?:minus|negative) )$", re.IGNORECASE)
_YEAR_AND_DASH = re.compile(r"\b(\d\d)\d\d ?[-–/] ?$")
_DECADE = re.compile(r"\d{3}0s")
_DIGITS_APART = re.compile(r"\d[-.,， )]{1,3}\d")
_DIGIT_GROUPS = re.compile(r"(?<!\d)\d{1,5}(?:[-. )]{1,2}\d{2,5}){1,5}(?!\d)")
_SPLIT_BY_A_TOKENISER = re.compile(
    r"(?<!\d)\d{1,3}(?:(?: ?, \d{3}|，\d{3}){1,4}| ?\. \d{1,2})(?!\d)"
)
_BEFORE_A_DATE = (" on ", "On ", " due ", " until ", " since ", " rated ", " scored ")
_FEWEST_PHONE_DIGITS = 7
_MOST_DIGITS = 15  # a longer number is an identifier, which a float would round

_IMPLIED = {
    "once": 1, "single": 1, "twice": 2, "double": 2, "both": 2, "couple": 2, "pair": 2,
    "thrice": 3, "triple": 3, "dozen": 12, "half": 0.5, "quarter": 0.25,
}  # fmt: skip
_HALF = frozenset([0.5, 50.0])  # percent
_UNITS_AND_SCALES = frozenset([*UNITS, *SCALES])
_PERIODS = {
    "hourly": "hour", "daily": "day", "weekly": "week", "fortnightly": "fortnight",
    "monthly": "month", "yearly": "year", "annually": "year", "annual": "year",
}  # fmt: skip
_NUMERATORS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_DENOMINATORS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "tenth": 10}
_FRACTION_WORDS = frozenset([*_DENOMINATORS, *(f"{word}s" for word in _DENOMINATORS)])
_FRACTION = re.compile(
    rf"\b({'|'.join(_NUMERATORS)})[ -]({'|'.join(_DENOMINATORS)})s?\b", re.IGNORECASE | re.ASCII
)
_NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
_IMPLYING = frozenset([*_IMPLIED, *_NAMED_HOURS, *_PERIODS])
_ONE_OF_A_UNIT = re.compile(
    r"\b(?:(?P<part>half|quarter)(?: of)? an?|an?(?! second)|per|each|every)(?= )", re.IGNORECASE
)


@kept
def quantities_in(passage: Passage, language: str) -> list[Quantity]:
    """Finds a text's numbers, in order: in digits, in words and as times of day."""
    found = [*_numerals(passage.text, language), *_words(passage, language)]
    if language == ENGLISH:
        found += [*spoken_times(passage), *_implied(passage), *_fractions(passage)]
    kept: list[Quantity] = []
    for quantity in sorted(found, key=lambda each: (each.span[0], -each.span[1])):
        if not kept or quantity.span[0] >= kept[-1].span[1]:  # not the "million" of "3 million"
            kept.append(quantity)
    return read_together(passage.text, kept)


def _numerals(text: str, language: str) -> Iterator[Quantity]:
    numerals = list(_numerals_as_written(text))
    joined = _joined_digits(text, numerals[0].start(), numerals[-1].end()) if numerals else {}
    for found in numerals:
        start, end = found.span()
        before = text[max(0, start - 12) : start]
        if found["hour"]:
            yield time_of_day(text, (start, end), int(found["hour"]), int(found["minute"]))
            continue
        if found["top"] or found["part"]:
            yield from _fraction(found)
            continue
        values = _readings(found[0], language)
        if "," in found[0] and (not values or before.endswith("[")):  # a list: [1,2]
            for item in _LIST_ITEM.finditer(text, start, end):
                yield Quantity(item.span(), frozenset([item[0], *_readings(item[0], language)]))
            continue
        if _is_negative(before):
            values = [-value for value in values]
            if before[-1] != " ":  # the sign, but not the word "minus"
                start -= 1
        if len(found[0]) == 2 and (century := _YEAR_AND_DASH.search(before)):  # 2015-19
            values.append(float(century[1] + found[0]))
        if _DECADE.match(text, start):  # the 1950s are the 50s, and hold 1954
            values += [float(found[0][2:]), *(float(found[0]) + year for year in range(1, 10))]
        if found.start() in joined:
            values.append(joined[found.start()])
        if values:
            yield with_unit(text, (start, end), values)
        else:  # a version such as 1.2.3 is compared as it is written
            yield Quantity((start, end), frozenset([found[0]]))


def _numerals_as_written(text: str) -> Iterator[re.Match[str]]:
    """As `_NUMERAL.finditer`, but several times quicker for skipping to each digit."""
    at = 0
    while digit := DIGIT.search(text, at):
        if not (found := _NUMERAL.search(text, max(at, digit.start() - 1))):  # as ".5" starts
            return
        yield found
        at = found.end()


def _is_negative(before: str) -> bool:
    return before.lower().endswith(_SIGNS) and bool(_MINUS.search(before))


def _fraction(found: re.Match[str]) -> Iterator[Quantity]:
    """Such as "3/4", "1 1/2" or "2½"."""
    text, whole = found.string, int(found["whole"] or found["ones"] or 0)
    if found["part"]:
        yield with_unit(text, found.span(), [whole + unicodedata.numeric(found["part"])])
        return
    top, bottom = int(found["top"]), int(found["bottom"])
    if top < bottom and not text.endswith(_BEFORE_A_DATE, 0, found.start()):
        yield with_unit(text, found.span(), [whole + top / bottom])
        return
    for group in ("whole", "top", "bottom"):  # a day and a month, or a score such as 5/5
        if found[group]:
            yield Quantity(found.span(group), frozenset([float(found[group])]))


def _joined_digits(text: str, start: int, end: int) -> dict[int, float]:
    """For each place in a number that came apart, as 555-0100 and "3, 000" did, its whole value."""
    joined: dict[int, float] = {}
    if not _DIGITS_APART.search(text, start, end):
        return joined
    for found in _DIGIT_GROUPS.finditer(text, start, end):
        digits = "".join(filter(str.isdecimal, found[0]))
        if _FEWEST_PHONE_DIGITS <= len(digits) <= _MOST_DIGITS:
            joined |= dict.fromkeys(range(*found.span()), float(digits))
    for found in _SPLIT_BY_A_TOKENISER.finditer(text, start, end):
        joined |= dict.fromkeys(range(*found.span()), float(re.sub("[,， ]", "", found[0])))
    return joined


def _readings(numeral: str, language: str) -> list[float]:
    """The values that digits with separators can have."""
    if numeral.isdecimal() and len(numeral) <= _MOST_DIGITS:
        return [float(numeral)]
    if not numeral.isascii():
        numeral = "".join(str(unicodedata.decimal(each, each)) for each in numeral)
    pieces = re.split(r"[.,]", re.sub(r"[^\d.,]", "", numeral))
    marks = re.findall(r"[.,]", numeral)
    if sum(map(len, pieces)) > _MOST_DIGITS:
        return []
    values = []
    # Thousands have three digits, and India's lakhs two.
    is_grouped = len(pieces[-1]) == 3 and all(len(piece) in (2, 3) for piece in pieces[1:])
    if not marks or (is_grouped and len(set(marks)) == 1 and pieces[0].strip("0")):
        values.append(float("".join(pieces)))
    is_english_thousands = bool(values) and marks == [","] and language == ENGLISH
    if marks and marks.count(marks[-1]) == 1 and not is_english_thousands:
        values.append(float(f"{''.join(pieces[:-1])}.{pieces[-1]}"))
    return values


def _words(passage: Passage, language: str) -> Iterator[Quantity]:
    for span, value, is_ordinal in written_numbers(passage, language):
        written = passage.text[span[0] : span[1]].lower()
        if _is_negative(passage.text[max(0, span[0] - 12) : span[0]]):
            value = -value
        is_plural = language == ENGLISH and written.endswith("s")  # hundreds, seconds
        is_vague = value == 1 or (is_ordinal and value <= 3) or is_plural
        quantity = with_unit(passage.text, span, [value])
        yield quantity._replace(is_vague=True) if is_vague else quantity


def _fractions(passage: Passage) -> Iterator[Quantity]:
    """Such as "two thirds" or "three quarters of an hour"."""
    if _FRACTION_WORDS.isdisjoint(passage.vocabulary):
        return
    for found in _FRACTION.finditer(passage.text):
        top, bottom = _NUMERATORS[found[1].lower()], _DENOMINATORS[found[2].lower()]
        quantity = with_unit(passage.text, found.span(), [top / bottom])
        may_be_ordinal = found[1].lower() == "a" and bottom not in (2, 4)  # "a third attempt"
        if top < bottom and (not may_be_ordinal or passage.text.startswith(" of ", found.end())):
            percent = {100 * top / bottom, float(round(100 * top / bottom))}
            is_share = not quantity.dimension and quantity.span == found.span()
            yield quantity._replace(values=quantity.values | percent) if is_share else quantity


def _implied(passage: Passage) -> Iterator[Quantity]:
    """English that gives a number without a number word: "twice", "noon", "half an hour"."""
    text = passage.text
    for word, span in passage.find(_IMPLYING):
        if word in _NAMED_HOURS:
            hour = _NAMED_HOURS[word]
            yield Quantity(span, frozenset([12, hour]), TIME_OF_DAY, 1, (60 * hour,))
        elif word in _PERIODS:
            size = UNITS[_PERIODS[word]].size
            yield Quantity(span, frozenset([1]), "duration", size, (size,), is_vague=True)
        elif word == "half":
            half = with_unit(text, span, [0.5])
            yield half if half.span != span else Quantity(span, _HALF, is_vague=True)
        elif word in _IMPLIED:
            yield Quantity(span, frozenset([_IMPLIED[word]]), is_vague=True)
    if passage.vocabulary.isdisjoint(_UNITS_AND_SCALES):
        return
    for found in _ONE_OF_A_UNIT.finditer(text):
        part = found["part"]
        if not part and word_after(text, found.end())[0] not in _UNITS_AND_SCALES:
            continue
        quantity = with_unit(text, found.span(), [_IMPLIED[part.lower()] if part else 1])
        if quantity.span != found.span():
            yield quantity._replace(is_vague=not part and bool(quantity.dimension))
