"""Runs ScoreLens, and installs into .venv what it needs, when it needs it.

python run.py                  open the dashboard
python run.py score ...        any other `scorelens` command
python run.py install          install the core and the packages for models now
python run.py test [ARGS]      run the tests; ARGS go to pytest
python run.py setup            only install what the tests need
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP = [str(PYTHON), "-m", "pip"]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

UV = "uv==0.14.0"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
PARTS = ["core", "models", "tests"]  # each includes those before it
INSTALLER_VARIABLE = "SCORELENS_INSTALLER"  # see metrics/scorers/learned/packages.py


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(command: list[str], *, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    return subprocess.call(command, cwd=ROOT, stdout=output, stderr=output) == 0


def pins_digest() -> str:
    files = [ROOT / "pyproject.toml", *sorted(ROOT.glob("requirements*.txt"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def is_installed(part: str) -> bool:
    """Whether this part was installed in full, from the requirements as they are now."""
    stamp = ENVIRONMENT / f"{part}.installed"
    return PYTHON.exists() and stamp.exists() and stamp.read_text() == pins_digest()


def install(part: str) -> None:
    if is_installed(part):
        return
    create_environment()
    if part == "core":
        say(f"Installing ScoreLens's core into {ENVIRONMENT}.")
        install_packages([*core_dependencies(), "--constraint", "requirements.txt"])
    else:
        with tempfile.TemporaryDirectory(dir=ENVIRONMENT) as folder:
            say("[1/2] Getting PyTorch")
            torch = download_cpu_torch(Path(folder))
            say("[2/2] Getting the other packages")
            requirements = "requirements-dev.txt" if part == "tests" else "requirements.txt"
            # Compiling takes a minute, which only the tests' many processes win back.
            install_packages([*torch, "-r", requirements], compiles=part == "tests")
    for included in PARTS[: PARTS.index(part) + 1]:
        (ENVIRONMENT / f"{included}.installed").write_text(pins_digest())


def create_environment() -> None:
    if PYTHON.exists() and succeeds([*PIP, "--version"], quietly=True):
        return
    try:
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("This Python cannot make an environment. On Debian, install python3-venv.")


def core_dependencies() -> list[str]:
    import tomllib  # late: an older Python lacks it, and must reach the message in main

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return list(project["dependencies"])


def install_packages(arguments: list[str], compiles: bool = False) -> None:
    """Install with uv, or else with pip, which is slower but knows a mirror in pip's settings."""
    uv = [str(PYTHON), "-m", "uv", "pip", "install", *(["--compile-bytecode"] if compiles else [])]
    if succeeds([*PIP, "install", UV], quietly=True) and succeeds([*uv, *arguments]):
        return
    say("uv could not install them, so pip will try.")
    if not succeeds([*PIP, "install", *arguments]):
        sys.exit("The install failed; pip's reason is above. Run this again to resume.")


def download_cpu_torch(folder: Path) -> list[str]:
    """Download PyTorch's CPU build into the folder, and return the arguments that install it.

    There are none if that build is not needed or cannot be had, and the usual one is then
    installed. Only on Linux does the usual one bring CUDA, which is some 3 GB.
    """
    version = re.findall(r"^torch==(\S+)", (ROOT / "requirements.txt").read_text(), re.M)[0]
    has_torch = any(ENVIRONMENT.glob(f"lib/*/site-packages/torch-{version}*.dist-info"))
    if has_torch or sys.platform != "linux" or shutil.which("nvidia-smi"):
        return []
    cpu_build = f"torch=={version}+cpu"
    download = [*PIP, "download", "--no-deps", "--dest", str(folder), cpu_build]
    # The user's own mirror or folder of wheels comes first.
    if succeeds(download, quietly=True) or succeeds([*download, "--index-url", TORCH_CPU_INDEX]):
        return [cpu_build, "--find-links", str(folder)]
    return []


def install_for_tests() -> None:
    install("tests")
    if not any(map(shutil.which, BROWSERS)):  # if this fails, the browser tests say why they skip
        subprocess.call([str(PYTHON), "-m", "playwright", "install", "chromium"])


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the file that older versions will run
        sys.exit("ScoreLens needs Python 3.11 or later.")
    if arguments == ["install"]:
        install("models")
        return 0
    if arguments[:1] == ["setup"]:
        install_for_tests()
        return 0
    if arguments[:1] == ["test"]:
        install_for_tests()
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("core")
    command = [str(PYTHON), "-P", "-m", "metrics", *arguments]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    if not is_installed("models"):
        environment[INSTALLER_VARIABLE] = str(ROOT / "run.py")
    if sys.platform != "win32":
        os.execve(PYTHON, command, environment)
    return subprocess.call(command, env=environment)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
