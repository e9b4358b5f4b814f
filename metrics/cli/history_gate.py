"""The conditions of `history --fail-if`. Each is about the latest run."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..core.errors import InputError
from ..core.wording import listed, quoted
from ..evaluation.history import History
from ..evaluation.history_changes import HistoryStatus
from ..evaluation.history_wording import sentence
from ..evaluation.standing import Outcome
from .conditions import BOUND, OPERATORS

_OF_THE_STEP = "broken", "fixed", "added", "removed", "reworded"
_COUNTS = (*_OF_THE_STEP, "flaky", "failing", "failed")
_OUTCOMES = Outcome.BETTER, Outcome.WORSE


class Condition(NamedTuple):
    text: str
    name: str  # a count, an outcome or "score"
    operator: str = ">"
    limit: float = 0


def parse_conditions(given: Iterable[str]) -> list[Condition]:
    """A count without a bound means "more than 0", which is what a shell leaves of broken>0."""
    conditions = []
    for text in (part.strip() for each in given for part in each.split(",")):
        match = BOUND.fullmatch(text)
        if match and (name := match[1].strip().lower()) in (*_COUNTS, "score"):
            conditions.append(Condition(text, name, match[2], float(match[3])))
        elif text.lower() in (*_COUNTS, *_OUTCOMES):
            conditions.append(Condition(text, text.lower()))
        else:
            raise InputError(
                f"{quoted(text)} is not a condition. Give worse, better, or a bound in quotes such "
                f"as 'broken>0', on {listed([*_COUNTS, 'score'], most=9, conjunction='or')}."
            )
    return conditions


def conditions_that_hold(conditions: Sequence[Condition], history: History) -> list[str]:
    """A line for each. Refuses conditions that could pass only for lack of evidence."""
    step, run, card = history.latest, quoted(history.runs[-1], 120), history.metric.card
    if conditions and (np.isnan(history.scores[-1]) or (step and not step.shared)):
        raise InputError(f"There is nothing to --fail-if on. {sentence(history)}")
    lines = []
    for text, name, operator, limit in conditions:
        if name in _OUTCOMES:
            if step and step.outcome == name:
                lines.append(f"{run} is {name} than the run before")
        elif name == "score":
            if card.is_fraction and card.high is not None and limit > card.high:
                raise InputError(
                    f"Scores are fractions here, so {limit:g} points is {limit / 100:g}."
                )
            if OPERATORS[operator](history.scores[-1], limit):
                lines.append(f"{text} holds for {run}, which has {history.scores[-1]:g}")
        elif OPERATORS[operator](len(questions := _counted(history, name)), limit):
            ids = listed(history.timeline.ids[question] for question in questions)
            lines.append(
                f"{text} holds for {run}, which has {len(questions):,}{f': {ids}' * bool(ids)}"
            )
    return lines


def _counted(history: History, name: str) -> Sequence[int]:
    timeline = history.timeline
    if name in _OF_THE_STEP:
        return getattr(history.latest, name) if history.latest else ()
    if name == "failed":
        return np.flatnonzero(timeline.has_failed[-1] & history.kept).tolist()
    tracks = history.tracks.items()
    return [
        at
        for at, track in tracks
        if track.status == HistoryStatus(name) and timeline.is_asked[-1, at]
    ]
