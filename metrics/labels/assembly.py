"""Builds a checked `Labelling` from a table, the uses of its columns and a task."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain

import numpy as np

from ..core import limits
from ..core.arrays import Floats
from ..core.errors import AmbiguousInput, Answer, InputError, Setting
from ..core.wording import listed, quoted
from ..reading.cells import as_list, tidied
from ..reading.names import is_usual_name, role_by_name
from ..reading.numbers import numbers_of
from ..reading.table import Column, Role, Table
from .columns import Use
from .model import Labelling, Task
from .recognition import columns_for, is_probability_column
from .rows import LabelRows, filled_rows
from .scores import attach_scores
from .sentences import tagged_sentences
from .spans import is_span_tag
from .values import TRUTH_VALUES, label_of

MOST_LABELS = 5_000
MOST_VALUES = 5_000_000  # items x (systems + 1)


def assemble(
    table: Table, uses: Mapping[str, Use], task: Task, needs_system: bool = True
) -> Labelling:
    golds, systems, texts, scores, ids = (
        columns_for(table, uses, use)
        for use in (Use.GOLD, Use.PREDICTED, Use.TEXT, Use.SCORE, Use.SENTENCE)
    )
    if not any(column.cells for column in table.columns):
        raise InputError(f"{table.name} is empty.")
    if len(golds) != 1:
        raise _which_is_gold(table, golds, systems)
    if needs_system and not systems and not (scores and task == Task.CLASSES):
        raise InputError(
            f"{table.name} has gold values but no predictions. Add a file or a column of them, "
            f"or say which of {table.column_list} they are in.",
            flag="--column",
        )
    limits.refuse_beyond(limits.SYSTEMS, len(systems), table.name, "systems")
    rows = LabelRows(
        table,
        filled_rows(table, [*golds, *systems], texts),
        golds[0],
        systems,
        next(iter(texts), None),
    )
    labelling = (
        tagged_sentences(rows, task, ids) if task.has_sentences else _items(rows, task, scores)
    )
    _check(labelling)
    notices = [*table.notices, *_open_choices(table, golds[0], systems), *labelling.notices]
    return replace(labelling, notices=notices)


def _which_is_gold(table: Table, golds: list[Column], systems: list[Column]) -> AmbiguousInput:
    """Where several columns could be the gold one, the others hold predictions."""
    candidates = golds or [each for each in table.columns if each not in systems] or table.columns
    answers = []
    for column in candidates:
        others = [
            Setting("column", Use.PREDICTED, c.name) for c in golds if c is not column and c.role
        ]
        answers.append(
            Answer(quoted(column.name), (Setting("column", Use.GOLD, column.name), *others))
        )
    could_be = listed((each.label for each in answers), most=20, conjunction="or")
    text = f"{table.name}: Which column holds the gold values? It could be {could_be}."
    return AmbiguousInput(text, "--column", answers)


def _open_choices(table: Table, gold: Column, systems: list[Column]) -> Iterator[str]:
    """What the names of a table's columns leave in doubt."""
    names = [gold.name, *(each.name for each in systems)]
    if not gold.role and not gold.name.startswith("column ") and not any(map(is_usual_name, names)):
        yield f"No name says which column is gold. Check that it is {quoted(gold.name)}."
    for column in table.columns:
        if role_by_name(column.name) == Role.SYSTEM and column not in systems:
            if 1 < (count := len(set(column.texts))) < len(table) / 2 + 1:
                yield (
                    f"{quoted(column.name)} names {count} systems, but all rows are scored as one. "
                    "To compare them, give each a column of predictions."
                )


def _items(rows: LabelRows, task: Task, score_columns: list[Column]) -> Labelling:
    def numbers(column: Column) -> list[float]:
        return numbers_of(rows.texts(column), lambda at: rows.place(at, column))

    def values(column: Column) -> list[str]:
        for at, cell in enumerate(rows.cells(column)):
            if len(as_list(cell) or ()) > 1:
                raise InputError(
                    f"{rows.place(at, column)}: several values, where one is expected. "
                    "For a tag on each token, change the kind of task.",
                    flag="--task",
                )
        if task == Task.NUMBERS:
            return list(map(repr, numbers(column)))
        labels = list(map(label_of, rows.texts(column)))
        if "" in labels:
            raise InputError(f"{rows.place(labels.index(''), column)}: the label is missing.")
        return labels

    gold = values(rows.gold)
    systems = {column.name: values(column) for column in rows.systems}
    scores: dict[str, dict[str, Floats]] = {}
    notices: list[str] = []
    if task == Task.CLASSES:
        undecided = [c for c in rows.systems if is_probability_column(set(gold), systems[c.name])]
        for column in undecided:
            systems[column.name] = []
        columns = [c for c in rows.table.columns if c in score_columns or c in undecided]
        given = {column.name: np.array(numbers(column)) for column in columns}
        respelled = _spell_truth_as_gold(gold, systems)
        scores, notices = attach_scores(rows.table, given, set(gold), systems)
        notices += respelled
    texts = list(map(tidied, rows.texts(rows.text))) if rows.text else [""] * len(gold)
    places = [f"{rows.table.unit} {rows.line(at)}" for at in range(len(gold))]
    return Labelling(task, gold, systems, texts, [1] * len(gold), places, scores, notices)


def _spell_truth_as_gold(gold: list[str], systems: dict[str, list[str]]) -> list[str]:
    """Where labels are 0 and 1 or False and True, respells them all one way, and says so."""
    labels = set(chain(gold, *systems.values()))
    if not {label.lower() for label in labels} <= set(TRUTH_VALUES):
        return []
    spelling: dict[bool, str] = {}
    for label in chain(gold, *systems.values()):
        spelling.setdefault(TRUTH_VALUES[label.lower()], label)
    changed = {label: spelling[TRUTH_VALUES[label.lower()]] for label in sorted(labels)}
    for values in (gold, *systems.values()):
        values[:] = map(changed.__getitem__, values)
    pairs = [f"{quoted(old)} as {quoted(new)}" for old, new in changed.items() if old != new]
    return [f"Read {listed(pairs)}."] if pairs else []


def _check(labelling: Labelling) -> None:
    sides = {"gold": labelling.gold, **labelling.systems}
    limits.refuse_beyond(MOST_VALUES, len(labelling.gold) * len(sides), "The input", "values")
    if not labelling.gold:
        raise InputError("There are no gold values.")
    if labelling.task == Task.NUMBERS:
        return
    labels = set(chain(labelling.gold, *labelling.systems.values()))
    limits.refuse_beyond(MOST_LABELS, len(labels), "The input", "different labels")
    if labelling.task == Task.SPANS and (odd := {tag for tag in labels if not is_span_tag(tag)}):
        name, at = next(
            (n, at) for n, tags in sides.items() for at, t in enumerate(tags) if t in odd
        )
        unit = labelling.unit_of[at]
        raise InputError(
            f"{labelling.places[unit].capitalize()}: tag {at - labelling.starts[unit] + 1}, "
            f"{quoted(sides[name][at])} in {quoted(name)}, is not a BIO or BIOES tag such as "
            "B-PER or O. Mend it, or change the kind of task to tags.",
            flag="--task",
        )
