"""`scorelens breakdown`, `ngrams` and `segments`: where systems differ."""

from argparse import Namespace

from ..core.errors import InputError
from ..core.wording import listed, quoted
from ..evaluation import segments as picking
from ..evaluation.breakdown import by_length, by_tag
from ..evaluation.ngram_gaps import ngram_gaps
from ..reports.where_sheets import breakdown_sheet, ngram_sheet, segments_sheet
from ..scorers.overlap.bleu import Bleu
from .inputs import Commands, add_seed_argument, corpus_command, measured_from
from .output import add_output_arguments, emit


def add_to(commands: Commands) -> None:
    breakdown = corpus_command(commands, "breakdown", "Score by length bucket or by tag.")
    breakdown.add_argument("--tag", metavar="NAME", help="group by this tag, not by length")
    breakdown.set_defaults(run=_breakdown)

    ngrams = corpus_command(
        commands, "ngrams", "List n-grams that one system gets right and another misses."
    )
    ngrams.add_argument(
        "--pair", nargs=2, metavar=("A", "B"), help="default: the first two systems"
    )
    ngrams.add_argument(
        "--top", type=int, default=10, help="for each order and system (default: %(default)s)"
    )
    ngrams.set_defaults(run=_ngrams)

    segments = corpus_command(commands, "segments", "List segments with their text and scores.")
    segments.add_argument(
        "--system", action="append", metavar="NAME", help="only this one; repeat it for more"
    )
    segments.add_argument(
        "--search", default="", metavar="TEXT", help="only segments that contain this"
    )
    segments.add_argument(
        "--order", choices=["corpus", "random", "gap", "disagreement"], default="corpus",
        help="gap: where the first system most beats the second, by the first metric; "
        "disagreement: where the first two metrics differ most on the first system",
    )  # fmt: skip
    segments.add_argument("--top", type=int, help="how many segments (default: all)")
    add_seed_argument(segments)
    segments.set_defaults(run=_segments)
    for parser in (breakdown, ngrams, segments):
        add_output_arguments(parser)


def _breakdown(arguments: Namespace) -> None:
    measurements = list(measured_from(arguments)[1].values())
    corpus = measurements[0].corpus
    if arguments.tag and arguments.tag not in corpus.tags:
        tags = listed(map(quoted, corpus.tags)) or "none"
        raise InputError(f"There is no tag called {quoted(arguments.tag)}. The corpus has {tags}.")
    grouping = by_tag(corpus, arguments.tag) if arguments.tag else by_length(corpus)
    emit(arguments, breakdown_sheet(measurements, grouping))


def _ngrams(arguments: Namespace) -> None:
    arguments.metrics = ["bleu"]  # whose tokeniser and case apply
    bleu = measured_from(arguments, *arguments.pair or ())[1]["bleu"]
    assert isinstance(bleu.metric, Bleu)
    if len(bleu.corpus.systems) < 2:
        raise InputError("Comparing n-grams needs two systems.")
    first, second = arguments.pair or list(bleu.corpus.systems)[:2]
    gaps = ngram_gaps(
        bleu.corpus, first, second, bleu.metric.splitter_for_marks(bleu.corpus), arguments.top
    )
    emit(arguments, ngram_sheet(gaps, first, second))


def _segments(arguments: Namespace) -> None:
    measurements = list(measured_from(arguments, *arguments.system or ())[1].values())
    corpus, scored = (
        measurements[0].corpus,
        [each for each in measurements if each.rows is not None],
    )
    systems = arguments.system or list(corpus.systems)
    numbers = [corpus.system_number(name) for name in systems]
    chosen = picking.search(corpus, arguments.search, systems)
    if arguments.order == "random":
        chosen = picking.random_sample(chosen, len(chosen), arguments.seed)
    elif arguments.order == "gap":
        if len(systems) < 2 or not scored:
            raise InputError("Ordering by gap needs two systems and a metric with a score.")
        chosen = picking.highest_first(chosen, picking.lead(scored[0], numbers[0], numbers[1]))
    elif arguments.order == "disagreement":
        if len(scored) < 2:
            raise InputError("Ordering by disagreement needs two metrics with a score.")
        chosen = picking.highest_first(
            chosen, picking.disagreement(scored[0], scored[1], numbers[0])
        )
    emit(arguments, segments_sheet(corpus, measurements, systems, chosen[: arguments.top]))
