"""What a verdict's sentence must add about the input: failed requests, absent rows, few documents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..core.corpus import Corpus
from ..core.wording import counted, listed, quoted
from .groups import FEWEST_GROUPS, document_tag
from .marks import Scale
from .plan import Plan, Question
from .verdict import Verdict, verdict_on

_SYSTEMS_NAMED = 3


def with_caveats(verdict: Verdict, plan: Plan) -> Verdict:
    """The verdict, with its sentences saying what it rests on that the user may not expect."""
    corpus, kept = verdict.evidence.findings.corpus, verdict.evidence.kept
    names = list(corpus.systems)
    is_answered = np.ones((len(names), len(corpus)), dtype=bool)
    for name, segments in corpus.failed.items():
        is_answered[names.index(name), list(segments)] = False
    failed = (~is_answered & kept).sum(axis=1).tolist()
    without, by_all = None, np.asarray(is_answered.all(axis=0))
    is_by_metrics = verdict.question != Question.PEOPLE
    if any(failed) and len(names) > 1 and (by_all & kept).any() and is_by_metrics:
        without = verdict_on(verdict.evidence.among(by_all), plan)
    shared = [*_left_out(corpus), *_few_documents(verdict), *_unused_marks(verdict)]
    if plan.tag:
        size = counted(
            len(verdict.evidence.question_ids), "question" if corpus.sampling else "segment"
        )
        shared.insert(0, f"This is for the {size} with {plan.tag[0]} {quoted(plan.tag[1])}.")

    def with_those(sentence: str, systems: Sequence[int]) -> str:
        return " ".join([sentence, *_failures(verdict, without, failed, systems), *shared])

    systems = [
        replace(each, sentence=with_those(each.sentence, sorted({at, verdict.baseline})))
        for at, each in enumerate(verdict.systems)
    ]
    return replace(
        verdict, systems=systems, sentence=with_those(verdict.sentence, sorted(verdict.shown))
    )


def _failures(
    verdict: Verdict, without: Verdict | None, failed: Sequence[int], systems: Sequence[int]
) -> Iterator[str]:
    """How many of these systems' requests failed, and any verdict that differs without them."""
    counts = [
        f"{failed[at]:,} of {quoted(verdict.systems[at].name)}" for at in systems if failed[at]
    ]
    if not counts:
        return
    outputs = int(verdict.evidence.kept.sum())
    sentence = f"Failed or missing outputs count as empty: {listed(counts, _SYSTEMS_NAMED)}, out of {outputs:,}"
    changes = [
        f"{quoted(its.name)} {'shows' if its.outcome == 'no clear difference' else 'is'} {its.outcome}"
        for at in systems
        if without and (its := without.systems[at]).outcome != verdict.systems[at].outcome
    ]
    yield sentence + (f"; without them, {listed(changes, _SYSTEMS_NAMED)}." if changes else ".")


def _left_out(corpus: Corpus) -> Iterator[str]:
    if corpus.runs:
        last_two = set(corpus.latest_runs[-2:])
        editions = (each for each in corpus.runs.editions if last_two & each.systems.keys())
        asked = {name for each in editions for name in each.question_ids}
        shared = corpus.reading.questions if corpus.reading else len(asked)
        if changed := len(asked) - shared:
            yield f"Left out: {counted(changed, 'question')} added, removed or changed since the run before."
    if (reading := corpus.reading) and reading.left_out:
        noun = "question" if corpus.sampling else "segment"
        verb = "is" if reading.left_out == 1 else "are"
        yield (
            f"{reading.left_out:,} of {counted(reading.questions, noun)} {verb} left out, since a "
            "system's output is missing."
        )


def _unused_marks(verdict: Verdict) -> Iterator[str]:
    """Why marks that were given cannot decide."""
    if not (people := verdict.people):
        return
    marks = counted(people.marks.count, "mark")
    if people.marks.waiting:
        yield (
            f"The outputs have changed, so {people.marks.waiting:,} of your marks will speak for the "
            "rest only when you have marked the new ones."
        )
    elif people.doubt:
        settle = (
            "settle only their own outputs"
            if people.marks.scale == Scale.RIGHT_OR_WRONG
            else "do not decide"
        )
        yield f"The {marks} {settle}, as they are no random sample: {people.doubt}."
    elif not people.can_decide:
        yield f"The {marks} do not set any system here against the baseline."


def _few_documents(verdict: Verdict) -> Iterator[str]:
    """Tests of single segments say nothing about other documents."""
    corpus = verdict.evidence.findings.corpus
    if verdict.resample_by or not (tag := document_tag(corpus)):
        return
    documents = len(set(np.array(corpus.tags[tag])[verdict.evidence.kept]))
    if 1 < documents < FEWEST_GROUPS:
        yield f"This holds for these {documents} documents ({quoted(tag)}) only."
