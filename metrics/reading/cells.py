"""What a cell's text holds, apart from numbers: nothing, a list, or an id."""

import ast
import json
import re
import unicodedata
import warnings

from .table import Cell

_BLANK = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "?"}
_MEDIA_SUFFIX = re.compile(r"\.(wav|flac|mp3|mp4|jpe?g|png)$")
_ITEM = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"|\d++"""
# NumPy prints its items with no commas between them.
_LIST = re.compile(rf"\[\s*+(?:(?:{_ITEM})(?:\s*+,\s*+|\s++|(?=\])))++\]")
_TEXT_FIELD = re.compile(
    rf"""['"](?:text|value|aliases)['"]: ?(?:array\()?({_LIST.pattern}|{_ITEM})"""
)


def tidied(text: str) -> str:
    """Without the differences that cannot be seen."""
    if text.isascii():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text)).split())


def is_blank(text: str) -> bool:
    """Whether it is one of the usual ways to write that a value is missing."""
    return text.strip().lower() in _BLANK


def as_list(cell: Cell) -> list[str] | None:
    """The items of a list, or of a list as Python or NumPy prints it into a CSV."""
    if isinstance(cell, list):
        return cell
    if not _LIST.fullmatch(text := cell.strip()):
        return None
    try:
        return list(map(_unquoted, re.findall(_ITEM, text)))
    except (SyntaxError, ValueError):
        return None


def texts_in_object(cell: str) -> list[str]:
    """The answers in an object as pandas prints SQuAD's: {'text': array(['a', 'b']), …}."""
    found = _TEXT_FIELD.findall(cell) if cell.startswith(("{", "[{")) else []
    return [text for each in found for text in as_list(f"[{each.strip('[]')}]") or ()]


def _unquoted(item: str) -> str:
    if "\\" not in item:
        return item if item.isdigit() else item[1:-1]
    if "\\u" in item and item.startswith('"'):  # JSON, which writes an emoji as two escapes
        return str(json.loads(item))
    with warnings.catch_warnings(action="ignore"):  # about unknown escapes, which stay as they are
        return str(ast.literal_eval(item))


def loose_id(text: str) -> str:
    """The same for an id as a spreadsheet or a script may change it: 007, 7.0, in any case, or a.wav."""
    whole = re.fullmatch(r"(\d++)(?:[.,]0+)?", text)
    return whole[1].lstrip("0") or "0" if whole else _MEDIA_SUFFIX.sub("", text.casefold())


def natural_order(text: str) -> list[tuple[int, str]]:
    """A key that sorts "q2" before "q10"."""
    return [(len(part) if part.isdigit() else 0, part) for part in re.findall(r"\d+|\D+", text)]
