"""`scorelens cache`: the size of the score cache, and a way to empty it."""

from argparse import Namespace

from ..core.errors import InputError
from ..store.score_cache import MOST_MEGABYTES, saved_cache
from .destination import write_standard_output
from .inputs import Commands


def add_to(commands: Commands) -> None:
    summary = "Show where scores are cached, and how much room they take."
    parser = commands.add_parser("cache", help=summary, description=summary)
    parser.add_argument("--clear", action="store_true", help="delete them")
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    cache = saved_cache()
    if arguments.clear and not cache.clear():
        raise InputError(
            f"{cache.database.path} is in use or cannot be written, and was not cleared."
        )
    line = f"{cache.size() / 1e6:,.1f} of {MOST_MEGABYTES} MB: {cache.database.path}\n"
    write_standard_output(line.encode())
