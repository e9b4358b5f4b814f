"""Decides what each column of a table holds: by its name, and failing that by its contents."""

import re
from collections.abc import Mapping
from enum import StrEnum
from statistics import fmean
from typing import TypeVar

from ..errors import InputError
from ..wording import listed, quoted
from .cells import is_blank
from .names import may_name_references, role_by_name, words_of
from .table import Column, Role, Table

Kind = TypeVar("Kind", bound=StrEnum)

_NUMBER = re.compile(r"[-+−]?[$€£]?[\d.,:/ \-]*\d(?:[eE][-+]?\d+)?\s?%?")
_SAMPLE_ROWS = 300


def assign_roles(table: Table, chosen: Mapping[str, str] | None = None) -> dict[str, Role]:
    """A role for each column name. `chosen` overrides what would be recognised."""
    settled = {column.name: column.role for column in table.columns if column.role}
    settled |= {
        column_named(table, name).name: one_of(Role, role) for name, role in (chosen or {}).items()
    }
    if table.lines is None:
        by_name = {each.name: role_by_name(each.name) for each in table.columns}
        kept = Role.REFERENCE, Role.SOURCE
        return {
            name: role if role in kept else Role.OUTPUT for name, role in by_name.items()
        } | settled

    open_columns = [column for column in table.columns if column.name not in settled]
    roles = settled | {each.name: role for each in open_columns if (role := _by_name(each))}
    unnamed = [column for column in open_columns if column.name not in roles]
    if Role.REFERENCE not in roles.values():
        roles |= {
            column.name: Role.REFERENCE
            for column in unnamed
            if may_name_references(column.name) and not _is_numeric(_sample(column))
        }
    references = [column for column in table.columns if roles.get(column.name) == Role.REFERENCE]
    has_fixed_outputs = any(column.role == Role.OUTPUT for column in table.columns)
    is_complete = has_fixed_outputs or {Role.SYSTEM, Role.OUTPUT} <= set(roles.values())
    for column in unnamed:
        if column.name not in roles:
            role = _by_contents(column, references)
            roles[column.name] = Role.IGNORE if role == Role.OUTPUT and is_complete else role
    if Role.OUTPUT not in roles.values():  # then a column called "system" holds the text itself
        roles |= {
            each.name: Role.OUTPUT for each in open_columns if roles[each.name] == Role.SYSTEM
        }
    return {column.name: roles[column.name] for column in table.columns}


def column_named(table: Table, name: str) -> Column:
    """By name, in any case, or by position from 1."""
    for matches in (
        [column for column in table.columns if name in (column.name, column.file)],
        [column for column in table.columns if column.name.lower() == name.lower()],
        [column for at, column in enumerate(table.columns, 1) if str(at) == name],
    ):
        if matches:
            return matches[0]
    names = listed((quoted(column.name) for column in table.columns), most=12)
    raise InputError(f"{table.name} has no column {quoted(name)}. It has {names}.")


def one_of(kinds: type[Kind], word: str) -> Kind:
    """The role, or other use of a column, that a user named."""
    try:
        return kinds(word.lower())
    except ValueError:
        raise InputError(f"{word!r} is not a role. Choose from {', '.join(kinds)}.") from None


def _by_name(column: Column) -> Role | None:
    role, sample = role_by_name(column.name), _sample(column)
    is_prose = bool(sample) and fmean(len(text.split()) for text in sample) > 3
    if words_of(column.name) in (["document"], ["doc"], ["dialogue"]):
        return Role.SOURCE if is_prose else Role.TAG
    if (
        role in (Role.SYSTEM, Role.ID, Role.RATING)
        and is_prose
        and len(set(sample)) > len(sample) / 2
    ):
        return None
    if role == Role.OUTPUT and len(words_of(column.name)) > 1 and _is_numeric(sample):
        return None  # such as output_length
    return role


def _by_contents(column: Column, references: list[Column]) -> Role:
    sample = _sample(column)
    if not sample:
        return Role.IGNORE
    theirs = [text for each in references for text in _sample(each)]
    is_distinct = len(set(sample)) == len(sample) > 1
    if _is_numeric(sample) and not _is_numeric(theirs):
        counts_up = all(map(str.isdecimal, sample)) and sample == sorted(
            sample, key=lambda n: (len(n), n)
        )
        is_counter = (
            is_distinct and counts_up and (len(sample) > 10 or column.name.startswith("column"))
        )
        return Role.ID if is_counter else Role.RATING
    is_brief = fmean(len(text.split()) for text in sample) <= 3 and fmean(map(len, sample)) < 45
    if not is_brief:
        return Role.OUTPUT
    is_code = (
        fmean(text.isascii() and " " not in text and not text.isalpha() for text in sample) > 0.9
    )
    if is_code and is_distinct and all(any(map(str.isdigit, text)) for text in sample):
        return Role.ID if _resemblance(column, references) < 0.3 else Role.OUTPUT
    if not theirs:
        return Role.OUTPUT if is_distinct else Role.TAG
    is_as_long = fmean(map(len, sample)) > 0.4 * fmean(map(len, theirs))
    return Role.OUTPUT if is_as_long and _resemblance(column, references) > 0.1 else Role.TAG


def _sample(column: Column) -> list[str]:
    cells = column.cells[:: max(1, len(column.cells) // _SAMPLE_ROWS)]
    texts = (text for cell in cells for text in ([cell] if isinstance(cell, str) else cell))
    return [text.strip() for text in texts if text.strip()]


def _is_numeric(sample: list[str]) -> bool:
    values = [text for text in sample if not is_blank(text)]
    return bool(values) and fmean(len(t) < 40 and bool(_NUMBER.fullmatch(t)) for t in values) >= 0.8


def _resemblance(column: Column, references: list[Column]) -> float:
    """The share of rows where a cell and its references have most of its letter pairs in common."""
    rows = zip(column.texts[:_SAMPLE_ROWS], *(each.texts for each in references), strict=False)
    alike = []
    for text, *theirs in rows:
        ours, joined = text.strip().lower(), " ".join(theirs).lower()
        pairs = [ours[at : at + 2] for at in range(max(1, len(ours) - 1))]
        alike.append(bool(ours) and fmean(pair in joined for pair in pairs) > 0.5)
    return fmean(alike)
