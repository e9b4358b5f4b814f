"""Writes the figures that the pages' recommendations rest on."""

import json
import re
from collections.abc import Mapping

from metrics.core.metric import Metric
from metrics.core.options import written
from metrics.evaluation.agreement_figures import FIGURES_FILE


def save_figures(
    name: str,
    task: str,
    description: str,
    taus: Mapping[Metric, float],
    intervals: Mapping[Metric, tuple[float, float] | None] | None = None,
) -> None:
    """Renews these metrics' figures on one set, and keeps those of the others.

    A metric that only describes text is left out, since it is never recommended.
    """
    saved = json.loads(FIGURES_FILE.read_text("utf-8"))
    rows = {row[1]: row for row in saved["sets"].get(name, {}).get("figures", [])}
    for metric, tau in taus.items():
        card = metric.card
        if card.judges_quality:
            row = card.id, metric.label, round(tau, 4), card.needs_model, _setting(metric)
            ends = (intervals or {}).get(metric) or ()
            rows[metric.label] = [*row, *(round(end, 4) for end in ends)]
    saved["sets"][name] = {"task": task, "description": description, "figures": list(rows.values())}
    text = json.dumps(saved, indent=1)
    a_figure_a_line = re.sub(
        r'\[\s+("[^\]]*?)\s+\]', lambda row: f"[{' '.join(row[1].split())}]", text
    )
    FIGURES_FILE.write_text(a_figure_a_line + "\n", "utf-8")


def _setting(metric: Metric) -> str:
    changed = [
        f"{metric.card.id}.{name}={written(value)}"
        for name, value in metric.settings.items()
        if value != metric.options()[name].default
    ]
    if len(changed) > 1:
        raise ValueError(f"A figure can differ from the defaults in one setting, not in {changed}.")
    return "".join(changed)
