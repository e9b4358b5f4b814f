"""`scorelens fetch`: downloads models ahead of time, so that everything works offline."""

import sys
from argparse import Namespace

from ..core.corpus import Corpus
from ..core.errors import NoScore
from ..scorers.learned.catalogue import fetch, known_model
from ..scorers.learned.encoded_metric import MULTILINGUAL_MODEL
from ..text.extra_tokenizers import FLORES, fetch_flores
from .destination import write_standard_output
from .inputs import Commands, add_metric_arguments, metrics_from
from .output import ProgressLine

_ALSO_BY_DEFAULT = [MULTILINGUAL_MODEL, "bert-base-NER"]  # for other languages, and the Labels page
_ONLY_IF_NAMED = ["comet"]  # its 2.3 GB would nearly double the download


def add_to(commands: Commands) -> None:
    summary = "Download the models that the metrics need (default: all but COMET), for use offline."
    parser = commands.add_parser("fetch", help=summary, description=summary)
    parser.add_argument(
        "models", nargs="*", metavar="MODEL", help="fetch only these, such as roberta-large"
    )
    add_metric_arguments(parser, has_corpus=False)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> int:
    extras = [] if arguments.metrics else _ALSO_BY_DEFAULT
    arguments.metrics = arguments.metrics or ["all"]
    english = Corpus({"any": ["the text"]}, ["the text"])
    metrics = metrics_from(arguments)
    if extras:  # no metric was named
        metrics = [metric for metric in metrics if metric.card.id not in _ONLY_IF_NAMED]
    needed = [name for metric in metrics for name in metric.fitted_to(english).models()]
    if any(metric.settings.get("tokenizer") == FLORES for metric in metrics):
        needed.append(FLORES)
    failures = 0
    for name in dict.fromkeys(arguments.models or needed + extras):
        size = f" ({known.megabytes:,} MB)" if (known := known_model(name)) else ""
        try:
            if name == FLORES:
                fetch_flores()
            else:
                fetch(name)
            ProgressLine.clear()
            write_standard_output(f"Ready: {name}{size}\n".encode())
        except NoScore as error:
            failures += 1
            print(f"Not fetched: {name}. {error}", file=sys.stderr)
    return int(failures > 0)
