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
    """List each system's score on each metric in each group of segments."""
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for each in measurements:
        if each.rows is None:
            continue
        scores, sizes = group_scores(each, grouping)
        for label, size, column in zip(grouping.labels, sizes, scores.T, strict=True):
            rows.append([each.metric.title, label, size, *map(number_or_none, column)])
            kinds.append(kind_of(each.metric.card))
    headings = [Heading("Metric"), Heading(grouping.title), Heading("Segments", "count")]
    headings += [Heading(name, "number") for name in measurements[0].corpus.systems]
    notes = frozen_weights_note(measurements, "group") + signatures(measurements)
    return Sheet("Scores by group", headings, rows, notes, row_kinds=kinds)


def breakdown_verdict(measurement: Measurement, grouping: Grouping, first: int, second: int) -> str:
    """Say in how many groups each of two systems leads, and where the gap is widest."""
    scores, _ = group_scores(measurement, grouping)
    merits, label = merit(measurement, scores), measurement.metric.label
    gaps = merits[first] - merits[second]  # NaN for a group with no score
    groups = int((~np.isnan(gaps)).sum())
    first_leads, second_leads = (gaps > 0).sum(), (gaps < 0).sum()
    names = [quoted(name) for name in measurement.corpus.systems]
    if not first_leads and not second_leads:
        return f"{names[first]} and {names[second]} tie on {label} in every group."
    widest = int(np.nanargmax(abs(gaps)))
    grouped_by = grouping.title[0].lower() + grouping.title[1:]
    where = f"{quoted(grouping.labels[widest])} ({grouped_by})"
    leader = names[first if gaps[widest] > 0 else second]
    if groups in (first_leads, second_leads):
        return f"{leader} leads on {label} in every group, and by most in {where}."
    return (
        f"Of {counted(groups, 'group')}, {names[first]} leads on {label} in {first_leads} and "
        f"{names[second]} in {second_leads}. The widest gap is in {where}, in favour of {leader}."
    )


def ngram_sheet(
    gaps: Mapping[int, tuple[list[NgramGap], list[NgramGap]]], first: str, second: str
) -> Sheet:
    """List the n-grams that one of two systems matches more often than the other."""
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
    """List each of these segments and systems, with all its texts and scores."""
    scored = [each for each in measurements if each.rows is not None]
    judges = [each for each in measurements if each.reasons]
    reference_columns = 0
    if not corpus.pool:
        reference_columns = max((len(corpus.references[each]) for each in segments), default=0)
    other_texts = dict(corpus.tags)
    if corpus.sources:
        other_texts["Source"] = corpus.sources

    headings = [Heading("Id"), Heading("System"), Heading("Output")]
    headings += [Heading(f"Reference {number + 1}") for number in range(reference_columns)]
    headings += [Heading(name) for name in other_texts]
    headings += [Heading(each.metric.title, kind_of(each.metric.card)) for each in scored]
    headings += [Heading(f"{each.metric.label}: reason") for each in judges]
    numbers = {name: corpus.system_number(name) for name in systems}
    rows = []
    for segment in segments.tolist():
        references = list(corpus.references[segment][:reference_columns])
        references += [""] * (reference_columns - len(references))
        for name, system in numbers.items():
            row: list[Value] = [corpus.ids[segment], name, corpus.systems[name][segment]]
            row += references
            row += [texts[segment] for texts in other_texts.values()]
            row += [number_or_none(each.segment_scores[system, segment]) for each in scored]
            row += [each.reasons[system][segment] for each in judges]
            rows.append(row)
    return Sheet("Segments", headings, rows, signatures(scored))
