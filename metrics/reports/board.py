"""The verdict at a glance: headline metrics with their intervals, and findings by kind."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from ..core.measurement import Measurement
from ..evaluation.evaluate import Evaluation
from ..evaluation.people_verdict import written_gap, written_score
from ..evaluation.plan import Question
from ..evaluation.selections import ANY_FINDING, IMPROVED, REGRESSED, STATUS_TITLES, selection_key
from ..evaluation.standing import Say
from ..evaluation.verdict import SystemVerdict
from ..findings.registry import KINDS
from ..scorers.answers.correct import Correct
from ..scorers.answers.grade import Status
from .brief import brief_value
from .markup import system_labels
from .people_sheets import score_title
from .sheet import format_score, format_value, kind_of
from .templating import render
from .verdict_sheets import MAJORITY, NOT_RIGHT, PASS_AT_K, occurring_kinds

_CHANGED = "Segments that do better or worse than the baseline's, by what decided the verdict"


class _Column(NamedTuple):
    title: str
    help: str


class _Count(NamedTuple):
    outputs: int | None  # None leaves the cell empty
    key: str  # of the selection that a click opens
    of_marked: int = 0  # how many segments it is counted among, if only the marked ones


@dataclass(frozen=True)
class _Axis:
    """A metric's column, with the scores at its two ends."""

    title: str
    help: str
    has_vote: bool
    low: str
    high: str


@dataclass(frozen=True)
class _Plot:
    """A score and its interval, placed on the metric's axis from 0 to 1."""

    score: str
    hint: str
    low: float
    at: float
    high: float


class _ByPeople(NamedTuple):
    score: str
    gap: str  # with its interval
    marked: int
    has_decided: bool  # otherwise the system's verdict is still the metrics'


@dataclass(frozen=True)
class _Row:
    system: int
    label: Markup
    verdict: SystemVerdict
    by_people: _ByPeople | None
    plots: list[_Plot]
    sample_shares: list[tuple[int, str]]  # pass@k and the majority vote, each with its k
    counts: list[_Count]
    finding_counts: list[_Count]


def board_html(
    evaluation: Evaluation, x100: bool, picked: str = "", is_brief: bool = False
) -> Markup:
    """Draw the verdict's scores and counts of findings.

    A click on a count reports its selection's key. `picked` is the key of the one that is open.
    With `is_brief`, it is as on a page: scores are rounded, and findings are not split by kind.
    """
    board, verdict = _Board(evaluation, x100, is_brief), evaluation.verdict
    return render(
        "board.html",
        "board",
        rows=[board.row(system) for system in verdict.shown],
        axes=[board.axis(measurement) for measurement in board.scored],
        baseline=board.labels[verdict.baseline],
        people_title=score_title(board.people) if board.people else "",
        count_columns=board.count_columns(),
        finding_columns=board.finding_columns(),
        picked=picked,
        is_brief=is_brief,
    )


class _Board:
    """Prepares the columns and rows of board.html."""

    def __init__(self, evaluation: Evaluation, x100: bool, is_brief: bool) -> None:
        self.write = brief_value if is_brief else format_value
        self.evaluation, self.verdict, self.x100 = evaluation, evaluation.verdict, x100
        self.labels = system_labels([each.name for each in self.verdict.systems])
        self.is_compared = len(self.labels) > 1
        self.scored = [each for each in self.verdict.measurements if each.rows is not None]
        self.kinds = occurring_kinds(self.verdict)
        self.people = self.verdict.people if self.verdict.question == Question.PEOPLE else None
        is_graded = any(
            isinstance(each.metric, Correct) for each in self.verdict.evidence.voting[:1]
        )
        self.answers = evaluation.answers if is_graded else []
        has_findings = bool(evaluation.findings.kinds)
        self.splits_findings = has_findings and not (is_brief or self.answers)
        self.counts_findings = has_findings and not self.splits_findings
        self.statuses = [
            each for each in NOT_RIGHT if any(counts.segments[each] for counts in self.answers)
        ]

    def count_columns(self) -> list[_Column]:
        """Return the columns after the metrics: those of a row's `sample_shares` and `counts`."""
        columns = []
        if ks := {counts.samples.k for counts in self.answers if counts.samples}:
            k = ks.pop() if len(ks) == 1 else "k"
            columns += [_Column(f"pass@{k}", PASS_AT_K), _Column("Majority", MAJORITY)]
        columns += [_Column(STATUS_TITLES[each], NOT_RIGHT[each]) for each in self.statuses]
        if self.is_compared:
            columns += [_Column("Improved", _CHANGED), _Column("Regressed", _CHANGED)]
        if self.counts_findings:
            vote = (
                ". They have no vote here"
                if self.verdict.evidence.say_of_findings == Say.NONE
                else ""
            )
            columns.append(
                _Column("Findings", f"Outputs with a finding, such as a changed number{vote}")
            )
        return columns

    def finding_columns(self) -> list[_Column]:
        """Return the columns of the table of findings. Graded answers have no such table."""
        if not self.splits_findings:
            return []
        kinds = [_Column(KINDS[kind].name, KINDS[kind].looks_for) for kind in self.kinds]
        return [_Column("Any kind", "Outputs with a finding"), *kinds]

    def row(self, system: int) -> _Row:
        verdict = self.verdict.systems[system]
        findings = {ANY_FINDING: verdict.flagged}
        findings |= {kind: verdict.findings[kind] for kind in self.kinds}
        return _Row(
            system,
            self.labels[system],
            verdict,
            self._by_people(system),
            plots=[self._plot(measurement, system) for measurement in self.scored],
            sample_shares=self._sample_shares(system),
            counts=self._counts(system),
            finding_counts=[_Count(n, selection_key(kind, system)) for kind, n in findings.items()],
        )

    def _by_people(self, system: int) -> _ByPeople | None:
        if not self.people:
            return None
        figures = self.people.figures[system]
        score = "not marked" if figures.score is None else written_score(self.people, figures.score)
        return _ByPeople(
            score, written_gap(self.people, system), figures.marked, system in self.people.gaps
        )

    def _sample_shares(self, system: int) -> list[tuple[int, str]]:
        samples = self.answers[system].samples if self.answers else None
        if samples is None:
            return []
        shares = samples.pass_at_k, samples.majority
        return [(samples.k, self.write(share, "fraction", self.x100)) for share in shares]

    def _counts(self, system: int) -> list[_Count]:
        verdict, corpus = self.verdict.systems[system], self.evaluation.corpus
        counts: dict[str | Status, int | None] = {
            status: len(self.answers[system].segments[status]) for status in self.statuses
        }
        if self.is_compared:
            for change, segments in ((IMPROVED, verdict.improved), (REGRESSED, verdict.regressed)):
                counts[change] = len(corpus.questions_of(segments)) if verdict.outcome else None
        if self.counts_findings:
            counts[ANY_FINDING] = verdict.flagged
        marked = self._marked_segments(system)
        return [
            _Count(
                count, selection_key(what, system), marked if what in (IMPROVED, REGRESSED) else 0
            )
            for what, count in counts.items()
        ]

    def _marked_segments(self, system: int) -> int:
        """How many the system's verdict rests on, if it is by a sample of marks. Otherwise 0."""
        people = self.people
        if not people or system not in people.gaps or people.gaps[system].is_complete:
            return 0
        marked = np.flatnonzero(~np.isnan(people.leads(system)))
        return len(self.evaluation.corpus.questions_of(marked.tolist()))

    def axis(self, measurement: Measurement) -> _Axis:
        card, (low, high) = measurement.metric.card, self._axis_ends(measurement)
        all_are_marked = self.people and len(self.people.gaps) == len(self.labels) - 1
        is_outvoted = all_are_marked or measurement in self.verdict.evidence.beside
        return _Axis(
            measurement.title,
            card.idea,
            has_vote=not (self.is_compared and is_outvoted),
            low=self.write(low, kind_of(card), self.x100),
            high=self.write(high, kind_of(card), self.x100),
        )

    def _axis_ends(self, measurement: Measurement) -> tuple[float, float]:
        """Return the narrowest range that holds every system's score and interval."""
        figures = [each.metrics[measurement.metric.card.id] for each in self.verdict.systems]
        values = [value for each in figures for value in (each.score, *(each.interval or ()))]
        known = [value for value in values if value is not None]
        return min(known), max(known)

    def _plot(self, measurement: Measurement, system: int) -> _Plot:
        card, (start, end) = measurement.metric.card, self._axis_ends(measurement)
        figures = self.verdict.systems[system].metrics[card.id]
        score = figures.score or 0.0
        low, high = figures.interval or (score, score)

        def written(value: float) -> str:
            return format_score(value, card, self.x100)

        def place(value: float) -> float:
            return (value - start) / (end - start) if end > start else 0.5

        hint = f"95% interval: {written(low)} to {written(high)}"
        if figures.p is not None:
            hint += f". Against the baseline, p = {format_value(figures.p, 'p')}"
        shown = self.write(score, kind_of(card), self.x100)
        return _Plot(shown, hint, place(low), place(score), place(high))
