"""Sheets that say how the systems score, and which is better."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..core.measurement import Measurement, number_or_none
from ..core.wording import listed, quoted
from ..evaluation.ranking import best_first, ranks
from ..evaluation.significance import SIGNIFICANT, MetricComparison, signature_of
from .method_notes import AGAINST_BASELINE, grouping_note, method_notes
from .sheet import Heading, Kind, Sheet, Value, kind_of

SCORE_HEADINGS = (
    Heading("Score", "number"),
    Heading("Low", "number", "The lower end of the 95% interval"),
    Heading("High", "number", "The upper end of the 95% interval"),
)
TEST_HEADINGS = (
    *SCORE_HEADINGS,
    Heading("Gap", "number", "The score less the baseline's"),
    Heading("p", "p", "After Holm's correction for testing several systems"),
)


def metric_heading(measurement: Measurement) -> Heading:
    card = measurement.metric.card
    return Heading(measurement.title, kind_of(card), card.idea)


def best_systems(measurement: Measurement) -> set[int]:
    """Return the systems to set in bold. There are none if all tie or the metric only describes."""
    if measurement.reason or not measurement.metric.card.judges_quality:
        return set()
    places = ranks(measurement)
    if max(places) == 1:
        return set()
    return {system for system, place in enumerate(places) if place == 1}


def reasons_and_notes(measurements: Sequence[Measurement]) -> list[str]:
    """List the metrics' notes, and their reasons for giving no score.

    Each message comes once, after the metrics and the systems that it is about.
    """
    labels: dict[tuple[str, str], list[str]] = {}
    for each in measurements:
        for whose, message in _messages(each):
            labels.setdefault((whose, message), []).append(each.metric.label)
    return [f"{listed(some, 4)}{whose}: {message}" for (whose, message), some in labels.items()]


def _messages(measurement: Measurement) -> list[tuple[str, str]]:
    """Return a metric's messages. One that is not about all systems comes with " of A and B"."""
    if measurement.reason:
        return [("", measurement.reason)]
    systems = measurement.corpus.systems
    names_by_note: dict[str, list[str]] = {}
    for system, name in enumerate(systems):
        for note in measurement.notes_for(system):
            names_by_note.setdefault(note, []).append(quoted(name))
    return [
        (f" of {listed(names, 3)}" if len(names) < len(systems) else "", note)
        for note, names in names_by_note.items()
    ]


def signatures(measurements: Sequence[Measurement], resample_by: str = "") -> list[str]:
    lines = []
    for each in measurements:
        if each.rows is not None:
            lines += [signature_of(each, resample_by), *each.signatures[1:]]
    return lines


def tested_signatures(comparisons: Sequence[MetricComparison]) -> list[str]:
    """Return the metrics' signatures, with what each comparison resampled by."""
    return [
        line
        for each in comparisons
        for line in signatures([each.measurement], each.method.resample_by)
    ]


def scores_sheet(measurements: Sequence[Measurement], order: Sequence[int] | None = None) -> Sheet:
    """List the scores, with a row for each system and a column for each metric."""
    names = list(measurements[0].corpus.systems)
    order = order or range(len(names))
    rows: list[list[Value]] = []
    for system in order:
        scores = [None if each.reason else float(each.scores[system]) for each in measurements]
        rows.append([names[system], *scores])
    best = set()
    for column, each in enumerate(measurements, 1):
        leaders = best_systems(each)
        best |= {(row, column) for row, system in enumerate(order) if system in leaders}
    headings = [Heading("System"), *map(metric_heading, measurements)]
    notes = reasons_and_notes(measurements) + signatures(measurements)
    return Sheet("Scores", headings, rows, notes, frozenset(best))


def transposed(sheet: Sheet, corner: str) -> Sheet:
    """Turn a sheet of scores to have a row for each metric. `corner` heads the first column."""
    names, *columns = zip(*sheet.rows, strict=True)
    return Sheet(
        sheet.title,
        [Heading(corner), *(Heading(str(name), "number") for name in names)],
        [
            [heading.name, *column]
            for heading, column in zip(sheet.headings[1:], columns, strict=True)
        ],
        sheet.notes,
        frozenset((column - 1, row + 1) for row, column in sheet.best),
        [heading.kind for heading in sheet.headings[1:]],
    )


def details_sheet(measurement: Measurement) -> Sheet:
    """List one metric's score beside its parts and the mean of its segment scores."""
    kind, names = kind_of(measurement.metric.card), list(measurement.corpus.systems)
    rows: list[list[Value]] = []
    parts: Mapping[str, float] = {}
    for system in best_first(measurement):
        sums = measurement.scored_rows[system].sum(axis=0)
        statistics, segments = sums[:-1], sums[-1]
        parts = measurement.metric.parts(statistics, segments)
        mean = np.nanmean(measurement.segment_scores[system])
        figures = measurement.scores[system], mean, *parts.values()
        rows.append([names[system], *map(float, figures)])
    headings = [Heading("System"), metric_heading(measurement), Heading("Mean of segments", kind)]
    headings += [Heading(name.replace("_", " ").capitalize(), kind) for name in parts]
    notes = [pooling_note(measurement), *measurement.signatures]
    return Sheet(f"{measurement.metric.label} in detail", headings, rows, notes)


def pooling_note(measurement: Measurement) -> str:
    """Say whether the score is the mean of its segment scores, and if not, why."""
    label = measurement.metric.label
    if np.allclose(measurement.scores, np.nanmean(measurement.segment_scores, axis=1)):
        return f"Here {label} equals the mean of its segment scores."
    return (
        f"{label} is not the mean of its segment scores: it adds up the counts of all segments "
        "and divides once, so long segments weigh more than short ones."
    )


def leaderboard_sheet(comparisons: Sequence[MetricComparison]) -> Sheet:
    """List each metric's systems, best first, with intervals and tests against the baseline."""
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for each in comparisons:
        measurement, places = each.measurement, ranks(each.measurement)
        names, scores = list(measurement.corpus.systems), measurement.scores
        for system in best_first(measurement):
            gap = scores[system] - scores[each.baseline]
            figures = scores[system], each.low[system], each.high[system], gap, each.p[system]
            about = measurement.title, places[system], names[system]
            rows.append([*about, *map(number_or_none, figures), _verdict(each, system, places)])
            kinds.append(kind_of(measurement.metric.card))
    headings = [
        Heading("Metric"),
        Heading("Rank", "count"),
        Heading("System"),
        *TEST_HEADINGS,
        Heading("Verdict", help="Against the baseline, at p < 0.05"),
    ]
    tests = len(comparisons[0].p) - 1 if comparisons else 0
    notes = method_notes(comparisons, AGAINST_BASELINE, tests)
    measurements = [each.measurement for each in comparisons]
    notes += [
        f"{each.metric.label} is{_segments_covered(each)}."
        for each in measurements
        if each.left_out
    ]
    notes += frozen_weights_note(measurements, "resample")
    notes += tested_signatures(comparisons)
    return Sheet("Leaderboard", headings, rows, notes, row_kinds=kinds)


def _segments_covered(measurement: Measurement) -> str:
    """Return " over 90 of the 100 segments", or "" if the metric scored them all."""
    scored, total = len(measurement.scored_segments), len(measurement.corpus)
    return f" over {scored:,} of the {total:,} segments" if scored < total else ""


def frozen_weights_note(measurements: Sequence[Measurement], part: str) -> list[str]:
    """Name the metrics that keep the whole corpus's weights in each `part`, such as "resample"."""
    metrics = (each.metric for each in measurements if each.rows is not None)
    labels = [each.label for each in metrics if each.has_corpus_weights or each.has_frozen_weights]
    if not labels:
        return []
    return [f"{listed(labels)}: the whole corpus's weights are kept in every {part}."]


def _standing(comparison: MetricComparison, system: int, places: list[int]) -> str:
    """Return "baseline", or how a system stands against it: "ahead", "behind" or "no clear gap"."""
    if system == comparison.baseline:
        return "baseline"
    if comparison.p[system] >= SIGNIFICANT:
        return "no clear gap"
    return "ahead" if places[system] < places[comparison.baseline] else "behind"


def _verdict(comparison: MetricComparison, system: int, places: list[int]) -> str:
    """Return the system's standing, as "better" or "worse" if the metric judges quality."""
    standing = _standing(comparison, system, places)
    if comparison.measurement.metric.card.judges_quality:
        return {"ahead": "better", "behind": "worse"}.get(standing, standing)
    return standing


def baseline_verdict(comparison: MetricComparison) -> list[str]:
    """Say in one sentence how the others stand against the baseline. A lone system gets none."""
    measurement, places = comparison.measurement, ranks(comparison.measurement)
    names = [quoted(name) for name in measurement.corpus.systems]
    by_standing: dict[str, list[str]] = {}
    for system in best_first(measurement):
        if system != comparison.baseline:
            by_standing.setdefault(_standing(comparison, system, places), []).append(names[system])
    clauses = []
    for standing, some in by_standing.items():
        if standing == "no clear gap":
            clauses.append(f"no clear gap for {listed(some, 3)}")
        else:
            clauses.append(f"{listed(some, 3)} {'are' if len(some) > 1 else 'is'} {standing}")
    metric = measurement.metric.label + _segments_covered(measurement)
    opening = f"Against {names[comparison.baseline]} on {metric}"
    return [f"{opening}: {'; '.join(clauses)}."] if clauses else []


def verdicts_sheet(comparisons: Sequence[MetricComparison]) -> Sheet:
    """Give each system's rank on each metric, marked where it differs from the baseline."""
    lead = comparisons[0].measurement
    names, order = list(lead.corpus.systems), best_first(lead)
    headings = [Heading("System")]
    rows: list[list[Value]] = [[names[system]] for system in order]
    for comparison in comparisons:
        headings.append(Heading(comparison.measurement.metric.label))
        places = ranks(comparison.measurement)
        for row, system in zip(rows, order, strict=True):
            mark = {"ahead": " ▲", "behind": " ▼"}.get(_standing(comparison, system, places), "")
            row.append(f"{places[system]}{mark}")
    notes = [
        "Each system's rank. ▲ is better than the baseline and ▼ worse, at p < 0.05 after Holm's correction.",
        *grouping_note(comparisons[0].method),
    ]
    return Sheet("Ranks and verdicts", headings, rows, notes)


def without_column(sheet: Sheet, column: int) -> Sheet:
    headings = sheet.headings[:column] + sheet.headings[column + 1 :]
    rows = [row[:column] + row[column + 1 :] for row in sheet.rows]
    return Sheet(sheet.title, headings, rows, sheet.notes, row_kinds=sheet.row_kinds)
