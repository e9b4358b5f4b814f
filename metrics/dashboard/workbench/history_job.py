"""Computes the open run's history in the background."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ... import Corpus
from ...api.runs.history import corrections_in, read_as_history
from ...api.runs.scores import measure_with_cache
from ...core.measurement import Measurement
from ...core.metric import Metric
from ...evaluation.history import History, history_of
from ...evaluation.history_timeline import Timeline
from ...evaluation.plan import Plan
from ...scorers.answers.corrections import NO_CORRECTIONS
from .. import jobs
from ..loaded_corpus import SCORING
from ..saved import workspace
from ..state import derived, latest
from .focus import Bench
from .judging import headline_of, plan_of

_PATIENCE_SECONDS = 2


@dataclass
class Corrected:
    """Counts the grades corrected in History, where they may be of runs that the bench lacks."""

    times: int = 0


def history_now(bench: Bench, metric: str = "") -> History | None:
    """By this metric, or else the deciding one. None, with the progress shown, until it is ready."""
    source = bench.source
    read = partial(read_as_history, workspace(), source.run, source.as_read)
    timeline = latest("timeline", source, lambda: Timeline.of(read()))
    plan = _plan(bench, timeline, metric)
    # Those that the user has agreed to or brought, and that therefore join the headline.
    joining = (each for each in headline_of(bench).deciding if each.card.id in bench.scored)
    scored = tuple(each.card.id for each in joining if each.card.needs_model or _is_own(each))
    judged = {name: each for name, each in bench.scored.items() if each.metric.sends_text}
    keeper = bench.own_marks.keeper if bench.own_marks else ""

    def measure(edition: Corpus, metrics: Sequence[Metric]) -> dict[str, Measurement]:
        return measure_with_cache(edition, [m for m in metrics if not m.sends_text]) | judged

    def work() -> History:
        corrections = corrections_in(timeline, keeper) if keeper else []
        return history_of(timeline, plan, measure, scored, corrections)

    marks = bench.corrections, derived(Corrected).times
    inputs = timeline, plan, scored, marks, *judged.values()
    job = jobs.start("history", inputs, work, _PATIENCE_SECONDS, ahead_of=SCORING)
    if job.result is None:
        jobs.show_progress("history", job)
    return job.result


def _plan(bench: Bench, timeline: Timeline, metric: str) -> Plan:
    """Without what only a verdict needs, nor the scores that come later and would start it again."""
    plan = replace(plan_of(bench), baseline="", marks=None, corrections=NO_CORRECTIONS)
    own = list(filter(_is_own, plan.metrics))
    # A judge is asked only from its own menu, which offers just the bench's outputs.
    if any(each.sends_text for each in own):
        if [each.fingerprint for each in timeline.editions[:2]] != [bench.corpus.fingerprint]:
            own = [each for each in own if not each.sends_text]
    plan = replace(plan, metrics=tuple(dict.fromkeys([*bench.source.plan.metrics, *own])))
    if metric in bench.scored:
        return replace(plan, headline=(metric,), question=None, runs_models=True)
    return plan


def _is_own(metric: Metric) -> bool:
    """Whether it is a judge or a column."""
    return metric.sends_text or not metric.reads_text
