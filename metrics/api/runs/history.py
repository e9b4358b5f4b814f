"""A saved run as a history: whether it may be one, and reading it as one."""

from copy import deepcopy
from dataclasses import replace

from ...core.corpus import Corpus
from ...evaluation.history_timeline import Timeline
from ...human.database import STUDIES
from ...human.own_marks import OwnMarks, SegmentFinder
from ...human.store import studies_of
from ...reading.runs import order_by_name
from ...scorers.answers.corrections import Corrections
from ...store.workspace import Workspace
from .model import Run, Way
from .reading import as_chosen, read_run
from .systems import newest_pair


def may_be_history(run: Run, corpus: Corpus) -> bool:
    """Whether it is one, or its systems are numbered or were added one at a time."""
    if corpus.runs or run.options.history is False:
        return bool(corpus.runs)
    is_numbered = run.way != Way.LINES and order_by_name(list(corpus.systems))
    return bool(is_numbered or newest_pair(run, corpus))


def read_as_history(workspace: Workspace, run: Run, corpus: Corpus | None = None) -> Corpus:
    """The run's corpus with its history. The run itself stays as the user left it.

    `corpus` is the one that the run gives, if the caller has it.
    """
    options = replace(run.options, history=True)
    if corpus and (corpus.runs or not corpus.reading or run.way == Way.SAMPLE):
        return corpus if corpus.runs else as_chosen(corpus, options)
    copy = deepcopy(run)
    if not (run.reading and run.reading.spec.history):
        copy.options = options
    attempt = read_run(workspace, copy)
    if attempt.corpus is None:
        assert attempt.error
        raise attempt.error
    return attempt.corpus


def corrections_in(timeline: Timeline, keeper: str) -> list[Corrections]:
    """By edition, the grades that the keeper corrected. Empty if there are none."""
    if not STUDIES.usual().exists or not studies_of(keeper):
        return []
    own = [OwnMarks(keeper, SegmentFinder(each)).corrections for each in timeline.editions]
    # An accepted answer holds in every run with that question, though only some gave that output.
    accepted = {
        _question(edition, segment): answers
        for edition, corrections in zip(timeline.editions, own, strict=True)
        for segment, answers in corrections.accepted.items()
    }
    for at, edition in enumerate(timeline.editions) if accepted else ():
        questions = (_question(edition, segment) for segment in range(len(edition)))
        its = {
            segment: accepted[each] for segment, each in enumerate(questions) if each in accepted
        }
        own[at] = replace(own[at], accepted=its)
    return own


def _question(corpus: Corpus, segment: int) -> tuple[str, ...]:
    return corpus.ids[segment], *corpus.references[segment]
