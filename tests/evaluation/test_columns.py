"""The user's numeric columns as metrics."""

import html
import re
import shlex
from pathlib import Path

import pytest
from pytest import approx

from metrics import Corpus, InputError
from metrics.core.corpus import RatingCell
from metrics.evaluation.explanation import explain
from metrics.human.column_metric import column_metric, measure_column, numeric_columns
from metrics.scorers import engine

LONG = """id,system,reference,output,latency
1,a,the ferry leaves at noon,the ferry goes at noon,1.5
1,b,the ferry leaves at noon,the ferry goes at noon,0.5
2,a,the train was late again,the train is late,2.5
2,b,the train was late again,a train was late,1.25
3,a,we sail at dawn today,we leave at dawn,9
3,b,we sail at dawn today,we sail today,
"""


def wide(**columns):
    cells = [
        RatingCell(name, segment, str(value))
        for name, values in columns.items()
        for segment, value in enumerate(values)
        if value is not None
    ]
    return Corpus({"old": ["x", "z", "w"], "new": ["x", "z", "w"]}, [*"xzw"], ratings=cells)


def test_a_wide_tables_columns_are_joined_by_the_systems_names(monkeypatch):
    monkeypatch.setattr(engine, "_BLOCK_CHARACTERS", 1)
    corpus = wide(old_comet=[1, 2, 6], new_comet=[4, None, 8], old_cost=[1, 1, 1], words=[3, 4, 5])
    assert numeric_columns(corpus) == ["comet"]
    comet = measure_column(corpus, "comet")
    assert comet.scores == approx([(1 + 6) / 2, (4 + 8) / 2])
    result = comet.result(0)
    assert result.segments == (1, None, 6)
    assert "segment 2" in result.notes[0]
    assert result.label == "comet (your column)"
    assert result.signature.startswith("column:comet|from:your-file|better:higher|")
    explanation = explain(comet, 2, ["new"])
    assert (explanation.workings["new"].score, explanation.anchors) == (8, {})


def test_an_unusable_column_is_refused_with_the_cause():
    with pytest.raises(InputError, match='No segment has "cost" for every system'):
        measure_column(wide(old_cost=[1, 1, 1]), "cost")
    with pytest.raises(InputError, match='"slow" is not a number'):
        measure_column(wide(old_cost=[1, 1, "slow"], new_cost=[1, 1, "slow"]), "cost")


def test_metrics_are_equal_when_their_column_and_direction_are():
    assert column_metric("cost") == column_metric("cost", True) != column_metric("cost", False)


def test_a_column_gets_intervals_ranks_and_curves(cli, write):
    words = write("t.csv", LONG), "-m", "chrf", "--metric-column", "latency=lower"
    latency = cli.json("score", *words, "--baseline", "a")["systems"]["b"]["column:latency"]
    assert (latency["score"], latency["interval"]) == ((0.5 + 1.25) / 2, [0.5, 1.25])
    assert re.search(r"latency \(your column\) ↓ +1 +b", cli.text("score", *words, "--baseline=a"))
    assert cli.json("curve", *words)["systems"]["a"]["column:latency"][-1]["mean"] == 2


def test_the_reports_command_names_the_column(cli, write):
    cli.text("report", write("t.csv", LONG), "--metric-column", "latency=lower", "-o", "first.html")
    first = Path("first.html").read_text("utf-8")
    cli.text(*shlex.split(html.unescape(re.search(r'"command">(.*?)</pre>', first)[1]))[1:])
    is_same = Path("report.html").read_text("utf-8") == first
    assert is_same


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("latency", "equals sign"),
        ("latency=low", "higher or lower"),
        ("cost=lower", 'has "latency"'),
    ],
)
def test_a_bad_flag_is_refused(cli, write, flag, cause):
    assert cause in cli.refusal("score", write("t.csv", LONG), "--metric-column", flag)
