"""`scorelens curve` and `scorelens references`."""

from argparse import Namespace
from dataclasses import asdict, replace
from typing import Any

from ..core.errors import InputError
from ..evaluation.curve import DEFAULT_SIZES, DEFAULT_TRIALS, parse_sizes, size_curves
from ..evaluation.reference_count import reference_curve
from ..evaluation.sufficiency import flip_rates, segments_needed
from ..reports.score_sheets import reasons_and_notes
from ..reports.size_sheets import (
    beyond_the_corpus,
    curve_sheet,
    flips_sheet,
    references_sheet,
    skipped_size_notes,
)
from .inputs import Commands, add_seed_argument, corpus_command, measured_from
from .output import add_output_arguments, emit
from .planning import add_test_arguments


def add_to(commands: Commands) -> None:
    curve = corpus_command(commands, "curve", "Score random subsets of several sizes.")
    curve.add_argument(
        "--sizes", default=",".join(map(str, DEFAULT_SIZES)), help="default: %(default)s"
    )
    curve.add_argument("--trials", type=int, default=DEFAULT_TRIALS, help="default: %(default)s")
    curve.add_argument(
        "--pair", nargs=2, metavar=("A", "B"),
        help="also say how often two systems' ranking flips, and how many segments their gap needs",
    )  # fmt: skip
    add_test_arguments(curve)
    curve.set_defaults(run=_curve)
    references = corpus_command(commands, "references", "Score with 1, 2, 3 ... of the references.")
    references.set_defaults(run=_references)
    add_seed_argument(references)
    for parser in (curve, references):
        add_output_arguments(parser)


def _curve(arguments: Namespace) -> None:
    sizes = parse_sizes(arguments.sizes)
    _, measured = measured_from(arguments, *arguments.pair or ())
    corpus = next(iter(measured.values())).corpus
    too_large = [size for size in sizes if isinstance(size, int) and size > len(corpus)]
    if len(too_large) == len(sizes):
        raise InputError(beyond_the_corpus(len(corpus), too_large))
    curves = size_curves(measured.values(), sizes, arguments.trials, arguments.seed)

    def points(name: str, system: int) -> list[dict[str, Any]]:
        curve = curves[name]
        more = zip(
            curve.segment_mean[:, system].tolist(), curve.first[:, system].tolist(), strict=True
        )
        return [
            asdict(point) | {"segment_mean": averaged, "first": first}
            for point, (averaged, first) in zip(curve.points(system), more, strict=True)
        ]

    notes = reasons_and_notes(list(measured.values()))
    skipped = skipped_size_notes(list(curves.values()), sizes)
    if tuple(sizes) == DEFAULT_SIZES:
        notes += skipped
    else:  # sizes that the user named deserve a warning, which a CSV's reader gets too
        arguments.notices += skipped
    systems = {
        system: {name: points(name, at) if name in curves else [] for name in measured}
        for at, system in enumerate(corpus.systems)
    }
    document: dict[str, Any] = {"version": 1, "systems": systems, "notes": notes}
    table = curve_sheet(list(curves.values()), range(len(systems)))
    sheets = [replace(table, notes=notes + table.notes)]
    if arguments.pair:
        first, second = map(corpus.system_number, arguments.pair)
        how = arguments.test, arguments.resamples, arguments.seed
        needs = {name: segments_needed(measured[name], first, second, *how) for name in curves}
        document["pair"] = {
            name: asdict(needs[name])
            | {
                "flips": dict(
                    zip(curve.sizes, flip_rates(curve, first, second).tolist(), strict=True)
                )
            }
            for name, curve in curves.items()
        }
        flips = flips_sheet(list(curves.values()), first, second)
        sheets.insert(
            0,
            replace(
                flips, notes=flips.notes + [" ".join(need.sentences) for need in needs.values()]
            ),
        )
    emit(arguments, *sheets, document=document)


def _references(arguments: Namespace) -> None:
    _, measured = measured_from(arguments)
    corpus = next(iter(measured.values())).corpus
    curve = reference_curve(corpus, [each.metric for each in measured.values()], arguments.seed)
    emit(arguments, references_sheet(curve, measured))
