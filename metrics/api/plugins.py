"""A user's function as a metric or a kind of finding, and the loading of files that hold them."""

import runpy
import traceback
import warnings
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeVar, overload

from ..core.errors import InputError
from ..core.launch import named_plugins
from ..core.own_function import OwnFunction
from ..findings.own_kind import own_kind
from ..findings.registry import KINDS
from ..scorers.own_metric import OwnMetric, own_metric
from ..scorers.registry import METRICS, register

Function = TypeVar("Function", bound=Callable[..., Any])

ENTRY_POINTS = "scorelens.plugins"

_BUILT_IN_KINDS = frozenset(KINDS)


@overload
def scorer(function: Function, /) -> Function: ...
@overload
def scorer(*, name: str = "", higher_is_better: bool = True) -> Callable[[Function], Function]: ...
def scorer(function: Any = None, /, *, name: str = "", higher_is_better: bool = True) -> Any:
    """Make a function a metric. Its id is the function's name, and its docstring is its card.

    The function takes `output` and any of `reference`, `references` and `source`. It returns a
    number, or None to leave the segment out. With `reference`, the best over them counts.
    """

    def decorate(function: Function) -> Function:
        own = OwnFunction(function, name)
        taken = {known.lower(): kind for known, kind in METRICS.items()}.get(own.id.lower())
        if own.id == "all" or (taken and not issubclass(taken, OwnMetric)):
            raise InputError(f"There is already a metric called {own.id}. Rename your function.")
        register(own_metric(own, higher_is_better))
        return function

    return decorate(function) if function else decorate


@overload
def finder(function: Function, /) -> Function: ...
@overload
def finder(*, name: str = "") -> Callable[[Function], Function]: ...
def finder(function: Any = None, /, *, name: str = "") -> Any:
    """Make a function a kind of finding. It takes the same arguments as a scorer.

    For each finding, it yields a message, or ((start, end), message) to mark part of the output.
    """

    def decorate(function: Function) -> Function:
        own = OwnFunction(function, name)
        if own.id.lower() in {*_BUILT_IN_KINDS, "all"}:
            raise InputError(f"There is already a kind called {own.id}. Rename your function.")
        KINDS[own.id.lower()] = own_kind(own)
        return function

    return decorate(function) if function else decorate


def load_plugin_files(paths: Iterable[str]) -> None:
    """Runs Python files that were named at launch. A page can never name one."""
    for path in paths:
        if not Path(path).is_file():
            raise InputError(f"The plug-in {path} is not a file.")
        try:
            runpy.run_path(path, run_name="scorelens_plugin")
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f", line {each.lineno}" for each in frames if each.filename == path]
            cause = f"{type(error).__name__}: {str(error).rstrip('.')}"
            raise InputError(f"The plug-in {path}{''.join(lines[-1:])} failed: {cause}.") from None


@cache
def load_installed_plugins() -> None:
    """Imports the modules that installed packages name. A broken one does not stop the rest."""
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            entry.load()
        except Exception as error:
            warnings.warn(f"The plug-in {entry.name} was not loaded: {error!r}", stacklevel=2)


@cache
def load_dashboard_plugins() -> None:
    """Once for a server: the installed plug-ins, and the files that were named at its launch."""
    load_installed_plugins()
    load_plugin_files(named_plugins())
