"""CoNLL columns and CoNLL-U: a token a line, and an empty line between sentences.

Each becomes a table with a row for each sentence, whose cells are lists.
"""

import re
from collections.abc import Iterator

from ..core import limits
from ..core.errors import InputError
from ..core.read_spec import FileSpec
from ..core.wording import counted
from ..reading.formats.decoding import split_lines
from ..reading.formats.grid import Row, table_from_rows, with_header
from ..reading.formats.header import ROWS_COMPARED, find_header
from ..reading.names import is_usual_name
from ..reading.numbers import is_number
from ..reading.table import Cell, Column, Role, Table
from .spans import is_span_tag

CONLLU_FIELDS = {"upos": 3, "xpos": 4, "feats": 5, "lemma": 2, "head": 6, "deprel": 7}
_CONLLU_WIDTH = 10
_CONLLU_ID = re.compile(r"\d+([-.]\d+)?")
_BOUNDARIES = ("-DOCSTART-", "-X-")
_START = 50_000  # characters that are enough to recognise a file

Line = tuple[int, list[str]]


def looks_like_conllu(text: str) -> bool:
    first = next((n for n in text[:_START].split("\n") if n.strip() and n[0] != "#"), "")
    cells = first.rstrip().split("\t")
    return len(cells) == _CONLLU_WIDTH and cells[0] in ("1", "1-2", "1-3") and "_" in cells


def looks_like_conll(text: str) -> bool:
    """Whether most lines have equally many columns, and either form sentences or hold BIO tags."""
    sentences = list(_sentences(text[:_START]))
    rows = [cells for sentence in sentences for _, cells in sentence]
    if not rows or len(rows[0]) < 2:
        return False
    is_even = sum(len(cells) == len(rows[0]) for cells in rows) >= 0.7 * len(rows)
    are_tags = [all(is_span_tag(cells[at]) for cells in rows[:-1] or rows) for at in (0, -1)]
    return is_even and (1 < len(sentences) < len(rows) or are_tags == [False, True])


def has_header(text: str) -> bool:
    rows = [cells for sentence in _sentences(text[:_START]) for _, cells in sentence]
    at = find_header(rows[:ROWS_COMPARED])
    if at is None or is_span_tag(rows[at][-1]):
        return False
    # Prose has usual names too, but among other words.
    usual = sum(map(is_usual_name, rows[at]))
    return usual > 0 if "\t" in text[:_START] else 2 * usual >= len(rows[at])


def read_as_grid(name: str, text: str, has_header: bool) -> Table:
    """Reads space-separated columns that are not plain CoNLL, with a row for each line."""
    rows: list[Row] = [line for each in _sentences(text) for line in each]
    return table_from_rows(with_header(FileSpec(name, header=has_header), rows), rows)


def read_conll(name: str, text: str) -> Table:
    sentences = list(_sentences(text))
    if not sentences:
        raise InputError(f"{name} has no tokens.")
    first_line, first = sentences[0][0]
    limits.refuse_beyond(limits.COLUMNS, len(first), name, "columns")
    for number, sentence in enumerate(sentences, 1):
        for line, cells in sentence:
            if len(cells) != len(first):
                raise InputError(
                    f"{name}, line {line} (sentence {number}): {counted(len(cells), 'column')}, "
                    f"but line {first_line} has {len(first)}. Every token needs each of its tags."
                )
    columns = [
        Column(f"column {at + 1}", [[cells[at] for _, cells in each] for each in sentences])
        for at in range(len(first))
    ]
    return Table(name, columns, [sentence[0][0] for sentence in sentences])


def word_column(columns: list[Column]) -> Column | None:
    """The column of words: the first, unless that only numbers the tokens."""
    return next((c for c in columns if not all(map(is_number, c.cells[0]))), None)


def read_conllu(name: str, text: str, field: str) -> Table:
    """Reads the words and one field of a CoNLL-U file.

    As in Universal Dependencies' scorer, only syntactic words count, and nmod:poss is nmod.
    """
    words: list[Cell] = []
    values: list[Cell] = []
    lines = []
    for sentence in _sentences(text, is_conllu=True):
        for line, cells in sentence:
            if len(cells) != _CONLLU_WIDTH or not _CONLLU_ID.fullmatch(cells[0]):
                raise InputError(
                    f"{name}, line {line}: a CoNLL-U line has a number and nine more fields, "
                    f"with tabs between them. This one has {counted(len(cells), 'field')}."
                )
        if kept := [cells for _, cells in sentence if cells[0].isdigit()]:
            words.append([cells[1] for cells in kept])
            found = [cells[CONLLU_FIELDS[field]] for cells in kept]
            values.append(
                [each.partition(":")[0] for each in found] if field == "deprel" else found
            )
            lines.append(sentence[0][0])
    if all(value == "_" for sentence in values for value in sentence):
        raise InputError(f"{name} has no {field.upper()} values. Choose another field.", "--field")
    return Table(name, [Column("word", words, Role.SOURCE), Column(field, values)], lines)


def _sentences(text: str, is_conllu: bool = False) -> Iterator[list[Line]]:
    sentence: list[Line] = []
    for number, line in enumerate(split_lines(text), 1):
        # Where there are tabs, a word may hold a space.
        has_tabs = "\t" in line.strip()
        cells = re.split(r"(?<! ) *\t[\t ]*" if has_tabs else r" +", line.strip(" \t\r"))
        # "#" is also a word, so elsewhere a comment is only "# key = value" before a sentence.
        if line.startswith("#") and (is_conllu or (not sentence and "=" in line)):
            continue
        if line.strip() and cells[0] not in _BOUNDARIES:
            sentence.append((number, cells))
        elif sentence:
            yield sentence
            sentence = []
    if sentence:
        yield sentence
