"""One metric's working for one segment."""

from dataclasses import dataclass, field
from functools import partial

from markupsafe import Markup

from ..core.measurement import Measurement
from ..evaluation.explanation import explain
from ..reports.markup import message_html, notes_html
from ..reports.working import explanation_html
from . import jobs
from .components import panel
from .frame import is_presenting, x100
from .state import latest, of_this_tab
from .templating import render

_LONG = 500  # characters, beyond which a slow metric's working would hold up the page


@dataclass
class _LastWorkings:
    html: dict[str, Markup] = field(default_factory=dict)  # by the view's key


def show_working(
    key: str,
    measurement: Measurement | None,
    segment: int,
    systems: list[str],
    has_roles: bool = False,
) -> None:
    """Show how these systems' scores came about.

    While a model is at work, the last working stays, faded, so that typing does not flicker.
    With `has_roles`, the last card is marked as the bad candidate and the others as good.
    """
    html, run, last = None, None, of_this_tab(_LastWorkings).html
    if measurement is not None:
        inputs, metric = (measurement, segment, *systems), measurement.metric
        work = partial(explain, measurement, segment, systems)
        corpus = measurement.corpus
        is_long = any(len(corpus.systems[name][segment]) > _LONG for name in systems)
        if metric.card.needs_model or len(corpus) > 1 or (metric.card.is_slow and is_long):
            run = jobs.start(f"{key} working", inputs, work)
            explanation = run.result
        else:
            explanation = latest(f"{key} explanation", inputs, work)
        if explanation:
            html = explanation_html(explanation, x100(), has_roles) + _about(measurement, systems)
            last[key] = html
    stale = last.get(key) or message_html("info", "Waiting for the score.")
    panel(html or render("page.html", "stale", stale), f"{key} evidence")
    if run and not html:
        jobs.show_progress(f"{key} working", run, can_cancel=False)


def _about(measurement: Measurement, systems: list[str]) -> Markup:
    """Draw the notes under a working: the metric's idea, its notes on this text, its signatures."""
    if is_presenting():
        return Markup()
    metric, corpus, notes = measurement.metric, measurement.corpus, []
    # BLEU's working already gives its notes, as the reasons for its score.
    if len(corpus) == 1 and not measurement.reason and metric.card.id != "bleu":
        for name in systems:
            notes += measurement.notes_for(corpus.system_number(name))
    idea = f"{metric.label}: {metric.card.idea}"
    return notes_html([idea, *dict.fromkeys(notes), *measurement.signatures])
