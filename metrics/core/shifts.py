"""Finds outputs that a missing or an extra line has moved away from their references."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from .arrays import Floats
from .corpus import Corpus
from .wording import counted

_FEWEST_ROWS = 3
_SHIFTS = (1, -1, 2, -2, 3, -3)
_COMPARED_CHARACTERS = 200
_CLEARLY_CLOSER = 0.1  # in similarity, from 0 to 1


class Shift(NamedTuple):
    """Each output from `start` to `stop` belongs to the reference `lines` above its own."""

    start: int
    stop: int
    lines: int

    def description(self, ids: Sequence[str]) -> str:
        extent = "" if self.stop == len(ids) else f" to about segment {ids[self.stop - 1]}"
        way, cause = ("above", "An extra") if self.lines > 0 else ("below", "A missing")
        return (
            f"from segment {ids[self.start]}{extent}, the outputs seem shifted: each matches the "
            f"reference {counted(abs(self.lines), 'line')} {way} its own. {cause} line there would "
            "do that."
        )


def shift_in(corpus: Corpus, system: str) -> Shift | None:
    """Short answers that stand beside their references are taken as wrong, and not as shifted."""
    references = [each[0] if each else "" for each in corpus.references]
    is_one_file = not corpus.reading or len(corpus.reading.spec.files) == 1
    if is_one_file and median(map(len, references)) < 15:
        return None
    return find_shift(corpus.systems[system], references)


def find_shift(outputs: Sequence[str], references: Sequence[str]) -> Shift | None:
    """The first stretch where outputs resemble a neighbour's reference more than their own."""
    ours, theirs = (
        [text[:_COMPARED_CHARACTERS].lower() for text in side] for side in (outputs, references)
    )
    size, own = len(ours), _similarities(ours, theirs)
    # A stretch arises more easily by chance in a long corpus, and where references recur.
    recurrence = sum(n * (n - 1) for n in Counter(theirs).values()) / size**2
    least_gain = 0.2 * np.log(size) + 0.3 + 40 * recurrence
    gains = {}
    for lines in _SHIFTS:
        first, end = max(0, lines), size + min(0, lines)
        if end - first >= _FEWEST_ROWS:
            lead = (
                _similarities(ours[first:end], theirs[first - lines : end - lines]) - own[first:end]
            )
            start, stop, gain = _best_stretch(lead - _CLEARLY_CLOSER / 2)
            lead = lead[start:stop]
            if len(lead) >= _FEWEST_ROWS and gain > least_gain:
                if lead.mean() > _CLEARLY_CLOSER and (lead > 0).mean() >= 0.8:
                    is_to_the_end = first + stop >= size - len(_SHIFTS)
                    gains[Shift(first + start, size if is_to_the_end else first + stop, lines)] = (
                        gain
                    )
    return min(gains, key=lambda shift: (shift.start, -gains[shift]), default=None)


def _similarities(ours: list[str], theirs: list[str]) -> Floats:
    return np.asarray(cpdist(ours, theirs, scorer=Indel.normalized_similarity), dtype=float)


def _best_stretch(gains: Floats) -> tuple[int, int, float]:
    """The start, end and sum of the run with the greatest sum."""
    running = np.r_[0, np.cumsum(gains)]
    stop = int(np.argmax(running - np.minimum.accumulate(running)))
    start = int(np.argmin(running[: stop + 1]))
    return start, stop, float(running[stop] - running[start])
