"""`scorelens history`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from ..api.runs.history import corrections_in, read_as_history
from ..api.runs.model import Run
from ..api.runs.scores import measure_with_cache
from ..core.checks import check_corpus
from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.options import written
from ..core.wording import quoted
from ..evaluation.history import History, history_of
from ..evaluation.history_timeline import Timeline, check_order
from ..evaluation.history_wording import caveats, rules, sentence
from ..evaluation.plan import Plan
from ..human.column_metric import ColumnMetric, check_column
from ..human.keepers import HOST
from ..reports.formats import dump_json, markdown_text, printable, to_markdown, to_text
from ..reports.history_sheets import (
    changes_sheet,
    history_json,
    history_signature,
    questions_sheet,
    runs_sheet,
)
from ..store.folder import is_saving
from ..store.workspace import WORKSPACE, Workspace
from .files import add_history_arguments, corpus_from, paths_from
from .history_gate import conditions_that_hold, parse_conditions
from .inputs import Commands, corpus_command
from .opening import run_called, saved_run
from .output import add_output_arguments, deliver, emit, format_of
from .planning import add_grouping_argument, add_question_arguments, add_test_arguments, plan_from

_CONDITION_HOLDS = 1
_RUNS_LISTED = 30


def add_to(commands: Commands) -> None:
    summary = "Follow one test set through its runs, oldest first: what broke, and when."
    parser = corpus_command(commands, "history", summary)
    add_history_arguments(parser, is_certain=True)
    parser.add_argument(
        "--run", dest="run_name", metavar="NAME",
        help="read the saved run of this name, after adding any files to it",
    )  # fmt: skip
    parser.add_argument(
        "--fail-if", action="append", default=[], metavar="CONDITIONS",
        help="exit with status 1 if any holds for the latest run, as in 'broken>0,removed>5,worse'",
    )  # fmt: skip
    parser.add_argument(
        "--by-run", action="store_true",
        help="give a CSV or XLSX a row for each run, and not for each question",
    )  # fmt: skip
    add_question_arguments(parser)
    add_test_arguments(parser, offers_tests=False)
    add_grouping_argument(parser)
    add_output_arguments(parser)
    parser.set_defaults(run=_run, baseline=None, replace=False)


def _run(arguments: Namespace) -> int:
    conditions, plan = parse_conditions(arguments.fail_if), plan_from(arguments)
    if arguments.run_name:
        run, corpus = _from_saved_run(arguments)
        plan = _plan_of_saved(run, arguments)
    else:
        corpus, arguments.notices = corpus_from(arguments)
    timeline = Timeline.of(corpus, arguments.run_order)
    if len(timeline.runs) < 2 and not arguments.run_name:
        raise InputError(
            f"A history needs two runs, and there is only {quoted(timeline.runs[0])}. Give a file "
            "for each, or name the column that tells them apart with --column NAME=run."
        )
    for metric in plan.metrics:
        if isinstance(metric, ColumnMetric):
            check_column(corpus, metric)
    corrections = corrections_in(timeline, HOST) if arguments.run_name else []
    history = history_of(timeline, plan, measure_with_cache, corrections=corrections)
    failures = conditions_that_hold(conditions, history)
    _write(arguments, history, failures, check_corpus(corpus))
    for failure in failures:
        print(printable(f"scorelens: --fail-if: {failure}."), file=sys.stderr)
    return _CONDITION_HOLDS if failures else 0


def _from_saved_run(arguments: Namespace) -> tuple[Run, Corpus]:
    if arguments.sample or not is_saving():
        raise InputError("--run reads saved work, so it takes neither --sample nor --no-save.")
    workspace = Workspace(WORKSPACE.usual())
    if paths_from(arguments):
        run = saved_run(workspace, arguments)
        assert run
    else:
        run = run_called(workspace, arguments.run_name)
        run = replace(
            run, options=replace(run.options, missing=arguments.missing or run.options.missing)
        )
    corpus = read_as_history(workspace, run)
    check_order(arguments.run_order, corpus)
    arguments.notices = [f"Warning: {warning}" for warning in check_corpus(corpus)]
    return run, corpus


def _plan_of_saved(run: Run, arguments: Namespace) -> Plan:
    """With the run's own settings of metrics, but for those that --set gives."""
    saved = [f"{key}={written(value)}" for key, value in run.settings.items()]
    with_saved = Namespace(**{**vars(arguments), "set": [*saved, *arguments.set]})
    return replace(plan_from(with_saved), fine=frozenset(run.fine))


def _write(
    arguments: Namespace, history: History, failures: Sequence[str], warnings: Sequence[str]
) -> None:
    chosen, x100 = format_of(arguments), arguments.x100
    opening = [sentence(history), *caveats(history)]
    if chosen == "json":
        document = history_json(history) | {"failed": failures, "warnings": warnings}
        deliver(arguments, dump_json(document).encode())
        return
    if chosen in ("csv", "xlsx"):
        emit(arguments, runs_sheet(history) if arguments.by_run else questions_sheet(history))
        return
    runs, changes = runs_sheet(history, x100, _RUNS_LISTED), changes_sheet(history, x100)
    runs = replace(runs, notes=[*runs.notes, *rules(history), history_signature(history)])
    if chosen == "latex":
        runs = replace(runs, notes=[*opening, *runs.notes])
        emit(arguments, runs, *([changes] if changes.rows else []))
        return
    sheets = [changes, runs] if changes.rows else [runs]
    if chosen == "table":
        blocks = ["\n".join(map(printable, opening)) + "\n"]
        blocks += [to_text(sheet, x100) for sheet in sheets]
    else:
        blocks = [f"**{markdown_text(opening[0])}**\n"]
        blocks += [f"{markdown_text(caveat)}\n" for caveat in opening[1:]]
        blocks += [f"**Failed:** {markdown_text(failure)}.\n" for failure in failures]
        blocks += [to_markdown(sheet, x100) for sheet in sheets]
    deliver(arguments, "\n".join(blocks).encode())
