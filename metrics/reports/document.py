"""One HTML file with everything about a corpus. It loads nothing from anywhere."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import plotly.graph_objects as go
from markupsafe import Markup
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
from ..evaluation.history import History
from ..evaluation.history_wording import runs_in_view
from ..evaluation.ngram_gaps import ngram_gaps
from ..evaluation.ranking import best_first
from ..evaluation.significance import MetricComparison, compare_systems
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
from .history_section import history_html
from .markup import all_assets, table_html
from .method_notes import SIZE_IGNORES_GROUPS
from .offline_reader import offline_reader_html
from .pair_sheets import clusters_sentence, clusters_sheet, pairs_sheet
from .people_sheets import how_marked
from .score_sheets import (
    baseline_verdict,
    leaderboard_sheet,
    reasons_and_notes,
    signatures,
    without_column,
)
from .sheet import format_score
from .size_sheets import BAND_NOTE, curve_sheet, drift_notes, flips_sheet, skipped_size_notes
from .templating import render
from .verdict_sheets import grouping_notes, tasks_sheet, track_record_note
from .where_sheets import breakdown_sheet, ngram_sheet

_SEGMENTS_SHOWN = 5


@dataclass(frozen=True)
class ReportSettings:
    """The settings of a report.

    `inputs` are the command-line arguments that name the corpus, and `metrics` are those shown.
    """

    inputs: tuple[str, ...]
    metrics: tuple[Metric, ...]
    x100: bool = False

    def command(self, evaluation: Evaluation) -> str:
        """Return the command that writes the same report."""
        words = ["scorelens", "report", *self.inputs]
        words += _metric_arguments(self.metrics) + _verdict_arguments(evaluation)
        if self.x100:
            words.append("--x100")
        return shlex.join([*words, "-o", "report.html"])


def _metric_arguments(metrics: Sequence[Metric]) -> list[str]:
    ids = [metric.card.id for metric in metrics]
    words = ["-m", ",".join(each for each in ids if not each.startswith(COLUMN_PREFIX))]
    for metric in metrics:
        card = metric.card
        if card.id.startswith(COLUMN_PREFIX):
            words.append(f"--metric-column={card.id.removeprefix(COLUMN_PREFIX)}={card.direction}")
        for name, value in metric.settings.items():
            if value != metric.options()[name].default:
                words += ["--set", f"{card.id}.{name}={written(value)}"]
    if any(metric.sends_text for metric in metrics) and (server := named_server()):
        # Some gateways keep a secret in the address, and a report is passed around.
        words += ["--judge=URL", f"--judge-model={server.model}"]
    return words


def _verdict_arguments(evaluation: Evaluation) -> list[str]:
    plan, verdict, words = evaluation.plan, evaluation.verdict, []
    if plan.question:
        words.append(f"--question={plan.question}")
    if plan.headline:
        words.append(f"--headline={','.join(plan.headline)}")
    if plan.tag:
        words.append(f"--tag={'='.join(plan.tag)}")
    if plan.kinds != default_kinds():
        words.append(f"--kinds={','.join(plan.kinds)}")
    words.append(f"--baseline={verdict.systems[verdict.baseline].name}")
    words += ["--test", plan.test, "--resamples", str(plan.resamples), "--seed", str(plan.seed)]
    if resample_by := verdict.resample_by or plan.resample_by:
        words.append(f"--resample-by={resample_by}")
    return words


def report_html(
    evaluation: Evaluation,
    measured: Mapping[str, Measurement],
    settings: ReportSettings,
    history: History | None = None,
) -> Markup:
    """Write the whole report as one HTML page.

    The first metric with a score is the lead: it orders the systems, and the charts are of it.
    """
    report = _Report(evaluation, measured, settings)
    sections = [report.verdict(), report.all_metrics()]
    if history:
        note = runs_in_view(report.corpus)
        sections.insert(
            0, render("report.html", "history", history_html(history, settings.x100), note)
        )
    slow = [report.tests, report.clusters, report.differences, report.size, report.examples]
    for done, section in enumerate(slow):
        with progress.stage("Writing the report", done / len(slow), (done + 1) / len(slow)):
            sections.append(section())
    return render(
        "report.html",
        "page",
        summary=(report.corpus.reading or report.corpus).summary,
        warnings=evaluation.warnings,
        sections=sections,
        signatures=signatures(report.scored, report.plan.resample_by),
        command=settings.command(evaluation),
        version=__version__,
        styles=all_assets(".css"),
        scripts=all_assets(".js"),
        plotly=get_plotlyjs(),
    )


class _Report:
    """Has a method for each section, which calls the macro of the same name in report.html."""

    def __init__(
        self, evaluation: Evaluation, measured: Mapping[str, Measurement], settings: ReportSettings
    ) -> None:
        self.evaluation, self.x100 = evaluation, settings.x100
        self.measurements = list(measured.values())
        self.scored = [each for each in self.measurements if each.rows is not None]
        if not self.scored:
            raise InputError(f"There is no score to report. {self.measurements[0].reason}")
        self.lead = self.scored[0]
        self.corpus = self.lead.corpus
        self.names = list(self.corpus.systems)
        baseline, resample_by = evaluation.verdict.baseline, evaluation.verdict.resample_by
        self.plan = replace(evaluation.plan, baseline=self.names[baseline], resample_by=resample_by)
        self.bleu = next((each for each in settings.metrics if isinstance(each, Bleu)), Bleu())
        # The charts and examples show the best other system, if there is one, and the baseline.
        others = [system for system in best_first(self.lead) if system != baseline]
        if evaluation.corpus.runs:  # or the latest run
            others = [system for system in evaluation.verdict.shown if system != baseline]
        self.pair = [*others[:1], baseline]
        self.table = partial(table_html, x100=self.x100, systems=self.names)
        self.charts_drawn = 0

    def verdict(self) -> Markup:
        evaluation, verdict = self.evaluation, self.evaluation.verdict
        notes = [f"Each count opens its outputs. {CAUTION}", *evaluation.findings.notes]
        if fine := len(evaluation.fine.items):
            notes.append(f"Not counted: {counted(fine, 'finding')} marked as fine.")
        if verdict.people:
            notes.append(" ".join(how_marked(verdict.people)))
        if corrected := len(evaluation.plan.corrections):
            notes.append(
                f"{counted(corrected, 'grade')} set by hand while reading, and not at random."
            )
        shown = next((each for each in verdict.measurements if each.rows is not None), self.lead)
        return render(
            "report.html",
            "verdict",
            question=verdict.question.asked if len(self.names) > 1 else "",
            track_record=track_record_note(verdict.question),
            headline=verdict.headline_parts,
            board=board_html(evaluation, self.x100),
            board_notes=notes + grouping_notes(verdict),
            tasks=tasks_sheet(evaluation) if evaluation.tasks else None,
            reader=offline_reader_html(evaluation, shown, self.x100, self.measurements),
            table=self.table,
        )

    def all_metrics(self) -> Markup:
        scores = family_table_html(self.measurements, best_first(self.lead), self.x100)
        return render("report.html", "all_metrics", scores, reasons_and_notes(self.scored))

    def tests(self) -> Markup:
        comparisons = self._compared(self.scored)
        if not comparisons:
            return Markup()
        return render(
            "report.html",
            "tests",
            sentences=baseline_verdict(comparisons[0]),
            chart=self._chart(charts.leaderboard_chart(comparisons[0], self.x100)),
            leaderboards=[
                (each.measurement.metric.label, without_column(leaderboard_sheet([each]), 0))
                for each in comparisons
            ],
            table=self.table,
        )

    def clusters(self) -> Markup:
        # With two systems, the test against the baseline is already that of the only pair.
        comparisons = self._compared([self.lead], all_pairs=True) if len(self.names) > 2 else []
        if not comparisons:
            return Markup()
        return render(
            "report.html",
            "clusters",
            sentence=clusters_sentence(comparisons[0]),
            ranks=without_column(clusters_sheet(comparisons), 0),
            pairs=without_column(pairs_sheet(comparisons), 0),
            table=self.table,
        )

    def differences(self) -> Markup:
        corpus, breakdowns, ngrams = self.corpus, [], None
        for grouping in [by_length(corpus), *(by_tag(corpus, tag) for tag in corpus.tags)]:
            chart = self._chart(charts.breakdown_chart(self.lead, grouping, self.pair, self.x100))
            breakdowns.append((grouping.title, chart, breakdown_sheet(self.scored, grouping)))
        if len(self.pair) > 1 and any(corpus.references):
            first, second = (self.names[system] for system in self.pair)
            gaps = ngram_gaps(corpus, first, second, self.bleu.splitter_for_marks(corpus), 5)
            ngrams = ngram_sheet(gaps, first, second)
        return render("report.html", "differences", breakdowns, ngrams, self.table)

    def size(self) -> Markup:
        plan, lead = self.plan, self.lead
        curves = list(size_curves([lead], DEFAULT_SIZES, DEFAULT_TRIALS, plan.seed).values())
        sentences: Sequence[str] = []
        flips = None
        if len(self.pair) > 1:
            first, second = self.pair
            needed = segments_needed(lead, first, second, plan.test, plan.resamples, plan.seed)
            sentences, flips = needed.sentences, flips_sheet(curves, first, second)
        return render(
            "report.html",
            "size",
            warnings=[SIZE_IGNORES_GROUPS] if plan.resample_by or self.corpus.sampling else [],
            sentences=sentences,
            flips=flips,
            charts=[self._chart(charts.curve_chart(each, self.pair, self.x100)) for each in curves],
            lines=[*skipped_size_notes(curves, DEFAULT_SIZES), BAND_NOTE, *drift_notes([lead])],
            figures=curve_sheet(curves, self.pair),
            table=self.table,
        )

    def examples(self) -> Markup:
        scored, seed = self.lead.scored_segments, self.plan.seed
        sample = picking.random_sample(scored, _SEGMENTS_SHOWN, seed)
        chosen = {f"a random sample (seed {seed})": sample}
        if len(self.pair) > 1:
            gaps = np.abs(picking.lead(self.lead, *self.pair))
            widest = picking.highest_first(scored, gaps)[:_SEGMENTS_SHOWN]
            chosen[f"the widest gaps in {self.lead.metric.label}"] = widest
        selections = {
            title: [self._example(segment) for segment in segments.tolist()]
            for title, segments in chosen.items()
        }
        return render("report.html", "examples", selections)

    def _example(self, segment: int) -> tuple[str, str, list[Markup]]:
        """Return a segment's id, a line of its scores, and a card for each system of the pair."""
        metric, scores, cards = self.lead.metric, [], []
        for system in self.pair:
            name, score = self.names[system], self.lead.segment_scores[system, segment]
            scores.append(f"{name} {format_score(score, metric.card, self.x100)}")
            cards.append(highlight_html(self.corpus, name, segment, self.bleu))
        return self.corpus.ids[segment], f"{metric.title}: {', '.join(scores)}", cards

    def _compared(
        self, measurements: list[Measurement], all_pairs: bool = False
    ) -> list[MetricComparison]:
        plan = self.plan
        settings = plan.baseline, plan.test, plan.resamples, plan.seed, plan.resample_by
        return list(compare_systems(measurements, *settings, all_pairs=all_pairs).values())

    def _chart(self, figure: go.Figure) -> Markup:
        """Draw a figure in colours that suit both a light and a dark page."""
        self.charts_drawn += 1
        clear, grid = "rgba(0,0,0,0)", "rgba(128,128,128,.25)"
        figure.update_layout(
            template="none", paper_bgcolor=clear, plot_bgcolor=clear, font_color="#7d8590"
        )
        figure.update_xaxes(gridcolor=grid, zeroline=False)
        figure.update_yaxes(gridcolor=grid, zeroline=False)
        html = figure.to_html(
            config=chart_config(f"chart {self.charts_drawn}"),
            full_html=False,
            include_plotlyjs=False,
            div_id=f"chart-{self.charts_drawn}",
        )
        return Markup(html)  # Plotly has escaped the figure's texts
