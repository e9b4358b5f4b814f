"""What run.py installs, and when. Its calls of pip and uv are recorded here, and not run."""

import shutil
import sys
from pathlib import Path

import pytest

import run
from metrics.scorers.learned import packages


class Machine:
    """A Linux machine with no GPU. A command fails if it holds a word in `failing`."""

    def __init__(self):
        self.commands, self.failing, self.cpu_wheel_from = [], set(), "mirror"

    def succeeds(self, command, quietly=False):
        self.commands.append(command)
        if "download" in command:
            source = "pytorch" if run.TORCH_CPU_INDEX in command else "mirror"
            return source == self.cpu_wheel_from
        return self.failing.isdisjoint(command)

    @property
    def last(self):
        return " ".join(self.commands[-1][2:])


@pytest.fixture
def machine(tmp_path, monkeypatch):
    for path in [run.ROOT / "pyproject.toml", *run.ROOT.glob("requirements*.txt")]:
        shutil.copy(path, tmp_path)
    (python := tmp_path / ".venv" / "python").parent.mkdir()
    python.touch()
    machine = Machine()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "ENVIRONMENT", python.parent)
    monkeypatch.setattr(run, "PYTHON", python)
    monkeypatch.setattr(run, "succeeds", machine.succeeds)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(shutil, "which", lambda name: None)
    return machine


def test_a_command_gets_only_the_core_and_the_way_to_install_the_rest(machine, monkeypatch):
    environments = []
    monkeypatch.setattr(run.os, "execve", lambda *call: sys.exit(environments.append(call[2])))
    with pytest.raises(SystemExit):
        run.main(["compare", "a.csv"])
    assert machine.last.startswith("uv pip install") and "streamlit" in machine.last
    assert "torch" not in machine.last and "--constraint requirements.txt" in machine.last
    assert environments[0][packages.INSTALLER_VARIABLE] == str(run.ROOT / "run.py")

    run.main(["install"])
    machine.commands.clear()
    with pytest.raises(SystemExit):
        run.main(["compare", "a.csv"])
    assert machine.commands == [] and packages.INSTALLER_VARIABLE not in environments[1]


@pytest.mark.parametrize("source", ["mirror", "pytorch", None])
def test_with_no_gpu_the_cpu_build_is_taken_wherever_it_can_be_had(machine, source):
    machine.cpu_wheel_from = source
    run.install("models")
    assert ("+cpu --find-links" in machine.last) == bool(source)
    assert machine.last.endswith("-r requirements.txt")
    assert any(run.TORCH_CPU_INDEX in each for each in machine.commands) == (source != "mirror")


def test_with_a_gpu_the_usual_build_is_taken(machine, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: f"/usr/bin/{name}")
    run.install("models")
    assert machine.last == "uv pip install -r requirements.txt"


def test_pip_takes_over_from_uv_and_a_failed_install_is_tried_again(machine):
    machine.failing = {"--constraint"}
    with pytest.raises(SystemExit, match="The install failed"):
        run.install("core")
    assert not run.is_installed("core")
    machine.failing = {"uv"}
    run.install("core")
    assert machine.last.startswith("pip install") and run.is_installed("core")


def test_the_tests_packages_include_the_rest_until_a_pin_changes(machine):
    run.install("tests")
    assert all(map(run.is_installed, run.PARTS))
    with (run.ROOT / "requirements.txt").open("a") as pins:
        pins.write("six==1.17.0\n")
    assert not any(map(run.is_installed, run.PARTS))


def test_a_command_runs_the_installer_only_for_a_model_and_reports_its_failure(
    cli, write, monkeypatch
):
    installer = write("installer.py", "open('runs.txt', 'a').write('run'); raise SystemExit(1)")
    monkeypatch.setenv(packages.INSTALLER_VARIABLE, str(Path(installer).resolve()))
    cli.text("compare", "--sample", "support")
    assert not Path("runs.txt").exists()
    scores = cli.json("score", "--sample", "support", "-m", "chrf,bertscore,wmd")["systems"]
    assert scores["prompt_a"]["chrf"]["score"] > 0
    assert "python run.py install" in scores["prompt_a"]["wmd"]["reason"]
    assert Path("runs.txt").read_text() == "run"
