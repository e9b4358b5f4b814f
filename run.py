"""Sets up ScoreLens in .venv if need be, and runs it.

python run.py                  open the dashboard
python run.py score ...        any other `scorelens` command
python run.py test [ARGS]      run the tests; ARGS go to pytest
python run.py setup            only install what the tests need
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def install(requirements: str) -> None:
    """Does nothing while the requirements are as they were at the last install."""
    pins = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    digest, stamp = hashlib.sha256(pins).hexdigest(), ENVIRONMENT / f"{requirements}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(
        f"Installing {requirements} into {ENVIRONMENT}. This takes a few minutes.", file=sys.stderr
    )
    pip = [str(PYTHON), "-m", "pip"]
    if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
        try:
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        except subprocess.CalledProcessError:
            sys.exit("This Python cannot make an environment. On Debian, install python3-venv.")
    if subprocess.call([*pip, "install", "-r", str(ROOT / requirements)], stdout=sys.stderr):
        sys.exit("The install failed; pip's reason is above. Run this again to resume.")
    stamp.write_text(digest)


def install_for_tests() -> None:
    install("requirements-dev.txt")
    if not any(map(shutil.which, BROWSERS)):  # if this fails, the browser tests say why they skip
        subprocess.call([str(PYTHON), "-m", "playwright", "install", "chromium"])


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the file that older versions will run
        sys.exit("ScoreLens needs Python 3.11 or later.")
    if arguments[:1] == ["setup"]:
        install_for_tests()
        return 0
    if arguments[:1] == ["test"]:
        install_for_tests()
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("requirements.txt")
    command = [str(PYTHON), "-P", "-m", "metrics", *arguments]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    if sys.platform != "win32":
        os.execve(PYTHON, command, environment)
    return subprocess.call(command, env=environment)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
