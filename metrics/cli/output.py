"""Results go to standard output or a file; progress and warnings go to standard error."""

import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..reports.formats import FORMATS, dump_json, printable, to_text
from ..reports.sheet import Sheet
from .destination import check_destination, write_file, write_standard_output

_QUIET_SECONDS = 1.5
_LOG_INTERVAL = 5


def add_output_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    group.add_argument(
        "--format",
        choices=["table", *FORMATS],
        help="default: by the suffix of -o, or else a table",
    )
    group.add_argument("-o", "--output", metavar="FILE", type=Path, help="write here")
    group.add_argument(
        "--x100", action="store_true", help="41.84 for 0.4184 in table, markdown and latex"
    )


def add_document_arguments(parser: ArgumentParser) -> None:
    """For a command that writes one document, whose format is its own."""
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help="default: standard output"
    )
    parser.add_argument("--x100", action="store_true", help="show 41.84 for 0.4184")


def format_of(arguments: Namespace) -> str:
    suffix = arguments.output.suffix.lower() if arguments.output else ""
    by_suffix = next((name for name, each in FORMATS.items() if each.suffix == suffix), "table")
    if not arguments.format and by_suffix == "table" and suffix not in ("", ".txt"):
        known = ", ".join(each.suffix for each in FORMATS.values())
        raise InputError(f"There is no format for {suffix}. Use .txt, {known}, or give --format.")
    return str(arguments.format or by_suffix)


def check_output(arguments: Namespace) -> None:
    """Refuses a format or a destination that cannot work, before any scoring."""
    if "output" in arguments:
        check_destination(arguments)
    if "format" in arguments and format_of(arguments) == "xlsx" and not arguments.output:
        raise InputError("A workbook needs a file: add -o results.xlsx.")


def emit(arguments: Namespace, sheet: Sheet, *more: Sheet, document: object = None) -> None:
    """`document` stands in for the sheets in JSON. Formats that hold one table get the first."""
    chosen, sheets = format_of(arguments), (sheet, *more)
    if chosen == "table":
        data = "\n".join(to_text(each, arguments.x100) for each in sheets).encode()
    elif chosen == "json" and document is not None:
        data = dump_json(document).encode()
    else:
        fitting = sheets if chosen in ("markdown", "latex") else sheets[:1]
        data = b"\n".join(FORMATS[chosen].write(each, arguments.x100) for each in fitting)
    deliver(arguments, data)


def deliver(arguments: Namespace, data: bytes) -> None:
    ProgressLine.clear()
    if arguments.output:
        write_file(arguments.output, data)
    for notice in getattr(arguments, "notices", []):
        print(printable(notice), file=sys.stderr)
    if not arguments.output:
        write_standard_output(data.removeprefix(b"\xef\xbb\xbf"))


class ProgressLine:
    """One line that rewrites itself on a terminal, or a line now and then in a log."""

    def __init__(self) -> None:
        self._next_at = time.monotonic() + _QUIET_SECONDS

    def __call__(self, message: str, done: float | None) -> None:
        if time.monotonic() < self._next_at:
            return
        text = printable(message if done is None else f"{message} ({done:.0%})")
        if sys.stderr.isatty():
            print(f"\r{text:<78.78}", end="", file=sys.stderr, flush=True)
        else:
            print(text, file=sys.stderr, flush=True)
        self._next_at = time.monotonic() + (0.1 if sys.stderr.isatty() else _LOG_INTERVAL)

    @staticmethod
    def clear() -> None:
        if sys.stderr.isatty():
            print(f"\r{'':78}\r", end="", file=sys.stderr, flush=True)
