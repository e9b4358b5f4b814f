"""Results as HTML for Jupyter, with the dashboard's own tables and marks."""

from collections.abc import Sequence

import numpy as np

from ..core.batch import Batch
from ..core.corpus import Corpus
from ..core.measurement import Measurement
from ..core.wording import counted
from ..evaluation.evaluate import Evaluation
from ..evaluation.selections import rival_of
from ..findings.findings import Findings
from ..reports.board import board_html
from ..reports.family_table import family_table_html
from ..reports.finding_sheets import CAUTION, counts_sheet
from ..reports.highlight import typed_html, who_html
from ..reports.markup import all_assets, message_html, notes_html, table_html
from ..reports.reader import Reader
from ..reports.verdict_sheets import tasks_sheet
from ..scorers.overlap.bleu import Bleu
from ..scorers.overlap.ngram_evidence import ngram_view

_SEGMENTS_SHOWN = 3
_FLAGGED_SHOWN = 10
_SYSTEMS_SHOWN = 4
_REFERENCES_SHOWN = 4
# Without a script, nothing here answers a pointer.
_STILL = """
.board .count { text-decoration: none; cursor: auto; }
.reader .titles { position: static; }
.counts { gap: .8rem; }
"""


def scores_html(measurements: Sequence[Measurement], systems: Sequence[int]) -> str:
    """The table of scores, and the n-grams that the first few segments share with their references."""
    corpus = measurements[0].corpus
    bleu = next((each.metric for each in measurements if isinstance(each.metric, Bleu)), Bleu())
    names = [list(corpus.systems)[at] for at in systems[:_SYSTEMS_SHOWN]]
    blocks = [family_table_html(measurements, systems, x100=False)]
    for segment in range(0 if corpus.pool else min(len(corpus), _SEGMENTS_SHOWN)):
        cards = "".join(_matches_html(corpus, name, segment, bleu) for name in names)
        blocks.append(f'<div class="cards">{cards}</div>')
    if len(corpus) > _SEGMENTS_SHOWN and not corpus.pool:
        blocks.append(notes_html([f"The first {_SEGMENTS_SHOWN} of {len(corpus):,} segments."]))
    return _styled(blocks)


def _matches_html(corpus: Corpus, system: str, segment: int, bleu: Bleu) -> str:
    """The dashboard marks matches with a script. Here each word has a bar for each order."""
    output, title = Batch.of_output(corpus, system, segment), who_html(corpus, system)
    if not corpus.references[segment]:
        return f'<div class="card">{title}{typed_html("candidate", output.texts[-1], [])}</div>'
    view = ngram_view(output, bleu.splitter_for_marks(corpus), (1, 2, 3, 4))
    orders: dict[tuple[int, int], set[int]] = {}  # by text and token; the output is text -1
    for mark in view.matches.marks:
        for step in range(0 if mark.clipped else mark.order):
            reference = view.references[mark.reference]
            for place in ((-1, mark.start + step), (reference, mark.partner + step)):
                orders.setdefault(place, set()).add(mark.order)

    def marked(text: int) -> str:
        spans = view.tokenizer.spans(output.texts[text])
        looks = [_bars(orders.get((text, token), set())) for token in range(len(spans))]
        return typed_html("candidate" if text < 0 else str(text), output.texts[text], spans, looks)

    counts = " ".join(
        f'<small><i class="order-{order}"></i>{order}-grams <b>{matched}/{total}</b></small>'
        for order, (matched, total) in view.matches.counts.items()
    )
    references = "".join(
        f'<div class="reference"><span class="label">Ref</span>{marked(at)}</div>'
        for at in view.references[:_REFERENCES_SHOWN]
    )
    heading = f'<div class="heading">{title}<span class="counts">{counts}</span></div>'
    return f'<div class="card matches">{heading}{marked(-1)}{references}</div>'


def _bars(orders: set[int]) -> str:
    bars = ",".join(
        f"linear-gradient(var(--order-{order}) 0 0) left 0 bottom {13 - 3 * order}px/100% 2px no-repeat"
        for order in sorted(orders)
    )
    return f' class="matched" style="background:{bars},#2f7ed81c"' if orders else ""


def findings_html(findings: Findings) -> str:
    counts = table_html(counts_sheet(findings), systems=list(findings.corpus.systems))
    most_flagged = np.argsort(-findings.flags().sum(axis=1), kind="stable")[:_SYSTEMS_SHOWN]
    return _styled([counts, *_flagged_outputs(findings, sorted(most_flagged.tolist()), False)])


def comparison_html(evaluation: Evaluation) -> str:
    verdict = evaluation.verdict
    systems = list(dict.fromkeys([verdict.baseline, rival_of(verdict)]))
    blocks = [
        message_html("warning", *evaluation.warnings),
        message_html("answer", verdict.headline),
    ]
    blocks.append(board_html(evaluation, x100=False))
    if evaluation.tasks:
        blocks.append(table_html(tasks_sheet(evaluation), systems=list(evaluation.corpus.systems)))
    graded = verdict.evidence.deciding
    return _styled([*blocks, *_flagged_outputs(evaluation.findings, systems, True, graded)])


def _flagged_outputs(
    findings: Findings, systems: list[int], shows_diff: bool, graded: Sequence[Measurement] = ()
) -> list[str]:
    flagged = np.flatnonzero(findings.flags()[systems].any(axis=0)).tolist()
    notes = [CAUTION, *findings.notes]
    if len(flagged) > _FLAGGED_SHOWN:
        notes.insert(
            0, f"The first {_FLAGGED_SHOWN} of {counted(len(flagged), 'segment')} with findings."
        )
    reader = Reader(findings, systems, lead=None, shows_diff=shows_diff, graded=graded)
    return [reader.html(flagged[:_FLAGGED_SHOWN]) if flagged else "", notes_html(notes)]


def _styled(blocks: list[str]) -> str:
    """The styles are nested under one class, so that they leave the rest of the notebook alone."""
    styles = all_assets(".css").replace(":host, :root", "&") + _STILL
    return (
        f"<style>.scorelens {{ display: grid; grid-template-columns: minmax(0, 1fr); gap: .6rem; "
        f'{styles} }}</style><div class="scorelens tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'
    )
