"""`scorelens findings`."""

from argparse import Namespace

from ..core.errors import InputError
from ..findings.registry import default_kinds, model_kinds, parse_kinds
from ..findings.search import find
from ..reports.finding_sheets import counts_sheet, findings_json, findings_sheet
from .files import corpus_from
from .inputs import Commands, corpus_command
from .output import add_output_arguments, emit, format_of

_SHOWN_CHARACTERS = 30


def add_to(commands: Commands) -> None:
    parser = corpus_command(
        commands,
        "findings",
        "List what differs in each output: numbers, negations, refusals.",
        scores=False,
    )
    parser.add_argument(
        "--kinds", action="append", metavar="IDS",
        help=f"such as number,name, or all. By default: {', '.join(default_kinds())}. "
        f"These need a model: {', '.join(model_kinds())}",
    )  # fmt: skip
    add_output_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    kinds = parse_kinds(",".join(arguments.kinds) if arguments.kinds else None)
    if not kinds:
        raise InputError("--kinds needs at least one kind, such as number.")
    chosen = format_of(arguments)
    corpus, arguments.notices = corpus_from(arguments)
    findings = find(corpus, kinds)
    if set(kinds) - set(findings.kinds):  # a list without them would pass for a clean one
        raise InputError(" ".join(findings.without(findings.kinds).notes))
    if chosen in ("table", "markdown", "latex"):
        listing = [findings_sheet(findings, _SHOWN_CHARACTERS)] if findings.items else []
        emit(arguments, *listing, counts_sheet(findings))
    else:
        arguments.notices += findings.notes
        emit(arguments, findings_sheet(findings), document=findings_json(findings))
