import html

import pytest
from pytest import approx
from sacrebleu import CHRF

from metrics.cli import inputs
from metrics.reading.samples import load_sample

SUPPORT = "compare", "--sample", "support"


def test_json(cli):
    corpus, document = load_sample("support"), cli.json(*SUPPORT)
    a, b = (
        CHRF().corpus_score(outputs, list(zip(*corpus.references, strict=True))).score / 100
        for outputs in corpus.systems.values()
    )
    baseline, other = document["systems"].values()
    assert (document["baseline"], baseline["verdict"]) == ("prompt_a", None)
    assert (other["verdict"], other["sentence"]) == ("mixed", document["sentence"])
    chrf = other["metrics"]["chrf"]
    assert (chrf["score"], chrf["gap"], chrf["p"]) == approx((b, b - a, 1 / 1001))
    assert chrf["interval"][0] < b < chrf["interval"][1]
    assert other["findings"]["number"] == 4
    assert "support-01" in other["regressed_ids"]  # closer in wording, but says 60 for 30
    assert other["improved"] == len(other["improved_ids"]) == 40 - other["regressed"]


def test_m_and_kinds_change_what_is_weighed(cli):
    other = cli.json(*SUPPORT, "-m", "ter", "--kinds", "empty")["systems"]["prompt_b"]
    assert (list(other["metrics"]), other["findings"]) == (["ter"], {"empty": 0})
    assert other["verdict"] == "better"


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("worse,mixed", 'the verdict on "prompt_b" is mixed'),
        ("worse, no-clear-difference", None),
        ("chrf<0.9", 'chrf<0.9 holds for "prompt_b", which has 0.8'),
        ("chrf<0.4", None),  # only the baseline is below it
        ("TER >= 0.1", "TER >= 0.1 holds"),
        ("findings.number>0", "which has 4"),
        ("findings.number>4,findings.empty>0", None),
        ("findings>0", "findings>0 holds"),
    ],
)
def test_fail_if(cli, condition, holds):
    assert cli.run(*SUPPORT, "--fail-if", condition) == (1 if holds else 0)
    assert holds in cli.err if holds else not cli.err
    assert cli.out.startswith('Mixed: "prompt_b"')
    assert "TER" not in cli.out


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("bad", "not a condition"),
        ("chrf", "in quotes"),
        ("chrf<high", "not a condition"),
        ("worse,", "not a condition"),
        ("chrff<0.4", "Did you mean chrf"),
        ("all<0.4", "one metric"),
        ("chrf<40", "40 points is 0.4"),
        ("findings.typo>0", "no kind of finding"),
    ],
)
def test_a_bad_condition_is_refused_before_scoring(cli, monkeypatch, condition, cause):
    monkeypatch.setattr(inputs, "measure", lambda *_: pytest.fail("it began to score"))
    assert cause in cli.refusal(*SUPPORT, "--fail-if", condition)


def test_a_condition_that_cannot_be_checked_never_passes(cli, write):
    assert "cannot be checked" in cli.refusal(*SUPPORT, "--fail-if", "json-fields<1")
    alone = "compare", "-r", write("r.txt", "Paris\nLima\n"), write("a.txt", "paris.\nOslo\n")
    assert "two systems" in cli.refusal(*alone, "--fail-if", "worse")
    assert cli.run(*alone, "--fail-if", "exact-match<=0.5") == 1


def test_a_bound_on_a_column(cli, write):
    rows = [f"{n},{name},the ferry left at noon,a ferry left,{cost}" for n in range(9) for name, cost in ("a1", "b3")]  # fmt: skip
    table = write("t.csv", "\n".join(["id,system,reference,output,latency", *rows]))
    assert cli.run("compare", table, "--metric-column=latency=lower", "--fail-if=latency>2") == 1
    assert cli.out.startswith('Worse: "b" does worse on latency (your column) by 2')


def test_markdown_opens_with_the_verdict_and_keeps_names_as_text(cli, write):
    name = "@team <b>*x*"
    table = write("t.csv", f"reference,old,{name}\n" + "the ferry left at noon,a boat went,the ferry left\n" * 9)  # fmt: skip
    columns = "--column", "old=output", "--column", f"{name}=output"
    assert cli.run("compare", table, *columns, "--format=markdown", "--fail-if=better") == 1
    assert cli.out.startswith(r'**Better in wording:** "\@team &lt;b&gt;\*x\*" is closer')
    assert "**Failed:**" in cli.out
    assert "<b>" not in cli.out


def test_csv_has_a_row_for_each_system(cli):
    assert cli.text(*SUPPORT, "--format", "csv").splitlines()[2].startswith("prompt_b,mixed,")


@pytest.mark.parametrize("command", ["score", "report"])
def test_other_commands_give_the_same_sentence(cli, command):
    sentence = cli.json(*SUPPORT)["sentence"]
    is_there = sentence in html.unescape(cli.text(command, "--sample", "support"))
    assert is_there
