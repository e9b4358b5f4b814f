"""Reads the numbers in an answer exactly: in digits, as fractions, in LaTeX or in words."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from math import isclose
from typing import NamedTuple

from ...text.number_words import written_numbers
from ...text.passage import Passage
from ...text.units import CURRENCIES, SCALES, UNITS, UnitOfMeasure, word_after
from .mentions import Mention

_NUMERAL = re.compile(
    r"""(?=[-−+$€£\\\d.¼-¾⅐-⅞])
    (?P<minus> (?<![0-9A-Za-z)}]) [-−] )?     # in "3-5" the hyphen is no sign
    (?: \\? (?P<currency>[$€£]) )? (?P<late_minus> (?<=[$€£]) [-−] )?
    (?<![\d^_]) (?<![a-z]{3}) (?<![a-z]\.) (?<![\^_]\{) (?<!\^-) (?<!\^\{-)     # an exponent or an index is no answer
    (?: (?: (?P<whole>\d{1,9}) \ ? )?
        (?: \\[dt]?frac \{? (?P<over>-?\d{1,15}?) (?:\}\{)? (?P<under>\d{1,15}) \}? (?![\d{\\])
          | (?P<vulgar>[¼-¾⅐-⅞]) )
      | (?<![/\d.]) (?: (?P<mixed>\d{1,3}) \  (?=\d\d?/) )?
        (?P<top>\d{1,15}) [/⁄] (?P<bottom>\d{1,15}) (?![\d/]|\.\d)
      | (?P<digits>
            (?: [1-9]\d{0,2} (?: (?: , | \{,\} | ,\\! | \\, | [\u00a0\u202f] ) \d{3} ){1,9} (?!\d)
              | [1-9]\d? (?:,\d\d){1,4} ,\d{3} (?!\d)
              | \d{1,60} (?!\d) )
            (?: \.\d{1,60} )?
          | (?<![\w.]) \.\d{1,60} )
        (?: (?: [eE] | \ ?(?:[×x*·]|\\times|\\cdot)\ ?10\ ?\^ ) [{(]? (?P<power>[-−+]?\d{1,3}) [})]? )?
    )""",
    re.VERBOSE,
)
_DECIMAL_COMMA = re.compile(r"(?<![\d,.])\d{1,9},(?:\d{1,2}|\d{4,9})(?![\d]|[,.]\d)|\b0,\d{3}\b")
_CONTINENTAL = re.compile(r"(?<![\d,.])\d{1,3}(?:\.\d{3}){1,5}(?:,\d{1,9})?(?![\d]|\.\d)")
_MILLIONS_WITH_POINTS = re.compile(r"(?<![\d,.])\d{1,3}(?:\.\d{3}){2,5}(?![\d]|\.\d)")
_SPACED_THOUSANDS = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(?: \d{3}){1,5}(?:(?= ?[€$£])|(?<= 000)\b)")
_SWAP_SEPARATORS = str.maketrans(",.", ".,")
_BELOW_ZERO = re.compile(r"(?: degrees?)? below (?:zero|freezing)")
_BEFORE_A_UNIT = re.compile(r"(?:\\[ ,;]|~| )*\\(?:text|mathrm|mbox)\{|\\(?=%)")
_POWER_OF_A_UNIT = re.compile(r"\^\{?[23]\}?|[²³]")
_LANGUAGES = {"de": "German", "fr": "French", "es": "Spanish", "it": "Italian", "pt": "Portuguese"}
_HAN = re.compile("[一-鿿]")
_DENOMINATORS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_PARTS = re.compile(rf"[ -]({'|'.join(_DENOMINATORS)})s?\b", re.IGNORECASE | re.ASCII)
_PERCENT = ("%", "percent")
_CENT = UnitOfMeasure("dollars", 0.01)


class Amount(NamedTuple):
    """An exact number, with what is needed to compare it: its unit, and how it was written."""

    value: Fraction
    unit: UnitOfMeasure | None = None
    decimals: int | None = None  # as it was written; None for a fraction or a word
    is_percent: bool = False
    is_ordinal: bool = False

    def equals(self, other: "Amount") -> bool:
        """Compare by value. Units count if both have one, so 2 km is 2,000 m and not 2 m."""
        if self.unit and other.unit and self.unit != other.unit:
            if self.unit.dimension != other.unit.dimension:
                return False
            return isclose(self._in_base_units(), other._in_base_units(), rel_tol=1e-3)
        if self.is_percent != other.is_percent:
            percent, share = (self, other) if self.is_percent else (other, self)
            if percent.value == 100 * share.value:
                return True
        return (
            self.value == other.value
            or self._is_rounded_from(other)
            or other._is_rounded_from(self)
        )

    def _in_base_units(self) -> float:
        assert self.unit
        return float(self.value) * self.unit.size + self.unit.zero

    def _is_rounded_from(self, exact: "Amount") -> bool:
        """Whether this is the other rounded, to at least two decimals and two significant digits."""
        if not self.decimals or self.decimals < 2 or abs(self.value) * 10**self.decimals < 10:
            return False
        return abs(exact.value - self.value) <= Fraction(1, 2 * 10**self.decimals)


def numbers_in(text: str, language: str = "en") -> list[Mention[Amount]]:
    """Find each number with its scale and unit, in order. `language` is a code such as "de"."""
    found = [*_in_digits(_with_english_separators(text, language)), *_in_words(text, language)]
    numbers: list[Mention[Amount]] = []
    for mention in sorted(found, key=lambda each: each.span[0]):
        if numbers and mention.span[0] < numbers[-1].span[1]:  # the "million" of "3 million"
            continue
        if numbers and (total := _sum(text, numbers[-1], mention)):
            numbers[-1] = total
        else:
            numbers.append(mention)
    return numbers


def _sum(text: str, first: Mention[Amount], second: Mention[Amount]) -> Mention[Amount] | None:
    """Join an amount that is written in two units, such as "1 hour 30 minutes"."""
    larger, smaller = first.value.unit, second.value.unit
    if not larger or not smaller or larger.dimension != smaller.dimension:
        return None
    if text[first.span[1] : second.span[0]] not in (" ", " and ") or larger.size <= smaller.size:
        return None
    value = first.value.value * round(larger.size / smaller.size) + second.value.value
    return Mention(Amount(value, smaller), (first.span[0], second.span[1]))


def _with_english_separators(text: str, language: str) -> str:
    """Rewrite "4,50", "12 000" and, outside English, "1.200,5" as English does, keeping all offsets."""
    if "," in text:
        text = _DECIMAL_COMMA.sub(lambda found: found[0].replace(",", "."), text)
    with_points = _CONTINENTAL if language in ("de", "es", "it", "pt") else _MILLIONS_WITH_POINTS
    text = with_points.sub(lambda found: found[0].translate(_SWAP_SEPARATORS), text)
    return _SPACED_THOUSANDS.sub(lambda found: found[0].replace(" ", ","), text)


def _in_digits(text: str) -> Iterator[Mention[Amount]]:
    for found in _NUMERAL.finditer(text):
        decimals = None
        if found["digits"]:
            digits = re.sub(r"[^\d.]", "", found["digits"])
            power = int((found["power"] or "0").replace("−", "-"))
            if abs(power) > 200:
                continue
            value = Fraction(digits) * Fraction(10) ** power
            decimals = None if power else len(digits.partition(".")[2])
        elif found["vulgar"]:
            value = Fraction(unicodedata.numeric(found["vulgar"])).limit_denominator(10)
        elif denominator := int(found["under"] or found["bottom"]):
            value = Fraction(int(found["over"] or found["top"]), denominator)
        else:
            continue
        value += int(found["whole"] or found["mixed"] or 0)
        if found["minus"] or found["late_minus"]:
            value = -value
        # Between two dollar signs, a number is LaTeX and not a price.
        currency = None if text.startswith("$", found.end()) else found["currency"]
        amount = Amount(value, CURRENCIES.get(currency or ""), decimals)
        yield _with_unit(text, found.span(), amount)


def _in_words(text: str, language: str) -> Iterator[Mention[Amount]]:
    name = "Chinese" if _HAN.search(text) else _LANGUAGES.get(language, "English")
    for (start, end), value, is_ordinal in written_numbers(Passage(text), name):
        amount = Amount(Fraction(str(value)), is_ordinal=is_ordinal)
        if text[:start].lower().endswith(("minus ", "negative ")):
            amount = amount._replace(value=-amount.value)
        if parts := _PARTS.match(text, end):  # "three quarters"
            amount, end = Amount(amount.value / _DENOMINATORS[parts[1].lower()]), parts.end()
        yield _with_unit(text, (start, end), amount)


def _with_unit(text: str, span: tuple[int, int], amount: Amount) -> Mention[Amount]:
    """Extend the number at `span` by any "million", "%", "th" or unit that follows it."""
    start, end = span
    latex = _BEFORE_A_UNIT.match(text, end)
    word, word_end = word_after(text, latex.end() if latex else end)
    while word in SCALES:
        scaled = amount.value * Fraction(SCALES[word])
        amount, end = amount._replace(value=scaled, decimals=None), word_end
        word, word_end = word_after(text, end)
    if word in _PERCENT:
        amount, end = amount._replace(is_percent=True), word_end
    elif word in ("st", "nd", "rd", "th"):
        amount, end = amount._replace(is_ordinal=True), word_end
    elif word in ("cent", "cents"):
        amount, end = amount._replace(unit=_CENT), word_end
    elif word in UNITS and not amount.unit:
        unit = UNITS[word]
        if power := _POWER_OF_A_UNIT.match(text, word_end):
            exponent = 2 if "2" in power[0] or "²" in power[0] else 3
            unit, word_end = _raised(unit, exponent), power.end()
        if word not in ("pound", "pounds"):  # which may be money or weight
            amount = amount._replace(unit=unit)
        end = word_end
    if below := _BELOW_ZERO.match(text, end):
        amount, end = amount._replace(value=-abs(amount.value)), below.end()
    return Mention(amount, (start, end))


def _raised(unit: UnitOfMeasure, exponent: int) -> UnitOfMeasure:
    """Return a unit squared or cubed. A squared length is an area, and so compares with acres."""
    is_an_area = unit.dimension == "length" and exponent == 2
    return UnitOfMeasure(
        "area" if is_an_area else f"{unit.dimension}^{exponent}", unit.size**exponent
    )
