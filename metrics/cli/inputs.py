"""The arguments that choose metrics, and the scoring of a command's corpus with them."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.measurement import Measurement
from ..core.metric import Metric
from ..evaluation.groups import grouping_tag
from ..human.column_metric import ColumnMetric, check_column, column_metric
from ..reports.score_sheets import reasons_and_notes
from ..scorers.engine import measure
from ..scorers.learned.evaluate_module import metric_from_evaluate, module_id
from ..scorers.registry import configure, default_ids, register
from .files import add_file_arguments, assignments, corpus_from, with_units, without_references
from .judge_flags import add_judge_arguments, judge_ids

Commands = Any  # argparse's type for these is private


def corpus_command(
    commands: Commands, name: str, summary: str, scores: bool = True
) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    add_file_arguments(parser)
    if scores:
        add_metric_arguments(parser)
    return parser


def add_seed_argument(group: Any) -> None:
    group.add_argument("--seed", type=int, default=0, help="default: %(default)s")


def add_metric_arguments(parser: ArgumentParser, has_corpus: bool = True) -> None:
    group = parser.add_argument_group("metrics ('scorelens metrics' lists them and their options)")
    group.add_argument(
        "-m", "--metrics", action="append", metavar="IDS",
        help="such as bleu,chrf, or all (default: those that suit the data and need no model)",
    )  # fmt: skip
    group.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="METRIC.OPTION=VALUE",
        help="such as bleu.order=1",
    )
    group.add_argument(
        "--evaluate", action="append", default=[], metavar="MODULE[,OPTION=VALUE]",
        help="add a Hugging Face evaluate module, by hub name or folder; its code is run",
    )  # fmt: skip
    add_judge_arguments(parser)
    parser.set_defaults(metric_column=[])
    if has_corpus:
        group.add_argument(
            "--metric-column", action="append", metavar="NAME=higher|lower",
            help="add a numeric column of your table as a metric, and say which way is better",
        )  # fmt: skip


def metrics_from(arguments: Namespace) -> list[Metric]:
    settings = assignments(arguments.set, "bleu.order=1")
    by_segment = getattr(arguments, "uses_segment_scores", True)
    modules = [
        register(metric_from_evaluate(_with_options(named, settings), by_segment))
        for named in arguments.evaluate
    ]
    ids = ",".join([*(arguments.metrics or [*default_ids(), *judge_ids(arguments)]), *modules])
    metrics = configure(ids, settings)
    for name, way in assignments(arguments.metric_column, "latency=lower", from_right=True).items():
        if way not in ("higher", "lower"):
            raise InputError(f"Say whether higher or lower is better for {name}, not {way!r}.")
        metrics.append(column_metric(name, higher_is_better=way == "higher"))
    return metrics


def _with_options(named: str, settings: dict[str, str]) -> str:
    """Moves the settings that are an evaluate module's own to the end of its name."""
    prefix = f"{module_id(named)}."
    for key in [key for key in settings if key.startswith(prefix) and key != f"{prefix}key"]:
        named += f",{key.removeprefix(prefix)}={settings.pop(key)}"
    return named


def metrics_for(arguments: Namespace, corpus: Corpus) -> list[Metric]:
    """Return the metrics that -m names, or else the default ones that suit the data."""
    metrics = metrics_from(arguments)
    if arguments.metrics:
        return metrics
    return [metric for metric in metrics if metric.suits(corpus)]


def measured_from(
    arguments: Namespace,
    *named_systems: str | None,
    choose: Callable[[Namespace, Corpus], list[Metric]] = metrics_for,
) -> tuple[Corpus, dict[str, Measurement]]:
    """Reads the command's corpus and scores it.

    Bad input is refused before the scoring where possible. Notices about the input are given only
    once it is accepted.
    """
    metrics_from(arguments)  # refuses a bad metric before a large file is read
    corpus, notices = corpus_from(arguments)
    arguments.notices = notices
    corpus = with_units(arguments, corpus)
    metrics = choose(arguments, corpus)
    for metric in metrics:
        if isinstance(metric, ColumnMetric):
            check_column(corpus, metric)
    for name in filter(None, named_systems):
        corpus.system_number(name)
    grouping_tag(corpus, getattr(arguments, "resample_by", ""))
    if not any(corpus.references):
        needs_them = bool(metrics) and all(metric.card.needs_references for metric in metrics)
        notices.append(f"Warning: {without_references(arguments, corpus, is_refused=needs_them)}")
    measured = measure(corpus, metrics)
    if arguments.output or getattr(arguments, "format", None) == "csv":  # where nobody sees why
        notices += reasons_and_notes([each for each in measured.values() if each.reason])
    return corpus, measured
