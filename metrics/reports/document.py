"""One HTML file with everything about a corpus. It loads nothing from anywhere."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from html import escape

import numpy as np
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from ..core import progress
from ..core.errors import InputError
from ..core.measurement import Measurement
from ..core.metric import COLUMN_PREFIX, Metric
from ..core.options import written
from ..core.version import __version__
from ..core.wording import counted
from ..evaluation import segments as picking
from ..evaluation.breakdown import by_length, by_tag
from ..evaluation.curve import DEFAULT_SIZES, DEFAULT_TRIALS, size_curves
from ..evaluation.evaluate import Evaluation
from ..evaluation.ngram_gaps import ngram_gaps
from ..evaluation.ranking import best_first
from ..evaluation.significance import Comparison, compare_systems
from ..evaluation.sufficiency import segments_needed
from ..findings.registry import default_kinds
from ..scorers.judge.server import named_server
from ..scorers.overlap.bleu import Bleu
from . import charts
from .board import board_html
from .family_table import family_table_html
from .figures import chart_config
from .finding_sheets import CAUTION
from .highlight import highlight_html
from .markup import all_assets, message_html, notes_html, table_html
from .method_notes import SIZE_IGNORES_GROUPS
from .offline_reader import offline_reader_html
from .pair_sheets import clusters_sentence, clusters_sheet, pairs_sheet
from .score_sheets import (
    baseline_verdict,
    leaderboard_sheet,
    reasons_and_notes,
    signatures,
    without_column,
)
from .sheet import Sheet, format_value, kind_of
from .size_sheets import BAND_NOTE, curve_sheet, drift_notes, flips_sheet, skipped_size_notes
from .verdict_sheets import grouping_notes, tasks_sheet, track_record_note
from .where_sheets import breakdown_sheet, ngram_sheet

_SEGMENTS_SHOWN = 5
_PAGE_STYLE = """
:root { color-scheme: light dark; }
body { max-width: 76rem; margin: 1rem auto; padding: 0 1rem; font: 16px/1.45 system-ui, sans-serif; }
body > * + *, details > * + * { margin-top: .8rem; }
h1 { margin: 0; font-size: 1.5rem; }
h2 { margin-top: 2.2rem; }
pre { padding: .7rem; border-radius: 8px; background: var(--wash); white-space: pre-wrap; overflow-wrap: anywhere; }
summary { cursor: pointer; }
body > .scroller, details > .scroller { width: fit-content; min-width: min(100%, 30rem); }
.scroller { max-width: 100%; box-sizing: border-box; }
"""
_NOTHING_FROM_OUTSIDE = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data: blob:"
)


@dataclass(frozen=True)
class ReportSettings:
    """The settings of a report.

    `inputs` are the command-line arguments that name the corpus, and `metrics` are those shown.
    """

    inputs: tuple[str, ...]
    metrics: tuple[Metric, ...]
    x100: bool = False

    def command(self, evaluation: Evaluation) -> str:
        """The command that writes the same report."""
        plan = evaluation.plan
        words = [
            "scorelens",
            "report",
            *self.inputs,
            "-m",
            ",".join(m.card.id for m in self.metrics if not m.card.id.startswith(COLUMN_PREFIX)),
        ]
        for metric in self.metrics:
            if (column := metric.card.id.removeprefix(COLUMN_PREFIX)) != metric.card.id:
                words.append(f"--metric-column={column}={metric.card.direction}")
            for name, value in metric.settings.items():
                if value != metric.options()[name].default:
                    words += ["--set", f"{metric.card.id}.{name}={written(value)}"]
        if any(metric.sends_text for metric in self.metrics) and (server := named_server()):
            # Some gateways keep a secret in the address, and a report is passed around.
            words += ["--judge=URL", f"--judge-model={server.model}"]
        if plan.question:
            words.append(f"--question={plan.question}")
        if plan.headline:
            words.append(f"--headline={','.join(plan.headline)}")
        if plan.tag:
            words.append(f"--tag={'='.join(plan.tag)}")
        if plan.kinds != default_kinds():
            words.append(f"--kinds={','.join(plan.kinds)}")
        words.append(f"--baseline={evaluation.verdict.systems[evaluation.verdict.baseline].name}")
        words += ["--test", plan.test, "--resamples", str(plan.resamples), "--seed", str(plan.seed)]
        if resample_by := evaluation.verdict.resample_by or plan.resample_by:
            words.append(f"--resample-by={resample_by}")
        if self.x100:
            words.append("--x100")
        return shlex.join([*words, "-o", "report.html"])


def report_html(
    evaluation: Evaluation, measured: Mapping[str, Measurement], settings: ReportSettings
) -> str:
    """The whole report as one HTML page.

    The first metric with a score leads: it orders the systems and gets the closer look.
    """
    body = "\n".join(_Report(evaluation, measured, settings).sections())
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>ScoreLens report</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="ScoreLens {__version__}">
<meta http-equiv="Content-Security-Policy" content="{_NOTHING_FROM_OUTSIDE}">
<style>{all_assets(".css")}{_PAGE_STYLE}</style>
<script>{get_plotlyjs()}</script></head>
<body>{body}
<script>{all_assets(".js")}
activateTables(document, activateOfflineReader(document.getElementById("outputs")));
activateHighlights(document, {{}});
offerSvgs(document);</script></body></html>
"""


class _Report:
    def __init__(
        self, evaluation: Evaluation, measured: Mapping[str, Measurement], settings: ReportSettings
    ) -> None:
        self.evaluation, self.settings, self.x100 = evaluation, settings, settings.x100
        self.verdict, self.measurements = evaluation.verdict, list(measured.values())
        baseline = self.verdict.baseline
        self.plan = replace(
            evaluation.plan,
            baseline=self.verdict.systems[baseline].name,
            resample_by=self.verdict.resample_by,
        )
        self.scored = [each for each in self.measurements if each.rows is not None]
        if not self.scored:
            raise InputError(f"There is no score to report. {self.measurements[0].reason}")
        self.lead = self.scored[0]
        self.corpus = self.lead.corpus
        self.names = list(self.corpus.systems)
        self.bleu = next((each for each in settings.metrics if isinstance(each, Bleu)), Bleu())
        # The closer look sets the best other system against the baseline.
        self.pair = [*[at for at in best_first(self.lead) if at != baseline][:1], baseline]
        self.charts = 0

    def sections(self) -> Iterator[str]:
        summary = (self.corpus.reading or self.corpus).summary
        yield f"<h1>ScoreLens report</h1><p>{escape(summary)}.</p>"
        yield message_html("warning", *self.evaluation.warnings)
        yield from self._verdict()
        yield "<h2>All metrics</h2>"
        yield family_table_html(self.measurements, best_first(self.lead), self.x100)
        yield notes_html(reasons_and_notes(self.scored))
        steps = [self._leaderboards, self._clusters, self._groups, self._size, self._segments]
        for at, step in enumerate(steps):
            with progress.stage("Writing the report", at / len(steps), (at + 1) / len(steps)):
                yield "\n".join(step())
        yield "<h2>Signatures</h2>" + notes_html(signatures(self.scored, self.plan.resample_by))
        command = escape(self.settings.command(self.evaluation))
        yield f'<h2>To reproduce this report</h2><pre id="command">{command}</pre>'

    def _verdict(self) -> Iterator[str]:
        evaluation, verdict = self.evaluation, self.verdict
        if len(self.names) > 1:
            record = notes_html([track_record_note(verdict.question)])
            asked = f"<b>{verdict.question.asked}</b> See the track record"
            yield f"<details><summary>{asked}</summary>{record}</details>"
        yield message_html("answer", verdict.headline)
        yield board_html(evaluation, self.x100)
        notes = [f"Each count opens its outputs. {CAUTION}", *evaluation.findings.notes]
        if fine := len(evaluation.fine.items):
            notes.append(f"Not counted: {counted(fine, 'finding')} marked as fine.")
        yield notes_html(notes + grouping_notes(verdict))
        if evaluation.tasks:
            tasks = tasks_sheet(evaluation)
            yield self._table(tasks) + notes_html(tasks.notes)
        shown = next((each for each in verdict.measurements if each.rows is not None), self.lead)
        yield offline_reader_html(evaluation, shown, self.x100, self.measurements)

    def _leaderboards(self) -> Iterator[str]:
        plan = self.plan
        comparisons = compare_systems(
            self.scored, plan.baseline, plan.test, plan.resamples, plan.seed, plan.resample_by
        )
        if not comparisons:
            return

        def board(comparison: Comparison) -> str:
            sheet = leaderboard_sheet([comparison])
            return self._table(without_column(sheet, 0)) + notes_html(sheet.notes)

        first, *others = comparisons.values()
        yield "<h2>Intervals and tests</h2>" + message_html("answer", *baseline_verdict(first))
        yield self._chart(charts.leaderboard_chart(first, self.x100)) + board(first)
        if others:
            boards = (
                f"<h3>{escape(each.measurement.metric.label)}</h3>{board(each)}" for each in others
            )
            yield f"<details><summary>The same for the other metrics</summary>{''.join(boards)}</details>"

    def _clusters(self) -> Iterator[str]:
        if len(self.names) < 3:  # the baseline's test is then the only pair
            return
        plan = self.plan
        how = plan.test, plan.resamples, plan.seed, plan.resample_by
        for each in compare_systems([self.lead], plan.baseline, *how, all_pairs=True).values():
            sheet = without_column(clusters_sheet([each]), 0)
            yield "<h2>Ranks in clusters</h2>" + message_html("answer", clusters_sentence(each))
            yield self._table(sheet) + notes_html(sheet.notes)
            yield self._folded("The test of each pair", without_column(pairs_sheet([each]), 0))

    def _groups(self) -> Iterator[str]:
        yield "<h2>Where they differ</h2>"
        for grouping in (
            by_length(self.corpus),
            *(by_tag(self.corpus, tag) for tag in self.corpus.tags),
        ):
            yield f"<h3>{escape(grouping.title)}</h3>"
            yield self._chart(charts.breakdown_chart(self.lead, grouping, self.pair, self.x100))
            yield self._folded("All systems and metrics", breakdown_sheet(self.scored, grouping))
        if len(self.pair) > 1 and any(self.corpus.references):
            first, second = (self.names[at] for at in self.pair)
            gaps = ngram_gaps(
                self.corpus, first, second, self.bleu.splitter_for_marks(self.corpus), 5
            )
            yield self._folded(
                "N-grams that one gets right and the other misses", ngram_sheet(gaps, first, second)
            )

    def _size(self) -> Iterator[str]:
        curves = list(
            size_curves([self.lead], DEFAULT_SIZES, DEFAULT_TRIALS, self.plan.seed).values()
        )
        yield "<h2>Is the test set big enough</h2>"
        if self.plan.resample_by or self.corpus.sampling:
            yield message_html("warning", SIZE_IGNORES_GROUPS)
        if len(self.pair) > 1:
            first, second = self.pair
            how = self.plan.test, self.plan.resamples, self.plan.seed
            yield message_html("answer", *segments_needed(self.lead, first, second, *how).sentences)
            flips = flips_sheet(curves, first, second)
            yield f"<h3>{flips.title}</h3>{self._table(flips)}{notes_html(flips.notes)}<h3>Score by size</h3>"
        for curve in curves:
            yield self._chart(charts.curve_chart(curve, self.pair, self.x100))
        yield notes_html(
            [*skipped_size_notes(curves, DEFAULT_SIZES), BAND_NOTE, *drift_notes([self.lead])]
        )
        yield self._folded("The same figures as a table", curve_sheet(curves, self.pair))

    def _segments(self) -> Iterator[str]:
        scored = self.lead.scored_segments
        chosen = {
            f"a random sample (seed {self.plan.seed})": picking.random_sample(
                scored, _SEGMENTS_SHOWN, self.plan.seed
            )
        }
        if len(self.pair) > 1:
            gaps = np.abs(picking.lead(self.lead, *self.pair))
            chosen[f"the widest gaps in {self.lead.metric.label}"] = picking.highest_first(
                scored, gaps
            )
        for title, segments in chosen.items():
            yield f"<h2>N-gram matches: {escape(title)}</h2>"
            for at in segments[:_SEGMENTS_SHOWN].tolist():
                cards = (
                    highlight_html(self.corpus, self.names[s], at, self.bleu) for s in self.pair
                )
                yield f"<h3>Segment {escape(self.corpus.ids[at])}</h3>{self._scores_of(at)}"
                yield f'<div class="cards">{"".join(cards)}</div>'

    def _scores_of(self, segment: int) -> str:
        metric, scores = self.lead.metric, self.lead.segment_scores[:, segment].tolist()
        shown = [format_value(each, kind_of(metric.card), self.x100) for each in scores]
        return notes_html(
            [f"{metric.title}: {', '.join(f'{self.names[at]} {shown[at]}' for at in self.pair)}"]
        )

    def _table(self, sheet: Sheet) -> str:
        return table_html(sheet, self.x100, self.names)

    def _folded(self, title: str, sheet: Sheet) -> str:
        return f"<details><summary>{escape(title)}</summary>{self._table(sheet)}</details>"

    def _chart(self, figure: go.Figure) -> str:
        self.charts += 1
        clear, grid = "rgba(0,0,0,0)", "rgba(128,128,128,.25)"
        figure.update_layout(
            template="none", paper_bgcolor=clear, plot_bgcolor=clear, font_color="#7d8590"
        )
        figure.update_xaxes(gridcolor=grid, zeroline=False).update_yaxes(
            gridcolor=grid, zeroline=False
        )
        settings = {"full_html": False, "include_plotlyjs": False, "div_id": f"chart-{self.charts}"}
        return str(figure.to_html(config=chart_config(f"chart {self.charts}"), **settings))
