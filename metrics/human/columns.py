"""Guesses what each column of a table of ratings holds."""

import re
from collections.abc import Mapping
from enum import StrEnum

from ..core.errors import InputError
from ..core.read_spec import FileSpec
from ..reading import names
from ..reading.cells import is_blank
from ..reading.names import plain_name, role_by_name, words_of
from ..reading.numbers import is_number
from ..reading.parts import RATING_DETAILS
from ..reading.rating_words import rating_values
from ..reading.table import Column, Role, Table, chosen_roles

_ID_NAMES = {"id", "segment", "seg", "segid", "item", "example", "line"}
_SCORE_NAMES = {"score", "rating", "human", "human score", "human rating", "value", "grade"}
_LOWER_IS_BETTER = {"rank", "ranks", "ranking", "error", "errors", "mistakes", "edits"}
_RATER_IN_A_NAME = re.compile(
    rf"(?<![a-z])(?:{'|'.join(sorted(names.RATER))}|human|expert|turker|ann|r)[ _.-]?\d+"
    rf"|(?<![a-z])(?:{'|'.join(sorted(names.RATER))})[ _.-][a-z](?![a-z])",
    re.IGNORECASE,
)


class RatingRole(StrEnum):
    ID = "id"
    SYSTEM = "system"
    RIVAL = "rival"  # the second system of an A/B choice
    RATER = "rater"
    DIMENSION = "dimension"
    STUDY = "study"
    SCORE = "score"
    RANK = "rank"  # lower is better
    NUMBER = "number"  # numeric, but not known to be a rating
    WINNER = "winner"
    TEXT = "text"  # what was rated, which must be the corpus's
    IGNORE = "ignore"


def guess_rating_roles(table: Table, chosen: Mapping[str, str]) -> dict[str, RatingRole]:
    settled = chosen_roles(table, chosen, RatingRole)
    ids = id_column(table)
    roles: dict[str, RatingRole] = {}
    for column in table.columns:
        role = RatingRole.ID if column is ids else _by_name(column)
        may_recur = role in (RatingRole.SCORE, RatingRole.NUMBER, RatingRole.TEXT, RatingRole.RANK)
        is_taken = not may_recur and role in [*roles.values(), *settled.values()]
        roles[column.name] = RatingRole.IGNORE if is_taken else role
    numbers = [name for name, role in roles.items() if role == RatingRole.NUMBER]
    rated = [name for name, role in roles.items() if role in (RatingRole.SCORE, RatingRole.RANK)]
    if chosen_scores := {RatingRole.SCORE, RatingRole.RANK} & set(settled.values()):
        numbers, rated = numbers + rated, []
    if by_people := [name for name in rated if names.names_people(name)]:
        # Beside "human_score", a plain "score" is a metric's.
        roles |= {n: RatingRole.IGNORE for n in rated if is_score_name(n) and n not in by_people}
        rated = [name for name in rated if roles[name] != RatingRole.IGNORE]
    if chosen_scores or any(plain_name(name) in _SCORE_NAMES for name in rated):
        others = [name for name in rated if plain_name(name) not in _SCORE_NAMES]
        roles |= dict.fromkeys(numbers + others, RatingRole.IGNORE)
    elif not rated:  # in a file of ratings, the one number that measures nothing else is it
        likely = [name for name in numbers if names.may_be_rated(name)]
        roles |= {likely[0]: RatingRole.SCORE} if len(likely) == 1 else {}
    return roles | settled


def _by_name(column: Column) -> RatingRole:
    name, words = plain_name(column.name), words_of(column.name)
    if column.is_object or not words:
        return RatingRole.IGNORE
    if words[0] in names.SYSTEM and name.split()[1:] in ([], ["a"], ["1"], ["b"], ["2"]):
        return RatingRole.RIVAL if name[-2:] in (" b", " 2") else RatingRole.SYSTEM
    for detail, known in RATING_DETAILS.items():
        if name in known:
            return RatingRole(detail)
    if name in names.WINNER:
        return RatingRole.WINNER
    if name in _SCORE_NAMES:
        return RatingRole.SCORE
    sample, role = column.sample(), role_by_name(column.name)
    are_words = role not in (Role.OUTPUT, Role.REFERENCE) and rating_values(
        t for t in sample if not is_blank(t)
    )
    if are_words or sum(map(is_number, sample)) > len(sample) / 2:
        if is_rank(column.name):
            return RatingRole.RANK
        if names.names_a_rating(column.name) or rater_in(column.name)[0]:
            return RatingRole.SCORE
        return RatingRole.IGNORE if role == Role.ID or "column" in words else RatingRole.NUMBER
    is_text = role in (Role.OUTPUT, Role.REFERENCE, Role.SOURCE) or set(words) <= names.CONTENT
    return RatingRole.TEXT if is_text else RatingRole.IGNORE


def is_rank(name: str) -> bool:
    """Whether lower is better by its name: a rank, or a count of errors."""
    return not _LOWER_IS_BETTER.isdisjoint(words_of(name))


def is_score_name(name: str) -> bool:
    """Whether a column's name says that it holds ratings, but names no dimension."""
    return not name or plain_name(name) in _SCORE_NAMES


def rater_in(name: str) -> tuple[str, str]:
    """The rater that a name such as "fluency_rater2" has in it, and the rest of the name."""
    if found := _RATER_IN_A_NAME.search(name):
        return found[0], (name[: found.start()] + name[found.end() :]).strip(" _-.:/")
    return "", name


def id_column(table: Table) -> Column | None:
    """Finds the column of segment ids.

    Beside a column called "id", one called "sentence" or "doc" more likely holds text.
    """
    for known in (_ID_NAMES, names.SEGMENT | {"index"}):
        if found := [column for column in table.columns if plain_name(column.name) in known]:
            return found[0]
    others = [c for c in table.columns if role_by_name(c.name) == Role.ID]
    return next((c for c in others if plain_name(c.name) not in names.RATER), None)


def having(table: Table, spec: FileSpec, role: str) -> list[Column]:
    return [column for column in table.columns if spec.columns.get(column.name) == role]


def missing_column(table: Table, name: str, layout: str, flag: str = "") -> InputError:
    return InputError(
        f'{table.name} has no column "{name}". It has {table.column_list}; it needs {layout}.',
        flag=flag,
    )
