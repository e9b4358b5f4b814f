"""Where a metric and the people part ways, the saved figures, and ratings without their texts."""

import pytest
from pytest import approx

from metrics import Corpus, InputError
from metrics.core.file import File
from metrics.core.read_spec import FileSpec
from metrics.evaluation.agreement_figures import Figure
from metrics.human.judgments import ErrorSpan, Judgment, Verdicts
from metrics.human.outliers import count_far_apart, widest_gaps
from metrics.human.raters import rater_agreement
from metrics.human.reading import ratings_table
from metrics.human.textless import judgments_without_texts
from metrics.human.views import saved_agreement
from metrics.human.views.gap_cards import marked_output_html
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure


def rated(outputs, ratings, marks=None):
    corpus = Corpus({"a": outputs}, ["a b c d"] * len(outputs), sources=["源 文"] * len(outputs))
    entries = [Judgment(at, 0, "ann", "x", value) for at, value in enumerate(ratings)]
    return Verdicts(corpus, "x", entries, marks)


def test_gaps_are_counted_and_listed_by_their_direction():
    # ROUGE ranks them 1 to 5 and the people 4, 2, 3, 5, 1: gaps of -60, 0, 0, -20 and 80 points.
    verdicts = rated(["z", "a", "a b", "a b c", "a b c d"], [4, 2, 3, 5, 1])
    rouge = measure(verdicts.corpus, configure("rouge1"))["rouge1"]
    assert count_far_apart(rouge, verdicts) == (1, 1, 5)
    for direction, segments in (("either", [4, 0, 3]), ("too high", [4]), ("too low", [0, 3])):
        assert [each.segment for each in widest_gaps(rouge, verdicts, 3, direction)] == segments


def test_overlapping_spans_keep_the_text_and_the_worse_severity():
    marks = [
        ErrorSpan(0, 5, "<b> x", "grammar", "minor"),
        ErrorSpan(4, 7, "x y", "<i>", "major"),
        ErrorSpan(2, 3, "文", "omission", "major", is_in_source=True),
    ]
    verdicts = rated(["<b> x y z", "fine"], [-11, 0], {(0, 0): marks})
    html = marked_output_html(verdicts, 0, 0)
    assert '"rated minor" title="Minor: grammar">&lt;b&gt; </mark>' in html
    assert '"rated major" title="Minor: grammar\nMajor: &lt;i&gt;">x</mark>' in html
    assert "> y</mark> z" in html and ">文</mark>" in html and "<i>" not in html
    assert "no error" in marked_output_html(verdicts, 0, 1)
    assert "no error" not in marked_output_html(rated(["fine"], [0]), 0, 0)


def test_the_saved_answer_follows_its_figures(monkeypatch):
    bleu = Figure("bleu", "BLEU", 0.12, low=0.09, high=0.16)
    for tau, opening, is_level in (
        (0.15, "no metric agrees well", True),
        (0.4, "X agrees best", False),
    ):
        figures = [Figure("x", "X", tau), bleu]
        monkeypatch.setattr(saved_agreement, "saved_figures", figures.copy)
        answer, details = saved_agreement.saved_verdict()
        assert opening in answer and answer.endswith(f"τ {tau:.2f}, and BLEU has 0.12.")
        assert ("BLEU" in details) == is_level


def without_texts(text):
    table, spec = ratings_table(File("r.csv", text.encode()), FileSpec())
    return judgments_without_texts(table, spec, False)[0]


def test_ratings_stand_without_their_texts():
    study = without_texts("id,output,rater1,rater2\nq1,Hi there,1,2\nq2,So long,3,3\nq3,Bye,5,4")
    assert study.corpus.ids == ("q1", "q2", "q3") and not study.has_texts
    # Squared differences average 2/3 within an output, and 4 among all six ratings.
    assert rater_agreement(study.on()).alphas["interval"] == approx(1 - (2 / 3) / 4)
    choices = without_texts("id,system_a,system_b,winner\n1,old,new,b\n2,new,third,tie")
    assert choices.are_choices and list(choices.corpus.systems) == ["old", "new", "third"]
    with pytest.raises(InputError, match="no column of ids"):
        without_texts("rater,score\nann,3")
