"""A `Part` is one file's share of a corpus: its rows, grouped into segments."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core import limits
from ..core.corpus import RatingCell, Unit
from ..core.errors import Answer, InputError
from ..core.read_spec import FileSpec, Group
from ..core.wording import quoted
from . import names
from .cells import natural_order, tidied
from .numbers import are_numbers
from .rating_words import rating_values
from .rows import Output, References, TableRows
from .runs import in_order, run_labels
from .table import Column, Role, Table, one_of

# What a table of ratings calls the columns that say whose rating a row is, and of what.
RATING_DETAILS = {"rater": names.RATER, "dimension": names.DIMENSION, "study": {"study"}}

AS_HISTORY = Answer.of("They are runs over time", "history", "yes")

_WEIGHTED = re.compile(r"(\d{1,9})\s*\|\s*(\S.*)")


class Asked(NamedTuple):
    """The questions as one run had them. Each list has an entry for each segment, or is empty."""

    sources: list[str]
    references: list[References]


@dataclass
class Part:
    """Each list has an entry for each segment, or is empty.

    A system's entry holds its samples for the segment: usually one, and none if its row is absent.
    """

    name: str
    size: int
    ids: list[str]
    sources: list[str]
    references: list[References]
    outputs: dict[str, list[tuple[Output, ...]]]
    tags: dict[str, list[str]]
    units: list[list[Unit]]
    ratings: list[RatingCell]
    repeats: list[int] = field(default_factory=list)  # segments whose second output was left out
    asked: dict[str, Asked] = field(default_factory=dict)  # by run, in a history's long table

    def rename_systems(self, new_names: Sequence[str]) -> None:
        name_of = dict(zip(self.outputs, new_names, strict=True))
        only = new_names[0] if len(new_names) == 1 else ""
        self.outputs = {name_of[name]: texts for name, texts in self.outputs.items()}
        self.asked = {name_of[name]: asked for name, asked in self.asked.items()}
        self.ratings = [r._replace(system=name_of.get(r.system, only)) for r in self.ratings]


def written_units(texts: list[str]) -> list[Unit]:
    """One content unit a line. "3 | The ferry sank." has weight 3, and a plain line weight 1."""
    lines = filter(None, (line.strip() for text in texts for line in text.split("\n")))
    return [
        Unit(found[2], int(found[1])) if (found := _WEIGHTED.fullmatch(line)) else Unit(line)
        for line in lines
    ]


def part_of(table: Table, spec: FileSpec, is_history: bool = False) -> Part:
    """Groups a table's rows into segments, as the spec says.

    In a history, a segment's source and references may differ from run to run.
    """
    rows = TableRows(table, spec)
    ids, sources, references = rows.ids(), rows.sources(), rows.lists(Role.REFERENCE)
    systems, order = _systems(rows, is_history)
    labels = rows.joined(Role.SAMPLE, " ")
    runs = list(zip(systems or [""] * len(table), labels, strict=True)) if labels else systems
    keys = _keys(spec, len(table), ids, sources, [] if is_history and sources else references, runs)
    number_of: dict[object, int] = {}
    segments = [number_of.setdefault(key, len(number_of)) for key in keys]
    limits.refuse_beyond(limits.SEGMENTS, len(number_of), table.name, "segments")
    is_grouped = len(number_of) < len(table)
    if spec.group == Group.SAMPLES:
        labels = _labels_by_turn(rows, labels, systems, segments)
    samples = _sample_numbers(labels, systems, segments)
    first_row_of: dict[int, int] = {}
    for row, segment in enumerate(segments):
        first_row_of.setdefault(segment, row)
    firsts = list(first_row_of.values())

    def first(values: list[str]) -> list[str]:
        return [values[row] for row in firsts] if is_grouped and values else values

    units = rows.lists(Role.UNITS)
    part = Part(
        name=table.name,
        size=len(firsts),
        ids=first([name or f"row {row}" for row, name in enumerate(ids, 1)]),
        sources=first(sources),
        references=references,
        outputs={},
        tags={c.name: [text.strip() for text in first(c.texts)] for c in _tags(rows, len(firsts))},
        units=[written_units(list(units[row])) for row in firsts] if units else [],
        ratings=_rating_cells(rows, segments, systems, samples),
    )
    if is_history and systems:
        limits.refuse_beyond(limits.OUTPUTS, part.size * len(order), table.name, "outputs in all")
        part.references = [references[row] for row in firsts] if references else []
        asked = _asked_by_run(part, systems, segments, sources, references)
    elif is_grouped and references:
        part.references = _grouped_references(rows, references, segments, systems, part.ids)
    for column in (columns := rows.having(Role.OUTPUT)):
        outputs = rows.outputs(column)
        if not systems and not is_grouped:
            part.outputs[column.name] = outputs
            continue
        # Where each run has several columns, each of them is a system.
        suffix = f" {column.name}" if columns[1:] else ""
        name_of = {name: name + suffix for name in order} or {"": column.name}
        part.outputs |= {name: [()] * part.size for name in name_of.values()}
        if is_history and systems:
            part.asked |= {name_of[name]: asked[name] for name in order}
        own = [name_of[name] for name in systems or [""] * len(table)]
        _spread(part, own, segments, samples, outputs)
    return part


def _systems(rows: TableRows, is_history: bool) -> tuple[list[str], list[str]]:
    """Each row's system, if columns name them, and the systems in their order."""
    runs = run_labels(rows.joined(Role.RUN, " "))
    sides = [side for side in (rows.joined(Role.SYSTEM, " "), runs) if side]
    systems = [" ".join(each).strip() for each in zip(*sides, strict=True)]
    if "" in systems:
        raise InputError(f"{rows.table.place(systems.index(''))}: the system has no name.")
    order = list(dict.fromkeys(systems))
    refuse_too_many(len(order), rows.table.name, is_history)
    if runs:
        run_of, dated = dict(zip(systems, runs, strict=True)), in_order(runs, rows.table.name)
        order.sort(key=lambda name: dated.index(run_of[name]))
        if is_history and len(order) * len(rows.having(Role.OUTPUT)) > len(dated):
            raise InputError(
                f"{rows.table.name} has several systems in one run, and a history follows one. "
                "Keep the rows, or the column of outputs, of only one."
            )
    return systems, order


def refuse_too_many(systems: int, subject: str, is_history: bool) -> None:
    if is_history:
        limits.refuse_beyond(limits.RUNS, systems, subject, "runs")
    else:
        limits.refuse_beyond(limits.SYSTEMS, systems, subject, "systems")


def _asked_by_run(
    part: Part,
    systems: list[str],
    segments: list[int],
    sources: list[str],
    references: list[References],
) -> dict[str, Asked]:
    """Each run's own sources and references. Several rows of one run each add a reference."""
    asked = {
        name: Asked([""] * len(part.sources), [()] * len(part.references)) for name in set(systems)
    }
    for name, segment, source in zip(systems, segments, sources, strict=False):
        asked[name].sources[segment] = asked[name].sources[segment] or source
    for name, segment, texts in zip(systems, segments, references, strict=False):
        known = asked[name].references[segment]
        asked[name].references[segment] = tuple(dict.fromkeys(known + texts)) if known else texts
    return asked


def _labels_by_turn(
    rows: TableRows, labels: list[str], systems: list[str], segments: list[int]
) -> list[str]:
    """Numbers the rows that nothing else tells apart. Each rater's rows are counted by themselves."""
    blank = [""] * len(segments)
    raters = zip(*(each.texts for each in _rating_details(rows) if each), blank, strict=True)
    keys = list(zip(labels or blank, systems or blank, segments, raters, strict=True))
    # Where most questions have one row, a row after a failed request is its retry.
    has_retries = 2 * len(keys) < 3 * len(set(keys))
    outputs = rows.outputs(rows.having(Role.OUTPUT)[0])
    turns: Counter[object] = Counter()
    numbered = []
    for key, samples in zip(keys, outputs, strict=True):
        numbered.append(f"{key[0]} {turns[key]}")
        turns[key] += not has_retries or any(each.text is not None for each in samples)
    return numbered


def _tags(rows: TableRows, segments: int) -> list[Column]:
    """The columns that segments can be grouped by: the tags, and two kinds with another role too."""
    # A part of the id, such as doc_id, that several segments share.
    documents = [each for each in rows.having(Role.ID) if names.names_documents(each.name)]
    documents = [each for each in documents if len(set(each.texts)) < segments]
    # Grades in words, such as good and bad. Where a segment has several rows, it has several grades.
    grades = [each for each in rows.having(Role.NUMBER) if rating_values(each.sample())]
    return rows.having(Role.TAG) + documents + (grades if segments == len(rows.table) else [])


def _sample_numbers(labels: list[str], systems: list[str], segments: list[int]) -> list[int]:
    """By row, the place from 0 of its sample among those of its system and segment."""
    if not labels:
        return [0] * len(segments)
    places: dict[tuple[str, int], dict[str, int]] = {}
    keys = list(zip(systems or [""] * len(labels), segments, strict=True))
    order = {label: natural_order(label) for label in set(labels)}
    for key, label in sorted(zip(keys, labels, strict=True), key=lambda pair: order[pair[1]]):
        its_places = places.setdefault(key, {})
        its_places.setdefault(label, len(its_places))
    return [places[key][label] for key, label in zip(keys, labels, strict=True)]


def _keys(
    spec: FileSpec,
    size: int,
    ids: list[str],
    sources: list[str],
    references: list[References],
    runs: Sequence[object],
) -> Sequence[object]:
    """What the rows of one segment share. `runs` holds each row's system and sample, if any."""
    by_group = {Group.ID: ids, Group.SOURCE: sources, Group.SAMPLES: ids or sources}
    if spec.group and (values := by_group[one_of(Group, spec.group, "group")]):
        return [value or row for row, value in enumerate(values)]
    if not runs:
        return range(size)
    # A long table without ids: a system's nth row with some texts matches the others' nth.
    seen: Counter[object] = Counter()
    keys = []
    for run, *texts in zip(runs, sources or [""] * size, references or [()] * size, strict=True):
        seen[run, *texts] += 1
        keys.append((*texts, seen[run, *texts]))
    return keys


def _grouped_references(
    rows: TableRows,
    references: list[References],
    segments: list[int],
    systems: list[str],
    ids: list[str],
) -> list[References]:
    """A segment's rows may each add a reference, but every system must have the same ones."""
    table, has_outputs = rows.table, bool(rows.having(Role.OUTPUT))
    if not systems:
        merged: dict[int, References] = {}
        for segment, texts in zip(segments, references, strict=True):
            merged[segment] = merged.get(segment, ()) + texts
            if len(merged[segment]) > limits.REFERENCES:
                merged[segment] = tuple(dict.fromkeys(merged[segment]))
                limits.refuse_beyond(
                    limits.REFERENCES, len(merged[segment]), "A segment", "or more references"
                )
        # Beside outputs, a row comes again for each rater. Without, two people wrote the same.
        return [tuple(dict.fromkeys(each)) if has_outputs else each for each in merged.values()]
    owner: dict[int, int] = {}
    merged = dict.fromkeys(segments, ())
    for row, (segment, texts) in enumerate(zip(segments, references, strict=True)):
        if texts == merged[segment] or not any(texts):
            continue
        if systems[owner.setdefault(segment, row)] == systems[row]:
            merged[segment] += tuple(text for text in texts if text not in merged[segment])
    for row, (segment, texts) in enumerate(zip(segments, references, strict=True)):
        known = merged[segment]
        if texts != known and not {*map(tidied, known), ""}.issuperset(map(tidied, texts)):
            raise InputError(
                f"{table.place(row)}: id {quoted(ids[segment] if ids else '')} has other "
                f"references than on {table.place(owner[segment]).rpartition(', ')[2]}.",
                answers=[AS_HISTORY],
            )
    return list(merged.values())


def _spread(
    part: Part,
    systems: list[str],
    segments: list[int],
    samples: list[int],
    outputs: list[tuple[Output, ...]],
) -> None:
    """Puts each row's output in its place. The first answer stays, and replaces a failed request."""
    for row in sorted(range(len(outputs)), key=samples.__getitem__):
        places, segment, sample = part.outputs[systems[row]], segments[row], samples[row]
        kept, given = places[segment], outputs[row]
        if given and (len(kept) <= sample or kept[sample].text is None):
            places[segment] = (*kept[:sample], *given)
        elif given[1:] and given != kept:
            places[segment] = (*kept, *given)
        elif given and given[0].text not in (None, kept[sample].text):
            part.repeats.append(segment)


def _rating_details(rows: TableRows) -> list[Column | None]:
    """The columns that name each row's rater, dimension and study."""
    # A column of numbers called "judge" more often holds a model's score than a rater's number.
    columns = [
        column
        for column in rows.table.columns
        if column.name.lower() != "judge" or not are_numbers(column.sample())
    ]
    return [
        next((each for each in columns if names.plain_name(each.name) in known), None)
        for known in RATING_DETAILS.values()
    ]


def _rating_cells(
    rows: TableRows, segments: list[int], systems: list[str], samples: list[int]
) -> list[RatingCell]:
    numeric = [(c, role) for role in (Role.RATING, Role.NUMBER) for c in rows.having(role)]
    if not numeric:
        return []
    details = _rating_details(rows)
    blank = [""] * len(segments)
    about = [list(map(str.strip, each.texts)) if each else blank for each in details]
    return [
        RatingCell(
            column.name, segment, text, system, rater, aspect, study, role == Role.RATING, sample
        )
        for column, role in numeric
        if column not in details  # raters are often numbered
        for segment, sample, cell, system, rater, aspect, study in zip(
            segments,
            samples,
            column.with_exact_numbers().cells,
            systems or blank,
            *about,
            strict=True,
        )
        for text in ([cell] if isinstance(cell, str) else cell)
        if text.strip()
    ]
