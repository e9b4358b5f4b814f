"""Tercom's greedy search for phrase shifts. Texts are strings with one character per word.

The limits and the tie-breaks are sacrebleu's, since they decide the result. The speed comes from
pricing trial shifts with rapidfuzz.
"""

from collections import defaultdict

from rapidfuzz.distance import Levenshtein

from .ter_alignment import Alignment, align, beam_distances

_LONGEST_PHRASE = 10
_FARTHEST_SHIFT = 50
_MOST_TRIALS = 1000

Shift = tuple[int, int, int]  # where the phrase starts, its length, where it goes


def count_edits(candidate: str, reference: str, floor: int = 0) -> int:
    if not candidate or not reference:
        return len(candidate) + len(reference)
    shifts, alignment = search(candidate, reference, floor)
    return len(shifts) + alignment.distance


def search(candidate: str, reference: str, floor: int = 0) -> tuple[list[Shift], Alignment]:
    """The shifts, and the alignment after them. It stops at `floor`, which no shift can beat."""
    places = defaultdict(list)
    for place, word in enumerate(reference):
        places[word].append(place)

    shifts, trials_left = list[Shift](), _MOST_TRIALS
    current = align(candidate, reference)
    while current.distance > floor:
        trials = _promising_shifts(candidate, reference, places, current, trials_left)
        trials_left -= len(trials)
        if not trials or trials_left <= 0:
            break
        # Among equally good shifts: the longest phrase, then the earliest, then the earliest goal.
        ranked = sorted(set(trials), key=lambda shift: (-shift[1], shift[0], shift[2]))
        texts = [shifted(candidate, *shift) for shift in ranked]
        best = _best_of(texts, reference, current)
        if best is None:
            break
        candidate, current = best
        shifts.append(ranked[texts.index(candidate)])
    return shifts, current


def _best_of(texts: list[str], reference: str, current: Alignment) -> tuple[str, Alignment] | None:
    """The first text nearest to the reference, if it is nearer than the current one."""
    distances = [Levenshtein.distance(text, reference) for text in texts]
    nearest = min(distances)
    if nearest >= current.distance:
        return None
    text = texts[distances.index(nearest)]
    alignment = align(text, reference)
    if alignment.distance != nearest:
        # The beam missed the best path, so true distances no longer give tercom's ranking.
        text = texts[int(beam_distances(texts, reference).argmin())]
        alignment = align(text, reference)
    return (text, alignment) if alignment.distance < current.distance else None


def _promising_shifts(
    candidate: str, reference: str, places: dict[str, list[int]], alignment: Alignment, most: int
) -> list[Shift]:
    """Shifts of a phrase with an error to where the reference has that phrase with an error."""
    facing, wrong_here, wrong_there = alignment.facing, alignment.wrong_here, alignment.wrong_there
    shifts: list[Shift] = []
    for start, word in enumerate(candidate):
        for place in places.get(word, ()):
            opposite = facing[place]
            if opposite == start or abs(place - start) > _FARTHEST_SHIFT:
                continue
            room = min(_LONGEST_PHRASE, len(candidate) - start, len(reference) - place)
            if opposite > start:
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


def shifted(text: str, start: int, length: int, goal: int) -> str:
    rest = text[:start] + text[start + length :]
    at = goal - length if goal > start + length else goal
    return rest[:at] + text[start : start + length] + rest[at:]
