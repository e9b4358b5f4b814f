"""The live table of one segment's scores: metrics by candidates, with each score's change."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from metrics.analysis.ranking import ranks
from metrics.measurement import Measurement
from metrics.metric import Metric
from metrics.report.markup import framed_table, pick_attributes, system_html
from metrics.report.sheet import format_value, kind_of

_ROOM_FOR_CHANGES = 3  # candidates; with more, a change goes under its score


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


def score_table_html(
    metrics: Sequence[Metric],
    allowed: Sequence[Metric],
    measured: Mapping[str, Measurement],
    names: Sequence[str],
    changes: Changes,
    picked: str,
    x100: bool,
) -> str:
    """A metric that is not in `measured` is on its way, if it is `allowed`."""
    has_changes = bool(changes.before)
    room = '<span class="change"></span>' * (has_changes and len(names) <= _ROOM_FOR_CHANGES)
    head = "".join(
        f'<th scope="col" class="figure">{system_html(n, at)}{room}</th>'
        for at, n in enumerate(names)
    )
    rows = []
    for metric in metrics:
        card, measurement = metric.card, measured.get(metric.card.id)
        label = escape(metric.title)
        if measurement is None or measurement.reason:
            waiting = "working…" if metric in allowed else "needs a download"
            word = "no score: see why" if measurement else waiting
            why = escape(measurement.reason or "") if measurement else ""
            cells = f'<td class="absent" colspan="{len(names)}" title="{why}">{word}</td>'
        else:
            cells = "".join(
                _cell(measurement, at, changes.before, x100, room) for at in range(len(names))
            )
            if notes := dict.fromkeys(
                note for at in range(len(names)) for note in measurement.notes_for(at)
            ):
                label += f'<span class="flag" title="{escape(" ".join(notes))}">ⓘ</span>'
        hint = escape(card.idea + " Lower is better." * (not card.higher_is_better))
        rows.append(
            f'<tr{pick_attributes(card.id, card.id == picked)}><th scope="row" title="{hint}">{label}</th>{cells}</tr>'
        )
    crowded = " crowded" * (len(names) > _ROOM_FOR_CHANGES)
    corner = '<th scope="col">Metric <span class="flag">click for working</span></th>'
    return framed_table("Scores", corner + head, "".join(rows), f"scores{crowded}")


def _cell(
    measurement: Measurement,
    system: int,
    before: Mapping[tuple[str, str], float],
    x100: bool,
    room: str,
) -> str:
    card = measurement.metric.card
    kind, score = kind_of(card), float(measurement.scores[system])
    gain = score - before.get((list(measurement.corpus.systems)[system], card.id), score)
    size, change = format_value(abs(gain), kind, x100), room
    if size.strip("0."):
        tone = "better" if (gain > 0) == card.higher_is_better else "worse"
        sign = "+" if gain > 0 else "−"
        change = f'<span class="change {tone}" title="Since the last edit">{sign}{size}</span>'
    places = ranks(measurement)
    best = " best" * (card.judges_quality and places[system] == 1 < max(places))
    figure = f'<span class="score">{format_value(score, kind, x100)}</span>'
    return f'<td class="figure{best}">{figure}{change}</td>'
