"""The arguments that name a corpus and the metrics to score it with."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

from ..corpus.assembly import assemble
from ..corpus.checks import check_corpus
from ..corpus.model import Corpus
from ..corpus.names import role_by_name
from ..corpus.reading import Format, describe, load_file, read_paths
from ..corpus.roles import assign_roles
from ..corpus.samples import load_sample
from ..corpus.table import Role
from ..engine import measure
from ..errors import InputError
from ..evaluate_bridge import metric_from_evaluate
from ..human.pyramid import with_pyramids
from ..human.pyramid_files import read_pyramids
from ..measurement import Measurement
from ..metric import Metric
from ..registry import configure, default_ids, register
from ..report.score_sheets import reasons_and_notes
from ..wording import quoted

Commands = Any  # argparse's type for these is private


def corpus_command(commands: Commands, name: str, summary: str) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    group = parser.add_argument_group("input")
    group.add_argument(
        "files", nargs="*", metavar="FILE",
        help="a line file for each system, or one table (.csv, .tsv, .json, .jsonl, .xlsx)",
    )  # fmt: skip
    group.add_argument(
        "-r", "--reference", action="append", default=[], metavar="FILE",
        help="a line file of references; repeat it for more",
    )  # fmt: skip
    group.add_argument("--source", metavar="FILE", help="a line file of sources")
    group.add_argument("--sample", metavar="NAME", help="a bundled corpus instead of files")
    group.add_argument(
        "--pool", action="store_true", help="score every output against all references"
    )
    group.add_argument(
        "--units", metavar="FILE",
        help="the pyramid's content units: id,unit,weight and any column of ticks for a system",
    )  # fmt: skip
    add_table_arguments(group, f"one of {', '.join(Role)}")
    add_metric_arguments(parser)
    return parser


def add_table_arguments(group: Any, roles: str) -> None:
    group.add_argument(
        "--column", action="append", default=[], metavar="NAME=ROLE",
        help=f"give a column, by name or number, a role: {roles}",
    )  # fmt: skip
    group.add_argument(
        "--header", action=BooleanOptionalAction, help="whether the table has a header"
    )
    group.add_argument("--sheet", help="the sheet of a workbook to read")
    group.add_argument("--encoding", help="for files that are not UTF-8, UTF-16 or Windows-1252")


def add_seed_argument(group: Any) -> None:
    group.add_argument("--seed", type=int, default=0, help="default: %(default)s")


def add_metric_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("metrics ('scorelens metrics' lists them and their options)")
    group.add_argument(
        "-m", "--metrics", action="append", metavar="IDS",
        help="such as bleu,chrf, or all (default: all that need no model)",
    )  # fmt: skip
    group.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="METRIC.OPTION=VALUE",
        help="such as bleu.order=1",
    )
    group.add_argument(
        "--evaluate", action="append", default=[], metavar="MODULE",
        help="add a Hugging Face evaluate module, by hub name or folder; its code is run",
    )  # fmt: skip


def assignments(given: list[str], example: str, from_right: bool = False) -> dict[str, str]:
    for each in given:
        if "=" not in each:
            raise InputError(f"{each!r} needs an equals sign and a value, as in {example}.")
    return dict(each.rsplit("=", 1) if from_right else each.split("=", 1) for each in given)


def metrics_from(arguments: Namespace) -> list[Metric]:
    modules = [register(metric_from_evaluate(name)) for name in arguments.evaluate]
    ids = ",".join([*(arguments.metrics or default_ids()), *modules])
    return configure(ids, assignments(arguments.set, "bleu.order=1"))


def with_units(arguments: Namespace, corpus: Corpus) -> Corpus:
    if not arguments.units:
        return corpus
    return with_pyramids(
        corpus, read_pyramids(load_file(arguments.units), corpus, arguments.encoding)
    )


def corpus_from(arguments: Namespace) -> tuple[Corpus, list[str]]:
    """The corpus, and what the user should know about how it was read."""
    if arguments.sample:
        if arguments.files or arguments.reference or arguments.pool:
            raise InputError("--sample stands alone: it takes no files and no --pool.")
        return load_sample(arguments.sample), []
    how = Format(arguments.encoding, arguments.header, arguments.sheet)
    table = read_paths(arguments.files, arguments.reference, arguments.source, how)
    roles = assign_roles(table, assignments(arguments.column, "gold=reference", from_right=True))
    corpus = assemble(table, roles, arguments.pool)
    notices = [describe(roles)] * (table.lines is not None) + table.notices
    return corpus, notices + [f"Warning: {warning}" for warning in check_corpus(corpus)]


def measured_from(arguments: Namespace, *named_systems: str | None) -> dict[str, Measurement]:
    """Refuses before the work where it can, and speaks of the input only once it is accepted."""
    metrics = metrics_from(arguments)
    corpus, notices = corpus_from(arguments)
    corpus = with_units(arguments, corpus)
    for name in filter(None, named_systems):
        corpus.system_number(name)
    if not any(corpus.references):
        named = [name for name in corpus.systems if role_by_name(name) == Role.REFERENCE]
        advice = (
            f"If {quoted(named[0])} is one, put -r before its file."
            if named
            else "Give a file with -r, or name a table's column with --column NAME=reference."
        )
        if all(metric.card.needs_references for metric in metrics):
            raise InputError(f"There are no references, and these metrics need them. {advice}")
        notices.append(f"Warning: nothing is named as a reference. {advice}")
    measured = measure(corpus, metrics)
    if arguments.output or getattr(arguments, "format", None) == "csv":  # where nobody sees why
        notices += reasons_and_notes([each for each in measured.values() if each.reason])
    arguments.notices = notices
    return measured


def input_arguments(arguments: Namespace) -> tuple[str, ...]:
    """The arguments that named the corpus, for a command that reads it again."""
    words = list(arguments.files)
    for flag in ("reference", "column", "source", "sample", "units", "sheet", "encoding"):
        given = getattr(arguments, flag) or []
        words += [f"--{flag}={value}" for value in ([given] if isinstance(given, str) else given)]
    words += {True: ["--header"], False: ["--no-header"], None: []}[arguments.header]
    return (*words, *["--pool"] * arguments.pool)
