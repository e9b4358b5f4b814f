"""`scorelens agree`."""

from argparse import Namespace
from dataclasses import replace

from ..core.errors import InputError, NoScore
from ..core.measurement import Measurement
from ..core.wording import quoted
from ..human.agreement import LEVELS, agreements, check_usable, resamples_for
from ..human.download import load_public_set
from ..human.judgments import Judgments, Verdicts
from ..human.outliers import widest_gaps
from ..human.public_sets import PUBLIC_SETS
from ..human.raters import rater_agreement
from ..human.reading import (
    judgments_in,
)
from ..human.reward import reward_model
from ..human.strengths import bradley_terry
from ..human.views.agreement_json import metric_json, raters_json, reward_json, strengths_json
from ..human.views.agreement_sheets import agreement_sheet, agreement_verdict, outliers_sheet
from ..human.views.judge_verdict import judge_verdict
from ..human.views.preference_sheets import reward_sheets, strengths_sheet
from ..human.views.rater_sheets import raters_sheet
from ..reports.formats import Json
from ..reports.sheet import Sheet
from ..scorers.engine import measure
from ..scorers.judge.metric import Judge
from .files import corpus_from, with_units
from .human import add_human_arguments, chosen_study, studies_in_files
from .inputs import Commands, add_seed_argument, corpus_command, metrics_for, metrics_from
from .output import add_output_arguments, emit


def add_to(commands: Commands) -> None:
    agree = corpus_command(commands, "agree", "See how well each metric agrees with people.")
    group = agree.add_argument_group("human judgments (default: the corpus's rating columns)")
    add_human_arguments(group)
    group.add_argument("--public", choices=PUBLIC_SETS, help="a published corpus with its ratings")
    agree.add_argument(
        "--preferences", action="store_true",
        help="fit strengths and a reward model to the choices that ratings imply",
    )  # fmt: skip
    agree.add_argument(
        "--differences", type=int, default=0, metavar="N",
        help="list the N outputs on which each metric and the people differ most",
    )  # fmt: skip
    add_seed_argument(agree)
    agree.set_defaults(run=_agree)

    add_output_arguments(agree)


def _agree(arguments: Namespace) -> None:
    metrics = metrics_from(arguments)
    if arguments.differences < 0:
        raise InputError("--differences takes a number of outputs, such as 10.")
    judgments = _judgments(arguments)
    corpus, verdicts = judgments.corpus, judgments.on(arguments.dimension)
    check_usable(verdicts)
    if not any(corpus.references) and all(metric.card.needs_references for metric in metrics):
        raise InputError(
            "There are no references, and these metrics need them.", flag="--reference"
        )
    metrics = [
        replace(metric, rated=verdicts.rated_outputs) if isinstance(metric, Judge) else metric
        for metric in metrics_for(arguments, corpus)
    ]
    measured = list(measure(with_units(arguments, corpus), metrics).values())
    found, raters = (
        agreements(measured, verdicts, arguments.seed),
        rater_agreement(verdicts, arguments.seed),
    )

    notes = [
        f"{judgments.title}, {quoted(verdicts.dimension)}: {verdicts.summary}.",
        *judgments.notes,
        *judgments.warnings,
    ]
    document: Json = {
        "version": 1,
        "dimension": verdicts.dimension,
        "resamples": resamples_for(verdicts),
        "metrics": {each.measurement.metric.card.id: metric_json(each) for each in found},
        "raters": raters_json(raters),
        "notes": notes,
    }
    more = [raters_sheet(raters)] if raters.alphas else []
    if judgments.are_choices or arguments.preferences:
        more += _preferences(measured, verdicts, arguments.seed, document)
    if arguments.differences and not judgments.are_choices:
        more += _differences(measured, verdicts, arguments.differences, document)
    table = agreement_sheet(found, LEVELS[:1] if judgments.are_choices else LEVELS)
    verdict = agreement_verdict(found, verdicts, "segment")
    verdict += judge_verdict(found, verdicts, "segment")
    emit(arguments, replace(table, notes=verdict + notes + table.notes), *more, document=document)


def _judgments(arguments: Namespace) -> Judgments:
    if arguments.public:
        if arguments.files or arguments.reference or arguments.sample or arguments.human:
            raise InputError("--public stands alone: it brings its own corpus and ratings.")
        arguments.notices = []
        return chosen_study(arguments, [load_public_set(arguments.public)], arguments.dimension)
    corpus, arguments.notices = corpus_from(arguments)
    studies = studies_in_files(arguments, corpus) or judgments_in(corpus)
    if not studies:
        raise InputError(
            "There are no human scores. Give a file with --human, name a column with "
            "--column NAME=rating, or try a published set with --public."
        )
    return chosen_study(arguments, studies, arguments.dimension)


def _preferences(
    measured: list[Measurement], verdicts: Verdicts, seed: int, document: Json
) -> list[Sheet]:
    """Sheets of the systems' strengths and the reward model, also added to `document`."""
    made: list[Sheet] = []
    document |= {"bradley_terry": None, "reward_model": None}
    try:
        strengths = bradley_terry(verdicts, seed)
        document["bradley_terry"] = strengths_json(verdicts.corpus, strengths)
        made.append(strengths_sheet(verdicts.corpus, strengths))
    except NoScore as refusal:
        document["notes"].append(str(refusal))
    try:
        model = reward_model(measured, verdicts, seed)
        document["reward_model"] = reward_json(model)
        made += reward_sheets(model)
    except NoScore as refusal:
        document["notes"].append(str(refusal))
    return made


def _differences(
    measured: list[Measurement], verdicts: Verdicts, most: int, document: Json
) -> list[Sheet]:
    """Sheets of the outputs on which metrics and people differ most, also added to `document`."""
    made = []
    for each in measured:
        if each.rows is not None:
            sheet = outliers_sheet(each, verdicts, widest_gaps(each, verdicts, most))
            keys = "id", "metric_rank", "human_rank", "system", "output", "marked_errors"
            rows = [dict(zip(keys, row, strict=False)) for row in sheet.rows]
            document["metrics"][each.metric.card.id]["differences"] = rows
            made.append(replace(sheet, notes=[f"{sheet.title} most."]))
    return made
