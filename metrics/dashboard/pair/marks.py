"""What the editor draws on and under its rows: BLEU's n-grams, and findings."""

from ...core.batch import Batch
from ...findings.findings import Findings
from ...reports.highlight import marks_json, token_pieces
from ...reports.marked_text import marked_runs
from ...scorers.overlap.ngram_evidence import ngram_view
from ..settings import bleu_of
from ..templating import render
from .findings import findings_html
from .layouts import MarkedText, RowMarks
from .live import LiveScores

_MOST_CHARACTERS = 20_000  # a longer text would be too slow to mark at each key


def row_marks(live: LiveScores, findings: Findings | None = None, order: int = 0) -> RowMarks:
    """Mark the texts. With an `order`, only n-grams of that length are marked."""
    corpus = live.corpus
    marks = RowMarks(candidates=[MarkedText() for _ in corpus.systems], order=order)
    if corpus.references[0] and live.characters <= _MOST_CHARACTERS:
        _add_ngrams(marks, live)
    for system, (text,) in enumerate(corpus.systems.values()):
        if own := findings.of(system, 0) if findings else []:
            marked = marks.candidates[system]
            marked.findings = render("marked_text.html", "marked_text", marked_runs(text, own))
            marked.under = findings_html(own)
    return marks


def _add_ngrams(marks: RowMarks, live: LiveScores) -> None:
    corpus, bleu = live.corpus, bleu_of(live.everything)
    tokenizer, orders = bleu.splitter_for_marks(corpus), range(1, bleu.order + 1)

    def in_tokens(text: str) -> str:
        return render("compare.html", "tokens", token_pieces(text, tokenizer.spans(text)))

    marks.references = [MarkedText(in_tokens(text)) for text in corpus.references[0]]
    for marked, (name, (text,)) in zip(marks.candidates, corpus.systems.items(), strict=True):
        marked.ngrams = in_tokens(text)
        marked.matches = marks_json(ngram_view(Batch.of_output(corpus, name, 0), tokenizer, orders))
    if not marks.order:
        marks.legend = render("compare.html", "order_buttons", orders)
