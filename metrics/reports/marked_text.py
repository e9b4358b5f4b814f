"""Findings as HTML. Every text is escaped here. The styles are in assets/findings.css."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

from ..findings.model import Finding
from ..findings.registry import KINDS
from ..text.tokenizers import Span


def marked_html(
    output: str, findings: Iterable[Finding], wrapped: Sequence[tuple[Span, tuple[str, str]]] = ()
) -> str:
    """The output with its findings marked, which may overlap.

    `wrapped` holds more spans, in order and apart, each with the tags to put around it.
    """
    spans = [(each.span, each) for each in findings if each.span]
    opening = {start: tags[0] for (start, end), tags in wrapped if start < end}
    closing = {end: tags[1] for (start, end), tags in wrapped if start < end}
    cuts = sorted(
        {0, len(output), *opening, *closing, *(edge for span, _ in spans for edge in span)}
    )
    pieces = []
    for start, end in pairwise(cuts):
        piece = escape(output[start:end])
        if here := [each for span, each in spans if span[0] <= start < span[1]]:
            hint = escape("\n".join(f"{KINDS[each.kind].name}: {each.message}" for each in here))
            piece = f'<mark class="finding" title="{hint}">{piece}</mark>'
        pieces.append(opening.get(start, "") + piece + closing.get(end, ""))
    return "".join(pieces)


def finding_html(finding: Finding) -> str:
    """The kind's name as a label, then the message."""
    return (
        f'<span class="finding-kind">{escape(KINDS[finding.kind].name)}</span> '
        f'<span class="finding-message" dir="ltr">{escape(finding.message)}</span>'
    )
