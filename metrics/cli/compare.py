"""`scorelens compare`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from ..bootstrap import DEFAULT_RESAMPLES
from ..corpus.model import Corpus
from ..errors import InputError
from ..evaluation.headline import headline_for
from ..evaluation.verdict import Verdict, verdict_on
from ..findings.findings import Findings
from ..findings.registry import parse_kinds
from ..findings.search import find
from ..metric import COLUMN_PREFIX, Metric
from ..render.formats import markdown_text, printable, to_markdown, to_text
from ..render.sheet import Sheet
from ..reports.verdict_sheets import (
    finding_counts_sheet,
    headline_sheet,
    verdict_json,
    verdict_sheet,
)
from .conditions import parse_conditions
from .inputs import (
    Commands,
    add_grouping_argument,
    add_seed_argument,
    corpus_command,
    measured_from,
    metrics_from,
    warn_of_documents,
)
from .judge_flags import judge_ids
from .output import add_output_arguments, deliver, emit, format_of

_CONDITION_HOLDS = 1
_CHECK_MEANING = "To check meaning with a model, add meaning to -m, or give --kinds all."


def add_to(commands: Commands) -> None:
    summary = (
        "Give a verdict on each system against a baseline, from its findings and a few headline "
        "metrics that suit the data. -m names others."
    )
    parser = corpus_command(commands, "compare", summary)
    parser.add_argument("--baseline", metavar="NAME", help="default: the first system")
    parser.add_argument(
        "--fail-if", action="append", default=[], metavar="CONDITIONS",
        help="exit with status 1 if any holds, as in 'worse,mixed,chrf<0.4,findings.number>0'",
    )  # fmt: skip
    parser.add_argument(
        "--kinds", metavar="KINDS",
        help="kinds of finding, such as number,name, or all (default: all that need no model)",
    )  # fmt: skip
    parser.add_argument(
        "--resamples", type=int, default=DEFAULT_RESAMPLES, help="default: %(default)s"
    )
    add_seed_argument(parser)
    add_grouping_argument(parser)
    add_output_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> int:
    conditions = parse_conditions(arguments.fail_if, metrics_from(arguments))
    kinds = parse_kinds([*parse_kinds(arguments.kinds), *conditions.kinds])

    def to_score(arguments: Namespace, corpus: Corpus) -> list[Metric]:
        if conditions.outcomes and len(corpus.systems) < 2:
            raise InputError("A verdict needs two systems, and there is only one to --fail-if on.")
        return headline_metrics(arguments, corpus, conditions.metric_ids)

    measured = measured_from(arguments, arguments.baseline, choose=to_score)
    corpus = next(iter(measured.values())).corpus
    headline = [measured[metric.card.id] for metric in headline_metrics(arguments, corpus)]
    findings = find(corpus, kinds)
    verdict = verdict_on(
        headline,
        findings,
        arguments.baseline,
        arguments.resamples,
        arguments.seed,
        arguments.resample_by,
    )
    warn_of_documents(arguments, corpus)
    failures = conditions.that_hold(verdict, measured)
    _write(arguments, verdict, findings, failures)
    for failure in failures:
        print(printable(f"scorelens: --fail-if: {failure}."), file=sys.stderr)
    return _CONDITION_HOLDS if failures else 0


def headline_metrics(
    arguments: Namespace, corpus: Corpus, more: Sequence[str] = ()
) -> list[Metric]:
    """Those of -m or those that suit the data, then `more`, then the user's modules and columns."""
    ids = arguments.metrics or [*headline_for(corpus).ids, *judge_ids(arguments)]
    added = [name for name in more if not name.startswith(COLUMN_PREFIX)]
    return metrics_from(Namespace(**{**vars(arguments), "metrics": [*ids, *added]}))


def _write(
    arguments: Namespace, verdict: Verdict, findings: Findings, failures: Sequence[str]
) -> None:
    sheets = [verdict_sheet(verdict)]
    if findings.items:
        sheets.append(finding_counts_sheet(verdict, findings))
    scores = headline_sheet(verdict)
    advice = [_CHECK_MEANING] if verdict.meaning_is_unchecked else []
    sheets.append(replace(scores, notes=advice + findings.notes + scores.notes))

    title = verdict.title
    chosen = format_of(arguments)
    if chosen == "table":
        opening = printable(verdict.headline) + "\n"
        tables = [to_text(sheet, arguments.x100) for sheet in sheets]
        deliver(arguments, "\n".join([opening, *tables]).encode())
    elif chosen == "markdown":
        deliver(arguments, _comment(title, verdict, sheets, failures, arguments.x100).encode())
    else:
        sheets[0] = replace(sheets[0], notes=[verdict.sentence, *sheets[0].notes])
        emit(arguments, *sheets, document=verdict_json(verdict, findings) | {"failed": failures})


def _comment(
    title: str, verdict: Verdict, sheets: Sequence[Sheet], failures: Sequence[str], x100: bool
) -> str:
    """Markdown for a pull request: the answer first, and the scores folded away."""
    opening = markdown_text(verdict.sentence)
    blocks = [f"**{title}** {opening}\n" if title else f"{opening}\n"]
    blocks += [f"**Failed:** {markdown_text(failure)}.\n" for failure in failures]
    *in_view, scores = (to_markdown(sheet, x100) for sheet in sheets)
    folded = f"<details><summary>Scores, intervals and tests</summary>\n\n{scores}\n</details>\n"
    return "\n".join([*blocks, *in_view, folded])
