"""One HTML file with everything about a corpus. It loads nothing from anywhere."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape

import numpy as np
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from .. import progress
from ..analysis import segments as picking
from ..analysis.breakdown import by_length, by_tag
from ..analysis.curve import DEFAULT_SIZES, DEFAULT_TRIALS, size_curves
from ..analysis.ngram_gaps import ngram_gaps
from ..analysis.ranking import best_first, ranking_verdict
from ..analysis.significance import DEFAULT_RESAMPLES, Comparison, compare_systems
from ..analysis.sufficiency import segments_needed
from ..corpus.checks import check_corpus
from ..errors import InputError
from ..measurement import Measurement
from ..metric import Metric
from ..options import written
from ..overlap.bleu import Bleu
from ..version import __version__
from . import charts
from .highlight import highlight_html
from .markup import all_assets, message_html, notes_html, table_html
from .score_sheets import (
    baseline_verdict,
    leaderboard_sheet,
    reasons_and_notes,
    scores_sheet,
    signatures,
    transposed,
    without_column,
)
from .sheet import Sheet, format_value, kind_of
from .size_sheets import BAND_NOTE, curve_sheet, drift_notes, flips_sheet
from .where_sheets import breakdown_sheet, ngram_sheet

_SEGMENTS_SHOWN = 5
_PAGE_STYLE = """
:root { color-scheme: light dark; }
body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.45 system-ui, sans-serif; }
body > * + *, details > * + * { margin-top: .8rem; }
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
class ReportPlan:
    """`inputs` are the command-line arguments that name the corpus."""

    inputs: tuple[str, ...]
    metrics: tuple[Metric, ...]
    baseline: str
    test: str = "bootstrap"
    resamples: int = DEFAULT_RESAMPLES
    seed: int = 0
    x100: bool = False

    @property
    def command(self) -> str:
        words = [
            "scorelens",
            "report",
            *self.inputs,
            "-m",
            ",".join(m.card.id for m in self.metrics),
        ]
        for metric in self.metrics:
            for name, value in metric.settings.items():
                if value != metric.options()[name].default:
                    words += ["--set", f"{metric.card.id}.{name}={written(value)}"]
        words += [
            f"--baseline={self.baseline}",
            "--test",
            self.test,
            "--resamples",
            str(self.resamples),
        ]
        return shlex.join(
            [*words, "--seed", str(self.seed), *["--x100"] * self.x100, "-o", "report.html"]
        )


def report_html(measured: Mapping[str, Measurement], plan: ReportPlan) -> str:
    """The first metric with a score leads: it orders the systems and gets the closer look."""
    body = "\n".join(_Report(measured, plan).sections())
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>ScoreLens report</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="ScoreLens {__version__}">
<meta http-equiv="Content-Security-Policy" content="{_NOTHING_FROM_OUTSIDE}">
<style>{all_assets(".css")}{_PAGE_STYLE}</style>
<script>{get_plotlyjs()}</script></head>
<body>{body}
<script>{all_assets(".js")}
activateTables(document, () => {{}});
activateHighlights(document, {{}});</script></body></html>
"""


class _Report:
    def __init__(self, measured: Mapping[str, Measurement], plan: ReportPlan) -> None:
        self.plan, self.measurements = plan, list(measured.values())
        self.scored = [each for each in self.measurements if each.rows is not None]
        if not self.scored:
            raise InputError(f"There is no score to report. {self.measurements[0].reason}")
        self.lead = self.scored[0]
        self.corpus = self.lead.corpus
        self.names = list(self.corpus.systems)
        self.bleu = next((each for each in plan.metrics if isinstance(each, Bleu)), Bleu())
        baseline = self.corpus.system_number(plan.baseline)
        # The closer look sets the best other system against the baseline.
        self.pair = [*[at for at in best_first(self.lead) if at != baseline][:1], baseline]
        self.charts = 0

    def sections(self) -> Iterator[str]:
        yield f"<h1>ScoreLens report</h1><p>{escape(self.corpus.summary)}.</p>"
        yield message_html("warning", *check_corpus(self.corpus))
        yield message_html("answer", *ranking_verdict(self.scored))
        scores = scores_sheet(self.measurements, best_first(self.lead))
        is_wide = len(self.measurements) > len(self.names)
        yield "<h2>Scores</h2>" + self._table(transposed(scores, "Metric") if is_wide else scores)
        yield notes_html(reasons_and_notes(self.measurements))
        steps = [self._leaderboards, self._groups, self._size, self._segments]
        for at, step in enumerate(steps):
            with progress.stage("Writing the report", at / len(steps), (at + 1) / len(steps)):
                yield "\n".join(step())
        yield "<h2>Signatures</h2>" + notes_html(signatures(self.scored))
        yield f'<h2>To reproduce this report</h2><pre id="command">{escape(self.plan.command)}</pre>'

    def _leaderboards(self) -> Iterator[str]:
        plan = self.plan
        comparisons = compare_systems(
            self.scored, plan.baseline, plan.test, plan.resamples, plan.seed
        )
        if not comparisons:
            return

        def board(comparison: Comparison) -> str:
            sheet = leaderboard_sheet([comparison], plan.test, plan.resamples, plan.seed)
            return self._table(without_column(sheet, 0)) + notes_html(sheet.notes)

        first, *others = comparisons.values()
        yield "<h2>Which is better</h2>" + message_html("answer", *baseline_verdict(first))
        yield self._chart(charts.leaderboard_chart(first, plan.x100)) + board(first)
        if others:
            boards = (
                f"<h3>{escape(each.measurement.metric.label)}</h3>{board(each)}" for each in others
            )
            yield f"<details><summary>The same for the other metrics</summary>{''.join(boards)}</details>"

    def _groups(self) -> Iterator[str]:
        yield "<h2>Where they differ</h2>"
        for grouping in (
            by_length(self.corpus),
            *(by_tag(self.corpus, tag) for tag in self.corpus.tags),
        ):
            yield f"<h3>{escape(grouping.title)}</h3>"
            yield self._chart(
                charts.breakdown_chart(self.lead, grouping, self.pair, self.plan.x100)
            )
            yield self._folded("All systems and metrics", breakdown_sheet(self.scored, grouping))
        if len(self.pair) > 1 and any(self.corpus.references):
            first, second = (self.names[at] for at in self.pair)
            gaps = ngram_gaps(
                self.corpus, first, second, self.bleu.fitted_to(self.corpus).splitter, 5
            )
            yield self._folded(
                "N-grams that one gets right and the other misses", ngram_sheet(gaps, first, second)
            )

    def _size(self) -> Iterator[str]:
        curves = list(
            size_curves([self.lead], DEFAULT_SIZES, DEFAULT_TRIALS, self.plan.seed).values()
        )
        yield "<h2>Is the test set big enough</h2>"
        if len(self.pair) > 1:
            first, second = self.pair
            yield message_html(
                "answer", segments_needed(self.lead, first, second, self.plan.seed).sentence
            )
            flips = flips_sheet(curves, first, second)
            yield f"<h3>{flips.title}</h3>{self._table(flips)}{notes_html(flips.notes)}<h3>Score by size</h3>"
        for curve in curves:
            yield self._chart(charts.curve_chart(curve, self.pair, self.plan.x100))
        yield notes_html([BAND_NOTE, *drift_notes([self.lead])])
        yield self._folded("The same figures as a table", curve_sheet(curves, self.pair))

    def _segments(self) -> Iterator[str]:
        scored = self.lead.scored_segments
        chosen = {
            f"A random sample (seed {self.plan.seed})": picking.random_sample(
                scored, _SEGMENTS_SHOWN, self.plan.seed
            )
        }
        if len(self.pair) > 1:
            gaps = np.abs(picking.lead(self.lead, *self.pair))
            chosen[f"The widest gaps in {self.lead.metric.label}"] = picking.highest_first(
                scored, gaps
            )
        for title, segments in chosen.items():
            yield f"<h2>{escape(title)}</h2>"
            for at in segments[:_SEGMENTS_SHOWN].tolist():
                cards = (
                    highlight_html(self.corpus, self.names[s], at, self.bleu) for s in self.pair
                )
                yield f"<h3>Segment {escape(self.corpus.ids[at])}</h3>{self._scores_of(at)}"
                yield f'<div class="cards">{"".join(cards)}</div>'

    def _scores_of(self, segment: int) -> str:
        metric, scores = self.lead.metric, self.lead.segment_scores[:, segment].tolist()
        shown = [format_value(each, kind_of(metric.card), self.plan.x100) for each in scores]
        return notes_html(
            [f"{metric.title}: {', '.join(f'{self.names[at]} {shown[at]}' for at in self.pair)}"]
        )

    def _table(self, sheet: Sheet) -> str:
        return table_html(sheet, self.plan.x100, self.names)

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
        return str(figure.to_html(config={"displayModeBar": False}, **settings))
