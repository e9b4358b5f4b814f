"""From a clone to the first verdict, beside the last release. It downloads every package."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from .measuring import ROOT, Finding
from .release import RELEASE


def first_verdict() -> Iterator[Finding]:
    (ours, our_size), (theirs, their_size) = _clone_and_compare("HEAD"), _clone_and_compare(RELEASE)
    yield Finding(
        "From a clone to the first verdict, with `run.py compare`",
        f"{ours:.0f} s, {our_size:.2f} GB",
        f"{RELEASE}: {theirs:.0f} s, {their_size:.2f} GB",
        f"{ours / theirs:.2f}x the time",
    )


def _clone_and_compare(commit: str) -> tuple[float, float]:
    """The seconds that it takes with empty caches, and the gigabytes that are installed."""
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        environment = os.environ | {
            "PIP_CACHE_DIR": str(Path(scratch, "pip")),
            "UV_CACHE_DIR": str(Path(scratch, "uv")),
            "PYTHONDONTWRITEBYTECODE": "",
        }
        start = time.perf_counter()
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
        command = [sys.executable, "run.py", "compare", "--sample", "support"]
        printed = subprocess.run(command, cwd=clone, env=environment, capture_output=True).stdout
        seconds = time.perf_counter() - start
        if b"prompt_b" not in printed:
            raise RuntimeError(f"{commit} gave no verdict.")
        size = sum(path.lstat().st_size for path in (clone / ".venv").rglob("*"))
    return seconds, size / 1e9
