"""Word edit distance as tercom finds it: within a beam around the diagonal, with its tie-breaks."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from .pairs import bit_places

_BEAM = 25
_UNREACHABLE = 1 << 24

Table = Callable[[int, int], int]  # the distance between the first i and the first j words


class Alignment(NamedTuple):
    distance: int
    facing: list[int]  # for each reference word, the candidate word opposite or last before it
    wrong_here: list[bool]  # by candidate word
    wrong_there: list[bool]  # by reference word


def align(candidate: str, reference: str) -> Alignment:
    alignment, path = _trace_back(candidate, reference, _exact_table(candidate, reference))
    if len(reference) < _BEAM:
        return alignment
    beam = _beam(len(candidate), len(reference))
    if all(beam[row][0] <= column < beam[row][1] for row, column in path):
        return alignment  # a best path inside the beam is also the beam's best path
    rows = [row[0] for row in _beam_rows([candidate], reference)]
    return _trace_back(candidate, reference, lambda i, j: int(rows[i][j]))[0]


def beam_distances(candidates: Sequence[str], reference: str) -> Ints:
    """The distance within the beam for several candidates of one length."""
    for row in _beam_rows(candidates, reference, reuse=True):
        last = row
    return last[:, -1]


def _beam(rows: int, columns: int) -> list[tuple[int, int]]:
    """The columns that are searched in each row of the table."""
    slope = columns / rows
    width = math.ceil(slope / 2 + _BEAM) if slope / 2 > _BEAM else _BEAM
    middles = [int(row * slope) for row in range(1, rows + 1)]
    beam = [(max(0, middle - width), min(columns + 1, middle + width)) for middle in middles]
    return [(0, columns + 1), *beam[:-1], (beam[-1][0], columns + 1)]


def _beam_rows(candidates: Sequence[str], reference: str, reuse: bool = False) -> Iterator[Ints]:
    ours = np.array([list(map(ord, candidate)) for candidate in candidates])
    theirs = np.array([-1, *map(ord, reference)])
    columns = np.arange(len(theirs), dtype=np.int32)
    # An extra column on the left spares column 0 a special case.
    row = np.tile(np.r_[np.int32(_UNREACHABLE), columns], (len(ours), 1))
    yield row[:, 1:]
    beam = _beam(ours.shape[1], len(reference))
    for words, (low, high), before in zip(ours.T, beam[1:], beam, strict=False):
        differs = words[:, None] != theirs[low:high]
        costs = np.minimum(row[:, low:high] + differs, row[:, low + 1 : high + 1] + 1)
        steps = columns[low:high]
        row = row if reuse else row.copy()
        row[:, before[0] + 1 : before[1] + 1] = _UNREACHABLE
        row[:, low + 1 : high + 1] = np.minimum.accumulate(costs - steps, axis=1) + steps
        yield row[:, 1:]


def _exact_table(candidate: str, reference: str) -> Table:
    """Myers's bit-parallel edit distance: a row is the columns where it rises and falls."""
    where = bit_places(reference)
    every = (1 << len(reference)) - 1
    rises, falls = every, 0
    rows = [(rises, falls)]
    for word in candidate:
        equal = where.get(word, 0) | falls
        level = (((equal & rises) + rises) ^ rises) | equal
        grew = (falls | ~(level | rises)) << 1 | 1
        rises, falls = ((rises & level) << 1 | ~(level | grew)) & every, grew & level & every
        rows.append((rises, falls))

    def distance(i: int, j: int) -> int:
        first = (1 << j) - 1
        return i + (rows[i][0] & first).bit_count() - (rows[i][1] & first).bit_count()

    return distance


def _trace_back(
    candidate: str, reference: str, table: Table
) -> tuple[Alignment, list[tuple[int, int]]]:
    """Ties go to the diagonal, and then to dropping a candidate word."""
    i, j = len(candidate), len(reference)
    cost = table(i, j)
    alignment = Alignment(cost, [-1] * j, [True] * i, [True] * j)
    path = []
    while i and j:
        path.append((i, j))
        differs = candidate[i - 1] != reference[j - 1]
        if table(i - 1, j - 1) + differs == cost:
            i, j, cost = i - 1, j - 1, cost - differs
            alignment.facing[j] = i
            alignment.wrong_here[i] = alignment.wrong_there[j] = differs
        elif table(i - 1, j) + 1 == cost:
            i, cost = i - 1, cost - 1
        else:
            j, cost = j - 1, cost - 1
            alignment.facing[j] = i - 1
    return alignment, [*path, (i, j)]
