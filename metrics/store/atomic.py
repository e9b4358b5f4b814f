"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replaces the file's content, or raises OSError and leaves the older content as it was.

    A symbolic link is followed. An existing file keeps its permissions; a new one gets `mode`,
    less the umask.
    """
    target = Path(os.path.realpath(path))
    partial = _partial_beside(target)
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if target.exists():
                shutil.copymode(target, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def check_replaceable(path: Path) -> None:
    """Raises OSError unless `write_atomically` can make its file in this one's folder."""
    # Not `tempfile`, which on Windows takes a refusal for a name in use, and tries billions more.
    partial = _partial_beside(Path(os.path.realpath(path)))
    partial.touch(exist_ok=False)
    partial.unlink()


def _partial_beside(target: Path) -> Path:
    return target.with_name(f".scorelens-{secrets.token_hex(6)}.part")
