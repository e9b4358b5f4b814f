"""The numbers in a text, read so that they can be compared by value."""

import re
import unicodedata
from collections.abc import Iterator

from .clock import TIME_OF_DAY, spoken_times, time_of_day
from .identification import ENGLISH
from .measures import combine_neighbours, with_unit
from .number_words import written_numbers
from .passage import Passage
from .quantity import Quantity
from .units import SCALES, UNITS, word_after

DIGIT = re.compile(r"[\d¼-¾⅐-⅞]")
_NUMERAL = re.compile(
    r"""(?=[\d.¼-¾⅐-⅞]) (?<!\d) (?:
      (?P<hour>[01]?\d|2[0-4]) (?:\ ?[:：点時]\ ?|h|\.(?=\d\d\ ?[ap]\.?m\b)) (?P<minute>[0-5]\d) (?::00)? (?!\d)
    | \d{1,3} (?:[ \u00a0\u202f'’]\d{3}){1,5} (?![\d-]) (?:[.,]\d{1,9})?
    | (?<!/) (?:(?P<whole>\d{1,3})[ -])? (?P<numerator>\d|1[1-5](?=/16)) [/⁄] (?P<denominator>16|32|[2-9]) (?![\d/])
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
_DIGIT_GROUPS = re.compile(r"(?<!\d)\d{1,5}(?:[-. )]{1,2}\d{2,5}){1,5}(?!\d)")
_SPLIT_BY_A_TOKENISER = re.compile(
    r"(?<!\d)\d{1,3}(?:(?: ?, \d{3}|，\d{3}){1,4}| ?\. \d{1,2})(?!\d)"
)
_BEFORE_A_DATE = (" on ", "On ", " due ", " until ", " since ", " rated ", " scored ")
_FEWEST_PHONE_DIGITS = 7
_MOST_DIGITS = 15  # a longer number is an identifier, which a float would round

_IMPLIED_VALUES = {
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
_ONE_OF_A_UNIT = re.compile(
    r"\b(?:(?P<part>half|quarter)(?: of)? an?|an?(?! second)|per|each|every)(?= )", re.IGNORECASE
)


def quantities_in(passage: Passage, language: str) -> list[Quantity]:
    """Find a text's numbers, in order: in digits, in words and as times of day."""
    found = [*_in_digits(passage.text, language), *_in_words(passage, language)]
    if language == ENGLISH:
        found += spoken_times(passage)
        found += _implied_by_a_word(passage)
        found += _implied_by_an_article(passage)
        found += _fractions_in_words(passage)
    quantities: list[Quantity] = []
    for quantity in sorted(found, key=lambda each: (each.span[0], -each.span[1])):
        # Of two that overlap, the first counts: "3 million", and not its "million".
        if not quantities or quantity.span[0] >= quantities[-1].span[1]:
            quantities.append(quantity)
    return combine_neighbours(passage.text, quantities)


def _in_digits(text: str, language: str) -> Iterator[Quantity]:
    if not DIGIT.search(text):
        return
    joined = _joined_digits(text)
    for found in _NUMERAL.finditer(text):
        if found["hour"]:
            yield time_of_day(text, found.span(), int(found["hour"]), int(found["minute"]))
        elif found["numerator"] or found["part"]:
            yield from _fraction_in_digits(found)
        else:
            yield from _plain_numeral(found, language, joined.get(found.start()))


def _plain_numeral(found: re.Match[str], language: str, joined: float | None) -> Iterator[Quantity]:
    """Read a numeral that is no time or fraction. `joined` is a longer number that it is part of."""
    text, numeral, (start, end) = found.string, found[0], found.span()
    before = text[max(0, start - 12) : start]
    values = _possible_values(numeral, language)
    if "," in numeral and (not values or before.endswith("[")):  # a list: [1,2]
        for item in _LIST_ITEM.finditer(text, start, end):
            yield Quantity(item.span(), frozenset([item[0], *_possible_values(item[0], language)]))
        return
    if _is_negative(before):
        values = [-value for value in values]
        if before[-1] != " ":  # the span takes in a sign, but not the word "minus"
            start -= 1
    if len(numeral) == 2 and (century := _YEAR_AND_DASH.search(before)):  # 2015-19
        values.append(float(century[1] + numeral))
    if _DECADE.match(text, start):  # the 1950s are the 50s, and hold 1954
        values.append(float(numeral[2:]))
        values += [float(numeral) + year for year in range(1, 10)]
    if joined is not None:
        values.append(joined)
    if values:
        yield with_unit(text, (start, end), values)
    else:  # a version such as 1.2.3 is compared as it is written
        yield Quantity((start, end), frozenset([numeral]))


def _is_negative(before: str) -> bool:
    """Whether the text before a number ends in a minus, and not in the dash of a range."""
    return before.lower().endswith(_SIGNS) and bool(_MINUS.search(before))


def _fraction_in_digits(found: re.Match[str]) -> Iterator[Quantity]:
    """Read a fraction such as "3/4", "1 1/2" or "2½"."""
    text, whole = found.string, int(found["whole"] or found["ones"] or 0)
    if found["part"]:
        yield with_unit(text, found.span(), [whole + unicodedata.numeric(found["part"])])
        return
    numerator, denominator = int(found["numerator"]), int(found["denominator"])
    if numerator < denominator and not text.endswith(_BEFORE_A_DATE, 0, found.start()):
        yield with_unit(text, found.span(), [whole + numerator / denominator])
        return
    for group in ("whole", "numerator", "denominator"):  # a day and a month, or a score such as 5/5
        if found[group]:
            yield Quantity(found.span(group), frozenset([float(found[group])]))


def _joined_digits(text: str) -> dict[int, float]:
    """Find numbers in pieces, such as 555-0100 and "3, 000". Maps each offset in one to its value."""
    joined: dict[int, float] = {}
    for found in _DIGIT_GROUPS.finditer(text):
        digits = "".join(filter(str.isdecimal, found[0]))
        if _FEWEST_PHONE_DIGITS <= len(digits) <= _MOST_DIGITS:
            joined |= dict.fromkeys(range(*found.span()), float(digits))
    for found in _SPLIT_BY_A_TOKENISER.finditer(text):
        joined |= dict.fromkeys(range(*found.span()), float(re.sub("[,， ]", "", found[0])))
    return joined


def _possible_values(numeral: str, language: str) -> list[float]:
    """Return the values that digits with separators can have: "1.200" is 1200 or 1.2."""
    if numeral.isdecimal() and len(numeral) <= _MOST_DIGITS:
        return [float(numeral)]
    if not numeral.isascii():
        numeral = "".join(str(unicodedata.decimal(each, each)) for each in numeral)
    pieces = re.split(r"[.,]", re.sub(r"[^\d.,]", "", numeral))
    separators = re.findall(r"[.,]", numeral)
    if sum(map(len, pieces)) > _MOST_DIGITS:
        return []
    values = []
    # Thousands have three digits, and India's lakhs two.
    is_grouped = len(pieces[-1]) == 3 and all(len(piece) in (2, 3) for piece in pieces[1:])
    if not separators or (is_grouped and len(set(separators)) == 1 and pieces[0].strip("0")):
        values.append(float("".join(pieces)))
    is_english_thousands = bool(values) and separators == [","] and language == ENGLISH
    if separators and separators.count(separators[-1]) == 1 and not is_english_thousands:
        values.append(float(f"{''.join(pieces[:-1])}.{pieces[-1]}"))
    return values


def _in_words(passage: Passage, language: str) -> Iterator[Quantity]:
    for span, value, is_ordinal in written_numbers(passage, language):
        written = passage.text_at(span).lower()
        if _is_negative(passage.text[max(0, span[0] - 12) : span[0]]):
            value = -value
        is_plural = language == ENGLISH and written.endswith("s")  # hundreds, seconds
        is_vague = value == 1 or (is_ordinal and value <= 3) or is_plural
        quantity = with_unit(passage.text, span, [value])
        yield quantity._replace(is_vague=True) if is_vague else quantity


def _fractions_in_words(passage: Passage) -> Iterator[Quantity]:
    """Find fractions such as "two thirds" and "three quarters of an hour"."""
    if _FRACTION_WORDS.isdisjoint(passage.vocabulary):
        return
    for found in _FRACTION.finditer(passage.text):
        numerator, denominator = _NUMERATORS[found[1].lower()], _DENOMINATORS[found[2].lower()]
        if numerator >= denominator:
            continue
        may_be_ordinal = found[1].lower() == "a" and denominator not in (2, 4)  # "a third attempt"
        if may_be_ordinal and not passage.text.startswith(" of ", found.end()):
            continue
        quantity = with_unit(passage.text, found.span(), [numerator / denominator])
        if not quantity.dimension and quantity.span == found.span():  # a bare share equals "67%"
            percent = 100 * numerator / denominator
            quantity = quantity._replace(values=quantity.values | {percent, float(round(percent))})
        yield quantity


def _implied_by_a_word(passage: Passage) -> Iterator[Quantity]:
    """Find English words that imply a number, such as "twice", "noon" and "daily"."""
    for at, word in enumerate(passage.words):
        if word in _NAMED_HOURS:
            hour = _NAMED_HOURS[word]
            yield Quantity(passage.spans[at], frozenset([12, hour]), TIME_OF_DAY, 1, (60 * hour,))
        elif word in _PERIODS:
            size = UNITS[_PERIODS[word]].size
            yield Quantity(
                passage.spans[at], frozenset([1]), "duration", size, (size,), is_vague=True
            )
        elif word == "half":
            half = with_unit(passage.text, passage.spans[at], [0.5])
            has_unit = half.span != passage.spans[at]
            yield half if has_unit else Quantity(half.span, _HALF, is_vague=True)
        elif word in _IMPLIED_VALUES:
            yield Quantity(passage.spans[at], frozenset([_IMPLIED_VALUES[word]]), is_vague=True)


def _implied_by_an_article(passage: Passage) -> Iterator[Quantity]:
    """Find amounts such as "a week", "per hour" and "half a million"."""
    if passage.vocabulary.isdisjoint(_UNITS_AND_SCALES):
        return
    text = passage.text
    for found in _ONE_OF_A_UNIT.finditer(text):
        part = found["part"]
        if not part and word_after(text, found.end())[0] not in _UNITS_AND_SCALES:
            continue
        quantity = with_unit(text, found.span(), [_IMPLIED_VALUES[part.lower()] if part else 1])
        if quantity.span != found.span():
            yield quantity._replace(is_vague=not part and bool(quantity.dimension))
