"""What the readers of corpora, ratings and labels all ask of a cell's text."""

import re
import unicodedata

# With a decimal point or a decimal comma, and no thousands separator.
PLAIN_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
_BLANK = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "?"}
_SIGNS = str.maketrans("−－．，", "--.,")


def tidied(text: str) -> str:
    """Without the differences that cannot be seen."""
    if text.isascii():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text)).split())


def is_blank(text: str) -> bool:
    """Whether it is one of the usual ways to write that a number is missing."""
    return text.strip().lower() in _BLANK


def as_figures(text: str) -> str:
    """With ASCII digits and signs for those of any script."""
    if text.isascii():
        return text
    return "".join(str(int(c)) if c.isdecimal() else c for c in text).translate(_SIGNS)
