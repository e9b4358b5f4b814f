"""A candidate above a reference as HTML, with the links that assets/links.js draws."""

import json
from collections.abc import Sequence
from html import escape

from ..core.evidence import LinkView
from ..text.tokenizers import Span
from .highlight import reference_label, typed_html
from .link_rows import Row, rows_of

_LINK_NAMES = {
    **{"match": "same", "stem": "same stem", "synonym": "synonym", "substitute": "substituted"},
    **{"shift": "shifted", "crossing": "crosses another", "flow": "weight moved"},
}


def links_html(view: LinkView, texts: Sequence[str], title: str) -> str:
    """`texts` are the references and then the candidate."""
    candidate, reference = texts[-1], texts[view.reference]
    rows = rows_of(view, candidate, reference)
    ours = _unlinked(view, len(view.candidate_spans), {link.here for link in view.links}, "extra")
    theirs = _unlinked(
        view, len(view.reference_spans), {link.there for link in view.links}, "missing"
    )
    legend = _legend(view, any(ours), any(theirs))

    our_row = {unit: at for at, row in enumerate(rows) for unit in row.here}
    their_row = {unit: at for at, row in enumerate(rows) for unit in row.there}
    drawn: list[list[object]] = [[] for _ in rows]
    for link in sorted(view.links, key=lambda link: link.weight):
        above, below = our_row[link.here], their_row[link.there]
        if above == below:
            drawn[above].append(
                [link.here, link.there, link.kind, round(link.weight, 4), link.chunk]
            )
        else:
            ours[link.here] = _linked_elsewhere(link.kind, below)
            theirs[link.there] = _linked_elsewhere(link.kind, above)
    if sum(map(len, drawn)) < len(view.links):
        legend += "<span>→ linked to another row</span>"

    def row_html(at: int, row: Row) -> str:
        label = reference_label(view.reference, texts)
        if len(rows) == 1:
            sides = typed_html("candidate", candidate, view.candidate_spans, ours)
            sides += typed_html("reference", reference, view.reference_spans, theirs)
        else:
            label = f"<b>{at + 1}</b>{label}"
            sides = _part_html("candidate", candidate, view.candidate_spans, ours, row.here)
            sides += _part_html("reference", reference, view.reference_spans, theirs, row.there)
        lines = f'<div class="lines" data-links="{escape(json.dumps(drawn[at]))}">{sides}</div>'
        return f'<div class="linked"><span class="label">{label}</span>{lines}</div>'

    return (
        f'<div class="heading">{title}<span class="legend">{legend}</span></div>'
        '<div class="link-rows" role="group" aria-label="Linked words" tabindex="0">'
        f"{''.join(row_html(*each) for each in enumerate(rows))}</div>"
    )


def _unlinked(view: LinkView, units: int, linked: set[int], edit: str) -> list[str]:
    """The attributes of each unit of one side."""
    loose = f' class="{edit}" title="{edit}"' if view.unlinked_are_edits else ' class="loose"'
    return ["" if unit in linked else loose for unit in range(units)]


def _linked_elsewhere(kind: str, row: int) -> str:
    return f' class="{kind}" data-kind="{kind}" data-row="{row + 1}"'


def _legend(view: LinkView, has_extra: bool, has_missing: bool) -> str:
    kinds = {link.kind for link in view.links}
    keys = [
        f'<span class="key {kind}">{name}</span>'
        for kind, name in _LINK_NAMES.items()
        if kind in kinds
    ]
    if view.unlinked_are_edits and has_extra:
        keys.append('<span class="extra">extra</span>')
    if view.unlinked_are_edits and has_missing:
        keys.append('<span class="missing">missing</span>')
    if any(link.chunk for link in view.links):
        keys.append("<span>numbers: chunks</span>")
    return "".join(keys)


def _part_html(
    side: str, text: str, spans: Sequence[Span], attributes: Sequence[str], units: Sequence[int]
) -> str:
    """Some units of a text, each with what follows it, numbered as `typed_html` does."""
    pieces = [escape(text[: spans[0][0]])] if 0 in units else []
    for unit in units:
        start, end = spans[unit]
        gap = text[end : spans[unit + 1][0] if unit + 1 < len(spans) else len(text)]
        word = escape(text[start:end])
        pieces.append(f'<span data-piece="{2 * unit}"{attributes[unit]}>{word}</span>{escape(gap)}')
    body = "".join(pieces) or '<em class="quiet">(nothing)</em>'
    return f'<p class="typed" dir="auto" data-side="{side}">{body}</p>'
