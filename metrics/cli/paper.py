"""`scorelens paper`."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace

from ..core.corpus import Corpus
from ..core.metric import Metric
from ..evaluation.evaluate import evaluate, metrics_to_score
from ..evaluation.groups import grouping_tag
from ..evaluation.headline import headline_for
from ..evaluation.significance import Method
from ..reports.paper.methods import bibtex, document_latex, methods_latex
from ..reports.paper.results import Results, results_of
from ..reports.paper.table import table_latex
from .human import add_mark_arguments, with_marks
from .inputs import Commands, corpus_command, measured_from
from .output import add_document_arguments, deliver
from .planning import add_grouping_argument, add_test_arguments, plan_from

_PARTS: dict[str, Callable[[Results], str]] = {
    "document": document_latex,
    "table": table_latex,
    "methods": methods_latex,
    "bibtex": bibtex,
}


def add_to(commands: Commands) -> None:
    summary = (
        "Write a paper's table, methods paragraph and BibTeX in LaTeX, for the headline metrics "
        "that suit the data. -m names others."
    )
    parser = corpus_command(commands, "paper", summary)
    parser.add_argument(
        "--part", choices=_PARTS,
        help="default: bibtex for -o FILE.bib, or else a document that holds the other three",
    )  # fmt: skip
    parser.add_argument(
        "--baseline", metavar="NAME", help="whom the daggers are against (default: the first)"
    )
    parser.add_argument(
        "--all-pairs", action="store_true", help="rank the systems in clusters, by the first metric"
    )
    parser.add_argument("--no-intervals", action="store_true", help="leave them out of the table")
    add_test_arguments(parser)
    add_grouping_argument(parser)
    add_mark_arguments(parser)
    add_document_arguments(parser)
    parser.set_defaults(run=_run)


def _table_metrics(arguments: Namespace, corpus: Corpus) -> list[Metric]:
    """Those of -m in its order, or else the headline's."""
    plan = plan_from(arguments)
    if arguments.metrics:
        return list(plan.metrics)
    return metrics_to_score(headline_for(corpus, plan), plan)


def _run(arguments: Namespace) -> None:
    corpus, measured = measured_from(arguments, arguments.baseline, choose=_table_metrics)
    tag = grouping_tag(corpus, arguments.resample_by)
    results = results_of(
        list(measured.values()),
        arguments.baseline or next(iter(corpus.systems)),
        Method(arguments.test, arguments.resamples, arguments.seed, tag),
        arguments.all_pairs,
        arguments.x100,
        shows_intervals=not arguments.no_intervals,
    )
    if arguments.human or arguments.marks:
        plan = with_marks(plan_from(arguments), arguments, corpus)
        results = replace(results, verdict=evaluate(corpus, plan, measured).verdict)
    is_bib_file = arguments.output and arguments.output.suffix.lower() == ".bib"
    part = arguments.part or ("bibtex" if is_bib_file else "document")
    deliver(arguments, _PARTS[part](results).encode())
