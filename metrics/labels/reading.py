"""Files of labels to one table: picks the reader that suits them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import PurePath

from ..corpus import limits
from ..corpus.decoding import decode
from ..corpus.reading import TABLE_SUFFIXES, Format, read_line_files, read_table, starts_like_json
from ..corpus.table import File, Role, Table
from ..errors import InputError
from .columns import is_usual_name, names_gold
from .conll import (
    has_header,
    looks_like_conll,
    looks_like_conllu,
    read_as_grid,
    read_conll,
    read_conllu,
)
from .header import with_header
from .joining import has_both, joined
from .line_files import as_meant
from .values import are_numbers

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
        return as_meant(read_line_files(list(zip(files, roles, strict=True)), how))
    decoded = [decode(file.name, file.data, how.encoding) for file in files]
    texts = [(file.name, text) for file, (text, _) in zip(files, decoded, strict=True)]
    if layout == Layout.CONLLU:
        table = joined([read_conllu(*each, how.field) for each in texts], gold or 0)
    elif len(texts) == 1:
        table = _one_conll_file(*texts[0], how.header)
    else:
        tables = [read_conll(*each) for each in texts]
        table = joined(tables, 0 if gold is None and not all(map(has_both, tables)) else gold)
    return replace(table, notices=[n for _, notices in decoded for n in notices] + table.notices)


def _one_conll_file(name: str, text: str, header: bool | None) -> Table:
    if header or (header is None and has_header(text)):
        return with_header(read_as_grid(name, text), header)
    table = read_conll(name, text)
    is_one_block = len(table.columns[0].cells) == 1
    are_pairs = len(table.columns) == 2 and has_both(table)
    if is_one_block and (are_pairs or all(are_numbers(c.cells[0]) for c in table.columns[-2:])):
        return read_as_grid(name, text)  # no words and no sentences: a row is an item
    return joined([table], None if has_both(table) else 0)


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
    first = text.lstrip()[:5000].partition("\n")[0]
    if starts_like_json(text):
        return Layout.TABLE
    is_tabbed_table = "\t" in text[:5000] and (how.header or has_header(text))
    if not is_tabbed_table and looks_like_conll(text) and not _has_csv_header(first):
        return Layout.CONLL
    has_separator = any(mark in first for mark in "\t,;")
    if suffix in TABLE_SUFFIXES or is_tabbed_table or (needs_columns and has_separator):
        return Layout.TABLE
    return Layout.CONLL if needs_columns and len(first.split()) > 1 else Layout.LINES


def _has_csv_header(line: str) -> bool:
    return "\t" not in line and sum(map(is_usual_name, re.split("[,;]", line))) > 1


def _gold_file(given: Given) -> int | None:
    marked = [at for at, (_, role) in enumerate(given) if role == Role.REFERENCE]
    named = [at for at, (file, _) in enumerate(given) if names_gold(PurePath(file.name).name)]
    return next(iter(marked + named), None)
