"""`scorelens metrics`: the cards and options of the registry."""

import textwrap
from argparse import Namespace

from ..core.options import written
from ..scorers.registry import configure
from .destination import write_standard_output
from .inputs import Commands


def add_to(commands: Commands) -> None:
    summary = "Describe the metrics and their options."
    parser = commands.add_parser("metrics", help=summary, description=summary)
    parser.add_argument("ids", nargs="*", metavar="ID", help="default: all")
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    lines = []
    for metric in configure(arguments.ids or "all"):
        card = metric.card
        needs = ", needs a model" if card.needs_model else ""
        lines.append(f"{card.id}: {card.name} ({card.citation}){needs}")
        paragraphs = [f"{card.idea} {card.departures}"] + [
            f"--set {card.id}.{name}={written(option.default)}  {option.label}: {option.accepts}"
            for name, option in metric.options().items()
        ]
        for paragraph in paragraphs:
            lines += textwrap.wrap(paragraph, 96, initial_indent="  ", subsequent_indent="      ")
        lines.append("")
    write_standard_output("".join(f"{line}\n" for line in lines).encode())
