"""Checks a join against the texts of the rows that it pairs, and finds a better one if it can."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import sqrt
from typing import NamedTuple

from ...core.errors import AmbiguousInput, Answer, InputError
from ...core.read_spec import Join
from ...core.wording import counted, quoted
from ..cells import tidied
from ..joining import places_of
from ..parts import Part
from .contents import RELATED, resemblance, words_in

Pairs = list[tuple[int, int]]  # a segment of the leading file, and the other file's row for it

_MOST_CORRECTED = 0.2  # of the rows: a file of references may put right some of a run's own


class _Shared(NamedTuple):
    """By row, the leading file's texts, and those of the other file's that it has anywhere."""

    ours: list[set[str]]
    theirs: list[set[str]]


def checked_join(lead: Part, part: Part, usual: Join, notes: list[str]) -> Join:
    """The join that the texts of the two files agree with best, and `usual` on a tie.

    Refuses, or asks, if they contradict even that one.
    """
    options = dict(_possible_joins(lead, part, usual))
    shared = list(_shared_texts(lead, part))
    if not options or not (shared or usual in options):
        return usual  # reading it says why it cannot be
    if not shared:
        _check_resemblance(lead, part, options, usual)
        return usual
    votes = {join: [_vote(shared, *pair) for pair in pairs] for join, pairs in options.items()}
    best = max(votes, key=lambda join: sum(votes[join]))
    if votes[best].count(-1) > _MOST_CORRECTED * len(votes[best]):
        place, row = options[best][votes[best].index(-1)]
        raise InputError(
            f"{part.name} cannot be joined to {lead.name}: by {best}, {votes[best].count(-1):,} of "
            f"{counted(len(votes[best]), 'row')} get another row's source or reference, as its row "
            f"{row + 1} does from row {place + 1}. Are they of the same test set?",
            flag="--join",
        )
    _ask_about_other_sources(lead, part, options[best], best)
    if best != usual and usual == Join.ID:
        notes.append(f"{part.name} has other ids than {lead.name}, so they were joined by {best}.")
    return best


def _check_resemblance(lead: Part, part: Part, options: dict[Join, Pairs], join: Join) -> None:
    """Checks a join by how much the paired texts resemble each other, where none are equal."""
    chance = 0.4 / sqrt(min(100, len(options[join])))  # few rows may resemble each other by luck
    if _support(lead, part, options[join]) >= chance:
        return
    if part.size > 3 and _support(lead, part, options.get(Join.ORDER, [])) > chance + RELATED:
        raise AmbiguousInput(
            f"How do the rows of {part.name} match those of {lead.name}? Their texts fit in the "
            "order of the rows, but not by id.",
            answers=[Answer.of(f"By {each}", "join", each) for each in (Join.ORDER, Join.ID)],
        )
    _refuse_other_texts(lead, part, options[join], join)


def _possible_joins(lead: Part, part: Part, usual: Join) -> Iterator[tuple[Join, Pairs]]:
    for join in dict.fromkeys([usual, Join.ID, Join.SOURCE, Join.REFERENCE, Join.ORDER]):
        # Equal texts match in turn, which proves nothing if there are many, such as letters.
        texts = lead.sources if join == Join.SOURCE else lead.references
        if join in (Join.ID, Join.ORDER) or len(set(texts)) > max(1, 0.9 * lead.size):
            with suppress(InputError):
                places = enumerate(places_of(lead, part, join))
                yield join, [(place, row) for row, place in places if place is not None]


def _shared_texts(lead: Part, part: Part) -> Iterator[_Shared]:
    """The two files' sources, and their references, where most of them are in both."""

    def as_sets(rows: Sequence[str | tuple[str, ...]]) -> list[set[str]]:
        return [set(map(tidied, [r] if isinstance(r, str) else r)) - {""} for r in rows]

    for sides in (lead.sources, part.sources), (lead.references, part.references):
        if all(sides):
            ours, theirs = map(as_sets, sides)
            known = set[str]().union(*ours)
            theirs = [texts & known for texts in theirs]
            if 2 * sum(map(bool, theirs)) > min(lead.size, part.size):
                yield _Shared(ours, theirs)


def _vote(shared: list[_Shared], place: int, row: int) -> int:
    """1 if a pair of rows has equal texts, -1 if one has another row's, and 0 if neither shows."""
    known = [(ours[place], theirs[row]) for ours, theirs in shared if theirs[row]]
    return 0 if not known else 1 if all(a & b for a, b in known) else -1


def _sides(part: Part) -> tuple[list[str], list[str], list[str]]:
    """Its sources, its references and its first system's outputs."""
    outputs = next(iter(part.outputs.values()), [])
    texts = [each[0].text or "" if each else "" for each in outputs]
    return part.sources, list(map(" ".join, part.references)), texts


def _support(lead: Part, part: Part, pairs: Pairs) -> float:
    """The greatest resemblance between any texts of one file and those that the pairs give them."""
    some = pairs[:: max(1, len(pairs) // 100)]
    ours = [[side[place] for place, _ in some] for side in _sides(lead) if side]
    theirs = [[side[row] for _, row in some] for side in _sides(part) if side]
    return max((resemblance(a, b) for a in ours for b in theirs), default=0)


def _refuse_other_texts(lead: Part, part: Part, pairs: Pairs, join: Join) -> None:
    """Refuses files that both have sources, or both references, with nothing in common."""
    for what, ours, theirs in zip(
        ("source", "reference"), _sides(lead), _sides(part), strict=False
    ):
        if all(2 * len(set(side)) > len(side) > 1 for side in (ours, theirs)):
            place, row = pairs[0]
            shared = "share their ids" if join == Join.ID else "have as many rows"
            raise InputError(
                f"{lead.name} and {part.name} {shared} but no {what}: one has {quoted(ours[place])} "
                f"where the other has {quoted(theirs[row])}. Are they of the same test set?",
                flag="--join",
            )


def _ask_about_other_sources(lead: Part, part: Part, pairs: Pairs, join: Join) -> None:
    """Where most sources are equal, asks about rows whose sources are not even reworded."""
    if not (lead.sources and part.sources):
        return
    sources = [(lead.sources[place], part.sources[row]) for place, row in pairs]
    unequal = [pair for pair in sources if all(pair) and pair[0] != pair[1]]
    for ours, theirs in unequal if 2 * len(unequal) < len(pairs) else ():
        a, b = set(words_in(ours)), set(words_in(theirs))
        if 2 * len(a & b) < min(len(a), len(b)):
            raise AmbiguousInput(
                f"{lead.name} has the source {quoted(ours)} where {part.name} has "
                f"{quoted(theirs)}. Are these rows the same question?",
                answers=[
                    Answer.of("No: match rows by their source", "join", Join.SOURCE),
                    Answer.of(f"Yes: match rows by {join}", "join", join),
                ],
            )
