"""Scores failure cases, and counts who is fooled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..core import progress
from ..core.arrays import Floats
from ..core.corpus import Corpus
from ..core.metric import Metric
from ..core.wording import counted
from ..reports.sheet import Heading, Sheet, Value
from ..scorers.engine import measure
from ..text.language import profile_of
from .cases import FailureCase

TIE = 1e-6  # a model's sums differ by this much with the order of the words


@dataclass(frozen=True)
class SuiteResult:
    """One metric on every case. `scores` is (good, bad) x cases, with NaN where there is none."""

    metric: Metric
    cases: Sequence[FailureCase]
    scores: Floats
    reason: str | None = None

    @property
    def passes(self) -> Floats:
        """By case: 1 if the good candidate wins, 0 if it ties or loses, NaN without a score."""
        good, bad = self.scores
        lead = good - bad if self.metric.card.higher_is_better else bad - good
        return np.where(np.isnan(lead), np.nan, lead > TIE)

    def tally(self, phenomenon: str | None = None) -> tuple[int, int]:
        """Count the cases passed and the cases scored, of one phenomenon or of all."""
        passes = self.passes[[phenomenon in (None, case.phenomenon) for case in self.cases]]
        return int(np.nansum(passes)), int((~np.isnan(passes)).sum())

    def tally_fooled(self, phenomenon: str | None = None) -> tuple[int, int]:
        """Count the cases that fool the metric, and the cases scored."""
        passed, scored = self.tally(phenomenon)
        return scored - passed, scored


def corpus_of(cases: Sequence[FailureCase]) -> Corpus:
    """Make a corpus with a segment for each case, and the systems "good" and "bad"."""
    outputs = {"good": [case.good for case in cases], "bad": [case.bad for case in cases]}
    return Corpus(
        outputs, [case.reference for case in cases], sources=[case.source for case in cases]
    )


def by_script(cases: Sequence[FailureCase]) -> list[list[int]]:
    """Groups the cases by script, since that picks a corpus's tokeniser and model."""
    groups: dict[str, list[int]] = {}
    for at, case in enumerate(cases):
        groups.setdefault(profile_of([case.reference]).script, []).append(at)
    return list(groups.values())


def run_suite(cases: Sequence[FailureCase], metrics: Sequence[Metric]) -> dict[str, SuiteResult]:
    """Score every case with each metric. The result is by metric id."""
    # A judge's rubric is settled once, so that its label can name it.
    metrics = [each.fitted_to(corpus_of(cases)) if each.sends_text else each for each in metrics]
    scores = {metric.card.id: np.full((2, len(cases)), np.nan) for metric in metrics}
    reasons: dict[str, str] = {}
    done = 0
    for members in by_script(cases):
        start, done = done, done + len(members)
        with progress.stage("Scoring the cases", start / len(cases), done / len(cases)):
            for name, each in measure(corpus_of([cases[at] for at in members]), metrics).items():
                if each.reason:
                    reasons.setdefault(name, each.reason)
                else:
                    scores[name][:, members] = each.segment_scores
    impassable = [not case.is_passable for case in cases]
    for by_case in scores.values():
        by_case[:, impassable] = np.nan
    return {
        m.card.id: SuiteResult(m, cases, scores[m.card.id], reasons.get(m.card.id)) for m in metrics
    }


def phenomena(cases: Sequence[FailureCase]) -> list[str]:
    return list(dict.fromkeys(case.phenomenon for case in cases))


def passed_sheet(outcomes: Sequence[SuiteResult]) -> Sheet:
    note = "The cases in which each metric prefers the good candidate. A tie does not pass."
    return _sheet("Cases passed", outcomes, SuiteResult.tally, note)


def fooled_sheet(outcomes: Sequence[SuiteResult]) -> Sheet:
    note = "A metric is fooled where the bad candidate ties with the good one or beats it."
    return _sheet("Who is fooled", outcomes, SuiteResult.tally_fooled, note)


def _sheet(
    title: str,
    outcomes: Sequence[SuiteResult],
    tally: Callable[[SuiteResult, str | None], tuple[int, int]],
    note: str,
) -> Sheet:
    """Make a table of tallies: a row for each metric, and a column for each phenomenon."""
    cases = outcomes[0].cases
    columns = [None, *phenomena(cases)]
    rows: list[list[Value]] = []
    for outcome in outcomes:
        tallies = (tally(outcome, column) for column in columns)
        cells = [f"{count}/{scored}" if scored else "–" for count, scored in tallies]
        rows.append([outcome.metric.label, *cells])
    notes = [note, *(f"{each.metric.label}: {each.reason}" for each in outcomes if each.reason)]
    if left_out := sum(not case.is_passable for case in cases):
        notes.append(f"Left out: {counted(left_out, 'case')} with the same good and bad text.")
    headings = [Heading("Metric"), *(Heading(column or "all") for column in columns)]
    return Sheet(title, headings, rows, notes)
