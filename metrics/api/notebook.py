"""Results as HTML for Jupyter, with the dashboard's own tables and marks."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from ..core.measurement import Measurement
from ..core.wording import counted
from ..evaluation.evaluate import Evaluation
from ..evaluation.history import History
from ..evaluation.selections import rival_of
from ..findings.findings import Findings
from ..reports.board import board_html
from ..reports.family_table import family_table_html
from ..reports.finding_sheets import CAUTION, counts_sheet
from ..reports.highlight import highlight_html
from ..reports.history_section import history_html
from ..reports.markup import all_assets, message_html, notes_html, table_html
from ..reports.reader import Reader
from ..reports.templating import render
from ..reports.verdict_sheets import tasks_sheet
from ..scorers.overlap.bleu import Bleu

_SEGMENTS_SHOWN = 3
_FLAGGED_SHOWN = 10
_SYSTEMS_SHOWN = 4


def scores_html(measurements: Sequence[Measurement], systems: Sequence[int]) -> str:
    """Draw the table of scores, and the n-gram matches of the first few segments."""
    corpus = measurements[0].corpus
    blocks = [family_table_html(measurements, systems, x100=False)]
    if corpus.pool:
        return _styled(blocks)
    bleu = next((each.metric for each in measurements if isinstance(each.metric, Bleu)), Bleu())
    names = [list(corpus.systems)[system] for system in systems[:_SYSTEMS_SHOWN]]
    for segment in range(min(len(corpus), _SEGMENTS_SHOWN)):
        cards = [highlight_html(corpus, name, segment, bleu, has_script=False) for name in names]
        blocks.append(render("notebook.html", "cards", cards))
    if len(corpus) > _SEGMENTS_SHOWN:
        blocks.append(notes_html([f"The first {_SEGMENTS_SHOWN} of {len(corpus):,} segments."]))
    return _styled(blocks)


def findings_html(findings: Findings) -> str:
    """Draw the counts of findings, and some outputs of the systems that have the most."""
    counts = table_html(counts_sheet(findings), systems=list(findings.corpus.systems))
    most_flagged = np.argsort(-findings.flags().sum(axis=1), kind="stable")[:_SYSTEMS_SHOWN]
    reader = Reader(findings, sorted(most_flagged.tolist()), lead=None, shows_diff=False)
    return _styled([counts, *_flagged_outputs(reader)])


def comparison_html(evaluation: Evaluation) -> str:
    """Draw the verdict, its board, and some outputs that have findings."""
    verdict = evaluation.verdict
    blocks = [
        message_html("warning", *evaluation.warnings),
        message_html("answer", verdict.headline),
        board_html(evaluation, x100=False),
    ]
    if evaluation.tasks:
        blocks.append(table_html(tasks_sheet(evaluation), systems=list(evaluation.corpus.systems)))
    systems = list(dict.fromkeys([verdict.baseline, rival_of(verdict)]))
    reader = Reader(evaluation.findings, systems, lead=None, graded=verdict.evidence.deciding)
    return _styled([*blocks, *_flagged_outputs(reader)])


def history_in_brief(history: History) -> str:
    return _styled([history_html(history, x100=False, most_rows=_FLAGGED_SHOWN, has_pairs=False)])


def _flagged_outputs(reader: Reader) -> list[Markup]:
    """Draw the first segments in which the reader's systems have findings, and the notes on them."""
    findings = reader.findings
    flagged = np.flatnonzero(findings.flags()[list(reader.systems)].any(axis=0)).tolist()
    notes = [CAUTION, *findings.notes]
    if len(flagged) > _FLAGGED_SHOWN:
        segments = counted(len(flagged), "segment")
        notes.insert(0, f"The first {_FLAGGED_SHOWN} of {segments} with findings.")
    outputs = [reader.html(flagged[:_FLAGGED_SHOWN])] if flagged else []
    return [*outputs, notes_html(notes)]


def _styled(blocks: list[Markup]) -> str:
    styles = all_assets(".css").replace(":host, :root", "&")
    # A plain string, since Markup would escape any HTML that the caller adds to it.
    return str(render("notebook.html", "styled", blocks, styles))
