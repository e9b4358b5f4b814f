"""A table, the uses of its columns and a task to a checked `Labelling`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain, groupby

import numpy as np

from ..arrays import Floats
from ..corpus import limits
from ..corpus.table import Cell, Column, Table
from ..errors import InputError
from ..wording import counted, listed, quoted
from .columns import Use
from .model import Labelling, Task
from .recognition import columns_for, is_probability_column
from .scores import decided, of_two_classes, owner_and_label
from .spans import is_span_tag
from .values import as_list, label_of, numbers_of, tidied, tokens_of, words_of

MOST_LABELS = 5_000
MOST_VALUES = 5_000_000  # items x (systems + 1)


@dataclass(frozen=True)
class _Rows:
    """The rows of a table that hold something, and what their columns are for."""

    table: Table
    kept: list[int]
    gold: Column
    systems: list[Column]
    text: Column | None

    def cells(self, column: Column) -> list[Cell]:
        return [column.cells[row] if row < len(column.cells) else "" for row in self.kept]

    def texts(self, column: Column) -> list[str]:
        return Column("", self.cells(column)).texts

    def line(self, at: int) -> int:
        return self.table.lines[self.kept[at]] if self.table.lines else self.kept[at] + 1

    def place(self, at: int, column: Column) -> str:
        if column.file:
            return f"{column.file}, line {self.line(at)}"
        return f"{self.table.place(self.kept[at])}, column {quoted(column.name)}"


def assemble(
    table: Table, uses: Mapping[str, Use], task: Task, needs_system: bool = True
) -> Labelling:
    golds, systems, texts, scores, ids = (
        columns_for(table, uses, use)
        for use in (Use.GOLD, Use.PREDICTED, Use.TEXT, Use.SCORE, Use.SENTENCE)
    )
    if len(golds) != 1:
        names = listed(quoted(column.name) for column in golds or table.columns)
        raise InputError(
            f"{table.name}: say which one column holds the gold values. It could be {names}."
            if names else f"{table.name} is empty.",
            flag="--column" * bool(names),
        )  # fmt: skip
    if needs_system and not systems and not (scores and task == Task.CLASSES):
        raise InputError(
            f"{table.name} has gold values but no predictions. Add a file or a column of them, "
            "or say which column they are in.",
            flag="--column",
        )
    limits.refuse_beyond(limits.SYSTEMS, len(systems), table.name, "systems")
    rows = _Rows(
        table,
        _filled_rows(table, [*golds, *systems], texts),
        golds[0],
        systems,
        next(iter(texts), None),
    )
    labelling = _sentences(rows, task, ids) if task.has_sentences else _items(rows, task, scores)
    _check(labelling)
    return replace(labelling, notices=table.notices + labelling.notices + _doubts(labelling))


def _filled_rows(table: Table, values: list[Column], texts: list[Column]) -> list[int]:
    filled = [[row for row, text in enumerate(c.texts) if text.strip()] for c in values + texts]
    for column, rows in zip(values, filled, strict=False):
        if not rows:
            raise InputError(
                f"{column.file or f'{table.name}, column {quoted(column.name)}'} is empty."
            )
    if table.lines is None:
        for column, rows in zip(values + texts, filled, strict=True):
            if rows and rows[-1] != filled[0][-1]:
                raise InputError(
                    f"{values[0].file} has {counted(filled[0][-1] + 1, 'line')}, but "
                    f"{column.file} has {rows[-1] + 1:,}. Each line needs its counterpart."
                )
    return sorted(set(chain(*filled)))


def _items(rows: _Rows, task: Task, score_columns: list[Column]) -> Labelling:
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
        scores, notices = _attach_scores(rows.table, given, set(gold), systems)
    texts = list(map(tidied, rows.texts(rows.text))) if rows.text else [""] * len(gold)
    places = [f"{rows.table.unit} {rows.line(at)}" for at in range(len(gold))]
    return Labelling(task, gold, systems, texts, [1] * len(gold), places, scores, notices)


def _attach_scores(
    table: Table, given: dict[str, Floats], labels: set[str], systems: dict[str, list[str]]
) -> tuple[dict[str, dict[str, Floats]], list[str]]:
    """Scores by system and label. Fills in the predictions of systems that have only scores."""
    scores: dict[str, dict[str, Floats]] = {}
    notices = []
    order = [column.name for column in table.columns]
    with_labels = [name for name in systems if systems[name]]
    for name, values in given.items():
        owner, label = owner_and_label(name, with_labels, labels)
        if name in systems:
            owner, label = name, None
        elif not owner and (":" in name or not with_labels):
            owner = name.rpartition(":")[0].strip() or ("scores" if label else name)
        elif not owner:
            before = [each for each in with_labels if order.index(each) < order.index(name)]
            owner = (before or with_labels[:1])[-1]
        if label is None and len(labels) == 2 and ":" not in name:
            label, values, notice = of_two_classes(name, values, labels, systems.get(owner))
            notices.append(notice)
        if label is None:
            notices.append(
                f"{quoted(name)} names no gold label, so it gives no curve. Name a column of scores "
                f"for its label, as in {quoted(f'{owner}:{min(labels)}', 80)}."
            )
        else:
            scores.setdefault(owner, {})[label] = values
    for owner, its_scores in scores.items():
        if not systems.get(owner):
            if len(labels) < 2 or (len(labels) > 2 and len(its_scores) < len(labels)):
                raise InputError(
                    f"{quoted(owner)} needs predicted labels, or a score for each of two or more gold labels."
                )
            systems[owner] = decided(its_scores, labels)
            rule = "a score of 0.5 or more" if len(its_scores) == 1 else "the highest score"
            notices.append(f"{quoted(owner)} gives only scores, so {rule} decides its label.")
    if not systems:
        raise InputError(f"{table.name} has no predicted labels. {' '.join(notices[:1])}")
    return scores, notices


def _sentences(rows: _Rows, task: Task, ids: list[Column]) -> Labelling:
    columns = [rows.gold, *rows.systems]
    tags = [[list(map(label_of, tokens_of(cell))) for cell in rows.cells(c)] for c in columns]
    texts = rows.cells(rows.text) if rows.text else None
    is_token_a_row = not any(len(each) > 1 for each in tags[0]) and not any(
        isinstance(cell, list) for cell in rows.cells(rows.gold)
    )
    sizes = _sentence_sizes(rows, ids, task) if is_token_a_row else [1] * len(rows.kept)
    sentence_of = np.repeat(np.arange(1, len(sizes) + 1), sizes)
    words = []
    for at, gold in enumerate(tags[0]):
        its_words = _words(texts[at], len(gold), is_token_a_row) if texts else [""] * len(gold)
        counts = [(quoted(c.name), each[at], "tag") for c, each in zip(columns, tags, strict=True)]
        for name, tokens, noun in [*counts[1:], ("the text", its_words, "word")]:
            if len(tokens) != len(gold) or (noun == "tag" and "" in tokens + gold):
                start = f", {quoted(' '.join(its_words))}" * any(its_words)
                raise InputError(
                    f"Sentence {sentence_of[at]} ({rows.table.unit} {rows.line(at)}{start}) has "
                    f"{counted(sum(map(bool, gold)), 'gold tag')}, but {name} has "
                    f"{counted(sum(map(bool, tokens)), noun)}."
                )
        words += its_words
    firsts = np.cumsum(sizes) - sizes
    lengths = np.add.reduceat([len(each) for each in tags[0]], firsts).tolist()
    places = [f"sentence {n}, {rows.table.unit} {rows.line(at)}" for n, at in enumerate(firsts, 1)]
    flat_gold, *found = ([*chain(*each)] for each in tags)
    systems = {column.name: each for column, each in zip(rows.systems, found, strict=True)}
    return Labelling(task, flat_gold, systems, words, lengths, places)


def _words(text: Cell, count: int, is_one_token: bool) -> list[str]:
    """Split at spaces if that gives a word for each tag, and otherwise at punctuation too."""
    if is_one_token:
        return [str(text).strip()] * count
    spaced = tokens_of(text) or [""] * count
    return spaced if len(spaced) >= count else words_of(text)


def _sentence_sizes(rows: _Rows, ids: list[Column], task: Task) -> list[int]:
    """Of a table with a token a row. A new id or an empty line begins a sentence."""
    keys: list[object] = [rows.line(at) - at for at in range(len(rows.kept))]
    if ids:
        current = ""
        for at, text in enumerate(rows.texts(ids[0])):
            keys[at] = current = text.strip() or current  # some files give an id only once
    sizes = [len(list(run)) for _, run in groupby(keys)]
    return [1] * len(keys) if len(sizes) == 1 and task == Task.TAGS else sizes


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
        raise InputError(
            f"{labelling.places[labelling.unit_of[at]].capitalize()}: {quoted(sides[name][at])} in "
            f"{quoted(name)} is not a BIO or BIOES tag such as B-PER or O. Mend it, or change the "
            "kind of task to tags.",
            flag="--task",
        )


def _doubts(labelling: Labelling) -> list[str]:
    """Slips that would otherwise pass for a system's errors."""
    if labelling.task == Task.NUMBERS:
        return []
    labels = sorted(
        set(chain(labelling.gold, *labelling.systems.values())),
        key=lambda each: (each.lower(), each),
    )
    twins = [run for _, each in groupby(labels, str.lower) if len(run := list(each)) > 1]
    return [
        f"{listed(map(quoted, run))} differ only in case, and count as different labels."
        for run in twins[:3]
    ]
