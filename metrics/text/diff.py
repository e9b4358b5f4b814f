"""The words in which two texts differ."""

import regex
from rapidfuzz.distance import Indel

from .language import UNSPACED
from .tokenizers import Span

_TOKEN = regex.compile(rf"[{UNSPACED}]|[\w--[{UNSPACED}]]+(?:['’]\w+)?|\S", regex.V1)


def differing_spans(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """Return each text's spans that lie outside the longest common subsequence of their words."""
    ours, theirs = (list(_TOKEN.finditer(text)) for text in (first, second))
    only_first: list[Span] = []
    only_second: list[Span] = []
    for edit in Indel.opcodes([each[0] for each in ours], [each[0] for each in theirs]):
        if edit.tag == "delete":
            only_first.append((ours[edit.src_start].start(), ours[edit.src_end - 1].end()))
        elif edit.tag == "insert":
            only_second.append((theirs[edit.dest_start].start(), theirs[edit.dest_end - 1].end()))
    return only_first, only_second
