"""Lets people's marks decide a verdict that metrics have given, and words the result."""

from dataclasses import replace

import numpy as np

from ..core.wording import counted, listed
from .groups import grouping_tag
from .marks import Scale
from .people import People, predictions
from .plan import Plan, Question
from .sample_check import doubt_about
from .significance import SIGNIFICANT
from .standing import Outcome
from .verdict import Evidence, SystemVerdict, Verdict
from .verdict_wording import percent, ranking_sentence, system_name


def people_on(evidence: Evidence, plan: Plan) -> People:
    """The plan's marks, with the best metric of the evidence to help them."""
    assert plan.marks
    corpus, helper = evidence.findings.corpus, next(iter(evidence.voting), None)
    base = corpus.system_number(plan.baseline) if plan.baseline else 0
    metric = helper.metric.label if helper else ""
    doubt = doubt_about(plan.marks, corpus, predictions(helper, corpus), metric, base)
    tag = grouping_tag(corpus, plan.resample_by)
    return People(plan.marks, corpus, helper, plan.corrections, evidence.kept, base, tag, doubt)


def verdict_by_marks(verdict: Verdict, plan: Plan) -> Verdict | None:
    """What the plan's marks make of a verdict without them, at once. None if they cannot decide."""
    people = people_on(verdict.evidence, plan)
    return decided_by_people(verdict, people) if people.can_decide else None


def decided_by_people(verdict: Verdict, people: People) -> Verdict:
    """The verdict by the marks. A system that has none keeps the metrics' verdict, and says so."""
    systems = [_system_verdict(verdict, people, at) for at in range(len(verdict.systems))]
    gaps = {verdict.baseline: 0.0} | {at: each.value for at, each in people.gaps.items()}
    by_marks = sorted(gaps, key=lambda at: -round(gaps[at], 12))
    ranking = list(verdict.ranking)
    is_any_clear = any(systems[at].outcome != Outcome.UNCLEAR for at in people.gaps)
    if is_any_clear or len(gaps) == len(systems):
        # The marked systems trade the places that they had among the others.
        next_best = iter(by_marks)
        ranking = [next(next_best) if at in gaps else at for at in ranking]
    if len(by_marks) > 2:
        opening = _ranking(people, by_marks)
    else:
        opening = systems[next(iter(people.gaps), verdict.baseline)].sentence
    if unmarked := [system_name(people.corpus, at) for at in ranking if at not in gaps]:
        opening += f" Not marked: {listed(unmarked, 3)}."
    evidence = replace(verdict.evidence, question=Question.PEOPLE)
    return replace(
        verdict,
        evidence=evidence,
        sentence=opening,
        systems=systems,
        ranking=ranking,
        people=people,
    )


def _system_verdict(verdict: Verdict, people: People, system: int) -> SystemVerdict:
    by_metrics, figures = verdict.systems[system], people.figures[system]
    if system == verdict.baseline:
        return replace(by_metrics, sentence=_on_its_own(people, system))
    if figures.gap is None or figures.p is None:
        return replace(by_metrics, sentence=f"Not marked. {by_metrics.sentence}")
    outcome = Outcome.BETTER if figures.gap > 0 else Outcome.WORSE
    if figures.p >= SIGNIFICANT:
        outcome = Outcome.UNCLEAR
    leads, sentence = people.leads(system), _against_baseline(people, system, outcome)
    if outcome == Outcome.UNCLEAR != by_metrics.outcome and not people.gaps[system].is_complete:
        sentence += f" The metrics alone say {by_metrics.word}."
    return replace(
        by_metrics,
        outcome=outcome,
        sentence=sentence,
        improved=tuple(np.flatnonzero(leads > 0).tolist()),
        regressed=tuple(np.flatnonzero(leads < 0).tolist()),
        limit="",
    )


def _against_baseline(people: People, system: int, outcome: Outcome) -> str:
    name, baseline = (system_name(people.corpus, at) for at in (system, people.baseline))
    estimate, interval = people.gaps[system], people.figures[system].interval
    if people.is_too_early(estimate) or not interval:
        return f"{_by_whom(people)}, it is too early to tell {name} from {baseline}."
    claim = "shows no clear difference from" if outcome == Outcome.UNCLEAR else f"is {outcome} than"
    gap = written_gap(people, system, "" if people.marks.scale == Scale.RATING else " points")
    if outcome == Outcome.UNCLEAR and interval[0] * interval[1] > 0 and len(people.gaps) > 1:
        gap += ", too weak for one of several tests"
    sentences = [f"{_by_whom(people)}, {name} {claim} {baseline}: {gap}.", *_agreement(people)]
    if outcome == Outcome.UNCLEAR and not estimate.is_complete:
        sentences.append(_to_settle(people.more_marks(system)))
    return " ".join(sentences)


def _on_its_own(people: People, system: int) -> str:
    name, score = system_name(people.corpus, system), people.figures[system].score
    if score is None:
        return f"{name} has no marks."
    claims = {Scale.RIGHT_OR_WRONG: "gets {} right", Scale.CHOICE: "wins {} of its choices"}
    claim = claims.get(people.marks.scale, "is rated {}").format(written_score(people, score))
    if (level := people.level(system)) and not level.is_complete:
        low, high = (written_score(people, end) for end in people.interval(level, *people.ends))
        claim += f" ({low} to {high})"
    return " ".join([f"{_by_whom(people)}, {name} {claim}.", *_agreement(people)])


def _ranking(people: People, ranking: list[int]) -> str:
    names = [system_name(people.corpus, at) for at in ranking]
    scores = [written_score(people, people.figures[at].score or 0) for at in ranking]
    sentence = ranking_sentence(_by_whom(people), names, scores, people.clear_steps(ranking))
    return " ".join([sentence, *_agreement(people)])


def _are_the_users(people: People) -> bool:
    return people.marks.were_dealt and people.marks.raters == 1


def _by_whom(people: People) -> str:
    whose = "your" if _are_the_users(people) else "people's"
    if not people.kept.all():
        return f"By {whose} marks"
    return f"By {whose} {counted(people.marks.count, 'mark')}"


def _to_settle(more: int | None) -> str:
    if more is None:
        return "If the gap stays this small, marking everything will not settle it."
    rounded = round(more, 2 - len(str(more)))  # two digits are all that a guess has
    return f"About {counted(rounded, 'more mark')} would settle it."


def _agreement(people: People) -> list[str]:
    if not people.helper or not people.metric_agreement or not people.metric_agreement[1]:
        return []
    agreed, total = people.metric_agreement
    metric = people.helper.metric
    if people.marks.scale == Scale.RIGHT_OR_WRONG and metric.card.id == "correct":
        whom = "you" if _are_the_users(people) else "them"
        return [f"The metric agreed with {whom} on {agreed:,} of {total:,}."]
    return [f"{metric.label} picked the same side in {agreed:,} of {total:,}."]


def written_gap(people: People, system: int, unit: str = "") -> str:
    """Such as "+18 (6 to 30)", or "" if the marks give the system no gap yet."""
    estimate, interval = people.gaps.get(system), people.figures[system].interval
    if not estimate or not interval or people.is_too_early(estimate):
        return ""
    low, high = (_amount(people, end) for end in interval)
    return f"{'+' * (estimate.value > 0)}{_amount(people, estimate.value)}{unit} ({low} to {high})"


def written_score(people: People, score: float) -> str:
    return _amount(people, score) if people.marks.scale == Scale.RATING else percent(score)


def _amount(people: People, value: float) -> str:
    """A rating in its own unit, and anything else in points out of 100."""
    if people.marks.scale == Scale.RATING:
        written = f"{value:z.2f}"
    else:
        written = f"{100 * value:z.{0 if people.marks.count < 1000 else 1}f}"
    return written.replace("-", "−")
