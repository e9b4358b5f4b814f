"""Cuts an output into the pieces that marked_text.html marks: findings, differences, an answer."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeVar

from ..findings.model import Finding
from ..findings.registry import KINDS
from ..text.tokenizers import Span

T = TypeVar("T")

Emphasis = Literal["", "removed", "added", "right", "wrong"]


class Stretch(NamedTuple):
    """A stretch of text with one emphasis. Each of its pieces has the findings that cover it."""

    emphasis: Emphasis
    pieces: list[tuple[str, list[str]]]


class Button(NamedTuple):
    label: str
    pick: str  # what a click reports


class FindingLine(NamedTuple):
    kind: str
    message: str
    button: Button | None


def finding_line(finding: Finding, button: Button | None) -> FindingLine:
    return FindingLine(KINDS[finding.kind].name, finding.message, button)


def marked_runs(
    text: str,
    findings: Iterable[Finding] = (),
    emphasised: Iterable[Span] = (),
    emphasis: Emphasis = "",
) -> list[Stretch]:
    """Cut a text into runs, which have `emphasis` inside the spans of `emphasised` and none outside.

    Those spans must be in order and must not overlap. Findings may overlap anything.
    """
    hints = [
        (finding.span, f"{KINDS[finding.kind].name}: {finding.message}")
        for finding in findings
        if finding.span
    ]
    runs, position = [], 0
    for start, end in emphasised:
        if start < end:
            runs.append(Stretch("", cut_at_marks(text, hints, position, start)))
            runs.append(Stretch(emphasis, cut_at_marks(text, hints, start, end)))
            position = end
    runs.append(Stretch("", cut_at_marks(text, hints, position, len(text))))
    return runs


def cut_at_marks(
    text: str, marks: Sequence[tuple[Span, T]], start: int, end: int
) -> list[tuple[str, list[T]]]:
    """Cut text[start:end] wherever a mark starts or ends. Give each piece the marks that cover it."""
    if not marks:
        return [(text[start:end], [])]
    edges = {edge for span, _ in marks for edge in span if start < edge < end}
    return [
        (text[left:right], [mark for span, mark in marks if span[0] <= left < span[1]])
        for left, right in pairwise(sorted({start, *edges, end}))
    ]
