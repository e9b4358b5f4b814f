"""Entities and chunks from BIO, BIOES or BILOU tags, read as conlleval reads them."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

OUTSIDE = "O"
UNTYPED = "span"  # the type of plain B, I and O tags

_TAG = re.compile(r"([BIESLU])(?:[-_](.+))?")


class Span(NamedTuple):
    start: int
    end: int  # past its last token
    type: str


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG_TYPE = "wrong type"
    WRONG_EDGES = "wrong edges"
    MISSED = "missed"
    SPURIOUS = "spurious"


def is_span_tag(tag: str) -> bool:
    return tag == OUTSIDE or bool(_TAG.fullmatch(tag))


def spans_of(tags: Sequence[str], offset: int = 0) -> list[Span]:
    """One sentence's spans. An I- or E- tag that continues nothing opens a span."""
    spans: list[Span] = []
    open_type = None
    for at, tag in enumerate(tags, offset):
        if not (parts := _TAG.fullmatch(tag)):
            open_type = None
            continue
        prefix, kind = parts[1], parts[2] or UNTYPED
        if prefix in "IEL" and kind == open_type:
            spans[-1] = spans[-1]._replace(end=at + 1)
        else:
            spans.append(Span(at, at + 1, kind))
        open_type = kind if prefix in "BI" else None
    return spans


def outcomes(spans: Sequence[Span], others: Sequence[Span], alone: Outcome) -> list[Outcome]:
    """How each span fares against the other side's. `alone` is for one that overlaps none."""
    found, at = [], 0
    for span in spans:
        while at < len(others) and others[at].end <= span.start:
            at += 1
        if at == len(others) or others[at].start >= span.end:
            found.append(alone)
        elif others[at][:2] != span[:2]:
            found.append(Outcome.WRONG_EDGES)
        else:
            found.append(Outcome.RIGHT if others[at] == span else Outcome.WRONG_TYPE)
    return found
