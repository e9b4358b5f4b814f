"""`scorelens metrics`: the cards and options of the registry."""

import textwrap
from argparse import Namespace

from ..options import written
from ..registry import configure
from .inputs import Commands


def add_to(commands: Commands) -> None:
    summary = "Describe the metrics and their options."
    parser = commands.add_parser("metrics", help=summary, description=summary)
    parser.add_argument("ids", nargs="*", metavar="ID", help="default: all")
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    for metric in configure(arguments.ids or "all"):
        card = metric.card
        print(f"{card.id}: {card.name} ({card.citation}){', needs a model' * card.needs_model}")
        paragraphs = [f"{card.idea} {card.departures}"] + [
            f"--set {card.id}.{name}={written(option.default)}  {option.label}: {option.accepts}"
            for name, option in metric.options().items()
        ]
        for paragraph in paragraphs:
            print(textwrap.fill(paragraph, 96, initial_indent="  ", subsequent_indent="      "))
        print()
