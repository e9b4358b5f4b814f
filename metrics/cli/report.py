"""`scorelens report`."""

from argparse import Namespace

from ..api.runs.command import history_arguments
from ..api.runs.scores import measure_with_cache
from ..core.errors import InputError
from ..core.wording import listed
from ..evaluation.evaluate import evaluate
from ..evaluation.history import history_of
from ..evaluation.history_timeline import Timeline
from .files import add_history_arguments, input_arguments
from .human import mark_arguments, with_marks
from .inputs import Commands, corpus_command, measured_from
from .output import add_document_arguments, deliver
from .planning import add_verdict_arguments, plan_from


def add_to(commands: Commands) -> None:
    parser = corpus_command(commands, "report", "Write a self-contained HTML report.")
    parser.add_argument(
        "--headline", metavar="IDS", default="",
        help="the metrics that the verdict rests on (default: those that suit the data)",
    )  # fmt: skip
    add_verdict_arguments(parser)
    add_history_arguments(parser)
    add_document_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    from ..reports.document import (  # late: only this command needs Plotly
        ReportSettings,
        report_html,
    )

    headline = tuple(filter(None, arguments.headline.split(",")))
    plan = plan_from(arguments, headline)
    if arguments.history is None and (arguments.baseline or arguments.human):
        arguments.history = False  # these are about every system, and a history judges only one
    corpus, measured = measured_from(arguments, arguments.baseline)
    if absent := [name for name in headline if name not in measured]:
        raise InputError(
            f"--headline names {listed(absent)}, but only {listed(measured, 50)} are scored."
        )
    evaluation = evaluate(corpus, with_marks(plan, arguments, corpus), measured)
    # What decides the verdict leads the report, unless -m has put another metric first.
    if not arguments.metrics:
        leading = [
            m.metric.card.id for m in evaluation.verdict.evidence.voting[:1] if m.metric.reads_text
        ]
        measured = {name: measured[name] for name in [*leading, *measured] if name in measured}
    by_id = {metric.card.id: metric for metric in plan.metrics}
    metrics = tuple(by_id[name] for name in measured)
    inputs, history = (*input_arguments(arguments), *mark_arguments(arguments)), None
    if corpus.runs:
        history = history_of(Timeline.of(corpus), plan, measure_with_cache, list(measured))
        inputs += history_arguments(arguments.run_order)
    settings = ReportSettings(inputs, metrics, arguments.x100)
    deliver(arguments, report_html(evaluation, measured, settings, history).encode())
