"""`scorelens` with no command: starts Streamlit on app.py, in a process of its own."""

import os
import subprocess
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..core.launch import EVALUATE, TAGGER, name_models, name_plugins
from ..scorers.registry import METRICS
from .judge_flags import add_judge_arguments

_APP = Path(__file__).parents[2] / "app.py"
USUAL_HOST = "127.0.0.1"


def add_to(parser: ArgumentParser) -> None:
    add_arguments(parser)
    parser.set_defaults(run=_run, host=USUAL_HOST, model=[], modules=[])


def add_arguments(parser: ArgumentParser, is_command: bool = False) -> None:
    # A command's defaults would replace what was given before the command.
    group = parser.add_argument_group(
        "the dashboard", argument_default=SUPPRESS if is_command else None
    )
    group.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    group.add_argument("--host", help=f"the address to listen on (default: {USUAL_HOST})")
    group.add_argument("--no-browser", action="store_true", help="do not open a browser")
    group.add_argument(
        "--model", action="append", metavar="METRIC=NAME",
        help=f"offer a hub name or a path for a metric, or for '{TAGGER}'; a page can name none itself",
    )  # fmt: skip
    group.add_argument(
        "--evaluate", action="append", dest="modules", metavar="MODULE[,OPTION=VALUE]",
        help="add a Hugging Face evaluate module, by hub name or folder; its code is run",
    )  # fmt: skip
    add_judge_arguments(parser, has_visitors=True)


def _run(arguments: Namespace) -> int:
    apply_arguments(arguments)
    return start(arguments)


def apply_arguments(arguments: Namespace) -> None:
    """Checks them, and puts those that the server needs into the environment."""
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
    if arguments.plugins:
        name_plugins(arguments.plugins)


def start(arguments: Namespace) -> int:
    # -P keeps the working folder off the import path, where a metrics.py would shadow ours.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(_APP)]
    command += ["--server.address", arguments.host, "--browser.gatherUsageStats", "false"]
    if arguments.host not in ("0.0.0.0", "::"):
        command += ["--browser.serverAddress", arguments.host]
    if arguments.port:
        command += ["--server.port", str(arguments.port)]
    if arguments.no_browser:
        command += ["--server.headless", "true"]
    elif os.environ.get("BROWSER"):  # which may open one where Streamlit sees no display
        os.environ.setdefault("STREAMLIT_SERVER_HEADLESS", "false")
    if sys.platform == "win32":  # there, exec would return to the prompt at once
        return subprocess.call(command)
    os.execv(sys.executable, command)
