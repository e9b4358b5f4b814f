"""A candidate and its references as HTML, with the matches that assets/highlight.js draws."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ..core.batch import Batch
from ..core.corpus import Corpus
from ..core.evidence import NgramView
from ..scorers.overlap.bleu import Bleu
from ..scorers.overlap.ngram_evidence import ngram_view
from ..text.tokenizers import Span
from .templating import render

_REFERENCES_IN_VIEW = 4
_MOST_FOLDED_REFERENCES = 50


class Piece(NamedTuple):
    """Part of a text. Token i has the number 2i, and the gap after it has 2i + 1."""

    number: int | None  # None for text that no script has to find
    text: str


def token_pieces(text: str, spans: Sequence[Span] = ()) -> list[Piece]:
    """Cut a text into its tokens and the gaps between them. A blank text has no pieces."""
    if not text.strip():
        return []
    pieces, position = [], 0
    for token, (start, end) in enumerate(spans):
        if start > position:
            pieces.append(Piece(2 * token - 1, text[position:start]))
        pieces.append(Piece(2 * token, text[max(start, position) : end]))
        position = max(position, end)
    return [*pieces, Piece(None, text[position:])]


def reference_label(reference: int, texts: Sequence[str]) -> str:
    """Name a reference. `texts` are the references and then the candidate."""
    return f"Ref {reference + 1}" if len(texts) > 2 else "Ref"


def highlight_html(
    corpus: Corpus, system: str, segment: int, bleu: Bleu, has_script: bool = True
) -> Markup:
    """Draw a card of one output's n-gram matches, found with BLEU's own tokeniser and case.

    The matches are drawn by a script, unless `has_script` is False, as in a notebook.
    """
    output = Batch.of_output(corpus, system, segment)
    title = render("shared.html", "who", system, corpus.system_number(system))
    if not corpus.references[segment]:
        return render("highlight.html", "plain_card", title, token_pieces(output.texts[-1]))
    view = ngram_view(output, bleu.splitter_for_marks(corpus), (1, 2, 3, 4))
    if not has_script:
        return _underlined_html(view, output.texts, title)
    return render("highlight.html", "card", ngram_html(view, output.texts, title))


def ngram_html(view: NgramView, texts: Sequence[str], title: Markup) -> Markup:
    """Draw a candidate and its references, with their n-gram matches.

    `texts` are the references and then the candidate. Where there are many references, those
    without a match are folded away.
    """
    matching = {view.references[mark.reference] for mark in view.matches.marks}
    in_view, folded = list(view.references), []
    if len(view.references) > _REFERENCES_IN_VIEW:
        in_view = sorted(matching)
        folded = [reference for reference in view.references if reference not in matching]

    def line(reference: int) -> tuple[int, str, list[Piece]]:
        return reference, reference_label(reference, texts), _pieces(view, texts[reference])

    return render(
        "highlight.html",
        "ngram_matches",
        title,
        marks_json=marks_json(view),
        counts=view.matches.counts,
        candidate=_pieces(view, texts[-1]),
        in_view=[line(reference) for reference in in_view],
        folded=[line(reference) for reference in folded[:_MOST_FOLDED_REFERENCES]],
        folded_count=len(folded),
    )


def _pieces(view: NgramView, text: str) -> list[Piece]:
    return token_pieces(text, view.tokenizer.spans(text))


def marks_json(view: NgramView) -> str:
    """List the matches in the form that highlight.js reads."""
    marks = []
    for mark in view.matches.marks:
        place = mark.order, mark.start, view.references[mark.reference], mark.partner
        marks.append([*place, mark.clipped, mark.also_in[:4], len(mark.also_in)])
    return json.dumps(marks)


def _underlined_html(view: NgramView, texts: Sequence[str], title: Markup) -> Markup:
    """Draw a card in which each token has a bar under it for each order at which it matched."""
    candidate = len(texts) - 1
    orders: list[dict[int, set[int]]] = [{} for _ in texts]  # by text, then by token
    for mark in view.matches.marks:
        if mark.clipped:
            continue
        reference = view.references[mark.reference]
        for text, start in ((candidate, mark.start), (reference, mark.partner)):
            for token in range(start, start + mark.order):
                orders[text].setdefault(token, set()).add(mark.order)
    shown = view.references[:_REFERENCES_IN_VIEW]
    return render(
        "highlight.html",
        "underlined_card",
        title,
        view.matches.counts,
        candidate=(_pieces(view, texts[candidate]), orders[candidate]),
        references={each: (_pieces(view, texts[each]), orders[each]) for each in shown},
    )
