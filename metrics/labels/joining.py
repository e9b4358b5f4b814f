"""CoNLL and CoNLL-U files side by side, as one table of words, gold tags and systems."""

from dataclasses import replace
from pathlib import PurePath

from ..core.errors import InputError
from ..core.wording import counted, listed, quoted
from ..reading.table import Column, Role, Table, unique_names
from .conll import word_column
from .spans import is_span_tag, type_of


def has_both(table: Table) -> bool:
    """Whether the last two columns are gold and predicted, and not, say, word and tag."""
    if len(table.columns) < 2:
        return False
    gold, found = ({tag for cell in c.cells for tag in cell} for c in table.columns[-2:])
    if all(map(is_span_tag, gold | found)):
        # CoNLL-2003's own files end in chunks and entities, which have no type in common.
        one, other = ({type_of(tag) for tag in side} - {""} for side in (gold, found))
        return bool(one & other) or min(len(one), len(other)) < 2
    return 3 * len(gold & found) >= min(len(gold), len(found)) > 0 and (
        len(table.columns) > 2 or len(gold) <= 2 * len(found)
    )


def joined(tables: list[Table], gold: int | None) -> Table:
    """Joins CoNLL files into one table.

    With a `gold` file, each file's last column counts. Otherwise each ends in gold, predicted.
    """
    base = tables[gold or 0]
    front = base.columns[: -2 if gold is None else -1]
    words = word_column(front)
    notices = [
        notice
        for table in tables
        if table is not base
        for notice in _check_alignment(base, table, words)
    ]
    columns = [
        replace(c, name="word", role=Role.SOURCE) if c is words else replace(c, role=Role.IGNORE)
        for c in front
    ]
    columns.append(Column("gold", base.columns[len(front)].cells, Role.REFERENCE))
    systems = [table for at, table in enumerate(tables) if at != gold]
    for table, name in zip(systems, _system_names(systems), strict=True):
        if gold is None:
            _require_same_gold(base, table)
        columns.append(Column(name, table.columns[-1].cells, Role.OUTPUT))
    names = unique_names([column.name for column in columns])
    columns = [replace(column, name=name) for column, name in zip(columns, names, strict=True)]
    return Table(base.name, columns, base.lines, notices=notices)


def _system_names(tables: list[Table]) -> list[str]:
    stems = [PurePath(table.name).stem for table in tables]
    return stems if len(set(stems)) == len(stems) else [table.name for table in tables]


def _check_alignment(base: Table, other: Table, words: Column | None) -> list[str]:
    """Refuses unequal token counts. Gives a notice where only the words differ."""
    ours, theirs = base.columns[-1].cells, other.columns[-1].cells
    for row, (one, two) in enumerate(zip(ours, theirs, strict=False)):
        if len(one) != len(two):
            start = f" ({quoted(' '.join(words.cells[row]))})" if words else ""
            raise InputError(
                f"Sentence {row + 1}{start} has {counted(len(one), 'token')} in "
                f"{base.place(row)}, but {len(two):,} in {other.place(row)}."
            )
    if len(ours) != len(theirs):
        raise InputError(
            f"{base.name} has {counted(len(ours), 'sentence')}, but {other.name} has "
            f"{len(theirs):,}: sentence {min(len(ours), len(theirs)) + 1} is in only one of them."
        )
    its_words = word_column(other.columns[:-1])
    if not words or not its_words:
        return []
    pairs = enumerate(zip(words.cells, its_words.cells, strict=True), 1)
    differing = [number for number, (one, two) in pairs if one != two]
    notice = f"The words of {other.name} differ from {base.name}'s in sentence {listed(differing)}."
    return [notice] if differing else []


def _require_same_gold(base: Table, other: Table) -> None:
    pairs = zip(base.columns[-2].cells, other.columns[-2].cells, strict=True)
    if (row := next((row for row, (one, two) in enumerate(pairs) if one != two), None)) is not None:
        raise InputError(
            f"The gold tags of sentence {row + 1} differ between {base.place(row)} and "
            f"{other.place(row)}. Systems can be compared only on the same gold tags."
        )
