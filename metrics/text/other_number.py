"""Finds a number in an English sentence that can be changed without breaking the sentence.

Not everything that looks like a number is one: "COVID-19" is a name, and "no one" is a pronoun.
Where there is doubt, the number is left alone.
"""

import re
from collections.abc import Iterator

from .english import FUNCTION_WORDS, MONTHS
from .identification import ENGLISH
from .passage import Passage
from .quantities import quantities_in
from .quantity import Quantity

_SERIES = [
    """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""",
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "hundred thousand million billion",
    "first second third fourth fifth sixth seventh eighth ninth tenth",
    "noon midnight",
]
# Each word becomes the one before it in its series, and the first becomes the second.
_OTHER_WORDS = {
    word: series[abs(at - 1)]
    for series in map(str.split, _SERIES)
    for at, word in enumerate(series)
} | {"twice": "three times"}
_NUMBER = re.compile(
    rf"(?P<digits>\d+)(?P<ordinal>st|nd|rd|th)?|\b(?:one|{'|'.join(_OTHER_WORDS)})\b",
    re.IGNORECASE | re.ASCII,
)
_WORD_BEFORE = re.compile(r"(?P<word>[^\W\d_]+)(?P<gap>[ -]?)$")
_WORD_AFTER = re.compile(r"(?P<gap>[ -]?)(?P<word>[^\W\d_]+)")
# "Apollo 11" and "Take 2" look alike at the start of a sentence, so the rest must show an amount.
_PLURAL_OR_SHARE = re.compile(r" (?:of|[a-z]+[^\Ws]s(?<!\bwas)(?<!\bhas)(?<!\bdoes))\b")
_BEFORE_AN_ORDINAL = frozenset("the my your his her its our their".split())
_SAME_IN_THE_PLURAL = re.compile(r"\w{1,2}|[^aeiou]+|percent")  # kg, mph
_IRREGULAR_PLURALS = {"foot": "feet", "inch": "inches", "century": "centuries", "penny": "pence"}
_MOST_DIGITS = 15


def number_changes(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each number that can be changed, with the text to put in its place."""
    for quantity in quantities_in(Passage(text), ENGLISH):
        start, end = quantity.span
        number = _NUMBER.search(text, start)
        if not number or number.start() >= end or _is_in_a_name(number, quantity):
            continue
        if _is_singular(number):
            if quantity.dimension and (change := _two_of_the_unit(number)):
                yield change
        elif number["digits"]:
            if len(number["digits"]) <= _MOST_DIGITS:
                yield number, _other_digits(number)
        elif _is_an_amount(number, quantity):
            yield number, _OTHER_WORDS[number[0].lower()]


def _is_in_a_name(number: re.Match[str], quantity: Quantity) -> bool:
    """Whether it is part of a name, such as "B12", "COVID-19", "7-Eleven" or "Formula One"."""
    text = number.string
    before, after = _word_before(number), _WORD_AFTER.match(text, number.end())
    if after and after["word"][0].isupper() and (after["gap"] != " " or number[0].istitle()):
        return True
    if number[0].istitle():
        return not _opens_the_sentence(number)
    if not before:
        return False
    if before["gap"] != " ":
        return True
    if before["word"].islower() or before["word"].lower() in FUNCTION_WORDS | MONTHS:
        return False
    is_counted = bool(quantity.dimension or _PLURAL_OR_SHARE.match(text, number.end()))
    return not (_opens_the_sentence(before) and before["word"].istitle() and is_counted)


def _opens_the_sentence(found: re.Match[str]) -> bool:
    return not any(map(str.isalnum, found.string[: found.start()]))


def _word_before(number: re.Match[str]) -> re.Match[str] | None:
    return _WORD_BEFORE.search(number.string, 0, number.start())


def _is_singular(number: re.Match[str]) -> bool:
    """Whether it is a "1" or a "one" that a singular noun may follow."""
    return number[0].lower() == "one" or (
        number[0] == "1" and number.string.startswith(" ", number.end())
    )


def _two_of_the_unit(number: re.Match[str]) -> tuple[re.Match[str], str] | None:
    """Make "two hours" of "one hour". Other nouns after "one" cannot be told from verbs."""
    whole = re.compile(r"\w+ ([a-z]+)\b").match(number.string, number.start())
    if not whole or whole[0].lower() == "one day":  # which mostly means "some time"
        return None
    unit = whole[1]
    if not _SAME_IN_THE_PLURAL.fullmatch(unit):
        unit = _IRREGULAR_PLURALS.get(unit, unit + "s")
    return whole, f"{'2' if number['digits'] else 'two'} {unit}"


def _other_digits(number: re.Match[str]) -> str:
    """A number close by and no larger, if possible, so that a date, hour or share stays valid."""
    digits = number["digits"]
    value = int(digits)
    is_decade = digits.endswith("0") and re.match(r"'?s\b", number.string[number.end() :])
    step = 10 if is_decade else 1
    other = value - step if value > 2 * step else max(2, value + step)  # never 1: it has no plural
    written = str(other).zfill(len(digits) if digits.startswith("0") else 1)
    return written + _ordinal_ending(other) if number["ordinal"] else written


def _ordinal_ending(value: int) -> str:
    if value % 100 in (11, 12, 13):
        return "th"
    return {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")


def _is_an_amount(number: re.Match[str], quantity: Quantity) -> bool:
    """Whether a word counts something, as in "the second floor" and not in "wait a second"."""
    if not quantity.is_vague or number[0].lower() == "twice":
        return True
    before, after = _word_before(number), _WORD_AFTER.match(number.string, number.end())
    if not before or not after or after["gap"] != " ":
        return False
    return before["word"].lower() in _BEFORE_AN_ORDINAL and after["word"] not in FUNCTION_WORDS
