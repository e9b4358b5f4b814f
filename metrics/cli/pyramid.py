"""`scorelens pyramid`."""

from argparse import Namespace
from statistics import fmean

from ..core.errors import InputError
from ..core.read_spec import FileSpec
from ..human.pyramid_files import read_pyramids
from ..human.views.pyramid import pyramid_scores_sheet
from ..reading.files import load_file
from ..reports.formats import Json
from ..scorers.pyramid.method import ticked_scores
from .files import corpus_from
from .inputs import Commands, corpus_command
from .output import add_output_arguments, emit


def add_to(commands: Commands) -> None:
    parser = corpus_command(commands, "pyramid", "Score summaries from ticked content units.")
    parser.set_defaults(run=_run)

    add_output_arguments(parser)


def _run(arguments: Namespace) -> None:
    if not arguments.units:
        raise InputError("Name the file of content units and their ticks with --units.")
    corpus, arguments.notices = corpus_from(arguments)
    pyramids = read_pyramids(
        load_file(arguments.units), corpus, FileSpec(encoding=arguments.encoding)
    )
    by_system: dict[str, dict[str, Json]] = {}
    for segment, system, ticks, score in ticked_scores(corpus, pyramids):
        figures = {"original": score.original, "modified": score.modified}
        by_system.setdefault(system, {})[corpus.ids[segment]] = figures | {
            "automatic": bool(ticks.automatic)
        }
    if not by_system:
        raise InputError(
            f"{arguments.units} has no ticks. Add a column of 1 and 0 for each system, named as in "
            "the corpus, or tick them on the Rate page."
        )
    systems = {
        system: {
            kind: fmean(each[kind] for each in own.values()) for kind in ("original", "modified")
        }
        | {"segments": own}
        for system, own in by_system.items()
    }
    emit(
        arguments,
        pyramid_scores_sheet(corpus, pyramids),
        document={"version": 1, "systems": systems},
    )
