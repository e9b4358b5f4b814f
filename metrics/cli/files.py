"""The arguments that name a command's files and say how to read them."""

import csv
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..api.runs.reading import as_chosen
from ..core.checks import check_corpus
from ..core.corpus import Corpus
from ..core.errors import Answer, InputError, Setting
from ..core.file import File
from ..core.read_spec import FileSpec, Join, Missing, ReadSpec
from ..core.wording import listed, quoted
from ..evaluation.history_timeline import check_order
from ..human.pyramid_files import read_pyramids
from ..reading.asking import with_tried_answers
from ..reading.files import load_file
from ..reading.layouts import LAYOUTS
from ..reading.names import may_name_outputs, may_name_references
from ..reading.read import in_given_order, read_files, roles_of_paths
from ..reading.rows import Cells
from ..reading.samples import load_sample
from ..reading.table import Role
from ..scorers.pyramid.method import with_pyramids

_FILE_OPTIONS = ("layout", "encoding", "sheet", "header", "join", "separator")


def add_file_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("input")
    group.add_argument(
        "files", nargs="*", metavar="FILE",
        help="outputs: line files, tables (CSV, TSV, JSON, JSONL, XLSX, Parquet) or a tool's log; "
        "any may be gzipped, and - is standard input",
    )  # fmt: skip
    group.add_argument(
        "-r", "--reference", action="append", default=[], metavar="FILE",
        help="a file of references; repeat it for more",
    )  # fmt: skip
    group.add_argument("--source", metavar="FILE", help="a file of sources")
    group.add_argument("--sample", metavar="NAME", help="a bundled corpus instead of files")
    group.add_argument(
        "--pool", action="store_true", help="score every output against all references"
    )
    group.add_argument(
        "--units", metavar="FILE",
        help="the pyramid's content units: id,unit,weight and any column of ticks for a system",
    )  # fmt: skip
    add_table_arguments(group, f"one of {', '.join(Role)}")
    group.add_argument(
        "--layout", choices=LAYOUTS, metavar="NAME",
        help=f"one of {', '.join(LAYOUTS)} (default: recognised)",
    )  # fmt: skip
    group.add_argument(
        "--join", choices=list(map(str, Join)),
        help="what matches the rows of several files (default: what their texts agree with)",
    )  # fmt: skip
    group.add_argument(
        "--missing", choices=list(map(str, Missing)),
        help="auto (default) counts a failed request as an empty answer, and leaves out a segment "
        "whose row a system lacks; skip leaves out both, and empty counts both as empty",
    )  # fmt: skip
    group.add_argument(
        "--split-references", metavar="MARK",
        help="what parts several references in one cell; '' for nothing (default: recognised)",
    )  # fmt: skip
    group.add_argument(
        "--cells", action="append", default=[], metavar="NAME=HOW",
        help=f"how to read a column's cells: split at a mark, or one of {', '.join(Cells)}",
    )  # fmt: skip
    group.add_argument(
        "--clean", action=BooleanOptionalAction, default=True,
        help="whether reasoning blocks and decoder marks such as <pad> are removed (default: yes)",
    )  # fmt: skip
    group.add_argument(
        "--read", action="append", default=[], metavar="FILE:OPTION=VALUE",
        help=f"set one file's {listed(_FILE_OPTIONS, 9)}, as in gold.csv:header=no",
    )  # fmt: skip
    parser.set_defaults(history=False, run_order=())


def add_history_arguments(parser: ArgumentParser, is_certain: bool = False) -> None:
    """For a command that can take the systems as runs of one test set."""
    group = parser.add_argument_group("runs over time")
    if not is_certain:
        group.add_argument(
            "--history", action=BooleanOptionalAction,
            help="whether the systems are runs of one test set (default: if dates or names say so)",
        )  # fmt: skip
    group.add_argument(
        "--order", type=lambda names: tuple(next(csv.reader([names], skipinitialspace=True))),
        dest="run_order", metavar="NAMES",
        help="the runs, oldest first (default: as the files are given or dated)",
    )  # fmt: skip
    parser.set_defaults(history=is_certain or None, run_order=())


def add_table_arguments(group: Any, roles: str) -> None:
    group.add_argument(
        "--column", action="append", default=[], metavar="NAME=ROLE",
        help=f"give a column, by name, dotted path or number, a role: {roles}",
    )  # fmt: skip
    group.add_argument(
        "--header", action=BooleanOptionalAction, help="whether the table has a header"
    )
    group.add_argument(
        "--sheet", help="the sheet of a workbook to read, or the path to the records in JSON"
    )
    group.add_argument("--encoding", help="such as cp1252 (default: recognised)")


def assignments(given: list[str], example: str, from_right: bool = False) -> dict[str, str]:
    for each in given:
        if "=" not in each:
            raise InputError(f"{each!r} needs an equals sign and a value, as in {example}.")
    return dict(each.rsplit("=", 1) if from_right else each.split("=", 1) for each in given)


def asked_format(arguments: Namespace) -> FileSpec:
    return FileSpec(
        layout=arguments.layout,
        encoding=arguments.encoding,
        sheet=arguments.sheet,
        header=arguments.header,
    )


def corpus_from(arguments: Namespace) -> tuple[Corpus, list[str]]:
    """The corpus, and what the user should know about how it was read."""
    if arguments.sample:
        if arguments.files or arguments.reference or arguments.pool:
            raise InputError("--sample stands alone: it takes no files and no --pool.")
        corpus = load_sample(arguments.sample)
        check_order(arguments.run_order, corpus)
        if arguments.history or arguments.run_order:
            corpus = as_chosen(
                corpus, ReadSpec((), history=arguments.history, order=arguments.run_order)
            )
        return corpus, []
    files, asked = files_from(arguments)
    corpus = read_files(files, in_given_order(files, asked), *column_choices(arguments))
    check_order(arguments.run_order, corpus)
    return corpus, _notices(corpus)


def paths_from(arguments: Namespace) -> list[str]:
    return [*arguments.files, *arguments.reference, *filter(None, [arguments.source])]


def column_choices(arguments: Namespace) -> tuple[dict[str, str], dict[str, str]]:
    """What --column and --cells say."""
    roles = assignments(arguments.column, "gold=reference", from_right=True)
    return roles, assignments(arguments.cells, "replies=first", from_right=True)


def files_from(arguments: Namespace) -> tuple[list[File], ReadSpec]:
    """The files, and what the flags other than --column and --cells say about reading them."""
    given = roles_of_paths(arguments.files, arguments.reference, arguments.source)
    if sum(path == "-" for path, _ in given) > 1:
        raise InputError("Only one file can come from standard input.")
    files = [load_file(path) for path, _ in given]
    common = replace(asked_format(arguments), join=arguments.join)
    if arguments.split_references is not None:
        common = replace(common, splits={Role.REFERENCE: arguments.split_references})
    specs = _with_own_options([replace(common, role=r) for _, r in given], files, arguments.read)
    missing = arguments.missing or Missing.AUTO
    asked = ReadSpec(tuple(specs), 0, missing, arguments.pool, arguments.clean)
    asked = replace(asked, history=arguments.history, order=arguments.run_order)
    return files, asked


def _with_own_options(specs: list[FileSpec], files: list[File], given: list[str]) -> list[FileSpec]:
    for key, value in assignments(given, "gold.csv:header=no").items():
        name, _, option = key.rpartition(":")
        found = [at for at, each in enumerate(files) if name in (each.name, each.path.name)]
        if not found or option not in _FILE_OPTIONS:
            raise InputError(
                f"--read takes FILE:OPTION=VALUE, and {key!r} is not one of these files and one of "
                f"{', '.join(_FILE_OPTIONS)}."
            )
        if option == "separator" and len(value := value.replace("tab", "\t")) != 1:
            raise InputError(f"A separator is one character, or tab, and {value!r} is not.")
        change: Any = value.lower() in ("yes", "true", "1") if option == "header" else value
        specs[found[0]] = replace(specs[found[0]], **{option: change})
    return specs


def _notices(corpus: Corpus) -> list[str]:
    reading = corpus.reading
    assert reading
    notices = list(reading.notes)
    if notices or reading.warnings:
        notices.append(f"{reading.summary}.")
    notices += [f"Warning: {warning}" for warning in check_corpus(corpus)]
    if reading.absent and reading.spec.missing != Missing.EMPTY:
        notices.append("--missing empty counts missing outputs as empty instead.")
    if corpus.leftovers and corpus.is_clean:
        notices.append("--no-clean keeps the text as it is.")
    return notices


def without_references(arguments: Namespace, corpus: Corpus, is_refused: bool) -> str:
    """Says how to name references, as a warning or, if `is_refused`, by raising it."""
    specs = corpus.reading.spec.files if corpus.reading else ()
    roles = {name: role for spec in specs for name, role in spec.columns.items()}
    advice = (
        f"The input has {listed(map(quoted, roles), most=20)}. Give a file of references with -r, "
        "or name a column with --column NAME=reference."
    )
    if not is_refused:
        return f"nothing is named as a reference. {advice}"
    causes = "".join(f"{each} " for each in corpus.reading.warnings[:1]) if corpus.reading else ""
    error = InputError(f"There are no references, and these metrics need them. {causes}{advice}")
    if not specs or "-" in arguments.files:  # standard input cannot be read again
        raise error
    outputs = [name for name, role in roles.items() if role == Role.OUTPUT]
    spare = [name for name in roles if may_name_references(name.rpartition(".")[2])]
    spare += [name for name in outputs if outputs[1:] and not may_name_outputs(name)]
    error.answers = [Answer.of(quoted(name), "column", Role.REFERENCE, name) for name in spare]
    files, asked = files_from(arguments)
    chosen, cells = column_choices(arguments)

    def attempt(settings: Sequence[Setting]) -> None:
        read_files(files, asked, chosen | {s.column: s.value for s in settings if s.column}, cells)

    raise with_tried_answers(error, attempt)


def with_units(arguments: Namespace, corpus: Corpus) -> Corpus:
    if not arguments.units:
        return corpus
    asked = FileSpec(encoding=arguments.encoding)
    return with_pyramids(corpus, read_pyramids(load_file(arguments.units), corpus, asked))


def input_arguments(arguments: Namespace) -> tuple[str, ...]:
    """The arguments that named the corpus, for a command that reads it again."""
    words = list(arguments.files)
    flags = "reference column cells source sample units sheet encoding layout join read"
    for flag in [*flags.split(), "split_references"]:
        given = getattr(arguments, flag)
        values = [given] if isinstance(given, str) else given or []
        words += [f"--{flag.replace('_', '-')}={value}" for value in values]
    words += [f"--plugin={path}" for path in arguments.plugins]
    words += {True: ["--header"], False: ["--no-header"], None: []}[arguments.header]
    words += [f"--missing={arguments.missing}"] if arguments.missing else []
    words += ["--pool"] if arguments.pool else []
    return (*words, *([] if arguments.clean else ["--no-clean"]))
