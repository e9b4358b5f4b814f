"""Checking a verdict, and correcting grades. Every mark here is made up by rule."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from metrics import Corpus
from metrics.evaluation.evaluate import evaluate
from metrics.evaluation.marks import Marks, Scale
from metrics.evaluation.plan import Plan
from metrics.human import store
from metrics.human.dealing import next_to_check
from metrics.human.keepers import HOST
from metrics.human.own_marks import OwnMarks, SegmentFinder
from metrics.human.store import Remark
from metrics.human.views.rater_sheets import judgments_sheet
from metrics.reports.board import board_html
from metrics.reports.formats import FORMATS
from metrics.scorers.registry import configure


def sums(size=200, new=lambda n: f"Two more than {n}.", numbers=None, name="new"):
    """The metric finds "old" right on every other sum, and "new" never. They agree on one in five."""
    numbers = numbers or range(size)
    old = [f"{n + 2 + n % 2}" for n in numbers]
    outputs = [text if n % 10 in (0, 1) else new(n) for n, text in zip(numbers, old, strict=True)]
    return Corpus(
        {"old": old, name: outputs},
        [str(n + 2) for n in numbers],
        sources=[f"What is {n} + 2?" for n in numbers],
    )


def own(corpus):
    return OwnMarks(HOST, SegmentFinder(corpus))


def verdict_of(corpus):
    marked = own(corpus)
    return evaluate(
        corpus,
        Plan(tuple(configure("correct")), marks=marked.marks, corrections=marked.corrections),
    ).verdict


def check(corpus, count, pairwise=False, browser="ana", is_guest=False):
    """Marks the next items: words are right, and so are even numbers."""
    study = own(corpus).study_to_check([0, 1], pairwise)
    design = study.design
    order = [item for item, _ in design.order_for(browser)]
    for _ in range(count):
        item = next_to_check(design, order, store.responses_to(study.invitation), browser, is_guest)
        segment, system, _ = design.items[item]
        text, reference = (
            list(design.corpus.systems.values())[system][segment],
            design.corpus.references[segment][0],
        )
        value = 0.0 if pairwise else float(text == reference or text[0].isalpha())
        store.save_answers(study.invitation, browser, {(item, 0): value})
    return study


@pytest.mark.slow
def test_marks_of_right_and_wrong_decide_the_verdict_and_export(cli, write):
    corpus = sums()
    assert verdict_of(corpus).systems[1].outcome == "worse"
    check(corpus, 90)
    verdict = verdict_of(corpus)
    assert verdict.sentence.startswith('By your 90 marks, "new" is better than "old": +')
    assert re.search(r"The metric agreed with you on \d+ of 90\.", verdict.sentence)
    rows = zip(corpus.ids, corpus.sources, corpus.references, *corpus.systems.values(), strict=True)
    write(
        "sums.csv",
        "id,source,reference,old,new\n"
        + "".join(f"{n},{s},{r[0]},{a},{b}\n" for n, s, r, a, b in rows),
    )
    write("marks.csv", FORMATS["csv"].write(judgments_sheet(own(corpus).checked), False))
    found = cli.json(
        "compare",
        "sums.csv",
        "--column",
        "old=output",
        "--column",
        "new=output",
        "--human",
        "marks.csv",
    )
    assert found["systems"]["new"]["people"]["gap"] == pytest.approx(verdict.people.figures[1].gap)


@pytest.mark.slow
def test_equal_outputs_get_one_mark_and_no_choice():
    corpus = sums(100)
    assert len(own(corpus).study_to_check([0, 1], pairwise=False).design.items) == 180
    assert len(check(corpus, 80, pairwise=True).design.items) == 80
    assert verdict_of(corpus).people.figures[1].gap == pytest.approx(0.8)
    assert verdict_of(corpus).people.is_complete


def test_the_deal_is_in_no_order_of_the_corpus_and_hides_which_system_comes_first():
    design = own(sums()).study_to_check([0, 1], pairwise=False).design
    numbers = list(map(int, design.corpus.ids))
    assert 70 < sum(numbers[:40]) / 40 < 130
    firsts = {}
    for item, _ in design.order_for("ana"):
        firsts.setdefault(design.items[item].segment, design.items[item].system)
    assert 60 < sum(firsts.values()) < 100  # of the 160 that differ


@pytest.mark.slow
def test_marks_survive_a_reordered_file_with_a_renamed_system():
    check(sums(), 60)
    before, after = (
        verdict_of(each).people for each in (sums(), sums(numbers=range(199, -1, -1), name="newer"))
    )
    assert (after.marks.count, after.figures[1].gap) == (60, pytest.approx(before.figures[1].gap))


@pytest.mark.slow
def test_after_many_outputs_change_the_old_marks_wait_until_the_new_ones_are_marked():
    check(sums(), 90)
    changed = sums(new=lambda n: f"Two more than {n}." if n % 3 else f"Add two to {n}.")
    waiting = own(changed).marks
    assert waiting.waiting > 20
    assert "The outputs have changed" in verdict_of(changed).sentence
    lapsed = 90 - waiting.waiting - waiting.count
    check(changed, lapsed)
    assert (own(changed).marks.count, own(changed).marks.waiting) == (90, 0)


def test_colleagues_share_the_work():
    corpus = sums()
    for _ in range(15):
        check(corpus, 2)
        check(corpus, 2, browser="ben", is_guest=True)
    marks = own(corpus).marks
    assert (marks.raters, marks.count, marks.waiting) == (2, 60, 0)
    assert len({each.item for each in store.responses_to(check(corpus, 0).invitation)}) == 60


def test_a_skip_is_not_dealt_again_and_a_note_stays_with_its_output():
    corpus = sums()
    study = check(corpus, 0)
    store.save_answers(study.invitation, "ana", {}, {0: Remark("unclear", is_skipped=True)})
    assert (
        next_to_check(study.design, [0, 1], store.responses_to(study.invitation), "ana", False) == 1
    )
    check(corpus, 10)
    assert own(corpus).marks.skipped == 1
    assert own(corpus).notes[0, corpus.ids.index(study.design.corpus.ids[0])] == "unclear"


def test_a_corrected_grade_settles_its_output_and_is_no_sample():
    corpus = sums(20)
    for segment in (2, 3):
        own(corpus).correct(1, segment, True)
    verdict = verdict_of(corpus)
    assert (verdict.question, verdict.systems[1].metrics["correct"].score) == (
        "correct",
        pytest.approx(4 / 20),
    )
    assert verdict.measurements[0].metric.label == "Correct (2 marked by hand)"
    own(corpus).correct(1, 2, None)
    assert verdict_of(corpus).systems[1].metrics["correct"].score == pytest.approx(3 / 20)


@pytest.mark.slow
def test_a_correction_moves_the_marks_estimate_by_its_own_output_alone():
    corpus = sums()
    check(corpus, 40)
    before = verdict_of(corpus).people
    unmarked = next(at for at in range(2, 200, 10) if not before.marks.segments[at])
    own(corpus).correct(1, unmarked, False)
    assert -1.5 / 200 < verdict_of(corpus).people.figures[1].gap - before.figures[1].gap < 0


def test_an_accepted_answer_counts_for_every_system():
    outputs = {"a": ["Bombay"], "b": ["It is Bombay, on the coast."], "c": ["Delhi"]}
    corpus = Corpus(outputs, ["Mumbai"], sources=["Which is the largest port of India?"])
    own(corpus).correct(0, 0, True, accepted="Bombay")
    assert [each.metrics["correct"].score for each in verdict_of(corpus).systems] == [1, 1, 0]


def test_a_file_in_format_4_opens(data_folder):
    data_folder.mkdir()
    with closing(sqlite3.connect(data_folder / "studies.sqlite")) as db:
        db.executescript((Path(__file__).parent / "studies_v4.sql").read_text())
    found = own(
        Corpus(
            {"a": ["Bombay", "Lima"], "b": ["Mumbai", "Cusco"]},
            ["Mumbai", "Lima"],
            sources=["Port?", "Capital?"],
        )
    )
    assert (found.marks.count, found.marks.skipped, list(found.notes.values())) == (
        3,
        1,
        ["unclear"],
    )
    assert (found.corrections.grades, found.corrections.accepted) == (
        {(0, "Bombay"): True},
        {0: ("Bombay",)},
    )


def sampled_marks(new_is_right):
    """Three systems on 12 documents of 10 sums. "old" and "new" are marked on 5 of each."""
    numbers = range(120)
    systems = {
        "old": [str(n + 2 + n % 2) for n in numbers],  # right on half
        "new": [f"It is {n + 2}." for n in numbers],
        "unmarked": [f"So {n + 2 + (n % 4 == 0)}." for n in numbers],  # on three quarters
    }
    tags = {"doc": [f"doc {n // 10}" for n in numbers]}
    corpus = Corpus(systems, [str(n + 2) for n in numbers], tags=tags)
    values = np.full((3, 120), np.nan)
    for n in numbers:
        if n % 10 < 5:
            values[:2, n] = n % 2 == 0, new_is_right(n)
    marks = Marks(Scale.RIGHT_OR_WRONG, values, were_dealt=True)
    return evaluate(corpus, Plan(tuple(configure("correct")), marks=marks, resample_by="doc"))


def test_the_table_counts_changes_among_marked_segments_even_if_documents_are_resampled():
    html = board_html(sampled_marks(lambda n: True), x100=False)
    assert ">24 of 60<" in html  # "old" is wrong on 2 of each document's 5 marked sums
    assert html.count("by metrics") == 1


def test_unclear_marks_on_some_systems_keep_the_metrics_ranking():
    verdict = sampled_marks(lambda n: n % 2 == 0 and n > 4).verdict  # as "old", but for three sums
    assert verdict.people.gaps[1].value < 0
    assert verdict.systems[1].outcome == "no clear difference"
    assert list(verdict.ranking) == [1, 2, 0]
