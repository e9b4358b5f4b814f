"""Tercom's greedy search for phrase shifts. Texts are strings with one character per word.

The limits and the tie-breaks are sacrebleu's, since they decide the result. The speed comes from
pricing trial shifts with rapidfuzz.
"""

from collections.abc import Iterator
from itertools import compress

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from ...core.progress import checkpoint
from .pairs import position_bits
from .ter_alignment import Alignment, align, beam_distances, beam_is_exact

_LONGEST_PHRASE = 10
_FARTHEST_SHIFT = 50
_MOST_TRIALS = 1000
_MANY_TEXTS = 30  # from here on, one call for them all is quicker

Shift = tuple[int, int, int]  # where the phrase starts, its length, where it goes


def count_edits(candidate: str, reference: str, floor: int = 0) -> int:
    """Count TER's edits, shifts included. `floor` is a distance that no shifts can get below."""
    if not candidate or not reference:
        return len(candidate) + len(reference)
    # A shift is itself an edit, so from one above the floor it can gain nothing.
    distance = Levenshtein.distance(candidate, reference)
    if distance <= floor + 1 and beam_is_exact(reference, distance):
        return distance
    shifts, alignment = search(candidate, reference, floor + 1)
    return len(shifts) + alignment.distance


def search(candidate: str, reference: str, enough: int = 0) -> tuple[list[Shift], Alignment]:
    """Shift phrases while that helps, and return the shifts and the final alignment.

    The search stops once the edit distance is down to `enough`.
    """
    bits = position_bits(reference)
    shifts: list[Shift] = []
    trials_left = _MOST_TRIALS
    current = align(candidate, reference, bits)
    while current.distance > enough:
        trials = _promising_shifts(candidate, reference, current, trials_left)
        trials_left -= len(trials)
        if not trials or trials_left <= 0:
            break
        # Among equally good shifts: the longest phrase, then the earliest, then the earliest goal.
        ranked = sorted(set(trials), key=lambda shift: (-shift[1], shift[0], shift[2]))
        texts = [shifted(candidate, *shift) for shift in ranked]
        best = _closest_text(texts, reference, bits, current)
        if best is None:
            break
        candidate, current = best
        shifts.append(ranked[texts.index(candidate)])
    return shifts, current


def _closest_text(
    texts: list[str], reference: str, bits: dict[str, int], current: Alignment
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
    alignment = align(text, reference, bits)
    if alignment.distance != nearest:
        # The beam missed the best path, so true distances no longer give tercom's ranking.
        text = texts[int(beam_distances(texts, reference).argmin())]
        alignment = align(text, reference, bits)
    return (text, alignment) if alignment.distance < current.distance else None


def _promising_shifts(
    candidate: str, reference: str, alignment: Alignment, most: int
) -> list[Shift]:
    """List the shifts worth trying, and stop after about `most`.

    Such a shift moves a phrase with an error to where the reference has the same phrase, also with
    an error.
    """
    _, aligned_to, candidate_errors, reference_errors = alignment
    shifts: list[Shift] = []
    for start, there in _phrases_with_errors(candidate, reference, candidate_errors):
        opposite = aligned_to[there]
        room = min(_LONGEST_PHRASE, len(candidate) - start, len(reference) - there)
        if opposite >= start:
            room = min(room, opposite - start)
        has_error_here = has_error_there = False
        goals = [aligned_to[there - 1] + 1 if there else 0]
        for step in range(room):
            if candidate[start + step] != reference[there + step]:
                break
            has_error_here |= candidate_errors[start + step]
            has_error_there |= reference_errors[there + step]
            if aligned_to[there + step] + 1 != goals[-1]:
                goals.append(aligned_to[there + step] + 1)
            if has_error_here and has_error_there:
                shifts += [(start, step + 1, goal) for goal in goals]
        if len(shifts) >= most:
            break
    return shifts


def _phrases_with_errors(
    candidate: str, reference: str, candidate_errors: list[bool]
) -> Iterator[tuple[int, int]]:
    """Yield the starts, in candidate and reference, of equal phrases that end at a candidate's error.

    The two starts are within the farthest shift of each other.
    """
    for wrong in compress(range(len(candidate)), candidate_errors):
        start = wrong
        while True:
            phrase, end = candidate[start : wrong + 1], wrong + 1 + _FARTHEST_SHIFT
            there = reference.find(phrase, max(0, start - _FARTHEST_SHIFT), end)
            if there < 0:
                break  # nor will a longer phrase be found
            while there >= 0:
                yield start, there
                there = reference.find(phrase, there + 1, end)
            start -= 1
            if start < 0 or candidate_errors[start] or len(phrase) == _LONGEST_PHRASE:
                break


def shifted(text: str, start: int, length: int, goal: int) -> str:
    """Move the phrase at `start` to `goal`, which is a position in the text before the move."""
    rest = text[:start] + text[start + length :]
    at = goal - length if goal > start + length else goal
    return rest[:at] + text[start : start + length] + rest[at:]
