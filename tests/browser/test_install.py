"""Each way to install, in an environment that has only the core's dependencies."""

import json
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from driving import (
    go_to,
    live_scores,
    settle,
    table,
)
from packaging.requirements import Requirement
from playwright.sync_api import expect

from metrics.dashboard.menu import ENTRIES
from metrics.scorers.learned.packages import INSTALLER_VARIABLE

ROOT = Path(__file__).parents[2]
IMPORT_EVERYTHING = """
import importlib, pathlib, scorelens
from scorelens import compare, findings, read_corpus, score
root = pathlib.Path(scorelens.__file__).parent
for path in root.glob("metrics/**/*.py"):
    name = ".".join(path.relative_to(root.parent).with_suffix("").parts)
    importlib.import_module(name.removesuffix(".__init__"))
print(compare(read_corpus(root / "samples/corpora/support.jsonl")).verdicts["prompt_b"])
"""


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def with_all_they_need(names):
    """These installed distributions, with their dependencies and so on, leaving out extras."""
    found, waiting = {}, list(map(Requirement, names))
    while waiting:
        needed = waiting.pop()
        if needed.name not in found and (
            not needed.marker or needed.marker.evaluate({"extra": ""})
        ):
            found[needed.name] = distribution(needed.name)
            waiting += map(Requirement, found[needed.name].requires or [])
    return found.values()


def installed(folder, *source):
    """Installs into a new environment, and returns its folder of scripts.

    The core's dependencies are links to this environment's, to spare the download.
    """
    venv.create(folder / "env")
    paths = sysconfig.get_paths("venv", {"base": folder / "env", "platbase": folder / "env"})
    core = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for each in with_all_they_need([*core, "hatchling", "pip"]):
        for name in {file.parts[0] for file in each.files} - {"..", "__pycache__"}:
            if not (link := Path(paths["purelib"], name)).exists():
                link.symlink_to(each.locate_file(name))
    scripts = Path(paths["scripts"])
    pip = scripts / "python", "-m", "pip", "install", "--no-deps", "--no-build-isolation"
    run(*pip, *source, cwd=folder)
    return scripts


def test_the_wheel_adds_one_name_and_opens_the_dashboard(serve, visit, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    names = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in names if not name.endswith(".dist-info")} == {"scorelens"}

    files = zipfile.ZipFile(wheel).namelist()
    assert "scorelens/py.typed" in files
    templates = {path.name for path in ROOT.glob("[a-z]*/**/templates/*.html")}
    assert "report.html" in templates and templates <= {name.split("/")[-1] for name in files}
    for name in ("app.py", "pages/corpus.py", "metrics/dashboard/menu.py"):
        assert zipfile.ZipFile(wheel).read(f"scorelens/{name}") == (ROOT / name).read_bytes()
    assert sum(".dist-info/licenses/" in name for name in files) == 2

    scripts = installed(tmp_path, wheel)
    (tmp_path / "metrics.py").write_text("raise SystemExit('a file of the user was imported')")
    code = "from scorelens.metrics import score; print(score('a red car', 'a red auto')['meteor'].score)"
    assert float(run(scripts / "python", "-c", code, cwd=tmp_path)) == pytest.approx(0.981481)
    assert run(scripts / "python", "-c", IMPORT_EVERYTHING, cwd=tmp_path).split() == ["mixed"]
    assert run(scripts / "scorelens", "compare", "--sample", "support", cwd=tmp_path).startswith(
        "Mixed"
    )
    plugin = "--plugin", ROOT / "examples" / "my_metrics.py"
    with serve(
        scripts / "scorelens",
        "--no-browser",
        *plugin,
        cwd=tmp_path,
        HF_HUB_OFFLINE="1",
        HF_HUB_CACHE=str(tmp_path / "hub"),
    ) as server:
        page = visit(on=server)
        expect(live_scores(page, "bleu")).to_have_count(2)
        expect(live_scores(page, "shared_words")).to_have_count(2)
        expect(page.get_by_text('pip install ".[models]"')).to_be_visible()
        go_to(page, "Corpus")
        expect(table(page, "Headline metrics")).to_contain_text("prompt_b")
        for entry in ENTRIES:
            go_to(page, entry.title)
            settle(page)
            expect(page.get_by_test_id("stException")).to_have_count(0)
        expect(page.locator("table").first).to_be_visible()


def test_an_install_from_a_git_url_scores_and_serves(serve, visit, tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    scripts = installed(tmp_path, f"git+{ROOT.as_uri()}")
    output = run(
        scripts / "scorelens",
        "score",
        "--sample",
        "translation",
        "-m",
        "bleu",
        "--format",
        "json",
        cwd=tmp_path,
    )
    assert json.loads(output)["systems"]["t5-small"]["bleu"]["score"] == pytest.approx(
        0.477, abs=0.0005
    )  # sacrebleu's
    assert run(scripts / "scorelens", "compare", "--sample", "support", cwd=tmp_path).startswith(
        "Mixed"
    )
    with serve(scripts / "scorelens", "--no-browser", cwd=tmp_path) as server:
        expect(table(visit("/corpus", on=server), "Headline metrics")).to_contain_text("prompt_b")


def test_bertscore_appears_once_its_packages_are_installed(serve, visit, tmp_path, need_metric):
    need_metric("bertscore")
    scripts = installed(tmp_path, ROOT)
    # In place of run.py: once the test lets it, it links the packages that the core lacks.
    (installer := tmp_path / "installer.py").write_text(f"""
import pathlib, sysconfig, time
print("[1/2] Getting PyTorch", flush=True)
while not pathlib.Path("go on").exists():
    time.sleep(0.1)
for path in pathlib.Path({sysconfig.get_path("purelib")!r}).iterdir():
    if not (link := pathlib.Path(sysconfig.get_path("purelib"), path.name)).exists():
        link.symlink_to(path)
""")
    settings = {INSTALLER_VARIABLE: str(installer)}
    with serve(scripts / "scorelens", "--no-browser", cwd=tmp_path, **settings) as server:
        try:
            page = visit(on=server)
            expect(live_scores(page, "bleu")).to_have_count(2)
            expect(page.get_by_text("Getting PyTorch")).to_be_visible()
            expect(live_scores(page, "bertscore")).to_have_count(0)
        finally:
            (tmp_path / "go on").touch()
        expect(live_scores(page, "bertscore")).to_have_count(2)


def test_the_core_runs_the_commands_and_a_model_metric_says_what_to_install(tmp_path):
    scorelens = installed(tmp_path, ROOT) / "scorelens"
    for command in ("findings", "curve", "report", "paper"):
        assert "t5-small" in run(scorelens, command, "--sample", "translation", cwd=tmp_path)
    assert "F1" in run(scorelens, "labels", "--sample", "entities", cwd=tmp_path)
    scored = run(
        scorelens, "score", "--sample", "summaries", "-m", "all", "--format", "json", cwd=tmp_path
    )
    results = json.loads(scored)["systems"]["lead-3"]
    assert results["rouge1"]["score"] > 0
    for name in ("bertscore", "wmd", "entailment", "faithfulness", "perplexity", "bleurt"):
        assert 'pip install ".[models]"' in results[name]["reason"]

    gate = "compare", "--sample", "translation", "-m", "bertscore", "--fail-if", "worse"
    refused = subprocess.run([scorelens, *gate], capture_output=True, text=True)
    assert refused.returncode == 2 and ".[models]" in refused.stderr


def test_an_editable_install_runs_the_checkout_and_adds_one_name(serve, visit, tmp_path):
    scripts = installed(tmp_path, "--editable", ROOT)
    code = """
import importlib.util, scorelens.metrics
print(scorelens.metrics.__file__, scorelens.score("a b", "a b")["chrf"].score)
print(*map(importlib.util.find_spec, ["metrics", "pages", "samples"]))
"""
    printed = run(scripts / "python", "-c", code, cwd=tmp_path)
    assert printed == f"{ROOT / 'metrics' / '__init__.py'} 1.0\nNone None None\n"
    plugin = "--plugin", ROOT / "examples" / "my_metrics.py"
    with serve(scripts / "scorelens", "--no-browser", *plugin, cwd=tmp_path) as server:
        expect(live_scores(visit(on=server), "shared_words")).to_have_count(2)
