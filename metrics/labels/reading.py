"""Files of labels to one table: picks the reader that suits them, and joins several files."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import PurePath

from ..corpus import limits
from ..corpus.decoding import decode
from ..corpus.reading import TABLE_SUFFIXES, Format, read_line_files, read_table
from ..corpus.table import Column, File, Role, Table, unique_names
from ..errors import InputError
from ..wording import counted, listed, quoted
from .columns import is_usual_name, names_gold
from .conll import looks_like_conll, looks_like_conllu, read_conll, read_conllu, word_column
from .header import with_header
from .spans import is_span_tag

Given = Sequence[tuple[File, Role | None]]

_CONLL_SUFFIXES = {".conll", ".iob", ".iob2", ".bio", ".bioes"}


class Layout(StrEnum):
    TABLE = "table"
    LINES = "lines"
    CONLL = "conll"
    CONLLU = "conllu"


@dataclass(frozen=True)
class LabelFormat(Format):
    layout: Layout | None = None
    field: str = "upos"  # of CoNLL-U


def read_labels(given: Given, how: LabelFormat) -> Table:
    """A file whose role is REFERENCE, or whose name says so, holds the gold values."""
    if not given:
        raise InputError("There is nothing to read: give a table, CoNLL files or line files.")
    files = [file for file, _ in given]
    limits.refuse_beyond(limits.SYSTEMS + 1, len(files), "The input", "files")
    layout, gold = layout_of(files, how), _gold_file(given)
    if layout == Layout.TABLE:
        if len(files) > 1:
            raise InputError("Give one table alone, with a column for gold and for each system.")
        return with_header(read_table(files[0], replace(how, header=False)), how.header)
    if layout == Layout.LINES:
        roles = [Role.REFERENCE if at == (gold or 0) else Role.OUTPUT for at in range(len(files))]
        return read_line_files(list(zip(files, roles, strict=True)), how)
    tables, notices = [], []
    for file in files:
        text, its_notices = decode(file.name, file.data, how.encoding)
        notices += its_notices
        is_conllu = layout == Layout.CONLLU
        tables.append(
            read_conllu(file.name, text, how.field) if is_conllu else read_conll(file.name, text)
        )
    if gold is None and (layout == Layout.CONLLU or not all(map(_has_both, tables))):
        gold = 0
    elif len(tables) == 1 and layout == Layout.CONLL and _has_both(tables[0]):
        gold = None
    joined = _joined(tables, gold)
    return replace(joined, notices=notices + joined.notices)


def read_sentences(given: Given, how: LabelFormat) -> Table:
    """For a tagger: whatever has words in it, or a line file of sentences and one of gold tags."""
    gold = _gold_file(given) if len(given) > 1 else None
    texts = [file for at, (file, _) in enumerate(given) if at != gold]
    if len(texts) != 1 or layout_of(texts, how, may_be_prose=True) != Layout.LINES:
        return read_labels(given, how)
    roles = [(f, Role.REFERENCE if at == gold else Role.SOURCE) for at, (f, _) in enumerate(given)]
    return read_line_files(roles, how)


def layout_of(files: Sequence[File], how: LabelFormat, may_be_prose: bool = False) -> Layout:
    for file in files:
        limits.refuse_beyond(limits.FILE_BYTES, len(file.data), file.name, "bytes")
    if how.layout:
        return how.layout
    needs_columns = len(files) == 1 and not may_be_prose
    layouts = [_own_layout(file, how, needs_columns) for file in files]
    return next(
        each
        for each in (Layout.TABLE, Layout.CONLLU, Layout.CONLL, Layout.LINES)
        if each in layouts
    )


def _own_layout(file: File, how: LabelFormat, needs_columns: bool) -> Layout:
    suffix = PurePath(file.name).suffix.lower()
    if suffix in TABLE_SUFFIXES - {".tsv", ".tab"}:
        return Layout.TABLE
    text = decode(file.name, file.data, how.encoding)[0]
    if suffix == ".conllu" or looks_like_conllu(text):
        return Layout.CONLLU
    if suffix in _CONLL_SUFFIXES:
        return Layout.CONLL
    starts = text.lstrip()[:5000].split("\n")[:4]
    has_header = any(sum(map(is_usual_name, line.split("\t"))) > 1 for line in starts)
    is_json = "".join(starts).replace(" ", "").startswith(('{"', "[{"))
    if not (has_header or is_json or how.header) and looks_like_conll(text):
        return Layout.CONLL
    has_separator = any(mark in starts[0] for mark in "\t,;")
    if suffix in TABLE_SUFFIXES or is_json or (needs_columns and has_separator):
        return Layout.TABLE
    return Layout.CONLL if needs_columns and len(starts[0].split()) > 1 else Layout.LINES


def _gold_file(given: Given) -> int | None:
    marked = [at for at, (_, role) in enumerate(given) if role == Role.REFERENCE]
    named = [at for at, (file, _) in enumerate(given) if names_gold(PurePath(file.name).name)]
    return next(iter(marked + named), None)


def _has_both(table: Table) -> bool:
    """Whether the last two columns are gold and predicted, and not, say, word and tag."""
    if len(table.columns) < 2:
        return False
    gold, found = ({tag for cell in c.cells for tag in cell} for c in table.columns[-2:])
    if all(map(is_span_tag, gold | found)):
        return True
    return 3 * len(gold & found) >= min(len(gold), len(found)) > 0 and (
        len(table.columns) > 2 or len(gold) <= 2 * len(found)
    )


def _joined(tables: list[Table], gold: int | None) -> Table:
    """With a `gold` file, each file's last column counts. Otherwise each ends in gold, predicted."""
    base = tables[gold or 0]
    front = base.columns[: -2 if gold is None else -1]
    words = word_column(front)
    notices = [
        notice for table in tables if table is not base for notice in _compared(base, table, words)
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


def _compared(base: Table, other: Table, words: Column | None) -> list[str]:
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
    return [notice] * bool(differing)


def _require_same_gold(base: Table, other: Table) -> None:
    pairs = zip(base.columns[-2].cells, other.columns[-2].cells, strict=True)
    if (row := next((row for row, (one, two) in enumerate(pairs) if one != two), None)) is not None:
        raise InputError(
            f"The gold tags of sentence {row + 1} differ between {base.place(row)} and "
            f"{other.place(row)}. Systems can be compared only on the same gold tags."
        )
