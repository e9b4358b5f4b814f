"""Sorts a history's questions into the groups of its grid, with what needs a look first."""

from enum import StrEnum

import numpy as np

from .history import History
from .history_changes import HistoryStatus


class QuestionGroup(StrEnum):
    NEWLY_BROKEN = "Newly broken"
    FLAKY = "Flaky"
    FIXED = "Fixed"
    BROKEN = "Broken earlier"
    FAILING = "Never right"
    CHANGED = "Added or reworded"
    REMOVED = "Removed"
    UNSCORED = "Not scored"
    STEADY = "Steady"


_BY_STATUS = {
    HistoryStatus.FLAKY: QuestionGroup.FLAKY,
    HistoryStatus.FIXED: QuestionGroup.FIXED,
    HistoryStatus.BROKEN: QuestionGroup.BROKEN,
    HistoryStatus.FAILING: QuestionGroup.FAILING,
}


def grouped_questions(history: History) -> dict[QuestionGroup, list[int]]:
    """The groups that have any. Within one, the question that changed last comes first."""
    timeline = history.timeline
    newly_broken = set(history.latest.broken if history.latest else ())
    is_changed = np.asarray((timeline.is_reworded | ~timeline.is_asked).any(axis=0))

    def group_of(question: int) -> QuestionGroup:
        track = history.tracks.get(question)
        if question in newly_broken:
            return QuestionGroup.NEWLY_BROKEN
        if not timeline.is_asked[-1, question]:
            return QuestionGroup.REMOVED
        if track is None:
            return QuestionGroup.UNSCORED
        return _BY_STATUS.get(
            track.status, QuestionGroup.CHANGED if is_changed[question] else QuestionGroup.STEADY
        )

    happened = (history.changes.moves != 0) | timeline.is_reworded
    happened[1:] |= timeline.is_asked[1:] != timeline.is_asked[:-1]
    last_change = (happened * np.arange(len(history.runs))[:, None]).max(axis=0)
    groups: dict[QuestionGroup, list[int]] = {group: [] for group in QuestionGroup}
    for question in np.argsort(-last_change, kind="stable").tolist():
        if history.kept[question]:
            groups[group_of(question)].append(question)
    return {group: questions for group, questions in groups.items() if questions}


def record_of(history: History, question: int) -> list[str]:
    """What happened to a question, as in ["broken since Wednesday", "reworded in Friday"]."""
    runs, events = history.runs, []
    track, moves = history.tracks.get(question), history.changes.moves[:, question]
    if track and track.changes:
        last = int(np.flatnonzero(moves)[-1]) if track.since is None else track.since
        events.append(f"{'fixed' if moves[last] > 0 else 'broken'} since {runs[last]}")
    if track and track.status == HistoryStatus.FLAKY:
        events.append(f"{track.changes:,} changes")
    return events + edits_of(history, question)


def edits_of(history: History, question: int) -> list[str]:
    """When a question was added, last reworded, last brought back and removed, if it was."""
    timeline, runs, events = history.timeline, history.runs, []
    asked = np.flatnonzero(timeline.is_asked[:, question])
    if asked[0]:
        events.append(f"added in {runs[asked[0]]}")
    if len(reworded := np.flatnonzero(timeline.is_reworded[:, question])):
        events.append(f"reworded in {runs[reworded[-1]]}")
    if len(gaps := np.flatnonzero(np.diff(asked) > 1)):
        events.append(f"back in {runs[asked[gaps[-1] + 1]]}")
    if asked[-1] < len(runs) - 1:
        events.append(f"removed in {runs[asked[-1] + 1]}")
    return events
