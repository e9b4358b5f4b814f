"""Kaldi's `text`, and any file like it: an utterance's id, then its words."""

import re

from ...core.read_spec import FileSpec
from ..opened import TABLE_SUFFIXES, Opened
from ..table import Column, Role, Table
from .layout import Layout

_ID = re.compile(r"(?=.*\d)[A-Za-z\d][\w./:-]*[A-Za-z\d]|\d", re.ASCII)
# What a sentence may start with: a number, a date, a time, 3rd, 1990s or 24-hour.
_NOT_AN_ID = re.compile(r"[1-9]\d*(\.\d+|-?[a-z]+)?|0|\d{1,4}([-/.:]\d{1,2}){1,2}(/\d{4})?")


def _fits(file: Opened) -> bool:
    lines = [line.split(None, 1) for line in file.head]
    ids = [parts[0] for parts in lines]
    if file.suffix in TABLE_SUFFIXES or len(ids) < 2 or not all(map(_ID.fullmatch, ids)):
        return False
    are_mostly_unique = len(set(ids)) > 0.7 * len(ids)
    have_words = 2 * sum(len(parts) > 1 for parts in lines) > len(lines)
    if not are_mostly_unique or not have_words or any(n.count("\t") > 1 for n in file.head):
        return False
    has_tabs = all("\t" in line for line in file.head if len(line.split()) > 1)
    return has_tabs or 2 * sum(bool(_NOT_AN_ID.fullmatch(each)) for each in ids) < len(ids)


def utterances(name: str, found: dict[int, list[str]]) -> Table:
    """A table from the id and the words on each line."""
    ids, texts = ([parts[at].strip() for parts in found.values()] for at in (0, 1))
    return Table(name, [Column("id", ids, Role.ID), Column("text", texts)], list(found))


def _read(file: Opened, spec: FileSpec) -> Table:
    lines = enumerate(file.lines(), 1)
    return utterances(
        file.name, {at: [*line.split(None, 1), ""] for at, line in lines if line.strip()}
    )


KALDI = Layout("kaldi", "An id, then the text (Kaldi)", _fits, _read)
