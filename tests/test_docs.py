"""The code in the manual runs."""

import ast
import json
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pandas
import pytest

from metrics.cli import build_parser

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def python_in(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.slow
def test_a_metric_is_one_file_and_one_entry_in_the_registry(tmp_path, write):
    shutil.copytree(ROOT / "metrics", tmp_path / "metrics")
    write("metrics/scorers/overlap/jaccard.py", python_in("docs/python.md")[-1])
    registry = (tmp_path / "metrics/scorers/registry.py").read_text("utf-8")
    added = "from .overlap.jaccard import Jaccard\n" + registry.replace(
        "    Exact,\n", "    Exact,\n    Jaccard,\n"
    )
    write("metrics/scorers/registry.py", added)
    files = "-r", write("r.txt", "a b c\nx y\n"), write("a.txt", "A b d\nx y\n")
    options = "--set", "jaccard.lowercase=true", "--baseline", "a", "--format", "json"
    done = subprocess.run(
        [sys.executable, "-m", "metrics", "score", *files, *options],
        capture_output=True,
        check=True,
    )
    jaccard = json.loads(done.stdout)["systems"]["a"]["jaccard"]
    assert (jaccard["score"], jaccard["interval"]) == ((2 / 4 + 1) / 2, [0.5, 1])


@pytest.mark.slow
def test_the_reference_is_up_to_date():
    written = subprocess.run(
        [sys.executable, "-c", "from scripts.write_reference import *; print(ascii(reference()))"],
        capture_output=True, check=True, cwd=ROOT, text=True,
    )  # fmt: skip
    page = (ROOT / "docs/reference.md").read_text("utf-8")
    assert ast.literal_eval(written.stdout) == page, "run: python -m scripts.write_reference"


def test_the_python_examples(capsys, forget_plugins):
    examples = [code for code in python_in("docs/python.md") if "from scorelens" in code]
    use_the_plugins = (
        "from scorelens import *\nprint(score('sorry a', 'a')['shared_words'].score, "
        "[each.kind for each in findings('sorry')['candidates']])"
    )
    for code in [*examples, use_the_plugins]:
        exec(code, {})
    said = capsys.readouterr().out
    assert "0.6687" in said
    assert "chrf|nrefs:var" in said
    assert "says 60 euros where the reference says 30" in said
    assert "0.5 ['apology']" in said


def commands_in_the_manual():
    for page in PAGES:
        for block in re.findall(r"```(?:sh|console)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            for line in re.findall(r"^ *(?:\$ )?scorelens (.*)", block, re.MULTILINE):
                yield shlex.join(shlex.split(line, comments=True))


@pytest.fixture
def example_files(write, tmp_path):
    """Files with the names that the manual uses."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    numbers = range(1, 9)
    table = pandas.DataFrame(
        {"reference": [f"The ferry to pier {n} leaves at noon." for n in numbers]}
    )
    table["a"] = [f"A boat to pier {n} goes{' at noon' * (n % 2)}." for n in numbers]
    table["b"] = table["reference"].str.replace("leaves", "sails")
    for name in ("a_latency", "b_latency", "a_comet", "b_comet"):
        table[name] = 0.5
    table.to_excel("results.xlsx", index=False)
    write("results.jsonl", table.to_json(orient="records", lines=True))
    judged = table[["reference", "a", "b"]].assign(judge_a=[True, False] * 4, judge_b=True)
    write("judged.csv", judged.to_csv(index=False))
    for name in ("results.csv", "data.csv"):
        write(name, table.to_csv(index=False))
    for name, column in {"ref": "reference", "gold": "reference", "a": "a", "b": "b"}.items():
        write(f"{name}.txt", "\n".join(table[column]))
    ratings = (f"{n},{system},fluency,{n % 5}\n" for n in numbers for system in "ab")
    write("human.csv", "id,system,dimension,score\n" + "".join(ratings))
    page = (ROOT / "docs/check-a-prompt-change.md").read_text("utf-8")
    write("prompts.csv", textwrap.dedent(re.findall(r"```csv\n(.*?)```", page, re.DOTALL)[0]))
    write("units.csv", "id,unit,a\n1,It leaves at noon.,1\n")
    write("predictions.csv", "gold,svm\ncat,cat\ndog,cat\n")
    for name in ("crf", "bert"):
        write(f"{name}.conll", "Rome B-LOC B-LOC\nsleeps O O\n")
    for name in ("gold", "udpipe"):
        write(f"{name}.conllu", "1\tHi\t_\tINTJ\t_\t_\t0\troot\t_\t_\n")


@pytest.mark.slow
@pytest.mark.parametrize("line", dict.fromkeys(commands_in_the_manual()))
def test_the_commands(line, cli, write, example_files, forget_plugins):
    """Those that start a server, download or need a model are only parsed; other tests run them."""
    words = shlex.split(line)
    build_parser().parse_args(words)
    if words[:3] == ["labels", "-g", "gold.txt"]:
        for name in words[2:]:
            write(name, "cat\ndog\n")
    if words[:2] == ["labels", "gold.csv"]:
        for name in words[1:]:
            write(name, "id,label\n1,cat\n2,dog\n")
    if not re.search(
        r"^-|^fetch|^open|--public|--tag|--evaluate|--kinds all|--judge|-m comet", line
    ):
        assert cli.run(*words) == 0, cli.err


def shown_outputs():
    for page in PAGES:
        yield from re.findall(r"\$ scorelens (.*)\n *(.*)", page.read_text("utf-8"))


@pytest.mark.parametrize(("line", "shown"), list(shown_outputs()))
def test_a_command_prints_what_the_manual_shows(line, shown, cli):
    cli.run(*shlex.split(line))
    assert shown in cli.out


def anchors_in(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_in(target), link
