"""`scorelens` with no command: starts Streamlit on app.py, in a process of its own."""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import InputError
from ..launch import EVALUATE, TAGGER, name_models
from ..registry import METRICS

_APP = Path(__file__).parents[2] / "app.py"


def add_to(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the dashboard")
    group.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    group.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
    )
    group.add_argument("--no-browser", action="store_true", help="do not open a browser")
    group.add_argument(
        "--model", action="append", default=[], metavar="METRIC=NAME",
        help=f"offer a hub name or a path for a metric, or for '{TAGGER}'; a page can name none itself",
    )  # fmt: skip
    group.add_argument(
        "--evaluate", action="append", default=[], dest="modules", metavar="MODULE",
        help="add a Hugging Face evaluate module, by hub name or folder; its code is run",
    )  # fmt: skip
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> int:
    named: dict[str, list[str]] = {EVALUATE: arguments.modules}
    for purpose, _, name in (each.partition("=") for each in arguments.model):
        purposes = [TAGGER, *(metric for metric, kind in METRICS.items() if kind.model_option())]
        if purpose not in purposes or not name:
            raise InputError(
                f"--model takes METRIC=NAME, where METRIC is one of {', '.join(purposes)}."
            )
        named.setdefault(purpose, []).append(name)
    if arguments.model or arguments.modules:
        name_models(named)
    # -P keeps the working folder off the import path, where a metrics.py would shadow ours.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(_APP)]
    command += ["--server.address", arguments.host, "--browser.gatherUsageStats", "false"]
    command += ["--server.port", str(arguments.port)] * bool(arguments.port)
    command += ["--server.headless", "true"] * arguments.no_browser
    if sys.platform == "win32":  # there, exec would return to the prompt at once
        return subprocess.call(command)
    os.execv(sys.executable, command)
