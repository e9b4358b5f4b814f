"""Every metric's score for every system, grouped by family."""

from collections import defaultdict
from collections.abc import Sequence

from markupsafe import Markup

from ..core.measurement import Measurement
from ..core.wording import counted, listed
from .brief import brief_score
from .markup import system_labels
from .score_sheets import best_systems, reasons_and_notes
from .sheet import format_score
from .templating import render


def family_table_html(
    measurements: Sequence[Measurement], order: Sequence[int], x100: bool, is_brief: bool = False
) -> Markup:
    """Draw a row for each metric that has a score, and one folded line for those that have none."""
    labels = system_labels(list(measurements[0].corpus.systems))
    write = brief_score if is_brief else format_score
    families, unscored = defaultdict(list), []
    for measurement in measurements:
        if measurement.rows is None:
            unscored.append(measurement)
            continue
        card, best = measurement.metric.card, best_systems(measurement)
        cells = [
            (write(measurement.scores[system], card, x100), system in best) for system in order
        ]
        families[card.family].append((measurement, cells))
    names = listed((each.metric.label for each in unscored), most=4)
    return render(
        "family_table.html",
        "family_table",
        labels=[labels[system] for system in order],
        families=families,
        unscored_summary=f"{counted(len(unscored), 'metric')} could not run: {names}",
        unscored_reasons=reasons_and_notes(unscored),
    )
