"""`scorelens compare`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from ..core.corpus import Corpus
from ..core.metric import COLUMN_PREFIX, Metric
from ..evaluation.evaluate import Evaluation, check_plan, evaluate, metrics_to_score
from ..evaluation.headline import headline_for
from ..evaluation.plan import Question
from ..evaluation.verdict import Verdict
from ..findings.registry import parse_kinds
from ..reports.formats import markdown_text, printable, to_markdown, to_text
from ..reports.people_sheets import people_sheet
from ..reports.sheet import Sheet
from ..reports.verdict_sheets import (
    answers_sheet,
    evaluation_json,
    finding_counts_sheet,
    headline_sheet,
    tasks_sheet,
    track_record_note,
    verdict_sheet,
)
from ..scorers.registry import configure
from .conditions import check_gate, parse_conditions
from .files import assignments
from .human import with_marks
from .inputs import Commands, corpus_command, measured_from, metrics_from
from .output import add_output_arguments, deliver, emit, format_of
from .planning import add_verdict_arguments, plan_from

_CONDITION_HOLDS = 1
_CHECK_MEANING = "To check meaning with a model, add meaning to -m, or give --kinds all."
_CHECK_SOURCES = (
    "To check the outputs against their sources with a model, give --question faithful."
)


def add_to(commands: Commands) -> None:
    summary = (
        "Give a verdict on each system against a baseline, by the question and the metrics that "
        "suit the data. --question and -m name others."
    )
    parser = corpus_command(commands, "compare", summary)
    parser.add_argument(
        "--fail-if", action="append", default=[], metavar="CONDITIONS",
        help="exit with status 1 if any holds, as in 'worse,mixed,chrf<0.4,findings.number>0'",
    )  # fmt: skip
    add_verdict_arguments(parser)
    add_output_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> int:
    conditions = parse_conditions(arguments.fail_if, metrics_from(arguments))
    plan = plan_from(arguments)
    plan = replace(plan, kinds=parse_kinds([*plan.kinds, *conditions.kinds]))
    headline: list[Metric] = []

    def to_score(arguments: Namespace, corpus: Corpus) -> list[Metric]:
        nonlocal plan
        plan = with_marks(plan, arguments, corpus)
        check_plan(corpus, plan)
        check_gate(conditions, corpus, allows_absent_rows=bool(arguments.missing))
        headline.extend(metrics_to_score(headline_for(corpus, plan), plan))
        bounded = [name for name in conditions.metric_ids if not name.startswith(COLUMN_PREFIX)]
        settings = assignments(arguments.set, "bleu.order=1")
        by_id = {each.card.id: each for each in plan.metrics}
        return [*headline, *(by_id.get(name) or configure(name, settings)[0] for name in bounded)]

    corpus, measured = measured_from(arguments, choose=to_score)
    evaluation = evaluate(corpus, plan, {each.card.id: measured[each.card.id] for each in headline})
    failures = conditions.that_hold(evaluation.verdict, measured)
    _write(arguments, evaluation, failures)
    for failure in failures:
        print(printable(f"scorelens: --fail-if: {failure}."), file=sys.stderr)
    return _CONDITION_HOLDS if failures else 0


def _write(arguments: Namespace, evaluation: Evaluation, failures: Sequence[str]) -> None:
    verdict, findings = evaluation.verdict, evaluation.findings
    sheets = [verdict_sheet(evaluation)]
    if verdict.people:
        sheets.append(people_sheet(verdict.people, verdict.ranking))
    if evaluation.answers:
        sheets.append(answers_sheet(evaluation))
    if evaluation.tasks:
        sheets.append(tasks_sheet(evaluation))
    if findings.items:
        sheets.append(finding_counts_sheet(verdict))
    scores = headline_sheet(verdict)
    notes = [f"The question: {verdict.question.asked} {track_record_note(verdict.question)}"]
    if verdict.evidence.is_meaning_unchecked:
        notes.append(_CHECK_MEANING)
    if verdict.question == Question.FAITHFUL and not verdict.evidence.voting:
        notes.append(_CHECK_SOURCES)
    notes += findings.notes + scores.notes
    last = scores if scores.rows else sheets.pop()
    sheets.append(replace(last, notes=notes if scores.rows else last.notes + notes))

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
        emit(arguments, *sheets, document=evaluation_json(evaluation) | {"failed": failures})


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
