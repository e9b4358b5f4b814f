"""Words that follow a number: scales such as "million", and units such as "days"."""

import re
from typing import NamedTuple


class UnitOfMeasure(NamedTuple):
    dimension: str  # what it measures
    size: float  # in that dimension's base unit
    zero: float = 0  # where its scale starts, in the base unit


def _by_word(table: dict[str, float]) -> dict[str, float]:
    return {word: size for words, size in table.items() for word in words.split()}


SCALES = _by_word(
    {
        "dozen": 12,
        "hundred 百": 1e2,
        "thousand k tausend mille mil тыс тысяч 千": 1e3,
        "万 萬": 1e4,
        "lakh lakhs": 1e5,
        "million millions mn mln mio millionen millones millón milhões milioni miljoen "
        "млн миллионов 百万": 1e6,
        "crore crores 千万": 1e7,
        "亿 億": 1e8,
        "billion billions bn mrd milliarden milliard milliards miliardi miljard bilhões млрд": 1e9,
        "trillion trillions tn 万亿": 1e12,
    }
)
# These are as often metres and bytes, so a number before one is read both ways.
POSSIBLE_SCALES = {"m": 1e6, "b": 1e9}

_DAY = 24 * 3600
_SIZES: dict[str, dict[str, float]] = {
    "duration": {
        "ms millisecond milliseconds": 0.001,
        "second seconds sec secs": 1,
        "minute minutes min mins": 60,
        "hour hours hr hrs h": 3600,
        "day days": _DAY,
        "week weeks": 7 * _DAY,
        "fortnight fortnights": 14 * _DAY,
        "month months": 365 / 12 * _DAY,
        "year years yr yrs": 365 * _DAY,
        "decade decades": 3650 * _DAY,
        "century centuries": 36500 * _DAY,
    },
    "length": {
        "mm millimetre millimetres millimeter millimeters": 0.001,
        "cm centimetre centimetres centimeter centimeters": 0.01,
        "m metre metres meter meters": 1,
        "km kilometre kilometres kilometer kilometers": 1000,
        "inch inches": 0.0254,
        "ft foot feet": 0.3048,
        "yd yard yards": 0.9144,
        "mi mile miles": 1609.344,
    },
    "mass": {
        "mcg µg μg microgram micrograms": 1e-6,
        "mg milligram milligrams": 0.001,
        "g gram grams": 1,
        "kg kilo kilos kilogram kilograms": 1000,
        "oz ounce ounces": 28.3495,
        "lb lbs pound pounds": 453.592,
        "ton tons tonne tonnes": 1e6,
    },
    "volume": {
        "ml millilitre millilitres milliliter milliliters": 0.001,
        "cl centilitres centiliters": 0.01,
        "l litre litres liter liters": 1,
        "tsp teaspoon teaspoons": 0.005,
        "tbsp tablespoon tablespoons": 0.015,
        "floz": 0.0296,
        "cup cups": 0.24,
        "pint pints": 0.473,
        "quart quarts": 0.946,
        "gal gallon gallons": 3.785,
    },
    "area": {"sqm m²": 1, "sqft ft²": 0.0929, "acre acres": 4047, "ha hectare hectares": 1e4},
    "speed": {"km/h kph kmh": 1, "mph": 1.609, "knot knots": 1.852, "m/s": 3.6},
    "pressure": {"kpa": 1, "psi": 6.895, "bar": 100},
    "power": {"w watt watts": 1, "kw kilowatt kilowatts": 1e3, "mw megawatt megawatts": 1e6},
    "energy": {"wh": 1, "kwh": 1e3, "mwh": 1e6, "gwh": 1e9},
    "voltage": {"mv millivolts": 0.001, "v volt volts": 1, "kv kilovolts": 1e3},
    "current": {"ma milliamps": 0.001, "amp amps ampere amperes": 1},
    "frequency": {"hz hertz": 1, "khz kilohertz": 1e3, "mhz megahertz": 1e6, "ghz gigahertz": 1e9},
    "bit rate": {"kbps kbit kilobits": 1e3, "mbps mbit megabits": 1e6, "gbps gbit gigabits": 1e9},
    "dollars": {"dollar dollars usd": 1},
    "euros": {"euro euros eur €": 1},
    "sterling": {"gbp": 1},
    "yen": {"yen jpy": 1},
    "data": {
        "kb kilobyte kilobytes": 1e3,
        "mb megabyte megabytes": 1e6,
        "gb gigabyte gigabytes": 1e9,
        "tb terabyte terabytes": 1e12,
    },
}
TEMPERATURE = "temperature"
UNITS = {
    word: UnitOfMeasure(dimension, size)
    for dimension, sizes in _SIZES.items()
    for word, size in _by_word(sizes).items()
}
UNITS |= dict.fromkeys(["celsius", "centigrade"], UnitOfMeasure(TEMPERATURE, 1))
UNITS["fahrenheit"] = UnitOfMeasure(TEMPERATURE, 5 / 9, -32 * 5 / 9)
# These may measure something else: "5 pounds" may be £5, and "17h" a time of day.
AMBIGUOUS_UNITS = frozenset("m h ms pound pounds oz ounce ounces second w v ma mi bar".split())
CURRENCIES = {"$": UNITS["usd"], "€": UNITS["eur"], "£": UNITS["gbp"]}
MONEY = frozenset(["dollars", "euros", "sterling", "yen"])  # dimensions
HUNDREDTHS = frozenset("% percent cent cents pence p".split())

_PER_HOUR = r"(?: per | an |/)h(?:ou)?r?"
# Units that are not one plain word, each by its key in UNITS.
_SPELLINGS = {
    "celsius": r"(?:[°º] ?|deg(?:rees?)? )?(?:(?-i:C)|celsius|centigrade)|°c|℃",
    "fahrenheit": r"(?:[°º] ?|deg(?:rees?)? )?(?:(?-i:F)|fahrenheit)|°f|℉",
    "kph": rf"(?:km|kilomet(?:re|er)s?){_PER_HOUR}",
    "mph": rf"miles?{_PER_HOUR}",
    "floz": r"fl\.? ?oz|fluid ounces?",
    "sqm": r"(?:square|sq\.?) (?:m|met(?:re|er)s?)",
    "sqft": r"(?:square|sq\.?) (?:ft|feet|foot)",
    "kwh": r"kilowatt[ -]hours?",
}
_NEXT_WORD = re.compile(
    r"(?: - |[ \u00a0-])?(?:(?:"
    + "|".join(f"(?P<{key}>{spelling})" for key, spelling in _SPELLINGS.items())
    + r")(?!\w)|%|€(?! ?\d)|m/s|[百千万]?[万萬亿億]|[百千]|[^\W\d_]{1,20})",
    re.IGNORECASE,
)


def word_after(text: str, at: int) -> tuple[str, int]:
    """Return the word, sign or unit at an offset after a number, in lower case, and where it ends."""
    found = _NEXT_WORD.match(text, at)
    if not found:
        return "", at
    return found.lastgroup or found[0].lstrip(" \u00a0-").lower(), found.end()
