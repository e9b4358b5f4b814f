"""The pyramid method: weighted content units, ticks for a summary, and the two scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...core.corpus import Corpus, Unit
from ...core.errors import InputError
from ...core.wording import counted, quoted


@dataclass(frozen=True)
class Ticks:
    """Which units one summary expresses, each named by its text."""

    expressed: frozenset[str] = frozenset()
    others: int = 0  # how many units it has that no reference has
    automatic: frozenset[str] = frozenset()  # those that a model decided, either way


@dataclass(frozen=True)
class Pyramid:
    units: tuple[Unit, ...] = ()
    ticks: dict[str, Ticks] = field(default_factory=dict)  # by system


Pyramids = dict[int, Pyramid]  # by segment


@dataclass(frozen=True)
class PyramidScore:
    weight: int  # of the units expressed
    size: int  # the summary's units, those outside the pyramid included
    best_of_size: float
    reference_size: float
    best_of_reference_size: float

    @property
    def original(self) -> float:
        """Like precision: against the best summary with as many units as this one."""
        return self.weight / self.best_of_size if self.size else 0.0

    @property
    def modified(self) -> float:
        """Like recall: against the best summary with as many units as an average reference."""
        return self.weight / self.best_of_reference_size


def pyramid_score(units: Sequence[Unit], ticks: Ticks, references: int) -> PyramidScore:
    weights = sorted((unit.weight for unit in units), reverse=True)
    found = [unit.weight for unit in units if unit.text in ticks.expressed]
    size, reference_size = len(found) + ticks.others, sum(weights) / max(references, weights[0])
    # The best summary of a size takes units from the top down; an average size may end within one.
    best = np.interp([size, reference_size], range(len(weights) + 1), np.cumsum([0, *weights]))
    return PyramidScore(sum(found), size, float(best[0]), reference_size, float(best[1]))


def checked_units(units: Sequence[Unit], references: int, place: str) -> tuple[Unit, ...]:
    """Return the units, or raise InputError if one is repeated or has an impossible weight."""
    seen = set()
    for text, weight in units:
        if weight < 1 or weight > max(references, 1):
            raise InputError(
                f"{place}: {quoted(text)} has the weight {weight}. A weight is the number of "
                f"references that hold the unit, and the segment has {counted(references, 'reference')}."
            )
        if text in seen:
            raise InputError(
                f"{place}: {quoted(text)} is there twice. List it once, with its weight."
            )
        seen.add(text)
    return tuple(units)


def pyramids_in(corpus: Corpus) -> Pyramids:
    return {segment: Pyramid(units) for segment, units in enumerate(corpus.units or ()) if units}


def with_pyramids(corpus: Corpus, pyramids: Pyramids) -> Corpus:
    """The corpus with these pyramids' units in place of its own for their segments."""
    merged = pyramids_in(corpus) | pyramids
    return corpus.with_units([merged.get(at, Pyramid()).units for at in range(len(corpus))])


def ticked_scores(corpus: Corpus, pyramids: Pyramids) -> list[tuple[int, str, Ticks, PyramidScore]]:
    """For each summary that has been ticked: its segment, system, ticks and score."""
    return [
        (at, system, ticks, pyramid_score(pyramid.units, ticks, len(corpus.references[at])))
        for at, pyramid in sorted(pyramids.items())
        for system, ticks in pyramid.ticks.items()
        if pyramid.units
    ]
