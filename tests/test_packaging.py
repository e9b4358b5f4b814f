"""The install tests borrow this environment's packages, so they cannot see one that is not declared."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
COMES_WITH_ANOTHER = {"datasets"}  # evaluate's own dependency


def names_in(requirements):
    return {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in requirements}


def imported_modules():
    folders = (ROOT / name for name in ("metrics", "pages"))
    for path in [ROOT / "app.py", *(each for folder in folders for each in folder.rglob("*.py"))]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.slow
def test_every_imported_package_is_declared():
    extras = [line for each in PROJECT["optional-dependencies"].values() for line in each]
    declared = names_in(PROJECT["dependencies"] + extras) | COMES_WITH_ANOTHER
    outside = set(imported_modules()) - sys.stdlib_module_names - {"metrics"}
    provided_by = packages_distributions()
    assert {
        name for name in outside if not names_in(provided_by.get(name, [name])) & declared
    } == set()


def test_every_dependency_is_pinned():
    pins = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    assert names_in(pins) == names_in(
        PROJECT["dependencies"] + PROJECT["optional-dependencies"]["models"]
    )
