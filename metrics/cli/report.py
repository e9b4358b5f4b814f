"""`scorelens report`."""

from argparse import Namespace

from ..core.errors import InputError
from ..core.wording import listed
from ..evaluation.evaluate import evaluate
from .files import input_arguments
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
    add_document_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    from ..reports.document import (  # late: only this command needs Plotly
        ReportSettings,
        report_html,
    )

    headline = tuple(filter(None, arguments.headline.split(",")))
    plan = plan_from(arguments, headline)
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
    settings = ReportSettings(
        (*input_arguments(arguments), *mark_arguments(arguments)), metrics, arguments.x100
    )
    deliver(arguments, report_html(evaluation, measured, settings).encode())
