"""Evaluates the open corpus in the background, by the plan that the user's choices make."""

from dataclasses import replace
from functools import partial

from ...evaluation.evaluate import Evaluation, allows_fences, evaluate
from ...evaluation.headline import Headline, headline_for, questions_for
from ...evaluation.plan import Plan
from ...evaluation.selections import Selection, selections
from ...findings.findings import Findings
from ...findings.registry import model_kinds
from ...findings.search import find
from ...scorers.answers.corrections import NO_CORRECTIONS
from .. import jobs
from ..loaded_corpus import SCORING, Loaded
from ..state import latest
from .focus import Bench
from .view import view


def plan_of(bench: Bench) -> Plan:
    """The run's plan, with its judge and columns, and with the question if it can be answered."""
    plan = bench.source.plan
    by_id = {name: each.metric for name, each in bench.measured.items()}
    by_id |= {each.card.id: each for each in plan.metrics}
    wanted = {each.card.id for each in bench.source.metrics} | set(bench.measured)
    answerable = questions_for(bench.corpus, [each.metric for each in bench.scored.values()])
    return replace(
        plan,
        metrics=tuple(by_id.values()),
        headline=tuple(name for name in view().headline if name in wanted),
        question=next((each for each in answerable if each == view().question), None),
        marks=bench.marks,
        corrections=bench.corrections,
    )


def headline_of(bench: Bench) -> Headline:
    """Some of its metrics may still be being scored."""
    plan, scored = plan_of(bench), tuple(bench.scored)
    plan = replace(plan, marks=None, corrections=NO_CORRECTIONS)  # they change no headline
    choose = partial(headline_for, bench.corpus, plan, scored)
    return latest("headline", (bench.corpus, plan, scored), choose)


def selections_of(evaluation: Evaluation) -> dict[str, Selection]:
    return latest("selections", evaluation, partial(selections, evaluation))


def has_verdict(source: Loaded) -> bool:
    return bool(_last_evaluation(source))


def _last_evaluation(source: Loaded) -> list[Evaluation]:
    return latest("last verdict", (source, source.view.is_checking), list)


def evaluated(bench: Bench) -> Evaluation | None:
    """None, with the progress shown, until there is a verdict. Then the last one, until the next."""
    last, plan = _last_evaluation(bench.source), plan_of(bench)
    found = _all_findings(bench, plan)
    ids = [each.card.id for each in headline_of(bench).metrics]
    coming = {each.card.id for each in bench.source.metrics} - set(bench.measured)
    if found and coming.isdisjoint(ids):
        measured = {name: bench.measured[name] for name in ids if name in bench.measured}
        # The scores and columns that come later must not start it again.
        metrics = tuple(
            m for m in plan.metrics if m.card.id in ids or m in bench.source.plan.metrics
        )
        plan = replace(plan, metrics=metrics)
        work = partial(evaluate, bench.corpus, plan, measured, found)
        run = jobs.start("verdict", (plan, *measured.values(), found), work, 1, ahead_of=SCORING)
        if run.result:
            last[:] = [run.result]
        else:
            jobs.show_progress("verdict", run, can_cancel=False)
    return last[0] if last else None


def _all_findings(bench: Bench, plan: Plan) -> Findings | None:
    corpus, fenced = bench.corpus, allows_fences(plan.metrics)
    work = partial(find, corpus, allows_fences=fenced)
    run = jobs.start("findings", (corpus.fingerprint, fenced), work, ahead_of=SCORING)
    if (by_rule := run.result) is None:
        jobs.show_progress("findings", run, can_cancel=False)
        return None
    if not view().checks_meaning:
        return by_rule
    by_model = jobs.result_of(
        "model findings", corpus.fingerprint, partial(find, corpus, model_kinds())
    )
    if by_model is None:
        return by_rule
    return latest("all findings", (by_rule, by_model), partial(by_rule.merged, by_model))
