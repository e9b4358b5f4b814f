"""A saved run as a history: whether it may be one, and reading it as one."""

from copy import deepcopy
from dataclasses import replace

from ...core.corpus import Corpus
from ...reading.runs import order_by_name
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
