"""Checks the roles that a user chose."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

from ..errors import InputError
from ..wording import quoted
from .table import Table

Kind = TypeVar("Kind", bound=StrEnum)


def chosen_roles(table: Table, chosen: Mapping[str, str], kinds: type[Kind]) -> dict[str, Kind]:
    """A user's choices, checked, by the names that the columns have in the table."""
    roles = {}
    for name, role in chosen.items():
        if (column := table.column(name)) is None:
            raise InputError(
                f"{table.name} has no column {quoted(name, 80)}. It has {table.column_list}."
            )
        roles[column.name] = one_of(kinds, role)
    return roles


def one_of(kinds: type[Kind], word: str, what: str = "role") -> Kind:
    try:
        return kinds(word.lower())
    except ValueError:
        raise InputError(f"{word!r} is not a {what}. Choose from {', '.join(kinds)}.") from None
