"""The failure cases that the user has saved."""

from dataclasses import dataclass, field, replace
from secrets import token_hex

from ... import InputError
from ...core.limits import refuse_beyond
from ...lab.cases import MOST_CASES, FailureCase
from ...store.documents import Document
from ..saved import saved

_UNDO_STEPS = 10


@dataclass
class OwnCases(Document):
    stored_as = "cases"
    cases: list[FailureCase] = field(default_factory=list)
    removed: list[FailureCase] = field(default_factory=list)  # the latest, to undo that
    removed_from: dict[str, int] = field(default_factory=dict)  # their places in the list, by id

    def has(self, case: FailureCase) -> bool:
        """Whether a case with these texts is here, under any id."""
        return _without_id(case) in map(_without_id, self.cases)

    def take(self, fresh: list[FailureCase]) -> None:
        """A case that is already here is not added twice. Ids are ours, so that none can clash."""
        known = set(map(_without_id, self.cases))
        new = [case for case in dict.fromkeys(map(_without_id, fresh)) if case not in known]
        refuse_beyond(MOST_CASES, len(self.cases) + len(new), "Your list", "cases")
        self.cases.extend(replace(case, id=f"own-{token_hex(4)}") for case in new)

    def save(self, case: FailureCase) -> None:
        """Put a case in the place of the one with its id, or else add it."""
        if case not in self.cases and self.has(case):
            raise InputError("You already have this case.")
        ids = [each.id for each in self.cases]
        if case.id in ids:
            self.cases[ids.index(case.id)] = case
        else:
            self.take([case])

    def remove(self, case: FailureCase) -> None:
        if case not in self.cases:
            return
        places = self.removed_from | {case.id: self.cases.index(case)}
        self.cases.remove(case)
        self.removed = [*self.removed, case][-_UNDO_STEPS:]
        self.removed_from = {each.id: places[each.id] for each in self.removed if each.id in places}

    def undo(self) -> None:
        """Put the case that was removed last back in its place."""
        if not self.removed:
            return
        case = self.removed.pop()
        place = self.removed_from.pop(case.id, len(self.cases))
        if not self.has(case):
            self.cases.insert(place, case)


def own_cases() -> list[FailureCase]:
    return saved(OwnCases).cases


def _without_id(case: FailureCase) -> FailureCase:
    return replace(case, id="")
