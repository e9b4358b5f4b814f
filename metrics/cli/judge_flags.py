"""The flags that name a judge's server, for the dashboard and for every command that scores."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from ..core.errors import InputError
from ..scorers.judge import server

_VARIABLES = {
    "judge": server.URL_VARIABLE,
    "judge_model": server.MODEL_VARIABLE,
    "judge_concurrency": server.CONCURRENCY_VARIABLE,
    "judge_timeout": server.TIMEOUT_VARIABLE,
    "judge_visitors": server.VISITORS_VARIABLE,
}


def add_judge_arguments(parser: ArgumentParser, has_visitors: bool = False) -> None:
    # A command's defaults would replace what was given before the command.
    group = parser.add_argument_group(
        f"a model as judge (its key is read from {server.KEY_VARIABLE}; "
        f"{server.OPENAI_KEY_VARIABLE} is sent only to OpenAI)",
        argument_default=SUPPRESS,
    )
    group.add_argument(
        "--judge", metavar="URL",
        help="an OpenAI-compatible server, such as http://localhost:8080/v1; the judge sends text there",
    )  # fmt: skip
    group.add_argument("--judge-model", metavar="NAME", help="the model, as that server names it")
    group.add_argument(
        "--judge-concurrency", type=int, metavar="N",
        help=f"requests at a time (default: {server.USUAL_CONCURRENCY})",
    )  # fmt: skip
    group.add_argument(
        "--judge-timeout", type=float, metavar="SECONDS",
        help=f"for one try of a request (default: {server.USUAL_TIMEOUT})",
    )  # fmt: skip
    if has_visitors:
        group.add_argument(
            "--judge-visitors", type=int, metavar="N",
            help="let visitors send N requests in all, with your key (default: none)",
        )  # fmt: skip


def names_a_judge(arguments: Namespace) -> bool:
    return any(name in arguments for name in _VARIABLES)


def judge_ids(arguments: Namespace) -> list[str]:
    """What --judge adds to the default metrics. A server in the environment adds nothing."""
    return ["judge"] if "judge" in arguments else []


@contextmanager
def judge_named_by(arguments: Namespace) -> Iterator[None]:
    """Checks the flags, and holds them in the environment while a command runs."""
    given = {v: str(getattr(arguments, n)) for n, v in _VARIABLES.items() if n in arguments}
    before = {variable: os.environ[variable] for variable in given if variable in os.environ}
    os.environ.update(given)
    try:
        if server.named_server() is None and given:
            raise InputError("The judge's server is not named. Add --judge URL.")
        asked = ",".join(getattr(arguments, "metrics", None) or ["judge"]).lower().split(",")
        if "judge" in arguments and {"judge", "all"}.isdisjoint(map(str.strip, asked)):
            print("Warning: -m does not name judge, so it is not asked.", file=sys.stderr)
        yield
    finally:
        for variable in given:
            del os.environ[variable]
        os.environ.update(before)
