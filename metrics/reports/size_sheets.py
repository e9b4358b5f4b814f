"""Sheets on the size of the test set and the number of references."""

from collections.abc import Iterable, Mapping, Sequence

from ..core.measurement import Measurement
from ..core.wording import counted, listed
from ..evaluation.curve import Curve
from ..evaluation.ranking import ranks
from ..evaluation.reference_count import ReferenceCurve
from ..evaluation.sufficiency import flip_rates
from .score_sheets import signatures
from .sheet import Heading, Kind, Sheet, Value, kind_of

BAND_NOTE = (
    "The band, from Low to High in the table, holds 95% of the trials. Subsets of one corpus "
    "overlap, which would shrink it to nothing at full size, so each trial is also resampled by "
    "just enough to vary as a fresh test set of that size would."
)


def curve_sheet(curves: Sequence[Curve], systems: Iterable[int]) -> Sheet:
    """List these systems' scores at each size of subset."""
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    chosen = list(systems)
    for curve in curves:
        measurement = curve.measurement
        columns = curve.mean, *curve.band, curve.segment_mean, curve.first
        for system in chosen:
            about = measurement.metric.title, list(measurement.corpus.systems)[system]
            for at, size in enumerate(curve.sizes):
                rows.append([*about, size, *(float(column[at, system]) for column in columns)])
                kinds.append(kind_of(measurement.metric.card))
    headings = [
        Heading("Metric"),
        Heading("System"),
        Heading("Size", "count"),
        Heading("Mean", "number", "The score of a random subset, averaged over the trials"),
        Heading("Low", "number"),
        Heading("High", "number"),
        Heading("Mean of segments", "number", "The segments' own scores averaged, not pooled"),
        Heading("First n", "number", "The score of the corpus's first segments"),
    ]
    measurements = [curve.measurement for curve in curves]
    notes = [BAND_NOTE, *drift_notes(measurements), *signatures(measurements)]
    return Sheet("Score by corpus size", headings, rows, notes, row_kinds=kinds)


def skipped_size_notes(curves: Sequence[Curve], asked: Sequence[int | str]) -> list[str]:
    """Say which of the sizes that were asked for have no point on a curve, and why."""
    if not curves:
        return []
    total = len(curves[0].measurement.corpus)
    sizes = sorted({size for size in asked if isinstance(size, int)})
    notes = [beyond_the_corpus(total, sizes)] if sizes and sizes[-1] > total else []
    for curve in curves:
        metric, scored = curve.measurement.metric, len(curve.measurement.scored_segments)
        if small := [size for size in sizes if size < metric.card.fewest_segments]:
            needs = counted(metric.card.fewest_segments, "segment")
            notes.append(f"{metric.label} needs {needs}, so it has no score at {_sizes(small)}.")
        if large := [size for size in sizes if scored < size <= total]:
            has = counted(scored, "segment")
            notes.append(f"{metric.label} scored {has}, so it has no score at {_sizes(large)}.")
    return notes


def beyond_the_corpus(total: int, sizes: Sequence[int]) -> str:
    """Say which sizes are larger than a corpus of `total` segments."""
    too_large = _sizes([size for size in sizes if size > total])
    return f"The corpus has {counted(total, 'segment')}, so there is no subset of {too_large}."


def _sizes(sizes: Sequence[int]) -> str:
    return listed(f"{size:,}" for size in sizes)


def drift_notes(measurements: Sequence[Measurement]) -> list[str]:
    """Warn of the metrics whose scores change with the size of the test set."""
    notes = [
        f"{each.metric.label} drifts with size: {each.metric.card.drift}"
        for each in measurements
        if each.metric.card.drift
    ]
    if frozen := [each.metric.label for each in measurements if each.metric.has_frozen_weights]:
        notes.append(f"{listed(frozen)}: the whole corpus's weights are kept in every subset.")
    return notes


def _flip_title(curve: Curve, first: int, second: int) -> str:
    """Name a metric and the system that falls behind when its ranking flips.

    Metrics can disagree on which system leads, so each names its own leader.
    """
    places, names = ranks(curve.measurement), list(curve.measurement.corpus.systems)
    ahead = names[first if places[first] <= places[second] else second]
    outcome = "a tie" if places[first] == places[second] else f"{ahead} falls behind"
    return f"{curve.measurement.metric.label}: {outcome}"


def flips_sheet(curves: Sequence[Curve], first: int, second: int) -> Sheet:
    """List how often two systems change places, by size of subset and by metric."""
    sizes = sorted({size for curve in curves for size in curve.sizes})
    headings = [Heading("Size", "count")]
    rows: list[list[Value]] = [[size] for size in sizes]
    for curve in curves:
        headings.append(Heading(_flip_title(curve, first, second), "share"))
        rates = dict(zip(curve.sizes, flip_rates(curve, first, second).tolist(), strict=True))
        for row, size in zip(rows, sizes, strict=True):
            row.append(rates.get(size))
    note = "The share of trials in which the other system comes out ahead. A tie counts half."
    return Sheet("How often the ranking flips", headings, rows, [note])


def references_sheet(curve: ReferenceCurve, measured: Mapping[str, Measurement]) -> Sheet:
    """List each system's score by the number of references."""
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for name, scores in curve.scores.items():
        title = measured[name].metric.title
        rows += [
            [title, count, *row] for count, row in zip(curve.counts, scores.tolist(), strict=True)
        ]
        kinds += [kind_of(measured[name].metric.card)] * len(curve.counts)
    systems = next(iter(measured.values())).corpus.systems
    headings = [
        Heading("Metric"),
        Heading("References", "count"),
        *(Heading(s, "number") for s in systems),
    ]
    note = (
        f"On the same {curve.segments:,} segments throughout, averaged over up to three seeded "
        "draws of the references. Scores with different numbers of references cannot be compared."
    )
    return Sheet("Score by number of references", headings, rows, [note], row_kinds=kinds)
