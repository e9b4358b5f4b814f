"""Checks where a command's result is to go, and writes it there."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..core.errors import InputError
from ..reading.samples import SAMPLES_FOLDER
from ..store.atomic import check_replaceable, write_atomically
from ..store.folder import data_folder

_INPUT_ARGUMENTS = ("files", "reference", "source", "units", "human", "gold", "cases", "plugins")
_STANDARD_INPUT, _STANDARD_OUTPUT, _STANDARD_ERROR = 0, 1, 2


def check_destination(arguments: Namespace) -> None:
    """Refuses an -o that cannot be written, or that is one of the command's inputs."""
    path: Path | None = arguments.output
    if path is None:
        _check_standard_output()
        return
    with _explained(path):
        if path.is_dir():
            raise InputError(f"{path} cannot be written: it is a folder. Name a file in it.")
        if path.is_file() and any(_is_same_file(path, each) for each in _inputs(arguments)):
            raise InputError(f"{path} is an input, and -o would overwrite it. Name another file.")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"{path} cannot be written: it is read-only.")
        if not _is_stream(path):
            with suppress(FileNotFoundError):
                path.stat()  # fails for a loop of links
            check_replaceable(path)


def write_file(path: Path, data: bytes) -> None:
    """Replaces a file whole or not at all. A pipe or a device is written to as it is."""
    with _explained(path):
        if _is_same_file(path, _STANDARD_OUTPUT):
            write_standard_output(data)
        elif _is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            write_atomically(path, data)


def write_standard_output(data: bytes) -> None:
    _check_standard_output()
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except OSError as error:
        # Python would try the buffered rest again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has seen enough
            raise InputError(f"Standard output cannot be written: {error.strerror}.") from None


def _check_standard_output() -> None:
    if sys.stdout is None or sys.stdout.closed:
        raise InputError("Standard output cannot be written: it is closed.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def _inputs(arguments: Namespace) -> Iterator[str | Path | int]:
    """Every file that the command may read, by its path or its descriptor."""
    for name in _INPUT_ARGUMENTS:
        given = getattr(arguments, name, None) or []
        for path in [given] if isinstance(given, str) else given:
            yield _STANDARD_INPUT if path == "-" else path
    for setting in getattr(arguments, "set", []):  # such as a file of word vectors
        yield setting.partition("=")[2]
    yield from SAMPLES_FOLDER.rglob("*")
    yield from data_folder().glob("*.sqlite")
    yield from data_folder().glob("public/*/*")


def _is_same_file(path: Path, other: str | Path | int) -> bool:
    try:
        status = os.fstat(other) if isinstance(other, int) else Path(other).stat()
        return os.path.samestat(path.stat(), status)
    except OSError:
        return False


def _is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or a file that the shell holds open: none can be replaced."""
    if not path.exists():
        return False
    is_held_open = _is_same_file(path, _STANDARD_OUTPUT) or _is_same_file(path, _STANDARD_ERROR)
    return is_held_open or path.parent == Path("/dev/fd") or not path.is_file()
