"""A user's file as bytes: from a path, standard input, gzip or a zip archive."""

import gzip
import io
import sys
import zlib
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ..core import limits
from ..core.errors import InputError
from ..core.file import File
from .table import unique_names

FilePath = str | PathLike[str]

STANDARD_INPUT = "stdin"


def load_file(path: FilePath) -> File:
    """Reads a file, or standard input for "-"."""
    if not isinstance(path, str | PathLike):
        raise InputError(f"Give a path, a DataFrame or a Dataset, not a {type(path).__name__}.")
    most = limits.FILE_BYTES + 1  # a pipe has no size, so the read is capped too
    try:
        if path == "-":
            return File(STANDARD_INPUT, sys.stdin.buffer.read(most))
        limits.refuse_beyond(limits.FILE_BYTES, Path(path).stat().st_size, str(path), "bytes")
        with Path(path).open("rb") as stream:
            return File(str(path), stream.read(most))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def unpacked(file: File) -> bytes:
    """The file's bytes, out of gzip if they are in it."""
    limits.refuse_beyond(limits.FILE_BYTES, len(file.data), file.name, "bytes")
    if not file.data.startswith(b"\x1f\x8b"):
        return file.data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(file.data)).read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{file.name} is a gzip file that is damaged or cut short.") from None
    limits.refuse_expansion(len(data), file.name)
    return data


class Archive:
    """A zip file, which may be compressed with Zstandard, as Inspect's logs are."""

    def __init__(self, name: str, data: bytes, kind: str) -> None:
        """`kind` is what the file should be, for the message when it is not."""
        if sys.version_info >= (3, 14):
            import zipfile
        else:
            from backports.zstd import zipfile

        self.damaged = InputError(f"{name} is not {kind}, or it is damaged.")
        try:
            self._zip: Any = zipfile.ZipFile(io.BytesIO(data))
        except Exception:  # a damaged archive fails in many ways
            raise self.damaged from None
        limits.refuse_expansion(sum(each.file_size for each in self._zip.infolist()), name)
        self.members: list[str] = list(dict.fromkeys(self._zip.namelist()))

    def read(self, member: str) -> bytes:
        try:
            with self._zip.open(member) as stream:  # no further than the size that was checked
                return bytes(stream.read(self._zip.getinfo(member).file_size))
        except Exception:
            raise self.damaged from None


def distinct_stems(files: Sequence[File]) -> list[str]:
    """Each file's stem; where stems clash, its name, and then its folder too."""
    paths = [file.path for file in files]
    ways = [[path.stem, path.name, f"{path.parent.name}/{path.stem}"] for path in paths]
    counts = Counter(pair for own in ways for pair in enumerate(own))
    return unique_names(
        [next((n for at, n in enumerate(own) if counts[at, n] == 1), own[0]) for own in ways]
    )
