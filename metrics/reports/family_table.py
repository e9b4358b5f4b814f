"""Every metric's score for every system, grouped by family."""

from collections.abc import Sequence
from html import escape

from ..core.measurement import Measurement
from ..core.wording import counted, listed
from ..evaluation.ranking import ranks
from .markup import framed_table, notes_html, system_labels
from .score_sheets import reasons_and_notes
from .sheet import format_value, kind_of


def family_table_html(measurements: Sequence[Measurement], order: Sequence[int], x100: bool) -> str:
    """A row for each metric that has a score, and one folded line for those that have none."""
    labels = system_labels(list(measurements[0].corpus.systems))
    head = '<th scope="col">Family</th><th scope="col">Metric</th>'
    head += "".join(f'<th scope="col" class="figure">{labels[at]}</th>' for at in order)
    families: dict[str, list[Measurement]] = {}
    for each in measurements:
        if each.rows is not None:
            families.setdefault(each.metric.card.family, []).append(each)
    rows = []
    for family, members in families.items():
        for place, each in enumerate(members):
            title = f'<th scope="rowgroup" rowspan="{len(members)}">{escape(family)}</th>'
            look = "" if place else ' class="first"'
            rows.append(f"<tr{look}>{'' if place else title}{_cells(each, order, x100)}</tr>")
    table = framed_table("Scores", head, "".join(rows), "families")
    return table + _unscored_html([each for each in measurements if each.rows is None])


def _cells(measurement: Measurement, order: Sequence[int], x100: bool) -> str:
    metric, places = measurement.metric, ranks(measurement)
    has_a_best = metric.card.judges_quality and max(places) > 1
    cells = [f'<th scope="row" title="{escape(metric.card.idea)}">{escape(measurement.title)}</th>']
    for at in order:
        look = "figure best" if has_a_best and places[at] == 1 else "figure"
        score = format_value(float(measurement.scores[at]), kind_of(metric.card), x100)
        cells.append(f'<td class="{look}"><span>{score}</span></td>')
    return "".join(cells)


def _unscored_html(unscored: Sequence[Measurement]) -> str:
    if not unscored:
        return ""
    names = listed((each.metric.label for each in unscored), most=4)
    line = f"{counted(len(unscored), 'metric')} could not run: {names}"
    reasons = notes_html(reasons_and_notes(unscored))
    return f'<details class="unscored"><summary>{escape(line)}</summary>{reasons}</details>'
