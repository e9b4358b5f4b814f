"""`scorelens score`."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.measurement import Measurement, number_or_none
from ..evaluation.evaluate import evaluate
from ..evaluation.groups import grouping_tag
from ..evaluation.significance import MetricComparison, compare_systems
from ..reports.latex import to_latex
from ..reports.pair_sheets import clusters_sheet, pairs_json, pairs_sheet
from ..reports.paper.results import Results
from ..reports.paper.table import table_latex
from ..reports.score_sheets import (
    details_sheet,
    leaderboard_sheet,
    reasons_and_notes,
    scores_sheet,
    transposed,
)
from ..reports.where_sheets import segments_sheet
from ..scorers.answers.correct import Correct
from .inputs import Commands, corpus_command, measured_from
from .output import add_output_arguments, deliver, emit, format_of
from .planning import add_grouping_argument, add_test_arguments, plan_from


def add_to(commands: Commands) -> None:
    parser = corpus_command(commands, "score", "Score each system with each metric.")
    parser.add_argument("--segments", action="store_true", help="also score each segment")
    parser.add_argument(
        "--details", action="store_true", help="a table of each metric's parts, such as P and R"
    )
    parser.add_argument(
        "--baseline",
        metavar="NAME",
        help="add 95%% intervals, and test each system against this one",
    )
    parser.add_argument(
        "--all-pairs", action="store_true",
        help="add 95%% intervals, test every pair of systems, and rank them in clusters",
    )  # fmt: skip
    add_test_arguments(parser)
    add_grouping_argument(parser)
    add_output_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    is_tested = bool(arguments.baseline or arguments.all_pairs or arguments.resample_by)
    arguments.uses_segment_scores = is_tested or arguments.segments
    corpus, measured = measured_from(arguments, arguments.baseline)
    measurements = list(measured.values())
    comparisons = None
    if is_tested:
        comparisons = compare_systems(
            measurements, arguments.baseline or next(iter(corpus.systems)), arguments.test,
            arguments.resamples, arguments.seed, grouping_tag(corpus, arguments.resample_by),
            arguments.all_pairs,
        )  # fmt: skip

    scores = scores_sheet(measurements)
    if format_of(arguments) == "json":
        emit(arguments, scores, document=_document(measured, comparisons, arguments))
        return
    if format_of(arguments) == "table" and len(measurements) > len(corpus.systems):
        scores = transposed(scores, "Metric")
    sheets = []
    if arguments.segments:
        sheets.append(
            segments_sheet(corpus, measurements, list(corpus.systems), np.arange(len(corpus)))
        )
    if arguments.details:
        sheets += [details_sheet(each) for each in measurements if each.rows is not None]
    opening = []
    if len(corpus.systems) > 1 and format_of(arguments) != "csv":  # which holds no notes
        opening.append(evaluate(corpus, plan_from(arguments, ()), measured).verdict.sentence)
    if format_of(arguments) == "latex" and any(each.rows is not None for each in measurements):
        tables = [to_latex(sheet, arguments.x100) for sheet in sheets]
        tables.append(table_latex(_results(arguments, measurements, comparisons or {}), opening))
        deliver(arguments, "\n".join(tables).encode())
        return
    pairs = []
    if tested := list((comparisons or {}).values()):
        scores = clusters_sheet(tested) if arguments.all_pairs else leaderboard_sheet(tested)
        if arguments.all_pairs:
            pairs.append(pairs_sheet(tested))
            if arguments.baseline:
                pairs.append(leaderboard_sheet(tested))
        scores = replace(scores, notes=reasons_and_notes(measurements) + scores.notes)
    emit(arguments, *sheets, replace(scores, notes=opening + scores.notes), *pairs)


def _results(
    arguments: Namespace,
    measurements: list[Measurement],
    comparisons: Mapping[str, MetricComparison],
) -> Results:
    """What the LaTeX table shows: no more than was asked for."""
    first = next(iter(comparisons.values()), None)
    has_baseline = arguments.baseline or not arguments.all_pairs
    baseline = first.baseline if first and has_baseline else None
    ranking = first if arguments.all_pairs else None
    return Results(measurements, comparisons, baseline, ranking, arguments.x100)


def _document(
    measured: Mapping[str, Measurement],
    comparisons: Mapping[str, MetricComparison] | None,
    arguments: Namespace,
) -> dict[str, Any]:
    corpus = next(iter(measured.values())).corpus

    pairs = {
        name: pairs_json(each) for name, each in (comparisons or {}).items() if arguments.all_pairs
    }

    def entry(name: str, system: int) -> dict[str, Any]:
        result = measured[name].result(system)
        fields = result.as_json() | ({"segments": result.segments} if arguments.segments else {})
        metric = measured[name].metric
        if arguments.segments and isinstance(metric, Correct):
            fields["answers"] = metric.answers(corpus, list(corpus.systems)[system])
        if result.reasons:
            fields["reasons"] = result.reasons
        if comparisons is not None:
            fields |= {"interval": None, "p": None, "p_uncorrected": None}
            if tested := comparisons.get(name):
                fields["interval"] = [float(tested.low[system]), float(tested.high[system])]
                fields["p"] = number_or_none(tested.p[system])
                fields["p_uncorrected"] = number_or_none(tested.raw_p[system])
                fields["signature"] = tested.signature
        if arguments.all_pairs:
            untested: dict[str, Any] = {"cluster": None, "rank_range": None, "pairs": {}}
            fields |= pairs[name][system] if name in pairs else untested
        return fields

    systems = {
        system: {name: entry(name, at) for name in measured}
        for at, system in enumerate(corpus.systems)
    }
    return {"version": 1, "segments": len(corpus), "systems": systems}
