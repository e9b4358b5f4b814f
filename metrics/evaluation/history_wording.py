"""What a history says in words: its sentence on the latest run, and its rules."""

from collections.abc import Iterator

import numpy as np

from ..core.corpus import Corpus
from ..core.wording import counted, distinct_labels, listed
from .headline import question_of
from .history import History, RunStep, outcome_of
from .history_changes import ALWAYS_A_CHANGE, LEAST_CHANGE, TIMES_THE_USUAL
from .history_scores import NoFindings
from .plan import Question
from .standing import Outcome

_LONGEST_NAME = 40


def sentence(history: History) -> str:
    """Such as "Since Thursday: 3 fixed, 2 newly broken; no clear change overall."."""
    names, step = distinct_labels(history.runs[-2:], _LONGEST_NAME), history.latest
    if step is None:
        return "There is only one run so far."
    if not step.shared:
        return f"{names[1]} and {names[0]} have no scored question in common."
    counts = f"{len(step.fixed):,} fixed, {len(step.broken):,} newly broken"
    if failed := int(history.timeline.has_failed[-1, list(step.broken)].sum()):
        counts += f" ({counted(failed, 'failed request')})"
    return f"Since {names[0]}: {counts}; {_overall(history, step)}."


def caveats(history: History) -> Iterator[str]:
    """What the sentence rests on that the user may not expect."""
    timeline, step = history.timeline, history.latest
    if step and (drift := changed_questions(step)):
        is_partial = step.shared and (step.added or step.removed)
        compared = f"; compared on the {step.shared:,} in both runs" if is_partial else ""
        yield f"Questions: {drift}{compared}."
    if timeline.skips_failed and (failed := int((timeline.has_failed[-1] & history.kept).sum())):
        yield f"Left out of the latest run: {counted(failed, 'question')} whose request failed."
    if history.is_corrected:
        yield "The grades that you corrected count."
    if not history.is_graded:
        yield f"Fixed and broken mean that {history.metric.label} moved by {_threshold(history)}."
    elif isinstance(history.metric, NoFindings):
        yield "Quality was not scored, so broken means that an output has a finding."


def changed_questions(step: RunStep) -> str:
    """Such as "2 added and 1 reworded", or ""."""
    changed = {"added": step.added, "removed": step.removed, "reworded": step.reworded}
    return listed(f"{len(questions):,} {how}" for how, questions in changed.items() if questions)


def rules(history: History) -> Iterator[str]:
    """How the line and the grid come about."""
    timeline, metric = history.timeline, history.metric
    units = f"whole groups by “{tag}”" if (tag := history.method.resample_by) else "questions"
    yield f"A run's score is {metric.label} on its own questions, with a 95% interval over {units}."
    yield (
        "A step is tested on the questions that both runs have, by randomisation, with Holm's "
        f"correction for {counted(len(history.steps), 'step')}."
    )
    has_samples = any(each.sampling for each in timeline.editions)
    if not history.is_graded:
        yield (
            f"A question changes when its {'mean ' * has_samples}score moves by {_threshold(history)}. "
            f"That is {TIMES_THE_USUAL} times the median change between runs "
            f"({_amount(history, history.changes.usual)}), but at least {LEAST_CHANGE:.0%} of the "
            f"scale and, if the scale has ends, at most {ALWAYS_A_CHANGE:.0%} of it."
        )
    elif has_samples:
        yield "A question is right if more than half of its samples are."
    if timeline.is_reworded.any():
        yield "A reworded question is scored against the source and references of its own run."
    if timeline.has_failed.any():
        outcome = "is left out of its run" if timeline.skips_failed else "counts as an empty answer"
        yield f"A failed request {outcome}."
    if unscored := int(np.isnan(history.values[:, history.kept]).all(axis=0).sum()):
        yield f"{metric.label} has no score for {counted(unscored, 'question')}."


def runs_in_view(corpus: Corpus) -> str:
    """What the other views of a history leave out, or "" if they show it all."""
    runs = corpus.runs
    if not runs or (len(runs.editions) == 1 and len(runs.names) == len(corpus.systems)):
        return ""
    questions = counted(len(corpus.question_ids), "question")
    return (
        f"Here, {len(corpus.systems):,} of the {len(runs.names):,} runs are compared, on the "
        f"{questions} that they share. History has everything."
    )


def _overall(history: History, step: RunStep) -> str:
    metric = history.metric
    is_wording = question_of(metric) == Question.WORDING and not isinstance(metric, NoFindings)
    if step.outcome != Outcome.UNCLEAR:
        return f"{step.outcome} {'in wording ' * is_wording}overall"
    # Taken alone, as a verdict takes it, the step may be clear.
    if (alone := outcome_of(metric, step.gap, step.raw_p)) != Outcome.UNCLEAR:
        return f"it looks {alone} overall, but one step in {len(history.steps):,} could by chance"
    return "no clear change overall"


def _threshold(history: History) -> str:
    return f"{_amount(history, history.changes.threshold)} or more"


def _amount(history: History, value: float) -> str:
    if history.metric.card.is_fraction:
        return f"{100 * value:.1f} points".replace(".0 ", " ")
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
