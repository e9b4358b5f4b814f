"""The live chart of one segment's scores: a bar for each metric and candidate, with its change."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from ...core.measurement import Measurement
from ...core.metric import Metric
from ...evaluation.pair_summary import favourite
from ...reports import palette
from ...reports.markup import framed_table, pick_attributes, system_html
from ...reports.sheet import format_value, kind_of
from .live import LiveScores

_ROOM_FOR_CHANGES = 2  # candidates; with more, a change goes under its score


@dataclass
class Changes:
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
                self.now |= {
                    (s, name): v
                    for s, v in zip(each.corpus.systems, each.scores.tolist(), strict=True)
                }


def by_family(metrics: Sequence[Metric]) -> dict[str, list[Metric]]:
    families: dict[str, list[Metric]] = {}
    for metric in metrics:
        families.setdefault(metric.card.family, []).append(metric)
    return families


def chart_html(live: LiveScores, changes: Changes, x100: bool) -> str:
    """A table whose cells are bars. A metric's first choice is in colour, so dissent stands out."""
    names = list(live.corpus.systems)
    head = '<th scope="col">Metric <span class="flag">click for working</span></th>'
    head += "".join(f'<th scope="col">{system_html(n, at)}</th>' for at, n in enumerate(names))
    groups = []
    for family, metrics in by_family(live.metrics).items():
        title = f'<th scope="rowgroup" colspan="{len(names) + 1}">{escape(family)}</th>'
        rows = "".join(
            f"<tr{pick_attributes(metric.card.id, metric.card.id == live.picked)}>"
            f"{''.join(metric_cells(live, metric, changes, x100))}</tr>"
            for metric in metrics
        )
        groups.append(f'<tbody><tr class="family">{title}</tr>{rows}</tbody>')
    crowded = " crowded" if len(names) > _ROOM_FOR_CHANGES else ""
    return framed_table("Scores", head, groups, f"scores bars{crowded}")


def metric_cells(live: LiveScores, metric: Metric, changes: Changes, x100: bool) -> tuple[str, str]:
    """The cell that names a metric, and the cells of its scores."""
    card, systems = metric.card, range(len(live.corpus.systems))
    measurement, label = live.measured.get(card.id), escape(metric.title)
    if measurement is None or measurement.reason:
        word = "no score: see why" if measurement else live.why_absent(metric)
        why = escape(measurement.reason or "") if measurement else ""
        cells = f'<td class="absent" colspan="{len(systems)}" title="{why}">{word}</td>'
    else:
        best = favourite(measurement)
        cells = "".join(_cell(measurement, at, at == best, changes.before, x100) for at in systems)
        if notes := dict.fromkeys(note for at in systems for note in measurement.notes_for(at)):
            label += f'<span class="flag" title="{escape(" ".join(notes))}">*</span>'
    hint = escape(card.idea + (" Lower is better." if not card.higher_is_better else ""))
    return f'<th scope="row" title="{hint}">{label}</th>', cells


def _cell(
    measurement: Measurement,
    system: int,
    is_best: bool,
    before: Mapping[tuple[str, str], float],
    x100: bool,
) -> str:
    card, scores = measurement.metric.card, measurement.scores.tolist()
    kind, score = kind_of(card), scores[system]
    gain = score - before.get((list(measurement.corpus.systems)[system], card.id), score)
    size, change = format_value(abs(gain), kind, x100), ""
    if size.strip("0."):
        tone = "better" if (gain > 0) == card.higher_is_better else "worse"
        sign = "+" if gain > 0 else "−"
        change = f'<span class="change {tone}" title="Since the last edit">{sign}{size}</span>'
    # Each row has its own scale: from 0 to the metric's top, or to its largest score if it has none.
    length = max(0, score) / (card.high or max(1, *scores))
    look = f"--length:{min(1, length):.3f};--colour:{palette.colour(system)}"
    role = " best" if is_best else " alone" if len(scores) == 1 else ""
    figure = f'<span class="score">{format_value(score, kind, x100)}</span>'
    return f'<td class="figure{role}" style="{look}">{figure}{change}</td>'
