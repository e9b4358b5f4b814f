"""Sheets that say where systems differ: groups of segments, n-grams, and single segments."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..core.arrays import Ints
from ..core.corpus import Corpus
from ..core.measurement import Measurement, number_or_none
from ..core.wording import counted, quoted
from ..evaluation.breakdown import Grouping, group_scores
from ..evaluation.ngram_gaps import NgramGap
from ..evaluation.ranking import merit
from .score_sheets import frozen_weights_note, signatures
from .sheet import Heading, Kind, Sheet, Value, kind_of


def breakdown_sheet(measurements: Sequence[Measurement], grouping: Grouping) -> Sheet:
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for each in (each for each in measurements if each.rows is not None):
        scores, sizes = group_scores(each, grouping)
        for label, size, column in zip(grouping.labels, sizes, scores.T, strict=True):
            rows.append([each.metric.title, label, size, *map(number_or_none, column)])
            kinds.append(kind_of(each.metric.card))
    headings = [Heading("Metric"), Heading(grouping.title), Heading("Segments", "count")]
    headings += [Heading(name, "number") for name in measurements[0].corpus.systems]
    notes = frozen_weights_note(measurements, "group") + signatures(measurements)
    return Sheet("Scores by group", headings, rows, notes, row_kinds=kinds)


def breakdown_verdict(measurement: Measurement, grouping: Grouping, first: int, second: int) -> str:
    """In how many groups each of two systems leads, and where the gap is widest."""
    merits = merit(measurement, group_scores(measurement, grouping)[0])
    gaps, label = merits[first] - merits[second], measurement.metric.label
    names = [quoted(list(measurement.corpus.systems)[at]) for at in (first, second)]
    groups = counted(int((~np.isnan(gaps)).sum()), "group")
    if not np.nan_to_num(gaps).any():
        return f"{names[0]} and {names[1]} tie on {label} in every group."
    widest = int(np.nanargmax(abs(gaps)))
    where = f"{quoted(grouping.labels[widest])} ({grouping.title[0].lower()}{grouping.title[1:]})"
    leader = names[int(gaps[widest] < 0)]
    if abs(np.nansum(np.sign(gaps))) == (~np.isnan(gaps)).sum():
        return f"{leader} leads on {label} in every group, and by most in {where}."
    return (
        f"Of {groups}, {names[0]} leads on {label} in {(gaps > 0).sum()} and {names[1]} in "
        f"{(gaps < 0).sum()}. The widest gap is in {where}, in favour of {leader}."
    )


def ngram_sheet(
    gaps: Mapping[int, tuple[list[NgramGap], list[NgramGap]]], first: str, second: str
) -> Sheet:
    rows: list[list[Value]] = [
        [order, gap.ngram, gap.first, gap.second, gap.first - gap.second]
        for order, sides in gaps.items()
        for side in sides
        for gap in side
    ]
    headings = [Heading("Order", "count"), Heading("N-gram")]
    headings += [Heading(name, "count") for name in (first, second, "Difference")]
    note = "How often each system's use of an n-gram matched a reference, clipped as in BLEU."
    return Sheet("N-grams that differ", headings, rows, [note])


def segments_sheet(
    corpus: Corpus, measurements: Sequence[Measurement], systems: Sequence[str], segments: Ints
) -> Sheet:
    """A row for each of these segments and systems, with all its text and scores."""
    scored = [each for each in measurements if each.rows is not None]
    widest = 0 if corpus.pool else max((len(corpus.references[at]) for at in segments), default=0)
    texts = {**corpus.tags, **({"Source": corpus.sources} if corpus.sources else {})}
    names = ["Id", "System", "Output", *(f"Reference {n + 1}" for n in range(widest)), *texts]
    headings = [
        *map(Heading, names),
        *(Heading(m.metric.title, kind_of(m.metric.card)) for m in scored),
    ]
    explained = [each for each in measurements if each.reasons]
    headings += [Heading(f"{each.metric.label}: reason") for each in explained]
    numbers = [corpus.system_number(name) for name in systems]
    rows: list[list[Value]] = [
        [
            *(corpus.ids[at], name, corpus.systems[name][at]),
            *(*corpus.references[at][:widest], *[""] * widest)[:widest],
            *(column[at] for column in texts.values()),
            *(number_or_none(each.segment_scores[number, at]) for each in scored),
            *(each.reasons[number][at] for each in explained),
        ]
        for at in segments.tolist()
        for name, number in zip(systems, numbers, strict=True)
    ]
    return Sheet("Segments", headings, rows, signatures(scored))
