"""`scorelens report`."""

from argparse import Namespace
from pathlib import Path

from .inputs import Commands, corpus_command, input_arguments, measured_from, metrics_from
from .output import deliver
from .score import add_test_arguments


def add_to(commands: Commands) -> None:
    parser = corpus_command(commands, "report", "Write a self-contained HTML report.")
    add_test_arguments(parser, "the system that the others are tested against (default: the first)")
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help="default: standard output"
    )
    parser.add_argument("--x100", action="store_true", help="show 41.84 for 0.4184")
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    from ..report.document import ReportPlan, report_html  # late: only this command needs Plotly

    measured = measured_from(arguments, arguments.baseline)
    baseline = arguments.baseline or next(iter(next(iter(measured.values())).corpus.systems))
    how = arguments.test, arguments.resamples, arguments.seed, arguments.x100
    plan = ReportPlan(input_arguments(arguments), tuple(metrics_from(arguments)), baseline, *how)
    deliver(arguments, report_html(measured, plan).encode())
