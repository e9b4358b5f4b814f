"""A candidate and its references as HTML, with the matches that assets/highlight.js draws."""

import json
from collections.abc import Sequence
from html import escape

from ..corpus.model import Corpus
from ..overlap.bleu import Bleu
from ..text.batch import Batch
from ..text.matches import Matches, find_matches
from ..text.tokenizers import Tokenizer
from ..wording import counted
from .markup import system_html

_REFERENCES_IN_VIEW = 4
_MOST_IDLE_REFERENCES = 50


def highlight_html(corpus: Corpus, system: str, segment: int, bleu: Bleu) -> str:
    """Marked with BLEU's own tokeniser and case, so the counts are BLEU's."""
    title = f'<span class="who">{system_html(system, corpus.system_number(system))}</span>'
    candidate, references = corpus.systems[system][segment], corpus.references[segment]
    if not references:
        return f'<div class="card">{title}<p class="typed" dir="auto">{escape(candidate)}</p></div>'
    tokenizer = bleu.fitted_to(corpus).splitter
    matches = find_matches(Batch.of_output(corpus, system, segment), tokenizer)
    marks = [
        [
            mark.order,
            mark.start,
            mark.reference,
            mark.partner,
            mark.clipped,
            mark.also_in[:4],
            len(mark.also_in),
        ]
        for mark in matches.marks
    ]
    counts = "".join(
        f'<button data-order="{order}" title="Matched {order}-grams, out of the candidate\'s">'
        f'<small><i class="order-{order}"></i>{order}-grams</small> <b>{matched}/{total}</b></button>'
        for order, (matched, total) in enumerate(matches.counts, 1)
    )
    return (
        f'<div class="card matches" data-marks="{escape(json.dumps(marks))}"><div class="heading">{title}'
        f'<span class="counts"><button data-order="0">All</button>{counts}</span></div>'
        f"{_typed('candidate', candidate, tokenizer)}"
        f'<p class="partner" aria-live="polite"></p>{_references(references, matches, tokenizer)}</div>'
    )


def _references(references: Sequence[str], matches: Matches, tokenizer: Tokenizer) -> str:
    """Among many references, those that gave nothing are folded away."""
    givers = {mark.reference for mark in matches.marks}
    idle = [at for at in range(len(references)) if at not in givers]
    folded = idle if len(references) > _REFERENCES_IN_VIEW else []

    def line(at: int) -> str:
        label = f"Ref {at + 1}" if len(references) > 1 else "Ref"
        typed = _typed(str(at), references[at], tokenizer)
        return f'<div class="reference"><span class="label">{label}</span>{typed}</div>'

    in_view = "".join(map(line, sorted(givers) if folded else range(len(references))))
    if not folded:
        return f'<div class="references">{in_view}</div>'
    summary = f"{counted(len(folded), 'other reference')}, which gave no match"
    rest = "".join(map(line, folded[:_MOST_IDLE_REFERENCES]))
    return f'<div class="references">{in_view}<details><summary>{summary}</summary>{rest}</details></div>'


def _typed(side: str, text: str, tokenizer: Tokenizer) -> str:
    """The text as typed, in pieces. Token i is piece 2i, and the gap after it is piece 2i + 1."""
    pieces, at = [], 0
    for number, (start, end) in enumerate(tokenizer.spans(text)):
        if start > at:
            pieces.append(f'<span data-piece="{2 * number - 1}">{escape(text[at:start])}</span>')
        pieces.append(
            f'<span data-piece="{2 * number}">{escape(text[max(start, at) : end])}</span>'
        )
        at = end
    body = "".join(pieces) + escape(text[at:]) if text.strip() else '<em class="quiet">(empty)</em>'
    return f'<p class="typed" dir="auto" data-side="{side}">{body}</p>'
