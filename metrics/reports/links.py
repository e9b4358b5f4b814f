"""A candidate above a reference as HTML, with the links that assets/links.js draws."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from ..core.evidence import LinkView
from ..text.tokenizers import Span
from .highlight import Piece, reference_label, token_pieces
from .link_rows import rows_of
from .templating import render


@dataclass
class _Side:
    """The units of the candidate, or of the reference, that have no line drawn to them."""

    unlinked: set[int]
    edit: str  # what an unlinked unit is called, if it counts as an edit
    # Units whose partner is in another row, each with the kind of link and that row.
    elsewhere: dict[int, tuple[str, int]] = field(default_factory=dict)


def links_html(view: LinkView, texts: Sequence[str], title: Markup) -> Markup:
    """Draw the linked texts, in several rows if they are long.

    `texts` are the references and then the candidate.
    """
    candidate, reference = texts[-1], texts[view.reference]
    rows = rows_of(view, candidate, reference)
    top = _Side(
        set(range(len(view.candidate_spans))) - {link.here for link in view.links},
        edit="extra" if view.unlinked_are_edits else "",
    )
    bottom = _Side(
        set(range(len(view.reference_spans))) - {link.there for link in view.links},
        edit="missing" if view.unlinked_are_edits else "",
    )

    candidate_row = {unit: number for number, row in enumerate(rows) for unit in row.candidate}
    reference_row = {unit: number for number, row in enumerate(rows) for unit in row.reference}
    lines: list[list[object]] = [[] for _ in rows]  # in the form that links.js reads
    for link in sorted(view.links, key=lambda link: link.weight):
        above, below = candidate_row[link.here], reference_row[link.there]
        if above == below:
            weight = round(link.weight, 4)
            lines[above].append([link.here, link.there, link.kind, weight, link.chunk])
        else:
            top.elsewhere[link.here] = link.kind, below
            bottom.elsewhere[link.there] = link.kind, above

    def pieces(text: str, spans: Sequence[Span], units: list[int]) -> list[Piece]:
        return token_pieces(text, spans) if len(rows) == 1 else _row_pieces(text, spans, units)

    return render(
        "links.html",
        "links",
        title,
        label=reference_label(view.reference, texts),
        rows=[
            (
                pieces(candidate, view.candidate_spans, row.candidate),
                pieces(reference, view.reference_spans, row.reference),
                json.dumps(row_lines),
            )
            for row, row_lines in zip(rows, lines, strict=True)
        ],
        candidate=top,
        reference=bottom,
        kinds={link.kind for link in view.links},
        has_chunks=any(link.chunk for link in view.links),
    )


def _row_pieces(text: str, spans: Sequence[Span], units: list[int]) -> list[Piece]:
    """Return some units of a text, each followed by the text up to the next unit."""
    pieces = [Piece(None, text[: spans[0][0]])] if 0 in units else []
    for unit in units:
        start, end = spans[unit]
        next_start = spans[unit + 1][0] if unit + 1 < len(spans) else len(text)
        pieces += [Piece(2 * unit, text[start:end]), Piece(None, text[end:next_start])]
    return pieces
