"""The arguments that name people's ratings, for `agree` and for a verdict."""

import shlex
from argparse import ArgumentParser, Namespace, _ArgumentGroup
from dataclasses import replace

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.read_spec import FileSpec
from ..core.wording import listed, quoted
from ..evaluation.plan import Plan
from ..human.choosing import one_study
from ..human.columns import RatingRole
from ..human.judgments import Judgments
from ..human.marks import grade_columns, marks_from, studies_in_columns
from ..human.off_scale import KEEP, SKIP
from ..human.reading import (
    CHOICE_COLUMNS,
    RATING_COLUMNS,
    SKIP_UNKNOWN,
    judgments_from,
    ratings_table,
)
from ..reading.account import describe
from ..reading.files import load_file
from .files import assignments


def add_human_arguments(group: _ArgumentGroup) -> None:
    group.add_argument(
        "--human", action="append", default=[], metavar="FILE",
        help=f"a table of {','.join(RATING_COLUMNS)}, or of {','.join(CHOICE_COLUMNS)}",
    )  # fmt: skip
    group.add_argument(
        "--human-column", action="append", default=[], metavar="NAME=ROLE",
        help=f"give a column of that table a role: one of {', '.join(RatingRole)}",
    )  # fmt: skip
    group.add_argument("--dimension", help="default: overall, or else the first")
    group.add_argument("--study", help="the one to use, where there are several")
    group.add_argument("--pool-studies", action="store_true", help="use several studies as one")
    group.add_argument(
        SKIP_UNKNOWN, action="store_true", help="skip rows whose id or system the corpus lacks"
    )
    group.add_argument(
        "--off-scale", choices=[SKIP, KEEP],
        help="what to do with a rating far off the scale, such as 55 among 1 to 5 (default: ask)",
    )  # fmt: skip


def add_mark_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("people's marks, which decide the verdict")
    add_human_arguments(group)
    group.add_argument(
        "--marks", metavar="COLUMN",
        help="a column of the corpus that people filled in, such as is_correct, or judge for judge_a and judge_b",
    )  # fmt: skip


def with_marks(plan: Plan, arguments: Namespace, corpus: Corpus) -> Plan:
    """The plan with the marks that the arguments name. It offers any columns that could be marks."""
    if arguments.human and arguments.marks:
        raise InputError("Give people's marks either with --human or with --marks.")
    studies = studies_in_files(arguments, corpus)
    if arguments.marks:
        studies = studies_in_columns(corpus)
    if not studies:
        arguments.notices += [
            f"The column {quoted(name)} says which outputs are right. If people filled it in, "
            f"--marks {shlex.quote(name)} lets it decide the verdict."
            for name in grade_columns(corpus)[:1]
        ]
        return plan
    dimension = arguments.marks or arguments.dimension
    study = chosen_study(arguments, studies, dimension)
    arguments.notices += [*study.notes, *study.warnings]
    return replace(plan, marks=marks_from(study, dimension))


def mark_arguments(arguments: Namespace) -> list[str]:
    """Those that named the marks, for a command that reads them again."""
    words = [f"--human={path}" for path in arguments.human]
    words += [f"--human-column={each}" for each in arguments.human_column]
    for name in ("marks", "dimension", "study", "off_scale"):
        if value := getattr(arguments, name):
            words.append(f"--{name.replace('_', '-')}={value}")
    return (
        words
        + ["--pool-studies"] * arguments.pool_studies
        + [SKIP_UNKNOWN] * arguments.skip_unknown
    )


def studies_in_files(arguments: Namespace, corpus: Corpus) -> list[Judgments]:
    chosen = assignments(arguments.human_column, "marks=score", from_right=True)
    asked, studies = FileSpec(encoding=arguments.encoding, columns=chosen), []
    for path in arguments.human:
        table, spec = ratings_table(load_file(path), asked)
        arguments.notices.append(describe(spec.columns, f"Read {table.name}"))
        studies += judgments_from(table, spec, corpus, arguments.skip_unknown)
    return studies


def chosen_study(
    arguments: Namespace, studies: list[Judgments], dimension: str | None
) -> Judgments:
    study = one_study(
        studies, arguments.study, arguments.pool_studies, dimension, arguments.off_scale
    )
    if dimension is None and (others := study.dimensions[1:]):
        arguments.notices.append(
            f"Using {quoted(study.dimensions[0])}. --dimension picks {listed(others, most=12)}."
        )
    return study
