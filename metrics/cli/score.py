"""`scorelens score`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..analysis.ranking import ranking_verdict
from ..analysis.significance import DEFAULT_RESAMPLES, TESTS, Comparison, compare_systems
from ..measurement import Measurement, number_or_none
from ..report.score_sheets import (
    details_sheet,
    leaderboard_sheet,
    reasons_and_notes,
    scores_sheet,
    transposed,
)
from ..report.where_sheets import segments_sheet
from .inputs import Commands, add_seed_argument, corpus_command, measured_from
from .output import add_output_arguments, emit, format_of


def add_to(commands: Commands) -> None:
    parser = corpus_command(commands, "score", "Score each system with each metric.")
    parser.add_argument("--segments", action="store_true", help="also score each segment")
    parser.add_argument(
        "--details", action="store_true", help="a table of each metric's parts, such as P and R"
    )
    add_test_arguments(parser, "add 95%% intervals, and test each system against this one")
    add_output_arguments(parser)
    parser.set_defaults(run=_run)


def add_test_arguments(parser: ArgumentParser, baseline_help: str) -> None:
    parser.add_argument("--baseline", metavar="NAME", help=baseline_help)
    parser.add_argument("--test", choices=TESTS, default="bootstrap", help="default: %(default)s")
    parser.add_argument(
        "--resamples", type=int, default=DEFAULT_RESAMPLES, help="default: %(default)s"
    )
    add_seed_argument(parser)


def _run(arguments: Namespace) -> None:
    measured = measured_from(arguments, arguments.baseline)
    measurements = list(measured.values())
    corpus = measurements[0].corpus
    how = arguments.test, arguments.resamples, arguments.seed
    comparisons = (
        compare_systems(measurements, arguments.baseline, *how) if arguments.baseline else None
    )

    scores = scores_sheet(measurements)
    if format_of(arguments) == "json":
        emit(arguments, scores, document=_document(measured, comparisons, arguments.segments))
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
    if comparisons:
        scores = leaderboard_sheet(list(comparisons.values()), *how)
        scores = replace(scores, notes=reasons_and_notes(measurements) + scores.notes)
    emit(arguments, *sheets, replace(scores, notes=ranking_verdict(measurements) + scores.notes))


def _document(
    measured: Mapping[str, Measurement],
    comparisons: Mapping[str, Comparison] | None,
    by_segment: bool,
) -> dict[str, Any]:
    corpus = next(iter(measured.values())).corpus

    def entry(name: str, system: int) -> dict[str, Any]:
        result = measured[name].result(system)
        fields = result.as_json() | ({"segments": result.segments} if by_segment else {})
        if comparisons is not None:
            fields |= {"interval": None, "p": None, "p_uncorrected": None}
            if tested := comparisons.get(name):
                fields["interval"] = [float(tested.low[system]), float(tested.high[system])]
                fields["p"] = number_or_none(tested.p[system])
                fields["p_uncorrected"] = number_or_none(tested.raw_p[system])
        return fields

    systems = {
        system: {name: entry(name, at) for name in measured}
        for at, system in enumerate(corpus.systems)
    }
    return {"version": 1, "segments": len(corpus), "systems": systems}
