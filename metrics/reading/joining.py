"""Joins the parts of a corpus: finds each one's rows among the segments of the one that leads."""

from collections import Counter
from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ..core import limits
from ..core.errors import Answer, InputError
from ..core.read_spec import Join
from ..core.shifts import find_shift
from ..core.wording import counted, listed, quoted
from .cells import loose_id, tidied
from .parts import AS_HISTORY, Part
from .rows import References

T = TypeVar("T")

_BY_ORDER = Answer.of("Join them by order", "join", Join.ORDER)
_MOST_SHIFTS = 10


@dataclass
class Joined:
    """One part with every system. `extra` has, by file, the rows that no reference matched."""

    part: Part
    places: list[list[int | None]]  # by file and row: its segment
    extra: dict[str, list[str]] = field(default_factory=dict)


def join_parts(parts: list[Part], joins: list[Join], lead: int, is_history: bool = False) -> Joined:
    """Joins each part to the one numbered `lead`, in the way that `joins` has for it.

    In a history, any run may bring new questions, or other references for old ones.
    """
    if len(parts) == 1:
        return Joined(parts[0], [list(range(parts[0].size))])
    has_references, size = any(part.references for part in parts), parts[lead].size
    places: list[list[int | None]] = []
    added: dict[tuple[Join, Hashable], int] = {}  # the segments that the lead lacks
    extra = {}
    for at, (part, join) in enumerate(zip(parts, joins, strict=True)):
        # A history may in the end have none of its first questions, but those of later runs.
        found = places_of(
            parts[lead], part, Join.ORDER if at == lead else join, added if is_history else ()
        )
        if join == Join.REFERENCE and part.outputs and not parts[lead].outputs:
            part.references = []  # a run's own references were only its key
        unmatched = [row for row, place in enumerate(found) if place is None]
        if part.references or (part.outputs and (is_history or not has_references)):
            keys = _keys_of(part, join) if unmatched else []
            for row in unmatched:
                found[row] = added.setdefault((join, keys[row]), parts[lead].size + len(added))
            size = parts[lead].size + len(added)
        elif unmatched and part.outputs:
            extra[part.name] = [
                part.ids[row] if part.ids else f"row {row + 1}" for row in unmatched
            ]
        limits.refuse_beyond(limits.SEGMENTS, size, "The input", "segments")
        places.append(found)
    if is_history:
        runs = sum(len(part.outputs) for part in parts)
        limits.refuse_beyond(limits.OUTPUTS, size * runs, "The input", "outputs in all")
    merged = _merged(parts, places, lead, size)
    merged.references = _references(parts, places, size, must_agree=not is_history)
    return Joined(merged, places, extra)


def places_of(
    lead: Part, part: Part, join: Join, elsewhere: Container[tuple[Join, Hashable]] = ()
) -> list[int | None]:
    """For each of a part's segments, its place among the lead's, if it has one.

    Refuses a part that shares no key with the lead, nor any with those `elsewhere`.
    """
    if join in (Join.ORDER, Join.REALIGNED):
        if part.size != lead.size:
            raise InputError(
                f"The counts differ: {part.name} has {counted(part.size, 'segment')}, but "
                f"{lead.name} has {lead.size:,}. They share no ids, so row N of each must be the "
                "same segment."
            )
        return list(range(part.size))
    known = {key: at for at, key in enumerate(_keys_of(lead, join))}
    keys = _keys_of(part, join)
    found = list(map(known.get, keys))
    if join == Join.ID and None in found:  # a spreadsheet may have made 7 of 007
        taken = set(found)
        loose = {loose_id(str(key)): at for key, at in known.items() if at not in taken}
        found = [
            loose.pop(loose_id(str(key)), None) if place is None else place
            for key, place in zip(keys, found, strict=True)
        ]
    if found.count(None) == len(found) and not any((join, key) in elsewhere for key in keys):
        raise _nothing_shared(lead, part, join)
    return found


def realign(whole: Part) -> None:
    """Moves each shifted stretch of outputs back. A segment that is left with none is absent."""
    references = ["".join(each[:1]) for each in whole.references]
    for outputs in whole.outputs.values() if references else ():
        for _ in range(_MOST_SHIFTS):
            texts = [each[0].text or "" if each else "" for each in outputs]
            if not (shift := find_shift(texts, references)):
                break
            moved = outputs[shift.start : shift.stop]
            outputs[shift.start : shift.stop] = [()] * len(moved)
            for at, samples in zip(
                range(shift.start - shift.lines, whole.size), moved, strict=False
            ):
                outputs[at] = samples


def _keys_of(part: Part, join: Join) -> Sequence[Hashable]:
    """Each segment's key for a join. Equal keys are numbered, so that the nth matches the nth."""
    if join == Join.ID:
        values: Sequence[Hashable] = part.ids
    elif join == Join.SOURCE:
        values = list(map(tidied, part.sources))
    else:
        values = [frozenset(map(tidied, texts)) for texts in part.references]
    if not values:
        raise InputError(
            f"{part.name} has no {join} to be joined by. Give a column that role, or join by order.",
            answers=[_BY_ORDER],
        )
    if len(set(values)) == len(values):
        return values
    seen: Counter[Hashable] = Counter()
    keys = []
    for value in values:
        seen[value] += 1
        keys.append(value if seen[value] == 1 else (value, seen[value]))
    return keys


def _nothing_shared(lead: Part, part: Part, join: Join) -> InputError:
    message = f"{part.name} and {lead.name} have no {join} in common"
    if join == Join.ID:
        ours, theirs = (listed(map(quoted, each.ids), most=3) for each in (part, lead))
        message += f": one has {ours}, and the other {theirs}"
    if part.size != lead.size:
        return InputError(f"{message}. Are they of the same test set?")
    return InputError(
        f"{message}. If their rows are in the same order, join them so.", answers=[_BY_ORDER]
    )


def _merged(parts: list[Part], places: list[list[int | None]], lead: int, size: int) -> Part:
    merged = Part(parts[lead].name, size, [], [], [], {}, {}, [], [])
    for part, its_places in zip(parts, places, strict=True):
        for name, outputs in part.outputs.items():
            merged.outputs[name] = _filled([], outputs, its_places, size, ())
        merged.ratings += [
            cell._replace(segment=place)
            for cell in part.ratings
            if (place := its_places[cell.segment]) is not None
        ]
    in_turn = sorted(range(len(parts)), key=lambda at: at != lead)
    for part, its_places in ((parts[at], places[at]) for at in in_turn):
        merged.ids = _filled(merged.ids, part.ids, its_places, size, "")
        merged.sources = _filled(merged.sources, part.sources, its_places, size, "")
        merged.units = _filled(merged.units, part.units, its_places, size, [])
        for name, tags in part.tags.items():
            merged.tags[name] = _filled(merged.tags.get(name, []), tags, its_places, size, "")
    merged.ids = [name or f"row {at}" for at, name in enumerate(merged.ids, 1)]
    return merged


def _filled(
    old: list[T], values: Sequence[T], places: list[int | None], size: int, nothing: T
) -> list[T]:
    """`old`, with the values put in their places wherever it has nothing."""
    if not values:
        return old
    filled = old or [nothing] * size
    for value, place in zip(values, places, strict=True):
        if place is not None and filled[place] == nothing:
            filled[place] = value
    return filled


def _references(
    parts: list[Part], places: list[list[int | None]], size: int, must_agree: bool
) -> list[References]:
    """Files of references add up. Runs that each carry the references must agree on them."""
    added: list[References] = [()] * size
    carried: list[References] = [()] * size
    carrier = [""] * size
    for part, its_places in zip(parts, places, strict=True):
        for row, (texts, place) in enumerate(zip(part.references, its_places, strict=False)):
            assert place is not None
            if not part.outputs:
                added[place] += texts
            elif not any(carried[place]):
                carried[place], carrier[place] = texts, part.name
            elif must_agree and texts != carried[place] and _differ(texts, carried[place]):
                which = f"id {quoted(part.ids[row])}" if part.ids else f"row {row + 1}"
                raise InputError(
                    f"{part.name} and {carrier[place]} have different references for {which}: "
                    f"{quoted(texts[0])} and {quoted(carried[place][0])}. Systems can be compared "
                    "only on the same test set.",
                    answers=[AS_HISTORY],
                )
    return [one + other for one, other in zip(carried, added, strict=True)]


def _differ(one: References, other: References) -> bool:
    ours, theirs = (set(map(tidied, texts)) - {""} for texts in (one, other))
    return bool(ours) and ours != theirs
