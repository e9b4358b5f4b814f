"""Gets a public set's files: from the data folder if they are there, or else from its authors."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..core import downloads, progress
from ..core.errors import InputError
from ..core.file import File
from ..core.wording import listed
from ..store.atomic import write_atomically
from ..store.folder import data_folder
from .judgments import Judgments
from .public_sets import PUBLIC_SETS, PublicSet

MIRROR_VARIABLE = "SCORELENS_MIRROR"  # another server with the same paths
_AUTHORS = "https://raw.githubusercontent.com"
_SECONDS = 15
_MOST_BYTES = 10_000_000


def load_public_set(name: str) -> Judgments:
    chosen = PUBLIC_SETS[name]
    texts = [(_cached(chosen, path) or _downloaded(chosen, path)).decode() for path in chosen.files]
    corpus, entries, marks = chosen.convert(*texts)
    return Judgments(chosen.title, corpus, entries, [chosen.credit_line], marks=marks)


def is_downloaded(chosen: PublicSet) -> bool:
    return all(_place(chosen, path).is_file() for path in chosen.files)


def supply(name: str, file: File) -> None:
    """Takes a file that was fetched elsewhere. Its hash says which one it is."""
    chosen = PUBLIC_SETS[name]
    path = next((path for path in chosen.files if _is_intact(chosen, path, file.data)), None)
    if path is None:
        wanted = listed(PurePosixPath(path).name for path in chosen.files)
        raise InputError(
            f"{file.name} is not a file of {chosen.title}: its SHA-256 differs from that of {wanted}."
        )
    try:
        _keep(chosen, path, file.data)
    except OSError as error:
        raise InputError(f"{_place(chosen, path)} cannot be written: {error.strerror}.") from None


def _address(chosen: PublicSet, path: str) -> str:
    server = (os.environ.get(MIRROR_VARIABLE) or _AUTHORS).rstrip("/")
    return f"{server}/{chosen.repository}/{chosen.commit}/{path}"


def _place(chosen: PublicSet, path: str) -> Path:
    return data_folder() / "public" / chosen.id / PurePosixPath(path).name


def _is_intact(chosen: PublicSet, path: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == chosen.files[path]


def _cached(chosen: PublicSet, path: str) -> bytes | None:
    with suppress(OSError):
        if _is_intact(chosen, path, data := _place(chosen, path).read_bytes()):
            return data
    return None


def _keep(chosen: PublicSet, path: str, data: bytes) -> None:
    place = _place(chosen, path)
    place.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(place, data)


def _downloaded(chosen: PublicSet, path: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    if not downloads.are_permitted():
        raise InputError(f"{chosen.title} has not been downloaded. {downloads.ONLY_THE_HOST}")
    progress.report(f"Downloading {chosen.title}")
    try:
        with urlopen(_address(chosen, path), timeout=_SECONDS) as response:
            data: bytes = response.read(_MOST_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        raise _advice(chosen, path, str(getattr(error, "reason", error))) from None
    if not _is_intact(chosen, path, data):
        raise _advice(chosen, path, "what arrived does not have the expected SHA-256")
    with suppress(OSError):  # a read-only folder only costs another download
        _keep(chosen, path, data)
    return data


def _advice(chosen: PublicSet, path: str, cause: str) -> InputError:
    missing = [_address(chosen, each) for each in chosen.files if not _cached(chosen, each)]
    return InputError(
        f"{chosen.title} could not be downloaded ({cause}). On a machine that is online, save "
        f"{' and '.join(missing)} and put {'it' if len(missing) == 1 else 'them'} in "
        f"{_place(chosen, path).parent}"
    )
