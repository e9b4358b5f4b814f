"""What a cell holds: a label, or a sentence's tags or words."""

import re

import regex

from ..reading.cells import as_list, tidied
from ..reading.table import Cell

TRUTH_VALUES = {"1": True, "true": True, "0": False, "false": False}

_WHOLE = re.compile(r"(-?\d+)[.,]0+", re.ASCII)
_WORD = regex.compile(
    r"(?:\p{L}\.){2,}|\d+(?:[.,:]\d+)+|\w+?(?=n['’]t\b)|n['’]t\b"
    r"|(?<=\w)['’](?:s|re|ve|ll|d|m)\b|\w+(?:-\w+)*|\X"
)


def label_of(text: str) -> str:
    """A cell's label. 1.0 is read as 1, since a data frame with a gap writes the class so."""
    label = tidied(text)
    return whole[1] if (whole := _WHOLE.fullmatch(label)) else label


def tokens_of(cell: Cell) -> list[str]:
    listed = as_list(cell)
    return str(cell).split() if listed is None else listed


def tagger_words(cell: Cell) -> list[str]:
    """Running text as a tagger expects it, with punctuation and clitics apart."""
    listed = as_list(cell)
    if listed is not None:
        return listed
    return [word for chunk in str(cell).split() for word in _WORD.findall(chunk)]
