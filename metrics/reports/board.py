"""The verdict at a glance: headline metrics with their intervals, and findings by kind."""

from html import escape

from ..core.measurement import Measurement
from ..evaluation.evaluate import Evaluation
from ..evaluation.plan import Question
from ..evaluation.selections import ANY_FINDING, IMPROVED, REGRESSED, STATUS_TITLES, selection_key
from ..evaluation.standing import Outcome
from ..evaluation.verdict import SystemVerdict
from ..findings.registry import KINDS
from ..scorers.answers.grade import Status
from . import palette
from .markup import framed_table, pick_attributes, system_labels
from .sheet import format_value, kind_of
from .verdict_sheets import MAJORITY, NOT_RIGHT, PASS_AT_K

_SIGNS = {Outcome.BETTER: "▲", Outcome.WORSE: "▼", Outcome.MIXED: "◆", Outcome.UNCLEAR: "≈"}
_MOST_STACKED = 4  # systems; with more, the two tables go side by side to stay on one screen


def board_html(evaluation: Evaluation, x100: bool, picked: str = "") -> str:
    """The verdict's scores and counts of findings as an HTML table.

    A click on a count reports its selection's key. `picked` is the one that is open.
    """
    board = _Board(evaluation, x100, picked)
    if evaluation.answers and evaluation.verdict.question == Question.CORRECT:
        return f'<div class="board">{board.standings()}</div>'
    look = "board crowded" if len(evaluation.verdict.systems) > _MOST_STACKED else "board"
    return f'<div class="{look}">{board.standings()}{board.findings_table()}</div>'


class _Board:
    def __init__(self, evaluation: Evaluation, x100: bool, picked: str) -> None:
        self.evaluation, self.x100, self.picked = evaluation, x100, picked
        self.verdict, self.findings = evaluation.verdict, evaluation.findings
        self.labels = system_labels([each.name for each in self.verdict.systems])
        self.scored = [each for each in self.verdict.measurements if each.rows is not None]
        self.order = self.verdict.ranking if len(self.labels) > 2 else range(len(self.labels))
        self.answers = evaluation.answers if self.verdict.question == Question.CORRECT else []
        self.statuses = [
            each for each in NOT_RIGHT if any(counts.segments[each] for counts in self.answers)
        ]

    def standings(self) -> str:
        is_compared = len(self.order) > 1
        head = ['<th scope="col">System</th>']
        if is_compared:
            head.append('<th scope="col">Verdict</th>')
        head += map(self._metric_heading, self.scored)
        head += self._answer_headings()
        if is_compared:
            about = (
                "Segments that do better or worse than the baseline's, by what decided the verdict"
            )
            head += (_count_heading(title, about) for title in ("Improved", "Regressed"))
        if self.answers:
            head.append(
                _count_heading("Findings", "Outputs with a finding. They have no vote here")
            )
        rows = []
        for system in self.order:
            its = self.verdict.systems[system]
            cells = [f'<th scope="row">{self.labels[system]}</th>']
            if is_compared:
                cells.append(_outcome_cell(its))
            cells += (self._plot_cell(each, system) for each in self.scored)
            cells += self._answer_cells(system)
            changes = {IMPROVED: its.improved, REGRESSED: its.regressed} if is_compared else {}
            for what, segments in changes.items():
                count = len(self.evaluation.corpus.questions_of(segments))
                cells.append(self._count_cell(what, system, count) if its.outcome else "<td></td>")
            if self.answers:
                cells.append(self._count_cell(ANY_FINDING, system, its.flagged))
            rows.append(f"<tr>{''.join(cells)}</tr>")
        return framed_table("Headline metrics", "".join(head), "".join(rows), "standings")

    def findings_table(self) -> str:
        systems = self.verdict.systems
        if not self.findings.kinds:
            return ""
        kinds = [k for k in self.findings.kinds if any(each.findings[k] for each in systems)]
        head = [
            '<th scope="col">Findings</th>',
            _count_heading("Any kind", "Outputs with a finding"),
        ]
        head += (_count_heading(KINDS[kind].name, KINDS[kind].looks_for) for kind in kinds)
        rows = []
        for system in self.order:
            counts = {ANY_FINDING: systems[system].flagged}
            counts |= {kind: systems[system].findings[kind] for kind in kinds}
            cells = "".join(self._count_cell(what, system, n) for what, n in counts.items())
            rows.append(f'<tr><th scope="row">{self.labels[system]}</th>{cells}</tr>')
        return framed_table("Findings", "".join(head), "".join(rows), "by-kind")

    def _answer_headings(self) -> list[str]:
        headings = []
        if samples := [counts.samples for counts in self.answers if counts.samples]:
            k = str(samples[0].k) if len({each.k for each in samples}) == 1 else "k"
            headings += [
                _count_heading(f"pass@{k}", PASS_AT_K),
                _count_heading("Majority", MAJORITY),
            ]
        return headings + [_count_heading(STATUS_TITLES[s], NOT_RIGHT[s]) for s in self.statuses]

    def _answer_cells(self, system: int) -> list[str]:
        cells = []
        if samples := self.answers and self.answers[system].samples:
            shares = (
                format_value(each, "fraction", self.x100)
                for each in (samples.pass_at_k, samples.majority)
            )
            cells += [f'<td class="figure" title="k = {samples.k}">{each}</td>' for each in shares]
        for status in self.statuses:
            cells.append(
                self._count_cell(status, system, len(self.answers[system].segments[status]))
            )
        return cells

    def _count_cell(self, what: str | Status, system: int, count: int) -> str:
        if not count:
            return '<td class="figure quiet">0</td>'
        key = selection_key(what, system)
        action = pick_attributes(key, key == self.picked)
        return f'<td class="figure count" title="Read these outputs"{action}>{count:,}</td>'

    def _scale(self, measurement: Measurement) -> tuple[float, float]:
        """The ends of a metric's own axis, which just holds every system's interval."""
        figures = [each.metrics[measurement.metric.card.id] for each in self.verdict.systems]
        ends = [end for each in figures for end in (each.score, *(each.interval or ()))]
        known = [end for end in ends if end is not None]
        return min(known), max(known)

    def _written(self, measurement: Measurement, value: float | None) -> str:
        return format_value(value, kind_of(measurement.metric.card), self.x100)

    def _metric_heading(self, measurement: Measurement) -> str:
        low, high = (self._written(measurement, end) for end in self._scale(measurement))
        axis = f"<span>{low}</span><span>{high}</span>" if low != high else ""
        name = f'<span class="name">{escape(measurement.title)}{self._no_vote(measurement)}</span>'
        return (
            f'<th scope="col" class="plotted" title="{escape(measurement.metric.card.idea)}">'
            f'{name}<span class="axis" aria-hidden="true">{axis}</span></th>'
        )

    def _no_vote(self, measurement: Measurement) -> str:
        is_beside = measurement in self.verdict.evidence.beside and len(self.labels) > 1
        return ' <small class="quiet">no vote</small>' if is_beside else ""

    def _plot_cell(self, measurement: Measurement, system: int) -> str:
        figures = self.verdict.systems[system].metrics[measurement.metric.card.id]
        score, (start, end) = figures.score or 0.0, self._scale(measurement)
        low, high = figures.interval or (score, score)

        def place(value: float) -> str:
            return f"{(value - start) / (end - start) if end > start else 0.5:.1%}"

        hint = (
            f"95% interval: {self._written(measurement, low)} to {self._written(measurement, high)}"
        )
        if figures.p is not None:
            hint += f". Against the baseline, p = {format_value(figures.p, 'p')}"
        look = f"color:{palette.colour(system)};--low:{place(low)};--at:{place(score)};--high:{place(high)}"
        plot = (
            f'<span class="interval" role="img" aria-label="{escape(hint)}" style="{look}" '
            f'data-glyph="{palette.glyph(system)}"></span>'
        )
        shown = self._written(measurement, score)
        return f'<td class="plotted" title="{escape(hint)}"><div><b>{shown}</b>{plot}</div></td>'


def _count_heading(title: str, about: str) -> str:
    return f'<th scope="col" class="figure" title="{escape(about)}">{escape(title)}</th>'


def _outcome_cell(system: SystemVerdict) -> str:
    if system.outcome is None:
        return '<td class="quiet">baseline</td>'
    return (
        f'<td class="outcome {system.outcome.name.lower()}" title="{escape(system.sentence)}">'
        f'<span aria-hidden="true">{_SIGNS[system.outcome]}</span> {system.word}</td>'
    )
