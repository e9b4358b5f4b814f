"""Sheets that say how the systems score, and which is better."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..core.measurement import Measurement, number_or_none
from ..core.wording import listed, quoted
from ..evaluation.ranking import best_first, ranks
from ..evaluation.significance import SIGNIFICANT, Comparison, signature_of
from .method_notes import AGAINST_BASELINE, grouping_note, method_notes
from .sheet import Heading, Kind, Sheet, Value, kind_of

TEST_HEADINGS = (
    Heading("Score", "number"),
    Heading("Low", "number", "The lower end of the 95% interval"),
    Heading("High", "number", "The upper end of the 95% interval"),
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
    """Each message once, with the metrics and the systems that it is about."""
    about: dict[tuple[str, str], list[str]] = {}
    for each in measurements:
        systems_of: dict[str, list[str]] = {each.reason: []} if each.reason else {}
        for at, name in enumerate(() if each.reason else each.corpus.systems):
            for note in each.notes_for(at):
                systems_of.setdefault(note, []).append(quoted(name))
        for message, names in systems_of.items():
            who = f" of {listed(names, 3)}" if 0 < len(names) < len(each.corpus.systems) else ""
            about.setdefault((who, message), []).append(each.metric.label)
    return [f"{listed(labels, 4)}{who}: {message}" for (who, message), labels in about.items()]


def signatures(measurements: Sequence[Measurement], resample_by: str = "") -> list[str]:
    lines = []
    for each in measurements:
        if each.rows is not None:
            lines += [signature_of(each, resample_by), *each.signatures[1:]]
    return lines


def tested_signatures(comparisons: Sequence[Comparison]) -> list[str]:
    return [
        line
        for each in comparisons
        for line in signatures([each.measurement], each.method.resample_by)
    ]


def scores_sheet(measurements: Sequence[Measurement], order: Sequence[int] | None = None) -> Sheet:
    """The scores, with a row for each system and a column for each metric."""
    names = list(measurements[0].corpus.systems)
    order = order or range(len(names))
    rows: list[list[Value]] = [
        [names[at], *(None if each.reason else float(each.scores[at]) for each in measurements)]
        for at in order
    ]
    best = {
        (order.index(system), column)
        for column, each in enumerate(measurements, 1)
        for system in best_systems(each)
        if system in order
    }
    headings = [Heading("System"), *map(metric_heading, measurements)]
    notes = reasons_and_notes(measurements) + signatures(measurements)
    return Sheet("Scores", headings, rows, notes, frozenset(best))


def transposed(sheet: Sheet, corner: str) -> Sheet:
    """The sheet with a row for each metric, which suits a few systems and many metrics."""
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
    """One metric's score beside its parts and the mean of its segment scores."""
    kind, rows = kind_of(measurement.metric.card), list[list[Value]]()
    parts: Mapping[str, float] = {}
    for at in best_first(measurement):
        sums = measurement.scored_rows[at].sum(axis=0)
        parts = measurement.metric.parts(sums[:-1], sums[-1])
        mean = np.nanmean(measurement.segment_scores[at])
        name = list(measurement.corpus.systems)[at]
        rows.append([name, *map(float, (measurement.scores[at], mean, *parts.values()))])
    headings = [Heading("System"), metric_heading(measurement), Heading("Mean of segments", kind)]
    headings += [Heading(part_title(name), kind) for name in parts]
    notes = [pooling_note(measurement), *measurement.signatures]
    return Sheet(f"{measurement.metric.label} in detail", headings, rows, notes)


def part_title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def pooling_note(measurement: Measurement) -> str:
    label = measurement.metric.label
    if np.allclose(measurement.scores, np.nanmean(measurement.segment_scores, axis=1)):
        return f"Here {label} equals the mean of its segment scores."
    return (
        f"{label} is not the mean of its segment scores: it adds up the counts of all segments "
        "and divides once, so long segments weigh more than short ones."
    )


def leaderboard_sheet(comparisons: Sequence[Comparison]) -> Sheet:
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for each in comparisons:
        measurement, places = each.measurement, ranks(each.measurement)
        names, scores = list(measurement.corpus.systems), measurement.scores
        for at in best_first(measurement):
            figures = (
                scores[at],
                each.low[at],
                each.high[at],
                scores[at] - scores[each.baseline],
                each.p[at],
            )
            about = measurement.title, places[at], names[at]
            rows.append([*about, *map(number_or_none, figures), _verdict(each, at, places)])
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
    notes += [f"{each.metric.label} is{_extent(each)}." for each in measurements if each.left_out]
    notes += frozen_weights_note(measurements, "resample")
    notes += tested_signatures(comparisons)
    return Sheet("Leaderboard", headings, rows, notes, row_kinds=kinds)


def _extent(measurement: Measurement) -> str:
    scored, total = len(measurement.scored_segments), len(measurement.corpus)
    return f" over {scored:,} of the {total:,} segments" if scored < total else ""


def frozen_weights_note(measurements: Sequence[Measurement], part: str) -> list[str]:
    metrics = (each.metric for each in measurements if each.rows is not None)
    labels = [each.label for each in metrics if each.has_corpus_weights or each.has_frozen_weights]
    return (
        [f"{listed(labels)}: the whole corpus's weights are kept in every {part}."]
        if labels
        else []
    )


def _verdict(comparison: Comparison, system: int, places: list[int]) -> str:
    if system == comparison.baseline:
        return "baseline"
    if comparison.p[system] >= SIGNIFICANT:
        return "no clear gap"
    is_ahead = places[system] < places[comparison.baseline]
    if comparison.measurement.metric.card.judges_quality:
        return "better" if is_ahead else "worse"
    return "ahead" if is_ahead else "behind"


def baseline_verdict(comparison: Comparison) -> list[str]:
    """How the other systems stand against the baseline, in a sentence."""
    measurement, places = comparison.measurement, ranks(comparison.measurement)
    names = [quoted(name) for name in measurement.corpus.systems]
    having: dict[str, list[str]] = {}
    for at in best_first(measurement):
        # One metric cannot say that a system is better, only that it is ahead on that metric.
        verdict = _verdict(comparison, at, places)
        verdict = {"better": "ahead", "worse": "behind"}.get(verdict, verdict)
        having.setdefault(verdict, []).append(names[at])
    del having["baseline"]
    clauses = [
        f"no clear gap for {listed(some, 3)}"
        if verdict == "no clear gap"
        else f"{listed(some, 3)} {'are' if some[1:] else 'is'} {verdict}"
        for verdict, some in having.items()
    ]
    opening = (
        f"Against {names[comparison.baseline]} on {measurement.metric.label}{_extent(measurement)}"
    )
    return [f"{opening}: {'; '.join(clauses)}."] if clauses else []


def verdicts_sheet(comparisons: Sequence[Comparison]) -> Sheet:
    """Systems by metrics: each system's rank, and whether it differs from the baseline."""
    marks = {"better": " ▲", "ahead": " ▲", "worse": " ▼", "behind": " ▼"}
    places = [ranks(each.measurement) for each in comparisons]
    lead = comparisons[0].measurement
    cells = [
        [f"{place}{marks.get(_verdict(each, at, its), '')}" for at, place in enumerate(its)]
        for each, its in zip(comparisons, places, strict=True)
    ]
    names = list(lead.corpus.systems)
    rows: list[list[Value]] = [
        [names[at], *(each[at] for each in cells)] for at in best_first(lead)
    ]
    headings = [
        Heading("System"),
        *(Heading(each.measurement.metric.label) for each in comparisons),
    ]
    note = "Each system's rank. ▲ is better than the baseline and ▼ worse, at p < 0.05 after Holm's correction."
    return Sheet(
        "Ranks and verdicts", headings, rows, [note, *grouping_note(comparisons[0].method)]
    )


def without_column(sheet: Sheet, column: int) -> Sheet:
    headings = sheet.headings[:column] + sheet.headings[column + 1 :]
    rows = [row[:column] + row[column + 1 :] for row in sheet.rows]
    return Sheet(sheet.title, headings, rows, sheet.notes, row_kinds=sheet.row_kinds)
