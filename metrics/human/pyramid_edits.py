"""Changes to a pyramid. Each applies to its present state, and keeps every tick that it can."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from rapidfuzz import fuzz

from ..core.corpus import Unit
from ..core.errors import InputError
from ..core.wording import quoted
from ..scorers.pyramid.method import Pyramid, Ticks

_LEAST_LIKENESS = 60  # of 100, for a rewording that also moved


def ticked(pyramid: Pyramid, system: str, unit: str, is_expressed: bool) -> Pyramid:
    if unit not in _texts(pyramid.units):
        raise InputError(f"{quoted(unit)} was changed in another tab.")
    ticks = pyramid.ticks.get(system, Ticks())
    expressed = ticks.expressed | {unit} if is_expressed else ticks.expressed - {unit}
    return _with_ticks(pyramid, system, Ticks(expressed, ticks.others, ticks.automatic - {unit}))


def with_others(pyramid: Pyramid, system: str, others: int) -> Pyramid:
    return _with_ticks(pyramid, system, replace(pyramid.ticks.get(system, Ticks()), others=others))


def confirmed(pyramid: Pyramid, system: str) -> Pyramid:
    ticks = pyramid.ticks.get(system, Ticks())
    return _with_ticks(pyramid, system, replace(ticks, automatic=frozenset()))


def with_given_ticks(pyramid: Pyramid, system: str, given: Ticks) -> Pyramid:
    """Takes a file's or a model's ticks. An automatic one never replaces a person's tick."""
    old = pyramid.ticks.get(system, Ticks())
    by_hand = old.expressed - old.automatic
    overruled = set(_texts(pyramid.units)) - given.automatic
    kept = by_hand - overruled
    ticks = Ticks(kept | given.expressed, given.others or old.others, given.automatic - kept)
    return _with_ticks(pyramid, system, ticks)


def with_upload(pyramid: Pyramid, uploaded: Pyramid) -> Pyramid:
    """Takes a file's units, and its ticks for the systems that it has any for."""
    pyramid = replace(pyramid, units=uploaded.units)
    for system, ticks in uploaded.ticks.items():
        pyramid = with_given_ticks(pyramid, system, ticks)
    return pyramid


def with_edited_units(pyramid: Pyramid, before: Sequence[Unit], after: Sequence[Unit]) -> Pyramid:
    """Applies an edit of the list `before`. What another tab has changed since then stays."""
    old, new = _texts(before), _texts(after)
    present = {unit.text: unit for unit in pyramid.units}
    units = []
    for unit in after:
        if unit not in before:
            units.append(unit)
        elif unit.text in present:
            units.append(present[unit.text])
    units += [unit for unit in pyramid.units if unit.text not in old and unit.text not in new]
    rewordings = _rewordings(old, new)

    def reworded(texts: frozenset[str]) -> frozenset[str]:
        return frozenset(rewordings.get(text, text) for text in texts)

    ticks = {
        system: Ticks(reworded(each.expressed), each.others, reworded(each.automatic))
        for system, each in pyramid.ticks.items()
    }
    return Pyramid(tuple(units), ticks)


def _rewordings(old: list[str], new: list[str]) -> dict[str, str]:
    """Pairs each text that went with one that came: by likeness, or else by its line."""
    gone = [text for text in old if text not in new]
    added = [text for text in new if text not in old]
    likeness = {(one, other): fuzz.ratio(one, other) for one in gone for other in added}
    pairs = [pair for pair in likeness if likeness[pair] >= _LEAST_LIKENESS]
    pairs.sort(key=likeness.__getitem__, reverse=True)
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "replace" and end - start == new_end - new_start:
            pairs += zip(old[start:end], new[new_start:new_end], strict=True)
    found: dict[str, str] = {}
    for one, other in pairs:
        if (one, other) in likeness and one not in found and other not in found.values():
            found[one] = other
    return found


def _texts(units: Sequence[Unit]) -> list[str]:
    return [unit.text for unit in units]


def _with_ticks(pyramid: Pyramid, system: str, ticks: Ticks) -> Pyramid:
    return replace(pyramid, ticks=pyramid.ticks | {system: ticks})
