"""The `scorelens` command. Each sub-command's module has `add_to`, which registers it."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from ..api.plugins import load_installed_plugins, load_plugin_files
from ..core import progress
from ..core.errors import InputError
from ..core.launch import name_device
from ..core.version import __version__
from ..reports.formats import printable
from ..store.folder import NO_SAVE_VARIABLE
from . import (
    agree,
    cache,
    compare,
    curve,
    dashboard,
    failures,
    fetch,
    findings,
    history,
    labels,
    listing,
    opening,
    pairwise,
    paper,
    pyramid,
    report,
    score,
    studies,
    where,
)
from .advice import advice_for
from .judge_flags import judge_named_by
from .output import ProgressLine, check_output

_COMMANDS = [
    score,
    compare,
    history,
    findings,
    pairwise,
    opening,
    curve,
    where,
    report,
    paper,
    failures,
    agree,
    pyramid,
    studies,
    labels,
    fetch,
    cache,
    listing,
]
_BAD_INPUT = 2
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See '{self.prog} --help'.")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="scorelens",
        description="Score generated text with every metric at once. "
        "With no command, it opens the dashboard.",
    )
    parser.add_argument("--version", action="version", version=f"ScoreLens {__version__}")
    dashboard.add_to(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in _COMMANDS:
        command.add_to(commands)
    about = "run a Python file that adds your own metrics or kinds of finding"
    for each in (parser, *commands.choices.values()):
        # Under one name, a command's flag would replace what was given before the command.
        name = "plugins" if each is parser else "more_plugins"
        each.add_argument(
            "--plugin", action="append", default=[], dest=name, metavar="FILE", help=about
        )
        each.add_argument(
            "--no-save", action="store_true", default=False if each is parser else argparse.SUPPRESS,
            help="write none of your work to disk, and use no score cache",
        )  # fmt: skip
        each.add_argument(
            "--device", default=argparse.SUPPRESS,
            help="where models run: cpu, mps, cuda or cuda:N (default: a GPU if there is one)",
        )  # fmt: skip
    return parser


def _parsed(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = build_parser()
    arguments, rest = parser.parse_known_args(argv)
    # argparse takes files in one run only; `a.txt -r ref.txt b.txt` has two.
    has_flags = any(word.startswith("-") and word != "-" for word in rest)
    if hasattr(arguments, "files") and not has_flags:
        arguments.files += rest
    elif rest:
        parser.error(f"unrecognised arguments: {' '.join(rest)}")
    arguments.plugins += getattr(arguments, "more_plugins", [])
    return arguments


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would use a legacy encoding
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        arguments = _parsed(argv)
        if arguments.no_save:
            os.environ[NO_SAVE_VARIABLE] = "1"
        if "device" in arguments:
            name_device(arguments.device)
        load_installed_plugins()
        load_plugin_files(arguments.plugins)
        check_output(arguments)
        with judge_named_by(arguments), progress.watched_by(ProgressLine()):
            return int(arguments.run(arguments) or 0)
    except InputError as error:
        ProgressLine.clear()
        advice = advice_for(error, sys.argv[1:] if argv is None else argv)
        print(f"scorelens: {printable(f'{error}{advice}')}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
