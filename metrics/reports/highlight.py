"""A candidate and its references as HTML, with the matches that assets/highlight.js draws."""

import json
from collections.abc import Sequence
from html import escape

from ..core.batch import Batch
from ..core.corpus import Corpus
from ..core.evidence import NgramView
from ..core.wording import counted
from ..scorers.overlap.bleu import Bleu
from ..scorers.overlap.ngram_evidence import ngram_view
from ..text.tokenizers import Span
from .markup import system_html

_REFERENCES_IN_VIEW = 4
_MOST_UNMATCHED_REFERENCES = 50


def who_html(corpus: Corpus, system: str) -> str:
    return f'<span class="who">{system_html(system, corpus.system_number(system))}</span>'


def highlight_html(corpus: Corpus, system: str, segment: int, bleu: Bleu) -> str:
    """A card marked with BLEU's own tokeniser and case, so the counts are BLEU's."""
    output, title = Batch.of_output(corpus, system, segment), who_html(corpus, system)
    if not corpus.references[segment]:
        return f'<div class="card">{title}{typed_html("candidate", output.texts[-1], [])}</div>'
    view = ngram_view(output, bleu.splitter_for_marks(corpus), (1, 2, 3, 4))
    return f'<div class="card">{ngram_html(view, output.texts, title)}</div>'


def ngram_html(view: NgramView, texts: Sequence[str], title: str) -> str:
    """A candidate and its references as HTML, with their n-gram matches.

    `texts` are the references and then the candidate.
    """
    marks = [
        [
            m.order,
            m.start,
            view.references[m.reference],
            m.partner,
            m.clipped,
            m.also_in[:4],
            len(m.also_in),
        ]
        for m in view.matches.marks
    ]
    counts = "".join(
        f'<button data-order="{order}" title="Matched {order}-grams, out of the candidate\'s">'
        f'<small><i class="order-{order}"></i>{order}-grams</small> <b>{matched}/{total}</b></button>'
        for order, (matched, total) in view.matches.counts.items()
    )
    everything = '<button data-order="0">All</button>' if len(view.matches.counts) > 1 else ""
    return (
        f'<div class="matches" data-marks="{escape(json.dumps(marks))}"><div class="heading">{title}'
        f'<span class="counts">{everything}{counts}</span></div>'
        f"{typed_html('candidate', texts[-1], view.tokenizer.spans(texts[-1]))}"
        f'<p class="partner" aria-live="polite"></p>{_references(view, texts)}</div>'
    )


def reference_label(reference: int, texts: Sequence[str]) -> str:
    return f"Ref {reference + 1}" if len(texts) > 2 else "Ref"


def _references(view: NgramView, texts: Sequence[str]) -> str:
    """The references as HTML. Among many, those without a match are folded away."""
    matching = {view.references[mark.reference] for mark in view.matches.marks}
    unmatched = [at for at in view.references if at not in matching]
    folded = unmatched if len(view.references) > _REFERENCES_IN_VIEW else []

    def line(at: int) -> str:
        typed = typed_html(str(at), texts[at], view.tokenizer.spans(texts[at]))
        return f'<div class="reference"><span class="label">{reference_label(at, texts)}</span>{typed}</div>'

    in_view = "".join(map(line, sorted(matching) if folded else view.references))
    if not folded:
        return f'<div class="references">{in_view}</div>'
    summary = f"<summary>{counted(len(folded), 'other reference')}, which gave no match</summary>"
    rest = "".join(map(line, folded[:_MOST_UNMATCHED_REFERENCES]))
    return f'<div class="references">{in_view}<details>{summary}{rest}</details></div>'


def typed_html(side: str, text: str, spans: Sequence[Span], attributes: Sequence[str] = ()) -> str:
    """The text as typed, in pieces. Token i is piece 2i, and the gap after it is piece 2i + 1."""
    pieces, at = [], 0
    for number, (start, end) in enumerate(spans):
        if start > at:
            pieces.append(f'<span data-piece="{2 * number - 1}">{escape(text[at:start])}</span>')
        more = attributes[number] if attributes else ""
        pieces.append(
            f'<span data-piece="{2 * number}"{more}>{escape(text[max(start, at) : end])}</span>'
        )
        at = max(at, end)
    body = "".join(pieces) + escape(text[at:]) if text.strip() else '<em class="quiet">(empty)</em>'
    return f'<p class="typed" dir="auto" data-side="{side}">{body}</p>'
