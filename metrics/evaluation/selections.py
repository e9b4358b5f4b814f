"""The outputs behind each count of a verdict."""

from typing import NamedTuple

from ..findings.registry import KINDS
from ..scorers.answers.grade import Status
from .evaluate import Evaluation
from .verdict import Verdict

IMPROVED, REGRESSED, ANY_FINDING = "improved", "regressed", "findings"
STATUS_TITLES = {
    Status.WRONG: "Wrong",
    Status.NO_ANSWER: "No answer",
    Status.DECLINED: "Declined",
    Status.RIGHT: "Right",
}


class Selection(NamedTuple):
    title: str
    system: int
    segments: tuple[int, ...]


def selection_key(what: str | Status, system: int) -> str:
    """The key for the outputs behind one count.

    `what` is IMPROVED, REGRESSED, a grade's status, ANY_FINDING or a kind of finding.
    """
    return (
        f"answers-{what.name.lower()}:{system}" if isinstance(what, Status) else f"{what}:{system}"
    )


def selections(evaluation: Evaluation) -> dict[str, Selection]:
    """Every count that is above zero, by its key."""
    findings = evaluation.findings
    flagged: dict[tuple[int, str], dict[int, None]] = {}
    for finding in findings.items:
        for what in (ANY_FINDING, finding.kind):
            flagged.setdefault((finding.system, what), {})[finding.segment] = None
    titles = {ANY_FINDING: "Any finding"} | {kind: KINDS[kind].name for kind in findings.kinds}
    found = {}
    for system, its in enumerate(evaluation.verdict.systems):
        groups: dict[str | Status, tuple[str, tuple[int, ...]]] = {}
        for status, title in STATUS_TITLES.items() if evaluation.answers else ():
            groups[status] = title, evaluation.answers[system].segments[status]
        groups |= {IMPROVED: ("Improved", its.improved), REGRESSED: ("Regressed", its.regressed)}
        groups |= {w: (title, tuple(flagged.get((system, w), ()))) for w, title in titles.items()}
        for key, (title, segments) in groups.items():
            if segments:
                found[selection_key(key, system)] = Selection(title, system, segments)
    return found


def rival_of(verdict: Verdict) -> int:
    """The system to read beside the baseline at first: the best of the others."""
    return next((at for at in verdict.shown if at != verdict.baseline), verdict.baseline)
