"""The outputs behind each count of a verdict."""

from typing import NamedTuple

from ..findings.findings import Findings
from ..findings.registry import KINDS
from .verdict import Verdict

IMPROVED, REGRESSED, ANY_FINDING = "improved", "regressed", "findings"


class Selection(NamedTuple):
    title: str
    system: int
    segments: tuple[int, ...]


def selection_key(what: str, system: int) -> str:
    """The key for the outputs behind one count.

    `what` is IMPROVED, REGRESSED, ANY_FINDING or a kind of finding.
    """
    return f"{what}:{system}"


def selections(verdict: Verdict, findings: Findings) -> dict[str, Selection]:
    """Every count that is above zero, by its key."""
    flagged: dict[tuple[int, str], dict[int, None]] = {}
    for finding in findings.items:
        for what in (ANY_FINDING, finding.kind):
            flagged.setdefault((finding.system, what), {})[finding.segment] = None
    titles = {ANY_FINDING: "Any finding"} | {kind: KINDS[kind].name for kind in findings.kinds}
    found = {}
    for system, its in enumerate(verdict.systems):
        groups = {IMPROVED: ("Improved", its.improved), REGRESSED: ("Regressed", its.regressed)}
        groups |= {w: (title, tuple(flagged.get((system, w), ()))) for w, title in titles.items()}
        for what, (title, segments) in groups.items():
            if segments:
                found[selection_key(what, system)] = Selection(title, system, segments)
    return found


def rival_of(verdict: Verdict) -> int:
    """The system to read beside the baseline at first: the one that improves on it most."""
    others = [at for at in range(len(verdict.systems)) if at != verdict.baseline]
    gains = [len(each.improved) - len(each.regressed) for each in verdict.systems]
    return max(others, key=gains.__getitem__, default=verdict.baseline)
