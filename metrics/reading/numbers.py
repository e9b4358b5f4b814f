"""Numbers as people write them in cells: 3,5 and 1 000 and 50% and −２."""

import re
from collections.abc import Callable, Iterable, Sequence

from ..core.errors import InputError
from ..core.wording import quoted
from .cells import is_blank, tidied

_LARGEST = 1e50  # beyond it, sums of squares could overflow
_PLAIN = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,. '’])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?", re.ASCII)
_SIGNS = str.maketrans("−－．，", "--.,")


def is_number(text: str) -> bool:
    text = _bare(text)
    return bool(_PLAIN.fullmatch(text) or _GROUPED.fullmatch(text))


def are_numbers(texts: Iterable[str]) -> bool:
    """Whether most are, so that one slip is reported and does not change what a column is."""
    given = [text for text in texts if not is_blank(text)]
    return bool(given) and sum(map(is_number, given)) >= 0.8 * len(given)


def has_fractions(texts: Iterable[str]) -> bool:
    return any(is_number(t) and re.search(r"[.,]\d*[1-9]|[eE]-", t) for t in set(texts))


def numbers_of(texts: Sequence[str], place: Callable[[int], str]) -> list[float]:
    """Reads a column of numbers, whose clear decimal marks settle the others. `place` names a row."""
    bare = list(map(_bare, texts))
    marks = {_decimal_mark(text) for text in bare} - {""}
    numbers = []
    for row, text in enumerate(bare):
        if not is_number(text):
            found = f"{quoted(texts[row])} is not a number" if text else "the number is missing"
            raise InputError(f"{place(row)}: {found}.")
        if not marks and text.count(",") == 1:
            raise InputError(
                f"{place(row)}: {quoted(text)} could have a decimal comma or a thousands "
                f"separator. Write {text.replace(',', '.')} or {text.replace(',', '')}."
            )
        mark = _decimal_mark(text) or ("," if marks == {","} else ".")
        plain = re.sub(rf"[^\d{mark}eE+-]", "", text).replace(",", ".")
        if plain.count(".") > 1:
            plain = plain.replace(".", "")
        number = float(plain) / (100 if texts[row].rstrip().endswith("%") else 1)
        if abs(number) > _LARGEST:
            raise InputError(f"{place(row)}: {quoted(text)} is beyond the limit of {_LARGEST:g}.")
        numbers.append(number)
    return numbers


def _bare(text: str) -> str:
    """In ASCII digits and signs, without a per cent sign or a spreadsheet's apostrophe."""
    text = tidied(text)
    if not text.isascii():
        text = "".join(str(int(c)) if c.isdecimal() else c for c in text).translate(_SIGNS)
    return text.removeprefix("'").removesuffix("%").rstrip()


def _decimal_mark(text: str) -> str:
    """The mark that a number certainly uses. 1,234 and 1.234 leave it open."""
    if not (grouped := _GROUPED.fullmatch(text)):
        return next((mark for mark in ",." if mark in text), "")
    if grouped[3]:
        return grouped[3][0]
    return {",": ".", ".": ","}.get(grouped[1], "") if grouped[2] else ""
