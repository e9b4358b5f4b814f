"""Tercom's greedy search for phrase shifts. Texts are strings with one character per word.

The limits and the tie-breaks are sacrebleu's, since they decide the result. The speed comes from
pricing trial shifts with rapidfuzz.
"""

from collections.abc import Iterator
from itertools import compress

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from ...core.progress import checkpoint
from .pairs import bit_places
from .ter_alignment import Alignment, align, beam_distances, beam_is_exact

_LONGEST_PHRASE = 10
_FARTHEST_SHIFT = 50
_MOST_TRIALS = 1000
_MANY_TEXTS = 30  # from here on, one call for them all is quicker

Shift = tuple[int, int, int]  # where the phrase starts, its length, where it goes


def count_edits(candidate: str, reference: str, floor: int = 0) -> int:
    """The shifts and the other edits. `floor` is a distance that no reordering can get below."""
    if not candidate or not reference:
        return len(candidate) + len(reference)
    # A shift is itself an edit, so from one above the floor it can gain nothing.
    distance = Levenshtein.distance(candidate, reference)
    if distance <= floor + 1 and beam_is_exact(reference, distance):
        return distance
    shifts, alignment = search(candidate, reference, floor + 1)
    return len(shifts) + alignment.distance


def search(candidate: str, reference: str, enough: int = 0) -> tuple[list[Shift], Alignment]:
    """The shifts, and the alignment after them. It stops once the distance is down to `enough`."""
    where = bit_places(reference)
    shifts, trials_left = list[Shift](), _MOST_TRIALS
    current = align(candidate, reference, where)
    while current.distance > enough:
        trials = _promising_shifts(candidate, reference, current, trials_left)
        trials_left -= len(trials)
        if not trials or trials_left <= 0:
            break
        # Among equally good shifts: the longest phrase, then the earliest, then the earliest goal.
        ranked = sorted(set(trials), key=lambda shift: (-shift[1], shift[0], shift[2]))
        texts = [shifted(candidate, *shift) for shift in ranked]
        best = _best_of(texts, reference, where, current)
        if best is None:
            break
        candidate, current = best
        shifts.append(ranked[texts.index(candidate)])
    return shifts, current


def _best_of(
    texts: list[str], reference: str, where: dict[str, int], current: Alignment
) -> tuple[str, Alignment] | None:
    """The first text nearest to the reference, if it is nearer than the current one."""
    if len(texts) < _MANY_TEXTS:
        distances = [Levenshtein.distance(text, reference) for text in texts]
    else:
        checkpoint()
        distances = cdist([reference], texts, scorer=Levenshtein.distance)[0].tolist()
    nearest = min(distances)
    if nearest >= current.distance:
        return None
    text = texts[distances.index(nearest)]
    alignment = align(text, reference, where)
    if alignment.distance != nearest:
        # The beam missed the best path, so true distances no longer give tercom's ranking.
        text = texts[int(beam_distances(texts, reference).argmin())]
        alignment = align(text, reference, where)
    return (text, alignment) if alignment.distance < current.distance else None


def _promising_shifts(
    candidate: str, reference: str, alignment: Alignment, most: int
) -> list[Shift]:
    """The shifts worth trying: a phrase with an error, moved to where the reference has it.

    The reference's phrase must have an error too.
    """
    _, facing, wrong_here, wrong_there = alignment
    shifts: list[Shift] = []
    for start, place in _phrases_with_errors(candidate, reference, wrong_here):
        opposite = facing[place]
        room = min(_LONGEST_PHRASE, len(candidate) - start, len(reference) - place)
        if opposite >= start:
            room = min(room, opposite - start)
        has_error_here = has_error_there = False
        goals = [facing[place - 1] + 1 if place else 0]
        for step in range(room):
            if candidate[start + step] != reference[place + step]:
                break
            has_error_here |= wrong_here[start + step]
            has_error_there |= wrong_there[place + step]
            if facing[place + step] + 1 != goals[-1]:
                goals.append(facing[place + step] + 1)
            if has_error_here and has_error_there:
                shifts += [(start, step + 1, goal) for goal in goals]
        if len(shifts) >= most:
            break
    return shifts


def _phrases_with_errors(
    candidate: str, reference: str, wrong_here: list[bool]
) -> Iterator[tuple[int, int]]:
    """Where a phrase starts in each text, if they are near and agree up to its first wrong word."""
    for wrong in compress(range(len(candidate)), wrong_here):
        start = wrong
        while True:
            phrase, end = candidate[start : wrong + 1], wrong + 1 + _FARTHEST_SHIFT
            place = reference.find(phrase, max(0, start - _FARTHEST_SHIFT), end)
            if place < 0:
                break  # nor will a longer phrase be found
            while place >= 0:
                yield start, place
                place = reference.find(phrase, place + 1, end)
            start -= 1
            if start < 0 or wrong_here[start] or len(phrase) == _LONGEST_PHRASE:
                break


def shifted(text: str, start: int, length: int, goal: int) -> str:
    rest = text[:start] + text[start + length :]
    at = goal - length if goal > start + length else goal
    return rest[:at] + text[start : start + length] + rest[at:]
