"""`scorelens fetch`: downloads models ahead of time, so that everything works offline."""

import sys
from argparse import Namespace

from ..corpus.model import Corpus
from ..errors import NoScore
from ..learned.catalogue import fetch, known_model
from ..learned.encoded_metric import MULTILINGUAL_MODEL
from .inputs import Commands, add_metric_arguments, metrics_from
from .output import ProgressLine

_ALSO_BY_DEFAULT = [MULTILINGUAL_MODEL, "bert-base-NER"]  # for other languages, and the Labels page


def add_to(commands: Commands) -> None:
    summary = "Download the models that the metrics need (default: all), for use offline."
    parser = commands.add_parser("fetch", help=summary, description=summary)
    parser.add_argument(
        "models", nargs="*", metavar="MODEL", help="fetch only these, such as roberta-large"
    )
    add_metric_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> int:
    extras = [] if arguments.metrics else _ALSO_BY_DEFAULT
    arguments.metrics = arguments.metrics or ["all"]
    english = Corpus({"any": ["the text"]}, ["the text"])
    needed = [
        name for metric in metrics_from(arguments) for name in metric.fitted_to(english).models()
    ]
    failures = 0
    for name in dict.fromkeys(arguments.models or needed + extras):
        size = f" ({known.megabytes:,} MB)" if (known := known_model(name)) else ""
        try:
            fetch(name)
            ProgressLine.clear()
            print(f"Ready: {name}{size}", flush=True)
        except NoScore as error:
            failures += 1
            print(f"Not fetched: {name}. {error}", file=sys.stderr)
    return int(failures > 0)
