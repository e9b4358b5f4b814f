"""A spreadsheet's numbers and dates as an English sheet shows them."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal

from ..table import Formatted

_LITERAL = r'"[^"]*"|\\.|_.|\*.|\[[^\]]*\]'
_DATE_PART = re.compile(rf"{_LITERAL}|AM/PM|y+|m+|d+|h+|s+|.", re.IGNORECASE)
_NUMBER_PART = re.compile(rf"{_LITERAL}|[#0?,]*\.?[#0?]+(?:[eE][-+]0+)?|.")
_LONGEST_FORMAT = 255  # characters, as in Excel
# Excel stores its "short date" so, and shows it in each user's own way.
_SHORT_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}


def shown_number(value: float, pattern: str) -> str:
    exact = f"{value:.15g}"
    sections = pattern[:_LONGEST_FORMAT].split(";")
    has_own_sign = value < 0 and len(sections) > 1
    parts = _NUMBER_PART.findall(sections[has_own_sign])
    digits = [part for part in parts if re.fullmatch(r"[#0?,.]*[#0?]([eE].*)?", part)]
    if len(digits) != 1 or re.fullmatch("0+", pattern):  # "General", a fraction, or 007
        return exact.zfill(len(pattern)) if set(pattern) == {"0"} and value % 1 == 0 else exact
    figures = _figures(Decimal(exact).copy_abs().scaleb(2 * parts.count("%")), digits[0])
    text = "".join(figures if part == digits[0] else _literal(part) for part in parts).strip()
    shown = Formatted(f"-{text}" if value < 0 and not has_own_sign else text)
    shown.exact = exact
    return shown


def _figures(value: Decimal, pattern: str) -> str:
    mantissa, _, exponent = pattern.upper().partition("E")
    whole, _, fraction = mantissa.partition(".")
    if exponent:
        return f"{float(value):.{len(fraction)}E}"
    rounded = value.quantize(Decimal(1).scaleb(-len(fraction)), ROUND_HALF_UP, Context(prec=999))
    before, _, after = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    return before.zfill(whole.count("0")) + (f".{after}" if after else "")


def shown_date(value: datetime.datetime | datetime.date | datetime.time, pattern: str) -> str:
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date(1900, 1, 1), value)
    parts = _DATE_PART.findall(_SHORT_DATES.get(pattern, pattern[:_LONGEST_FORMAT]).split(";")[0])
    codes = [part.lower() for part in parts]
    letters = [code[0] for code in codes if code[0] in "ymdhs"]
    hour = "%I" if "am/pm" in codes else "%H"
    shown, seen = [], 0
    for part, code in zip(parts, codes, strict=True):
        if code[0] not in "ymdhs":
            shown.append(value.strftime("%p") if code == "am/pm" else _literal(part))
            continue
        # "m" is minutes after hours or before seconds, and otherwise the month.
        is_minute = letters[seen - 1 : seen] == ["h"] or letters[seen + 1 : seen + 2] == ["s"]
        by_length = {
            "y": ["%y", "%y", "%Y"],
            "m": ["%M"] if is_minute else ["%m", "%m", "%b", "%B"],
            "d": ["%d", "%d", "%a", "%A"],
            "h": [hour],
            "s": ["%S"],
        }[code[0]]
        text = value.strftime(by_length[min(len(code), len(by_length)) - 1])
        shown.append(text.removeprefix("0") if len(code) == 1 else text)
        seen += 1
    return "".join(shown)


def _literal(part: str) -> str:
    if part.startswith("[$"):  # a currency and its locale
        return part[2:-1].partition("-")[0]
    if len(part) == 1:
        return part
    return {'"': part[1:-1], "\\": part[1:]}.get(part[0], "")
