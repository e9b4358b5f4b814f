"""Which run a tab has open, and the ways to open another."""

import time
from functools import partial

from .. import Corpus
from ..api.runs.model import (
    SAMPLE_PREFIX,
    Run,
    RunChoice,
    Way,
    new_run,
    own_runs,
    sample_run,
    saved_run,
)
from ..api.runs.reading import Attempt, corpus_as_file, read_run
from ..core.file import File
from .blinding import WHY_CLOSED, open_samples
from .frame import end_page, say
from .memory import give_back_soon
from .saved import chosen, workspace
from .state import latest

DEFAULT_SAMPLE, FIRST_ON_CORPUS = "interiors", "support"
READING = "run reading"  # its name in the tab's cache


def find_run(run_id: str) -> Run | None:
    if (name := run_id.removeprefix(SAMPLE_PREFIX)) != run_id:
        return sample_run(workspace(), name) if name in open_samples() else None
    return saved_run(workspace(), run_id) if workspace().has(Run, run_id) else None


def last_sample() -> Run:
    return _first_open_sample(chosen(RunChoice).sample, FIRST_ON_CORPUS)


def _first_open_sample(*preferred: str) -> Run:
    """Ends the page if every sample is closed to this user."""
    if not (names := open_samples()):
        say("info", f"Each sample is closed {WHY_CLOSED}.")
        end_page()
    return sample_run(workspace(), next((each for each in preferred if each in names), names[0]))


def current_run(first_sample: str = DEFAULT_SAMPLE) -> Run:
    choice = chosen(RunChoice)
    if not (run := find_run(choice.run)):  # none yet, or it was deleted
        open_run(run := last_sample() if choice.run else _first_open_sample(first_sample))
    return run


def open_run(run: Run) -> None:
    choice = chosen(RunChoice)
    choice.run, choice.sample = run.id, run.sample or choice.sample
    run.opened = time.time()


def open_sample(name: str) -> None:
    open_run(sample_run(workspace(), name))


def open_last(way: Way) -> None:
    """The latest run whose text came this way, or else a new one."""
    if way == Way.SAMPLE:
        open_run(last_sample())
    else:
        earlier = (run for run in own_runs(workspace()) if run.way == way)
        open_run(next(earlier, None) or new_run(workspace(), way))


def start_run(way: Way, *files: File) -> Run:
    open_run(run := new_run(workspace(), way))
    run.inputs.add(*map(workspace().put, files))
    return run


def open_found(corpus: Corpus, title: str, file_name: str) -> Run:
    """Makes a run of a corpus that another page found, unless it is one already."""
    for run in own_runs(workspace()):
        if run.way == Way.FOUND and run.inputs.named(file_name):
            open_run(run)
            return run
    run = start_run(Way.FOUND, corpus_as_file(corpus, file_name))
    run.given_name = title
    return run


def reading_of(run: Run) -> Attempt:
    inputs = run.id, run.inputs.files, dict(run.inputs.choices), run.options
    return latest(READING, inputs, partial(_read, run))


def _read(run: Run) -> Attempt:
    attempt = read_run(workspace(), run)
    if attempt.error:  # it may have been read up to a limit
        give_back_soon()
    return attempt
