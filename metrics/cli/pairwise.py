"""`scorelens pairwise`."""

from argparse import Namespace
from dataclasses import replace

from ..core.errors import InputError, NoScore
from ..reports.judge_sheets import duel_sentence, duels_sheet, pairs_sheet, pairwise_json
from ..scorers.judge.metric import Judge
from ..scorers.judge.pairwise import against_baseline
from ..scorers.registry import configure
from .files import assignments, corpus_from
from .inputs import Commands, corpus_command
from .judge_flags import add_judge_arguments
from .output import add_output_arguments, emit


def add_to(commands: Commands) -> None:
    summary = "Ask a judge which of two outputs is better, in both orders."
    parser = corpus_command(commands, "pairwise", summary, scores=False)
    parser.add_argument("--baseline", metavar="NAME", help="default: the first system")
    parser.add_argument(
        "--set", action="append", default=[], metavar="judge.OPTION=VALUE",
        help="such as judge.rubric=fluency",
    )  # fmt: skip
    parser.add_argument("--segments", action="store_true", help="list each pair, with the reasons")
    add_judge_arguments(parser)
    add_output_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    (judge,) = configure("judge", assignments(arguments.set, "judge.rubric=fluency"))
    assert isinstance(judge, Judge)
    corpus, arguments.notices = corpus_from(arguments)
    pairwise = against_baseline(judge, corpus, arguments.baseline)
    try:
        duels = pairwise.duels()
    except NoScore as refusal:
        raise InputError(str(refusal)) from None
    totals = duels_sheet(pairwise, duels)
    sentences = [duel_sentence(pairwise, duel) for duel in duels]
    sheets = [pairs_sheet(pairwise, duels)] if arguments.segments else []
    sheets.append(replace(totals, notes=sentences + totals.notes))
    emit(arguments, *sheets, document=pairwise_json(pairwise, duels))
