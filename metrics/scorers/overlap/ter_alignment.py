"""Word edit distance as tercom finds it: within a beam around the diagonal, with its tie-breaks.

Row i and column j of the table hold the distance between the candidate's first i words and the
reference's first j.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...core.arrays import Flags, Ints
from ...core.progress import with_checkpoints

_BEAM = 25
_UNREACHABLE = 1 << 24

# For each candidate word, two numbers with a bit for each reference word: whether a best path to
# that cell can come by the diagonal, and whether by dropping the candidate word.
Moves = list[tuple[int, int]]


class Alignment(NamedTuple):
    distance: int
    aligned_to: list[
        int
    ]  # for each reference word: the candidate word aligned to it, or else the last before
    candidate_errors: list[bool]  # for each candidate word: whether it is extra or substituted
    reference_errors: list[bool]  # for each reference word: whether it is missing or substituted


def align(candidate: str, reference: str, bits: dict[str, int]) -> Alignment:
    """Align two texts as tercom's beam search would. `bits` is the reference's `position_bits`.

    The exact alignment is much quicker, so it is tried first.
    """
    alignment, path = _trace_back(candidate, reference, _exact_moves(candidate, reference, bits))
    if beam_is_exact(reference, alignment.distance):
        return alignment
    beam = _beam(len(candidate), len(reference))
    if all(beam[row][0] <= column < beam[row][1] for row, column in path):
        return alignment  # a best path inside the beam is also the beam's best path
    return _trace_back(candidate, reference, _beam_moves(candidate, reference))[0]


def beam_is_exact(reference: str, distance: int) -> bool:
    """Whether the beam surely holds every best path. Each edit moves a path by one column at most."""
    return len(reference) < _BEAM or distance < _BEAM - 1


def beam_distances(candidates: Sequence[str], reference: str) -> Ints:
    """The distance within the beam for several candidates of one length."""
    for row in _beam_rows(candidates, reference):
        last = row
    distances: Ints = last[-1]
    return distances


@lru_cache(maxsize=1)  # every step of one search asks for the same
def _beam(rows: int, columns: int) -> list[tuple[int, int]]:
    """The columns that are searched in each row of the table."""
    slope = columns / rows
    width = math.ceil(slope / 2 + _BEAM) if slope / 2 > _BEAM else _BEAM
    middles = [int(row * slope) for row in range(1, rows + 1)]
    beam = [(max(0, middle - width), min(columns + 1, middle + width)) for middle in middles]
    return [(0, columns + 1), *beam[:-1], (beam[-1][0], columns + 1)]


def _codes(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<i4")


def _beam_rows(candidates: Sequence[str], reference: str) -> Iterator[Ints]:
    """Each row of the table, as columns x candidates. The next row overwrites it."""
    ours = _codes("".join(candidates)).reshape(len(candidates), -1).T
    theirs = np.r_[-1, _codes(reference)][:, None]
    columns = np.arange(len(theirs), dtype=np.int32)[:, None]
    # An extra column on the left spares column 0 a special case.
    row = np.tile(np.vstack([np.int32(_UNREACHABLE), columns]), len(candidates))
    yield row[1:]
    beam = _beam(len(ours), len(reference))
    for words, (low, high), before in zip(with_checkpoints(ours, 50), beam[1:], beam, strict=False):
        costs = np.minimum(row[low:high] + (words != theirs[low:high]), row[low + 1 : high + 1] + 1)
        steps = columns[low:high]
        row[before[0] + 1 : before[1] + 1] = _UNREACHABLE
        row[low + 1 : high + 1] = np.minimum.accumulate(costs - steps) + steps
        yield row[1:]


def _beam_moves(candidate: str, reference: str) -> Moves:
    table = np.array([row[:, 0].copy() for row in _beam_rows([candidate], reference)])
    differs = _codes(candidate)[:, None] != _codes(reference)
    by_diagonal = table[:-1, :-1] + differs == table[1:, 1:]
    by_dropping = table[:-1, 1:] + 1 == table[1:, 1:]
    return list(zip(_as_bits(by_diagonal), _as_bits(by_dropping), strict=True))


def _as_bits(flags: Flags) -> list[int]:
    return [int.from_bytes(row, "little") for row in np.packbits(flags, 1, bitorder="little")]


def _exact_moves(candidate: str, reference: str, bits: dict[str, int]) -> Moves:
    """Run Myers's bit-parallel edit distance (1999), without a beam.

    A row of the table is held as two integers: the columns at which it rises by 1, and falls by 1.
    """
    every = (1 << len(reference)) - 1
    rises, falls = every, 0
    moves = []
    for word in candidate:
        equal = bits.get(word, 0)
        level = (
            (((equal & rises) + rises) ^ rises) | equal | falls
        )  # equal to its diagonal neighbour
        grew = falls | ~(level | rises)  # one more than the cell above
        moves.append((equal | ~level, grew))
        grew = grew << 1 | 1
        rises, falls = ((rises & level) << 1 | ~(level | grew)) & every, grew & level & every
    return moves


def _trace_back(
    candidate: str, reference: str, moves: Moves
) -> tuple[Alignment, list[tuple[int, int]]]:
    """Follows a best path from the last cell, and gives its alignment and its cells.

    Ties go to the diagonal, and then to dropping a candidate word.
    """
    i, j = len(candidate), len(reference)
    aligned_to, candidate_errors, reference_errors = [-1] * j, [True] * i, [True] * j
    path, distance = [], 0
    while i and j:
        path.append((i, j))
        by_diagonal, by_dropping = moves[i - 1]
        if by_diagonal >> (j - 1) & 1:
            i -= 1
            j -= 1
            aligned_to[j] = i
            if candidate[i] == reference[j]:
                candidate_errors[i] = reference_errors[j] = False
                continue
        elif by_dropping >> (j - 1) & 1:
            i -= 1
        else:
            j -= 1
            aligned_to[j] = i - 1
        distance += 1
    return Alignment(distance + i + j, aligned_to, candidate_errors, reference_errors), [
        *path,
        (i, j),
    ]
