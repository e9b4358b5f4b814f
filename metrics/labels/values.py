"""What a cell holds: a label, a sentence's tags or words, or a number."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence

import regex

from ..corpus.cells import PLAIN_NUMBER, as_figures, is_blank, tidied
from ..corpus.table import Cell
from ..errors import InputError
from ..wording import quoted

_LARGEST = 1e50  # beyond it, sums of squares could overflow

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,. '’])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?", re.ASCII)
_WHOLE = re.compile(r"(-?\d+)[.,]0+", re.ASCII)
_QUOTED_LIST = re.compile(r"\[\s*(['\"].*['\"]|\d+(\s*,\s*\d+)*)\s*\]", re.DOTALL)
_WORD = regex.compile(
    r"(?:\p{L}\.){2,}|\d+(?:[.,:]\d+)+|\w+?(?=n['’]t\b)|n['’]t\b"
    r"|(?<=\w)['’](?:s|re|ve|ll|d|m)\b|\w+(?:-\w+)*|\X"
)


def label_of(text: str) -> str:
    """A data frame with a gap in it writes the class 1 as 1.0."""
    label = tidied(text)
    return whole[1] if (whole := _WHOLE.fullmatch(label)) else label


def as_list(cell: Cell) -> list[str] | None:
    """A JSON list, or a list as Python prints it into a CSV."""
    if isinstance(cell, list):
        return cell
    if _QUOTED_LIST.fullmatch(text := cell.strip()) and not re.search(r"\\[^'\"\\nt]", text):
        try:
            return list(map(str, ast.literal_eval(text)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
    return None


def tokens_of(cell: Cell) -> list[str]:
    listed = as_list(cell)
    return str(cell).split() if listed is None else listed


def tagger_words(cell: Cell) -> list[str]:
    """Running text as a tagger expects it, with punctuation and clitics apart."""
    listed = as_list(cell)
    if listed is not None:
        return listed
    return [word for chunk in str(cell).split() for word in _WORD.findall(chunk)]


def is_number(text: str) -> bool:
    text = _bare(text)
    return bool(PLAIN_NUMBER.fullmatch(text) or _GROUPED.fullmatch(text))


def are_numbers(texts: Iterable[str]) -> bool:
    """Whether most are, so that one slip is reported and does not change the kind of task."""
    given = [text for text in texts if not is_blank(text)]
    return bool(given) and sum(map(is_number, given)) >= 0.8 * len(given)


def has_fractions(texts: Iterable[str]) -> bool:
    return any(is_number(t) and re.search(r"[.,]\d*[1-9]|[eE]-", t) for t in set(texts))


def numbers_of(texts: Sequence[str], place: Callable[[int], str]) -> list[float]:
    """A column of numbers, with decimal points or commas. `place` names a row."""
    bare = list(map(_bare, texts))
    marks = {_decimal_mark(text) for text in bare} - {""}
    numbers = []
    for row, text in enumerate(bare):
        if not is_number(text):
            found = f"{quoted(texts[row])} is not a number" if text else "the number is missing"
            raise InputError(f"{place(row)}: {found}.")
        mark = _decimal_mark(text) or ("," if marks == {","} else ".")
        if not marks and text.count(",") == 1:
            raise InputError(
                f"{place(row)}: {quoted(text)} could have a decimal comma or a thousands "
                f"separator. Write {text.replace(',', '.')} or {text.replace(',', '')}."
            )
        plain = re.sub(rf"[^\d{mark}eE+-]", "", text).replace(",", ".")
        if plain.count(".") > 1:
            plain = plain.replace(".", "")
        number = float(plain) / (100 if texts[row].rstrip().endswith("%") else 1)
        if abs(number) > _LARGEST:
            raise InputError(f"{place(row)}: {quoted(text)} is beyond the limit of {_LARGEST:g}.")
        numbers.append(number)
    return numbers


def _bare(text: str) -> str:
    return as_figures(tidied(text)).removesuffix("%").rstrip()


def _decimal_mark(text: str) -> str:
    """The one that a number certainly uses. 1,234 and 1.234 leave it open."""
    if grouped := _GROUPED.fullmatch(text):
        return (grouped[3] or "")[:1] or {",": ".", ".": ","}.get(grouped[1], "") * bool(grouped[2])
    return "," if "," in text else "." * ("." in text)
