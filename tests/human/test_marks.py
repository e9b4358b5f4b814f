"""People's marks from files and columns decide a verdict. Every mark here is made up by rule."""

import json
import random

import pandas
import pytest

from metrics import InputError, compare, read_corpus

SIZE = 400


def is_right(system, number):
    """By people. "plain" is right on half, and "wordy" on nine in ten."""
    return number % 2 == 0 if system == "plain" else number % 10 != 0


def answer(system, number):
    """The metric cannot read "wordy", and so prefers "plain"."""
    return f"{number + 2 + (number % 2)}" if system == "plain" else "It is what your sum makes."


@pytest.fixture
def sums(write):
    rows = (
        {
            "id": n,
            "source": f"What is {n} + 2?",
            "reference": str(n + 2),
            "outputs": {s: answer(s, n) for s in ("plain", "wordy")},
        }
        for n in range(SIZE)
    )
    return write("sums.jsonl", "\n".join(map(json.dumps, rows)))


@pytest.fixture
def marked(write):
    def marks_on(numbers, systems=("plain", "wordy")):
        rows = (f"{n},{s},ana,correct,{int(is_right(s, n))}\n" for n in numbers for s in systems)
        return write("marks.csv", "id,system,rater,dimension,score\n" + "".join(rows))

    return marks_on


def drawn(count):
    return random.Random(0).sample(range(SIZE), count)


@pytest.mark.slow
def test_a_sample_of_marks_overturns_the_metric(cli, sums, marked):
    assert cli.json("compare", sums)["systems"]["wordy"]["verdict"] == "worse"
    found = cli.json("compare", sums, "--human", marked(drawn(60)))
    plain, wordy = (found["systems"][name] for name in ("plain", "wordy"))
    assert (found["question"], found["ranking"], wordy["verdict"]) == (
        "people",
        ["wordy", "plain"],
        "better",
    )
    low, high = wordy["people"]["interval"]
    assert 0 < low < 0.9 - 0.5 < high
    assert wordy["people"]["score"] - plain["people"]["score"] == pytest.approx(
        wordy["people"]["gap"]
    )
    assert plain["people"] | {"score": 0} == {
        "marked": 60,
        "score": 0,
        "gap": None,
        "interval": None,
    }
    assert found["sentence"].startswith('By people\'s 120 marks, "wordy" is better than "plain": +')
    assert (
        cli.run(
            "compare", sums, "--human", "marks.csv", "--baseline", "wordy", "--fail-if", "worse"
        )
        == 1
    )


def test_marks_on_everything_are_the_verdict(sums, marked):
    found = compare(read_corpus(sums), human=pandas.read_csv(marked(range(SIZE))))
    assert [each["people"]["score"] for each in found["systems"].values()] == pytest.approx(
        [0.5, 0.9]
    )
    assert (found["systems"]["wordy"]["improved"], found["systems"]["wordy"]["regressed"]) == (
        200,
        40,
    )


@pytest.mark.slow
def test_an_open_verdict_says_how_many_more_marks_it_needs(sums, marked):
    assert "too early" in compare(read_corpus(sums), human=marked(drawn(3))).sentence
    found = compare(read_corpus(sums), human=marked(drawn(16)))
    assert found.verdicts["wordy"] == "no clear difference"
    assert "more marks would settle it" in found.sentence


@pytest.mark.slow
def test_another_question_shows_the_marks_and_does_not_follow_them(cli, sums, marked):
    found = cli.json("compare", sums, "--human", marked(drawn(60)), "--question", "correct")
    assert (found["question"], found["systems"]["wordy"]["verdict"]) == ("correct", "worse")
    assert found["systems"]["wordy"]["people"]["gap"] > 0
    assert "--human" in cli.refusal("compare", sums, "--question", "people")


@pytest.mark.slow
def test_marks_on_what_the_metric_failed_settle_only_those_outputs(cli, sums, marked):
    found = cli.json("compare", sums, "--human", marked(range(1, 81, 2)))
    wordy = found["systems"]["wordy"]
    assert (found["question"], wordy["people"]["gap"]) == ("correct", None)
    assert wordy["metrics"]["correct"]["score"] == pytest.approx(40 / SIZE)
    assert "no random sample" in found["sentence"]
    assert "by-hand:80" in found["signatures"][0]


def test_systems_may_be_marked_on_different_segments(cli, sums, write):
    sample = drawn(300)
    halves = {"plain": sample[:150], "wordy": sample[150:]}
    rows = (f"{n},{s},{int(is_right(s, n))}\n" for s, numbers in halves.items() for n in numbers)
    found = cli.json(
        "compare", sums, "--human", write("apart.csv", "id,system,score\n" + "".join(rows))
    )
    low, high = found["systems"]["wordy"]["people"]["interval"]
    assert 0 < low < 0.4 < high


def test_marks_on_one_of_two_systems_cannot_compare_them(cli, sums, marked):
    found = cli.json("compare", sums, "--human", marked(drawn(60), ["wordy"]))
    assert (found["question"], found["systems"]["wordy"]["people"]["marked"]) == ("correct", 60)
    assert "do not set any system here against the baseline" in found["sentence"]


def test_choices_count_whichever_side_a_system_stood_on(cli, sums, write):
    rows = [
        f"{n},wordy,plain,a\n" if n % 3 else f"{n},plain,wordy,{'b' if n % 4 else 'tie'}\n"
        for n in range(SIZE)
    ]
    found = cli.json(
        "compare", sums, "--human", write("ab.csv", "id,system_a,system_b,winner\n" + "".join(rows))
    )
    ties = len(range(0, SIZE, 12))
    assert found["systems"]["wordy"]["people"]["score"] == pytest.approx(1 - ties / 2 / SIZE)
    assert found["systems"]["wordy"]["people"]["gap"] == pytest.approx(1 - ties / SIZE)


@pytest.mark.parametrize(
    "spelt", [{True: "TRUE", False: "FALSE"}, {True: "yes", False: "no"}, {True: 1, False: 0}]
)
def test_true_or_false_columns_decide_only_once_the_user_says_that_people_made_them(
    cli, write, spelt
):
    rows = (
        f"What is {n} + 2?,{n + 2},"
        + ",".join(f"{answer(s, n)},{spelt[is_right(s, n)]}" for s in ("plain", "wordy"))
        for n in range(100)
    )
    table = write(
        "judged.csv", "\n".join(["question,reference,answer_a,judge_a,answer_b,judge_b", *rows])
    )
    assert cli.json("compare", table)["question"] == "correct"
    assert "--marks judge" in cli.err
    assert "no column is named like a human rating" in cli.refusal("agree", table)
    found = cli.json("compare", table, "--marks", "judge")
    assert (found["question"], found["systems"]["answer_b"]["people"]["gap"]) == (
        "people",
        pytest.approx(0.4),
    )
    with pytest.raises(InputError, match="either"):
        compare(read_corpus(table), marks="judge", human=table)


@pytest.mark.slow
def test_the_report_says_who_marked_how_many_and_how(cli, sums, marked):
    report = cli.text("report", sums, "--human", marked(drawn(60)), "-m", "correct")
    for words in (
        "1 rater gave 120 marks",
        "60 of the 400 segments",
        "How those were chosen is not recorded",
        "--human=marks.csv",
    ):
        assert words in report


def test_the_methods_paragraph_says_it_too_and_cites_the_method(cli, sums, marked):
    document = cli.text("paper", sums, "--human", marked(drawn(60)))
    assert "1 rater gave 120 marks" in document
    assert r"inference~\citep{angelopoulos2023ppi}" in document
    assert "@misc{lindon2022anytime" in document
