"""The arguments that say what a verdict is asked, and the plan that they make."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from ..core.errors import InputError
from ..core.metric import COLUMN_FAMILY, EVALUATE_FAMILY, Metric
from ..evaluation.bootstrap import DEFAULT_RESAMPLES
from ..evaluation.groups import FEWEST_GROUPS, SINGLE_SEGMENTS
from ..evaluation.plan import Plan, Question
from ..evaluation.significance import DEFAULT_TEST, TESTS
from ..findings.registry import parse_kinds
from .human import add_mark_arguments
from .inputs import add_seed_argument, metrics_from
from .judge_flags import judge_ids


def add_test_arguments(parser: ArgumentParser, offers_tests: bool = True) -> None:
    parser.set_defaults(test=DEFAULT_TEST)
    if offers_tests:
        parser.add_argument("--test", choices=TESTS, help="default: %(default)s")
    parser.add_argument(
        "--resamples", type=int, default=DEFAULT_RESAMPLES, help="default: %(default)s"
    )
    add_seed_argument(parser)


def add_grouping_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--resample-by", default="", metavar="TAG",
        help=f"intervals and tests take each group of this tag whole, or {SINGLE_SEGMENTS} "
        f"(default: a tag such as doc, if it has {FEWEST_GROUPS} groups or more)",
    )  # fmt: skip


def add_question_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--question", choices=list(map(str, Question)),
        help="what the verdict answers (default: the first of these that fits)",
    )  # fmt: skip
    parser.add_argument(
        "--tag", metavar="NAME=VALUE", help="give the verdict on only the segments with this tag"
    )


def add_verdict_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--baseline", metavar="NAME", help="default: the first system")
    add_question_arguments(parser)
    parser.add_argument(
        "--kinds", metavar="KINDS",
        help="kinds of finding, such as number,name, or all (default: all that need no model)",
    )  # fmt: skip
    add_test_arguments(parser)
    add_grouping_argument(parser)
    add_mark_arguments(parser)


def plan_from(arguments: Namespace, headline: Sequence[str] | None = None) -> Plan:
    """The plan of a command. `headline` holds the ids that the verdict must rest on, if any.

    Without it, the verdict rests on the metrics of -m, or else on those that suit the data.
    """
    named = metrics_from(arguments)
    own = [each.card.id for each in named if each.card.family in (COLUMN_FAMILY, EVALUATE_FAMILY)]
    if headline is None:
        headline = [each.card.id for each in named] if arguments.metrics else []
    name, _, value = (getattr(arguments, "tag", None) or "").partition("=")
    if name and not value:
        raise InputError(f"--tag takes a tag and its value, as in task=maths, and {name!r} is not.")
    question = getattr(arguments, "question", None)
    added = tuple(dict.fromkeys([*own, *judge_ids(arguments)]))
    return Plan(
        tuple(
            named if arguments.metrics and not question else _with_every_metric(arguments, named)
        ),
        baseline=arguments.baseline or "",
        question=Question(question) if question else None,
        headline=tuple(headline),
        added=() if headline else added,
        runs_models=bool(headline) or question not in (None, Question.PEOPLE),
        kinds=parse_kinds(getattr(arguments, "kinds", None)),
        tag=(name, value) if name else (),
        test=arguments.test,
        resamples=arguments.resamples,
        seed=arguments.seed,
        resample_by=arguments.resample_by,
    )


def _with_every_metric(arguments: Namespace, named: list[Metric]) -> list[Metric]:
    every = metrics_from(Namespace(**{**vars(arguments), "metrics": ["all"]}))
    return list(dict.fromkeys([*named, *every]))
