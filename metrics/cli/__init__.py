"""The `scorelens` command. Each sub-command's module has `add_to`, which registers it."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from .. import progress
from ..errors import InputError
from ..report.formats import printable
from ..version import __version__
from . import (
    agree,
    curve,
    dashboard,
    failures,
    fetch,
    labels,
    listing,
    pyramid,
    report,
    score,
    studies,
    where,
)
from .output import ProgressLine

_COMMANDS = [score, curve, where, report, failures, agree, pyramid, studies, labels, fetch, listing]
_BAD_INPUT = 2
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See '{self.prog} --help'.")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would use a legacy encoding
            stream.reconfigure(encoding="utf-8", errors="replace")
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
    try:
        arguments, strays = parser.parse_known_args(argv)
        # argparse takes files in one run only; `a.txt -r ref.txt b.txt` has two.
        if hasattr(arguments, "files") and not any(word.startswith("-") for word in strays):
            arguments.files += strays
        elif strays:
            parser.error(f"unrecognised arguments: {' '.join(strays)}")
        with progress.watched_by(ProgressLine()):
            return int(arguments.run(arguments) or 0)
    except InputError as error:
        ProgressLine.clear()
        advice = f" See {error.flag}." if error.flag else ""
        print(f"scorelens: {printable(str(error))}{advice}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
