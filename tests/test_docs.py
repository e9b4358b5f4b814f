"""The code in the manual runs."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def python_in(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_a_metric_is_one_file_and_one_entry_in_the_registry(tmp_path, write):
    shutil.copytree(ROOT / "metrics", tmp_path / "metrics")
    write("metrics/overlap/jaccard.py", python_in("docs/adding-a-metric.md")[0])
    registry = (tmp_path / "metrics/registry.py").read_text("utf-8")
    added = "from .overlap.jaccard import Jaccard\n" + registry.replace(
        "    Exact,\n", "    Exact,\n    Jaccard,\n"
    )
    write("metrics/registry.py", added)
    files = "-r", write("r.txt", "a b c\nx y\n"), write("a.txt", "A b d\nx y\n")
    options = "--set", "jaccard.lowercase=true", "--baseline", "a", "--format", "json"
    done = subprocess.run(
        [sys.executable, "-m", "metrics", "score", *files, *options],
        capture_output=True,
        check=True,
    )
    jaccard = json.loads(done.stdout)["systems"]["a"]["jaccard"]
    assert (jaccard["score"], jaccard["interval"]) == ((2 / 4 + 1) / 2, [0.5, 1])


@pytest.mark.parametrize(
    ("page", "printed"), [("README.md", "0.6687"), ("docs/interface.md", "chrf|nrefs:var")]
)
def test_examples(page, printed, capsys):
    exec(python_in(page)[0], {})
    assert printed in capsys.readouterr().out


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
