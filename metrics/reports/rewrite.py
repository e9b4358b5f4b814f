"""A candidate and its source as HTML, with the words that were kept, added and deleted."""

from collections.abc import Sequence

from ..core.evidence import RewriteView, WordEdit
from .highlight import typed_html

_LEGEND = (
    '<span class="word kept">kept</span><span class="word added">added</span>'
    '<span class="word deleted">deleted</span><span class="word alone">no reference does so</span>'
)


def rewrite_html(view: RewriteView, texts: Sequence[str], title: str) -> str:
    """`texts` are the references and then the candidate."""

    def marked(side: str, text: str, edits: list[WordEdit]) -> str:
        attributes = [_attributes(edit, len(texts) - 1) for edit in edits]
        return typed_html(side, text, [edit.span for edit in edits], attributes)

    candidate = marked("candidate", texts[-1], [e for e in view.edits if e.operation != "deleted"])
    source = marked("source", view.source, [e for e in view.edits if e.operation == "deleted"])
    return (
        f'<div class="heading">{title}<span class="legend">{_LEGEND}</span></div>{candidate}'
        f'<div class="references"><div class="reference"><span class="label">Source</span>{source}'
        "</div></div>"
    )


def _attributes(edit: WordEdit, references: int) -> str:
    classes = f"word {edit.operation}" if edit.agreeing else f"word {edit.operation} alone"
    return f' class="{classes}" title="{edit.operation}, as by {edit.agreeing} of {references} references"'
