"""The paper's table, paragraph and BibTeX, and every LaTeX export, as pdflatex sets them."""

import json
import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from sacrebleu import corpus_chrf

from metrics import Corpus
from metrics.core.measurement import Measurement
from metrics.evaluation.significance import compare_systems
from metrics.reading.samples import load_sample
from metrics.reports.latex import to_latex
from metrics.reports.paper.bibliography import bibtex_of, keys_for
from metrics.reports.paper.methods import document_latex
from metrics.reports.paper.results import Results
from metrics.reports.score_sheets import verdicts_sheet
from metrics.reports.sheet import Heading, Sheet
from metrics.scorers.engine import measure
from metrics.scorers.registry import METRICS, configure

ODD_NAMES = [
    '[a] 50% & $x_1^2$ #{~} \\input{x} <b>|`q` "--" *',
    "Müller ß İ ç Łódź ą β→▲ 基线模型 Система 🙂\x07",
    "org/" + "checkpoint_" * 30,
    "W" * 90,
]
REFERENCES = [f"The ferry to pier {n} leaves at noon today." for n in range(12)]


@pytest.fixture
def compiled(tmp_path):
    """Compiles a document, or a part of one, and returns the log. Nothing may stick out."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120, check=False)
        said = done.stdout.decode(errors="replace")
        assert done.returncode == 0, said[-2000:]
        return said

    def compile_latex(source, layout="onecolumn", packages="booktabs,graphicx"):
        if r"\documentclass" not in source:
            opening = rf"\documentclass[{layout}]{{article}}\usepackage{{{packages}}}"
            source = f"{opening}\\begin{{document}}\n{source}\\end{{document}}\n"
        (tmp_path / "paper.tex").write_text(source, "utf-8")
        pdflatex = "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"
        log = run(*pdflatex)
        if r"\bibliography{" in source:
            assert "Warning" not in run("bibtex", "paper")
            run(*pdflatex)
            log = run(*pdflatex)
        assert not re.findall(r".*(?:Overfull|too large|undefined).*", log)
        return log

    return compile_latex


@pytest.fixture
def systems(write):
    def write_systems(outputs):
        lines = (
            {
                "references": [reference],
                "outputs": {name: of(reference) for name, of in outputs.items()},
            }
            for reference in REFERENCES
        )
        return write("systems.jsonl", "\n".join(map(json.dumps, lines)))

    return write_systems


@pytest.fixture
def three(systems):
    return systems({"base": lambda r: r[:25], "same": lambda r: r[:25], "good": lambda r: r[:-7]})


@pytest.mark.parametrize("command", [["paper", "--part", "table"], ["score", "--format", "latex"]])
def test_the_table_has_bold_daggers_and_a_full_caption(cli, three, command):
    table = cli.text(*command, three, "-m", "chrf,wer", "--baseline", "base", "--x100")
    base, same, good = re.findall(r"^(?:base|same|good) & .*", table, re.MULTILINE)
    chrf = corpus_chrf([each[:-7] for each in REFERENCES], [REFERENCES]).score
    assert good.startswith(rf"good & \textbf{{{chrf:.2f}}}\rlap{{$^\dagger$}}")
    assert (good.count("textbf"), good.count("dagger")) == (2, 2)  # WER's best is its lowest
    assert not re.search("textbf|dagger", base + same)
    caption = table[table.index(r"\caption") :].replace(r"\maybreak{}", "")
    assert "Holm" in caption and "chrf|nrefs:1" in caption and "BLEU" not in caption
    assert "approximate randomisation" in caption


def test_rules_divide_the_clusters(cli, three):
    table = cli.text("paper", three, "--all-pairs", "--no-intervals", "--part", "table")
    body = table[table.index(r"\midrule") : table.index(r"\bottomrule")].splitlines()[1:]
    starts = [line.split(" & ")[:2] for line in body]
    assert starts == [["1", "good"], [r"\midrule"], ["2--3", "base"], ["2--3", "same"]]


@pytest.mark.slow
def test_the_document_compiles_and_cites_what_was_used(cli, three, compiled, tmp_path):
    compiled(cli.text("paper", three, "-m", "bleu,rougeL,rouge1"))
    cli.text("paper", three, "-m", "bleu,rougeL,rouge1", "-o", "used.bib")
    keys = re.findall(r"@\w+\{([a-z]+)", (tmp_path / "used.bib").read_text())
    assert keys == ["papineni", "lin", "koehn", "riezler", "holm"]


def test_each_metrics_entries_are_works_that_its_card_names():
    for name, kind in METRICS.items():
        is_our_own = "ScoreLens" in kind.card.citation
        assert keys_for(name) or is_our_own, (
            f"{name} needs an entry in metrics/reports/paper/bibliography.py"
        )
        for key in keys_for(name):
            year = re.search(r"year = \{(\d+)", bibtex_of(key))[1]
            assert year in kind.card.citation or "RFC" in kind.card.citation, key


def test_every_entry_compiles(compiled):
    keys = {key for name in METRICS for key in keys_for(name)}
    entries = "\n".join(map(bibtex_of, sorted(keys)))
    compiled(
        f"\\begin{{filecontents*}}{{all.bib}}\n{entries}\n\\end{{filecontents*}}\n"
        "\\sloppy\\nocite{*}\\bibliographystyle{plain}\\bibliography{all}\n"
    )


def test_a_metric_without_an_entry_is_named_and_not_cited(compiled):
    rows = measure(Corpus({"a": REFERENCES}, REFERENCES), configure("rouge1"))["rouge1"]
    card = replace(
        rows.metric.card, id="mine", name="My_score", citation="me@home \\end{filecontents*}"
    )
    mine = type("Mine", (type(rows.metric),), {"card": card})()
    both = [rows, Measurement(mine, rows.corpus, rows.rows)]
    document = document_latex(Results(both, {}, None, None))
    assert r"and My\_score, using" in document and "no BibTeX entry for My_score" in document
    compiled(document)


@pytest.mark.slow
def test_many_systems_with_odd_names_fit_the_page(cli, systems, compiled):
    names = [*ODD_NAMES, *(f"system {n}" for n in range(40))]
    lengths = np.random.default_rng(0).integers(10, 40, len(names))
    file = systems({name: lambda r, n=n: r[:n] for name, n in zip(names, lengths, strict=True)})
    tested = "--baseline", ODD_NAMES[0], "--all-pairs", "--resamples", "100"
    tables = [
        cli.text("paper", file, "-m", "bleu,chrf,nist,wer", "--part", "table", *tested),
        cli.text("paper", file, "-m", "bleu", "--part", "table", "--no-intervals"),
        cli.text("score", file, "--format", "latex"),
    ]
    assert all(f"system {n} &" in table for n in range(40) for table in tables)
    for layout in ("onecolumn", "twocolumn"):
        compiled("\\clearpage\n".join(tables), layout)


@pytest.mark.slow
def test_other_latex_exports_compile_and_fit(cli, compiled):
    sample = "--sample", "support", "--format", "latex"
    measured = measure(load_sample("support"), configure())
    first = next(iter(load_sample("support").systems))
    verdicts = verdicts_sheet(list(compare_systems(measured.values(), first).values()))
    assert "▲" in str(verdicts.rows)
    long = Sheet("T", [Heading("Text")], [[name] for name in [*ODD_NAMES, "字" * 100_000]])
    exports = [
        *(cli.text(command, *sample) for command in ("compare", "findings", "curve")),
        cli.text("score", *sample, "-m", "bleu", "--segments", "--details"),
        *map(to_latex, (verdicts, long, Sheet("Empty", [Heading("a")], []))),
    ]
    assert not re.search("[▲▼]", "".join(exports).replace(ODD_NAMES[1], ""))
    compiled("\\clearpage\n".join(exports))


def test_a_narrow_table_needs_only_booktabs(cli, three, compiled):
    compiled(cli.text("score", three, "-m", "bleu", "--format", "latex"), packages="booktabs")


def test_no_score_is_refused(cli, write):
    said = cli.refusal("paper", write("a.txt", "one\ntwo\n"), "-m", "bleu")
    assert "reference" in said


@pytest.mark.parametrize(
    ("missing", "size", "words"),
    [("skip", 2, "We leave out, for all systems, 1 segment"), ("empty", 3, "score as empty")],
)
def test_the_methods_say_what_became_of_missing_outputs(cli, write, missing, size, words):
    rows = ["1,the ferry left", "2,a kite flew", "3,it sang well"]
    files = [
        write(f"{name}.csv", "\n".join([f"id,{column}", *rows[:count]]))
        for name, column, count in [
            ("refs", "reference", 3),
            ("a", "output", 3),
            ("b", "output", 2),
        ]
    ]
    assert cli.run("paper", *files, "--missing", missing, "--part", "methods") == 0
    assert f"on {size} segments" in cli.out
    assert words in cli.out
