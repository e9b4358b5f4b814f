"""Files of labels to one table: picks the reader that suits them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from ..core import limits
from ..core.errors import InputError
from ..core.file import File
from ..core.read_spec import FileSpec
from ..core.wording import listed
from ..reading import names
from ..reading.files import distinct_stems
from ..reading.guessing.draft import Draft
from ..reading.input_file import input_files
from ..reading.names import is_usual_name, words_of
from ..reading.numbers import are_numbers
from ..reading.opened import TABLE_SUFFIXES, Format, Opened, read_table
from ..reading.table import Role, Table
from .columns import names_gold
from .conll import (
    has_header,
    looks_like_conll,
    looks_like_conllu,
    read_as_grid,
    read_conll,
    read_conllu,
)
from .joining import has_both, joined
from .line_files import as_meant
from .tables import joined_tables

Given = Sequence[tuple[File, Role | None]]

_CONLL_SUFFIXES = {".conll", ".iob", ".iob2", ".bio", ".bioes", ".bmes"}
_PREDICTIONS = names.PREDICTED | {
    "guess",
    "guesses",
    "hat",
    "submission",
    "result",
    "results",
    "run",
}
_TEST_SET = names.LABEL | {"test", "dev", "val", "valid", "key", "solution", "annotations"}


class LabelLayout(StrEnum):
    TABLE = "table"
    LINES = "lines"
    CONLL = "conll"
    CONLLU = "conllu"


def read_labels(given: Given, asked: FileSpec, field: str = "upos") -> tuple[Table, FileSpec]:
    """The files as one table, and how they were read. `field` is the one to take from CoNLL-U.

    A file whose role is REFERENCE, or whose name says so, holds the gold values.
    """
    if not given:
        raise InputError("There is nothing to read: give a table, CoNLL files or line files.")
    limits.refuse_beyond(limits.SYSTEMS + 1, len(given), "The input", "files")
    files = [Opened(file, asked.encoding) for file, _ in given]
    layout, gold = _layout_of(files, asked), _gold_file(given)
    spec = replace(asked, layout=layout)
    if layout == LabelLayout.TABLE and len(files) == 1:
        return read_table(given[0][0], spec)
    likely = _likeliest_gold_file(files) if gold is None else gold
    if layout == LabelLayout.TABLE:
        drafts = _drafts(given, asked)
        spec = replace(drafts[likely].spec, layout=layout)
        table = joined_tables(drafts.pop(likely), drafts)
    elif layout == LabelLayout.LINES:
        roles = [Role.REFERENCE if at == likely else Role.OUTPUT for at in range(len(files))]
        table = as_meant(_line_files(given, files, roles))
    elif layout == LabelLayout.CONLLU:
        table = joined([read_conllu(each.name, each.text, field) for each in files], likely)
    elif len(files) == 1:
        table = _one_conll_file(files[0].name, files[0].text, asked.header)
    else:
        tables = [read_conll(each.name, each.text) for each in files]
        table = joined(tables, likely if gold is None and not all(map(has_both, tables)) else gold)
    guesses = [guess for each in files for guess in each.encoding_guess]
    return replace(table, notices=guesses + table.notices), spec


def read_sentences(given: Given, asked: FileSpec, field: str = "upos") -> tuple[Table, FileSpec]:
    """Reads a tagger's input: any file with words, or line files of sentences and gold tags."""
    gold = _gold_file(given) if len(given) > 1 else None
    files = [Opened(file, asked.encoding) for file, _ in given]
    texts = [file for at, file in enumerate(files) if at != gold]
    if len(texts) != 1 or _layout_of(texts, asked, may_be_prose=True) != LabelLayout.LINES:
        return read_labels(given, asked, field)
    roles = [Role.REFERENCE if at == gold else Role.SOURCE for at in range(len(files))]
    return _line_files(given, files, roles), replace(asked, layout=LabelLayout.LINES)


def _drafts(given: Given, asked: FileSpec) -> list[Draft]:
    """Each file as a table, or as lines if it has just one column of them."""
    asked = replace(asked, columns={})  # those are of the joined table
    drafts = []
    for each in input_files([file for file, _ in given], [asked] * len(given)):
        is_table = _own_layout(each.opened, bool(asked.header), False) == LabelLayout.TABLE
        spec = each.opened.suggest(asked) if is_table else asked
        drafts.append(Draft(each, replace(spec, layout="table" if is_table else "lines")))
    return drafts


def _line_files(given: Given, files: list[Opened], roles: list[Role]) -> Table:
    stems = distinct_stems([file for file, _ in given])
    columns = [
        replace(file.line_column(stem), role=role)
        for file, stem, role in zip(files, stems, roles, strict=True)
    ]
    return Table(listed(file.name for file in files), columns)


def _one_conll_file(name: str, text: str, header: bool | None) -> Table:
    if header or (header is None and has_header(text)):
        return read_as_grid(name, text, has_header=True)
    table = read_conll(name, text)
    is_one_block = len(table.columns[0].cells) == 1
    are_pairs = len(table.columns) == 2 and has_both(table)
    if is_one_block and (are_pairs or all(are_numbers(c.cells[0]) for c in table.columns[-2:])):
        return read_as_grid(name, text, has_header=False)  # with no sentences, a row is an item
    return joined([table], None if has_both(table) else 0)


def _layout_of(files: Sequence[Opened], asked: FileSpec, may_be_prose: bool = False) -> LabelLayout:
    if asked.layout:
        return LabelLayout(asked.layout)
    needs_columns = len(files) == 1 and not may_be_prose
    layouts = [_own_layout(file, bool(asked.header), needs_columns) for file in files]
    if LabelLayout.CONLL in layouts and not needs_columns and all(map(_holds_class_names, files)):
        return LabelLayout.LINES
    return next(
        each
        for each in (LabelLayout.TABLE, LabelLayout.CONLLU, LabelLayout.CONLL, LabelLayout.LINES)
        if each in layouts
    )


def _holds_class_names(file: Opened) -> bool:
    """Whether the lines are class names of several words, and not CoNLL.

    Lines such as "very good" recur whole, and end in a word where CoNLL has a code.
    """
    if file.suffix in _CONLL_SUFFIXES or any("\t" in line for line in file.head):
        return False
    are_words = all(line.split()[-1][1:].islower() for line in file.head)
    return are_words and len(set(file.head)) <= max(3, len(file.head) / 2)


def _own_layout(file: Opened, has_named_header: bool, needs_columns: bool) -> LabelLayout:
    if file.suffix in TABLE_SUFFIXES - {".tsv", ".tab"} or file.format != Format.TEXT:
        return LabelLayout.TABLE
    text = file.text
    if file.suffix == ".conllu" or looks_like_conllu(text):
        return LabelLayout.CONLLU
    if file.suffix in _CONLL_SUFFIXES:
        return LabelLayout.CONLL
    first = "".join(file.head[:1])[:5000]
    is_tabbed_table = "\t" in text[:5000] and (has_named_header or has_header(text))
    if not is_tabbed_table and looks_like_conll(text) and not _has_csv_header(first):
        return LabelLayout.CONLL
    has_separator = any(mark in first for mark in "\t,;")
    if file.suffix in TABLE_SUFFIXES or is_tabbed_table or (needs_columns and has_separator):
        return LabelLayout.TABLE
    return LabelLayout.CONLL if needs_columns and len(first.split()) > 1 else LabelLayout.LINES


def _has_csv_header(line: str) -> bool:
    return "\t" not in line and sum(map(is_usual_name, re.split("[,;]", line))) > 1


def _gold_file(given: Given) -> int | None:
    marked = [at for at, (_, role) in enumerate(given) if role == Role.REFERENCE]
    named = [at for at, (file, _) in enumerate(given) if names_gold(file.path.name)]
    return next(iter(marked + named), None)


def _likeliest_gold_file(files: Sequence[Opened]) -> int:
    """By each file's name and heading. The first, if they say nothing."""

    def weight(name: str) -> int:
        words = set(words_of(name))
        if words & _PREDICTIONS or names.names_a_model(name):
            return -2
        return 2 if names_gold(name) else int(bool(words & _TEST_SET))

    weights = []
    for file in files:
        heading = " ".join(file.first_record) or "".join(file.head[:1])[:200]
        is_heading = len(words_of(heading)) < 8 and heading not in file.head[1:]
        weights.append(2 * weight(file.path.name) + (weight(heading) if is_heading else 0))
    return weights.index(max(weights))
