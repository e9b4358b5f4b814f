"""The live chart of one segment's scores: a bar for each metric and candidate, with its change."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from ...core.measurement import Measurement
from ...core.metric import Metric
from ...evaluation.pair_summary import favourite
from ...reports.brief import brief_scores, rounded
from ...reports.sheet import kind_of
from ..metric_choice import wants_all
from ..templating import render
from .live import LiveScores

_ROOM_FOR_CHANGES = 2  # candidates; with more, a change goes under its score


@dataclass
class EarlierScores:
    """Scores as they were before the last edit, by candidate and metric."""

    draft: Hashable = None
    edit: Hashable = None
    before: dict[tuple[str, str], float] = field(default_factory=dict)
    now: dict[tuple[str, str], float] = field(default_factory=dict)

    def track(self, draft: Hashable, edit: Hashable, measured: Mapping[str, Measurement]) -> None:
        if draft != self.draft:
            self.before, self.now = {}, {}
        elif edit != self.edit:
            self.before, self.now = self.now, {}
        self.draft, self.edit = draft, edit
        for name, each in measured.items():
            if each.rows is not None:
                for system, score in zip(each.corpus.systems, each.scores.tolist(), strict=True):
                    self.now[system, name] = score


@dataclass(frozen=True)
class _Bar:
    score: Markup
    length: float  # from 0 to 1
    is_best: bool
    change: str  # since the last edit, with its sign; "" if there was none
    has_improved: bool


@dataclass
class MetricRow:
    """A metric with a bar for each candidate, or with no bars and a `status` that says why."""

    id: str
    title: str
    hint: str
    bars: list[_Bar] = field(default_factory=list)
    notes: str = ""
    status: str = ""
    reason: str = ""


def by_family(metrics: Sequence[Metric]) -> dict[str, list[Metric]]:
    families: dict[str, list[Metric]] = {}
    for metric in metrics:
        families.setdefault(metric.card.family, []).append(metric)
    return families


def chart_html(live: LiveScores, changes: EarlierScores, x100: bool, picked: str = "") -> Markup:
    """Draw the scores as a table of bars. Only each metric's first choice is in colour.

    The families' names, and the metrics that cannot score this text, come with "All metrics".
    """
    names, families = list(live.corpus.systems), {}
    has_any_score = any(not each.reason for each in live.measured.values())
    for family, metrics in by_family(live.metrics).items():
        rows = [metric_row(live, metric, changes, x100) for metric in metrics]
        if has_any_score and not wants_all():
            rows = [row for row in rows if not row.reason or row.id == picked]
        if rows:
            families[family] = rows
    is_crowded = len(names) > _ROOM_FOR_CHANGES
    return render("compare.html", "score_chart", names, families, picked, is_crowded, wants_all())


def metric_row(live: LiveScores, metric: Metric, changes: EarlierScores, x100: bool) -> MetricRow:
    card = metric.card
    hint = card.idea if card.higher_is_better else f"{card.idea} Lower is better."
    row, measurement = MetricRow(card.id, metric.title, hint), live.measured.get(card.id)
    if measurement is None:
        row.status = live.why_absent(metric)
    elif measurement.reason:
        row.status, row.reason = "no score: see why", measurement.reason
    else:
        row.bars = _bars(measurement, changes, x100)
        notes = (note for system in range(len(row.bars)) for note in measurement.notes_for(system))
        row.notes = " ".join(dict.fromkeys(notes))
    return row


def _bars(measurement: Measurement, changes: EarlierScores, x100: bool) -> list[_Bar]:
    card, scores = measurement.metric.card, measurement.scores.tolist()
    # Each row has its own scale: from 0 to the metric's top, or to its largest score if it has none.
    top = card.high or max(1, *scores)
    best, written, bars = favourite(measurement), brief_scores(scores, card, x100), []
    for system, (name, score) in enumerate(zip(measurement.corpus.systems, scores, strict=True)):
        gain = score - changes.before.get((name, card.id), score)
        size, sign = rounded(abs(gain), kind_of(card), x100, 2), "+" if gain > 0 else "−"
        rounds_to_zero = not size.strip("0.")
        bars.append(
            _Bar(
                written[system],
                length=min(1, max(0, score) / top),
                is_best=system == best,
                change="" if rounds_to_zero else sign + size,
                has_improved=(gain > 0) == card.higher_is_better,
            )
        )
    return bars
