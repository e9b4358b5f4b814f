"""What `compare` costs on chat answers, beside the last release, which only compared wording."""

import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from .measuring import DATA, ROOT, RUNS, Finding

RELEASE = "eecca31"


@contextmanager
def released_checkout() -> Iterator[Path]:
    """Unpack the last release from git into a temporary folder."""
    with tempfile.TemporaryDirectory() as scratch:
        archive, release = Path(scratch, "release.tar"), Path(scratch, "release")
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
        with tarfile.open(archive) as files:
            files.extractall(release, filter="data")
        yield release


def compare_on_answers() -> Iterator[Finding]:
    with tempfile.TemporaryDirectory() as scratch, released_checkout() as release:
        # The first run of each only compiles its bytecode.
        runs = [(_cost(ROOT, scratch), _cost(release, scratch)) for _ in range(RUNS + 1)][1:]
    for at, (what, unit) in enumerate([("CPU time", "s"), ("peak memory", "MB")]):
        ours, theirs = (median(run[side][at] for run in runs) for side in (0, 1))
        work = f"`compare` on EVOUNA's 15,090 answers, {what}"
        yield Finding(
            work, f"{ours:.3g} {unit}", f"{RELEASE}: {theirs:.3g} {unit}", f"{ours / theirs:.2f}x"
        )


def _cost(checkout: Path, scratch: str) -> tuple[float, float]:
    """The CPU seconds of one command with its workers, and the largest process's megabytes."""
    command = [
        sys.executable,
        "-m",
        "metrics",
        "compare",
        str(DATA / "evouna-nq" / "segments.jsonl"),
    ]
    environment = os.environ | {
        "PYTHONPYCACHEPREFIX": scratch,
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPATH": "",
    }
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=checkout, env=environment, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"compare failed in {checkout}.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
