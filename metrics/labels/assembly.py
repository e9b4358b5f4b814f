"""A table, the uses of its columns and a task to a checked `Labelling`."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

import numpy as np

from ..arrays import Floats
from ..corpus import limits
from ..corpus.cells import tidied
from ..corpus.table import Column, Table
from ..errors import InputError
from ..wording import listed, quoted
from .columns import Use
from .model import Labelling, Task
from .recognition import columns_for, is_probability_column
from .rows import Rows, filled_rows
from .scores import attach_scores
from .sentences import tagged_sentences
from .spans import is_span_tag
from .values import as_list, label_of, numbers_of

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
        names = listed(quoted(column.name) for column in golds or table.columns)
        raise InputError(
            f"{table.name}: say which one column holds the gold values. It could be {names}.",
            flag="--column",
        )
    if needs_system and not systems and not (scores and task == Task.CLASSES):
        raise InputError(
            f"{table.name} has gold values but no predictions. Add a file or a column of them, "
            "or say which column they are in.",
            flag="--column",
        )
    limits.refuse_beyond(limits.SYSTEMS, len(systems), table.name, "systems")
    rows = Rows(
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
    return replace(labelling, notices=table.notices + labelling.notices)


def _items(rows: Rows, task: Task, score_columns: list[Column]) -> Labelling:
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
        scores, notices = attach_scores(rows.table, given, set(gold), systems)
    texts = list(map(tidied, rows.texts(rows.text))) if rows.text else [""] * len(gold)
    places = [f"{rows.table.unit} {rows.line(at)}" for at in range(len(gold))]
    return Labelling(task, gold, systems, texts, [1] * len(gold), places, scores, notices)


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
