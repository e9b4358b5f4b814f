"""`scorelens failures`."""

from argparse import Namespace

from ..core.errors import InputError
from ..lab.cases import bundled_cases, read_cases
from ..lab.suite import SuiteResult, corpus_of, passed_sheet, phenomena, run_suite
from ..reading.files import load_file
from .inputs import Commands, add_metric_arguments, metrics_for
from .output import add_output_arguments, emit


def add_to(commands: Commands) -> None:
    summary = "Count the failure cases in which each metric prefers the good candidate."
    parser = commands.add_parser("failures", help=summary, description=summary)
    parser.add_argument(
        "--cases", metavar="FILE", help="your own cases, in place of the bundled suite"
    )
    add_metric_arguments(parser, has_corpus=False)
    add_output_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    cases = read_cases(load_file(arguments.cases)) if arguments.cases else bundled_cases()
    if not cases:
        raise InputError(f"{arguments.cases} has no cases.")
    outcomes = run_suite(cases, metrics_for(arguments, corpus_of(cases)))

    def counts(outcome: SuiteResult, phenomenon: str | None = None) -> dict[str, object]:
        return dict(zip(("passed", "total"), outcome.tally(phenomenon), strict=True))

    metrics = {
        name: counts(each)
        | {"phenomena": {p: counts(each, p) for p in phenomena(cases)}, "reason": each.reason}
        for name, each in outcomes.items()
    }
    emit(
        arguments,
        passed_sheet(list(outcomes.values())),
        document={"version": 1, "metrics": metrics},
    )
