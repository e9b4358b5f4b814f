"""`scorelens report`."""

from argparse import Namespace

from ..errors import InputError
from ..findings.registry import parse_kinds
from ..wording import listed
from .files import input_arguments
from .inputs import (
    Commands,
    add_grouping_argument,
    corpus_command,
    measured_from,
    metrics_from,
    warn_of_documents,
)
from .output import add_document_arguments, deliver
from .score import add_test_arguments


def add_to(commands: Commands) -> None:
    parser = corpus_command(commands, "report", "Write a self-contained HTML report.")
    parser.add_argument(
        "--baseline",
        metavar="NAME",
        help="the system that the others are tested against (default: the first)",
    )
    parser.add_argument(
        "--headline", metavar="IDS", default="",
        help="the metrics that the verdict rests on (default: those that suit the data)",
    )  # fmt: skip
    parser.add_argument(
        "--kinds", metavar="KINDS", help="of finding, or all (default: those that need no model)"
    )
    add_test_arguments(parser)
    add_grouping_argument(parser)
    add_document_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    from ..reports.document import (  # late: only this command needs Plotly
        ReportPlan,
        report_html,
    )

    kinds = parse_kinds(arguments.kinds)
    measured = measured_from(arguments, arguments.baseline)
    corpus = next(iter(measured.values())).corpus
    warn_of_documents(arguments, corpus)
    baseline = arguments.baseline or next(iter(corpus.systems))
    how = arguments.test, arguments.resamples, arguments.seed, arguments.x100
    metrics = tuple(metric for metric in metrics_from(arguments) if metric.card.id in measured)
    headline = tuple(filter(None, arguments.headline.split(",")))
    if absent := [name for name in headline if name not in measured]:
        raise InputError(
            f"--headline names {listed(absent)}, but only {listed(measured, 50)} are scored."
        )
    plan = ReportPlan(
        input_arguments(arguments),
        metrics,
        baseline,
        *how,
        headline,
        kinds,
        resample_by=arguments.resample_by,
    )
    deliver(arguments, report_html(measured, plan).encode())
