"""PyTorch and the other packages of the extra `models`, which the core does without.

While they are not installed, `run.py` puts its own path in INSTALLER_VARIABLE. The dashboard then
installs them as it starts, and a command when it first needs a model. Without `run.py`, a model
metric gives the command to run.
"""

import os
import re
import subprocess
import sys
from functools import cache
from importlib import invalidate_caches
from importlib.util import find_spec

from ...core import progress
from ...core.errors import NoScore
from ...core.jobs import Job
from ...store.provenance import code_digest, version_of

INSTALLER_VARIABLE = "SCORELENS_INSTALLER"
INSTALL_ADVICE = (
    'It needs the packages for models. In your clone of ScoreLens, run: pip install ".[models]"'
)
FOR_NETWORKS = "torch", "transformers"

_INSTALLING = "Installing the packages for models"
_STEP = re.compile(r"\[(\d+)/(\d+)\] (.+)")  # as run.py prints it
_DOWNLOAD = re.compile(r"Downloading (\S+ \(.+\))")  # as uv prints it


def are_present(*modules: str) -> bool:
    """Whether these modules can be imported now. It never waits."""
    return not os.environ.get(INSTALLER_VARIABLE) and all(map(find_spec, modules))


def require(*modules: str) -> None:
    """Return once these modules can be imported, installing them if need be, or raise NoScore."""
    if install := start_install():
        install.wait()
    if not are_present(*modules):
        raise NoScore(INSTALL_ADVICE)


def start_install() -> Job[None] | None:
    """This process's one install, or None if there is nothing for `run.py` to install."""
    installer = os.environ.get(INSTALLER_VARIABLE)
    return _install_job(installer) if installer else None


@cache
def _install_job(installer: str) -> Job[None]:
    return Job(lambda: _install(installer), _INSTALLING)


def _install(installer: str) -> None:
    with subprocess.Popen(
        [sys.executable, installer, "install"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        done = 0.0
        for line in process.stdout or ():
            if step := _STEP.match(line):
                done = (int(step[1]) - 0.5) / int(step[2])
                progress.report(f"{_INSTALLING}. {step[3]}", done)
            elif download := _DOWNLOAD.match(line):
                progress.report(f"{_INSTALLING}. Getting {download[1]}", done)
    if process.returncode:
        raise NoScore(
            "The packages for models could not be installed. To see why, run: "
            "python run.py install. Then start ScoreLens again."
        )
    invalidate_caches()
    version_of.cache_clear()  # saved scores are keyed by the packages' versions
    code_digest.cache_clear()
    del os.environ[INSTALLER_VARIABLE]
