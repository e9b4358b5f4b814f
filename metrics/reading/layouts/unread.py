"""Formats that would be misread as lines or a table. The refusal names them."""

import re

from ...core.errors import InputError
from ..names import GENERATED, GOLD, PREDICTED, TARGET
from ..opened import Opened

_TO_LINES = "Convert it to a segment a line"
_TO_TRN = "Convert it to trn, where each line has a segment's words and then its (id)"
_TIMES = r"\d+(?:\.\d+)? \d+\.\d+"


def _labelled(words: frozenset[str]) -> str:
    """A pattern for a line such as "REF: …" or "utt1 ref=…"."""
    return rf"(?:\S+ )?(?:{'|'.join(words)}) ?[:=].*\n"


# How the file starts, once comments are gone and tabs are spaces; what it is; and what to do.
_FORMATS = [
    (rf"(\S+) \w+ {_TIMES} \S+.*\n\1 \w+ {_TIMES} ", "CTM, a time-marked word a line", _TO_TRN),
    (rf"(?:\S+ (?:[A-Z]|\d) \S+ {_TIMES} .*\n){{2}}", "STM, with time-marked segments", _TO_TRN),
    (r"token\|speaker\|", "an NLP transcript, with one word a line", _TO_LINES),
    (r"1(?: \S+){8} _\n2(?: \S+){9}\n", "CoNLL-U, with one word a line", "Score it as labels"),
    (r'File type = "ooTextFile"', "a Praat TextGrid", _TO_LINES),
    (r"\[Script Info\]", "SubStation Alpha subtitles", "Convert it to SRT or WebVTT"),
    (r"S .*\nA -?\d+ -?\d+\|\|\|", "M2, with edits in place of sentences", _TO_LINES),
    (
        rf"(?i)(?:.*\n)?{_labelled(GOLD | TARGET)}{_labelled(PREDICTED | GENERATED)}",
        "a log with references and outputs on alternate lines",
        "Put them in two files, or in two columns",
    ),
]
_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old Office file",
    b"%PDF-": "a PDF",
    b"\x80\x04\x95": "a pickle",
}


def refuse_unread_format(file: Opened) -> None:
    for signature, what in _SIGNATURES.items():
        if file.data.startswith(signature):
            raise InputError(f"{file.name} is {what}, which is not read. Save it as CSV or text.")
    lines = [line[:300] for line in file.head if not line.startswith((";;", "#"))]
    start = "".join(f"{' '.join(line.split())}\n" for line in lines[:3])
    for pattern, what, advice in _FORMATS:
        if re.match(pattern, start):
            raise InputError(f"{file.name} is {what}, which is not read. {advice}.", "--layout")
