"""A test set's history. A pattern such as "RWR" has a letter for each run: right, wrong or not asked."""

import json
from math import comb

import numpy as np
import pandas
import pytest
from sacrebleu import corpus_chrf
from scipy.stats import binomtest

from metrics import Corpus, InputError, compare, history, read_corpus

pytestmark = pytest.mark.filterwarnings("ignore::metrics.ReadWarning")


def table_of(patterns):
    """Question n has the answer 100 + n. In a pattern, F is a request that failed."""
    answers = {"R": lambda n: str(100 + n), "W": lambda n: "7", "F": lambda n: None}
    return pandas.DataFrame(
        {
            "run": f"run-{run + 1}",
            "id": name,
            "question": f"How many seats has bus {name}?",
            "reference": str(100 + n),
            "output": answers[pattern[run]](n),
        }
        for run in range(len(next(iter(patterns.values()))))
        for n, (name, pattern) in enumerate(patterns.items())
        if pattern[run] != "-"
    )


def many(**counts):
    return {f"{pattern}{n}": pattern for pattern, count in counts.items() for n in range(count)}


def statuses(found):
    return {name: (each["status"], each["since"]) for name, each in found["segments"].items()}


def test_each_status_and_the_latest_step():
    found = history(
        table_of(
            {
                "a": "RRRR",
                "b": "WWWW",
                "c": "RRRW",
                "d": "RWWW",
                "e": "WWRR",
                "f": "RWRW",
                "g": "RRWR",
            }
        )
    )
    assert (found["runs"], found["metric"]) == (["run-1", "run-2", "run-3", "run-4"], "correct")
    assert list(found["scores"].values()) == pytest.approx([5 / 7, 3 / 7, 4 / 7, 3 / 7])
    assert statuses(found) == {
        "a": ("steady", None), "b": ("failing", None), "c": ("broken", "run-4"),
        "d": ("broken", "run-2"), "e": ("fixed", "run-3"), "f": ("flaky", None), "g": ("flaky", None),
    }  # fmt: skip
    assert found["latest"] == {"fixed": ["g"], "broken": ["c", "f"]}
    assert found.sentence == "Since run-3: 1 fixed, 2 newly broken; no clear change overall."


def test_a_step_is_compared_on_the_questions_that_both_runs_have():
    found = history(
        table_of(
            {"a": "RRR", "b": "RRW", "added": "--W", "removed": "WW-", "back": "R-W", "c": "RRR"}
        )
    )
    assert list(found["scores"].values()) == pytest.approx([4 / 5, 3 / 4, 2 / 5])
    step = found["steps"]["run-3"]
    assert (step["added"], step["removed"], step["shared"]) == (["back", "added"], ["removed"], 3)
    assert step["gap"] == pytest.approx(2 / 3 - 1)
    assert found["latest"] == {"fixed": [], "broken": ["b"]}
    assert statuses(found)["back"] == ("broken", "run-3")
    assert statuses(found)["added"] == statuses(found)["removed"] == ("failing", None)


def test_a_step_allows_for_the_number_of_steps():
    """Six questions break and none is fixed, so the sign test's p is 2 / 2**6."""
    alone = history(table_of(many(RW=6, RR=20)))
    assert alone["steps"]["run-2"]["p"] == pytest.approx(2 / 2**6)
    assert alone.sentence.endswith("6 newly broken; worse overall.")
    of_three = history(table_of(many(RRRW=6, RRRR=20)))
    assert of_three["steps"]["run-4"]["p"] == pytest.approx(3 * 2 / 2**6)
    assert of_three["steps"]["run-4"]["verdict"] == "no clear difference"
    assert "it looks worse overall, but one step in 3 could by chance" in of_three.sentence


def test_the_test_of_many_changes_is_the_sign_test():
    step = history(table_of(many(RW=20, WR=10, RR=30)), resamples=20_000)["steps"]["run-2"]
    assert step["p"] == pytest.approx(binomtest(10, 30).pvalue, abs=0.01)


def test_a_collapse_is_marked_among_more_steps_than_the_usual_resamples_allow():
    """With 1,000 resamples the least p is 0.001, which 119 steps would correct to 0.119."""
    patterns = {f"q{n}": "R" * 60 + "RW"[n < 25] * 60 for n in range(30)}
    steps = history(table_of(patterns))["steps"]
    assert {name: each["verdict"] for name, each in steps.items() if each["p"] < 0.05} == {
        "run-61": "worse"
    }


def test_the_intervals_are_the_verdicts():
    table = table_of(many(RWR=5, WRR=9, RRR=11, WWW=4))
    verdicts = compare(table)["systems"]
    assert history(table)["intervals"] == {
        name: pytest.approx(each["metrics"]["correct"]["interval"])
        for name, each in verdicts.items()
    }


def test_documents_are_tested_whole():
    """All twenty breaks are in two of ten documents: 2 of 4 swaps of those reach the gap."""
    table = table_of(many(RW=20, RR=80))
    table["doc"] = [f"d{n // 10}" for n in range(100)] * 2
    assert history(table)["steps"]["run-2"]["p"] == 0.5
    assert history(table, resample_by="none")["steps"]["run-2"]["verdict"] == "worse"


def test_a_tag_keeps_only_its_questions():
    table = table_of({"a": "RW", "b": "RW", "c": "WR", "d": "RR"})
    table["topic"] = ["x", "y", "y", "x"] * 2
    found = history(table, tag=("topic", "x"))
    assert (found["latest"], list(found["segments"])) == (
        {"fixed": [], "broken": ["a"]},
        ["a", "d"],
    )
    assert found["scores"] == {"run-1": 1, "run-2": 0.5}


def test_a_failed_request_is_wrong_unless_it_is_skipped():
    table = table_of({"a": "RRF", "b": "RFR", "c": "RRW", "d": "RRR"})
    found = history(table)
    assert found["latest"] == {"fixed": ["b"], "broken": ["a", "c"]}
    assert "2 newly broken (1 failed request)" in found.sentence
    skipped = history(read_corpus(table, history=True, missing="skip"))
    assert skipped["latest"] == {"fixed": [], "broken": ["c"]}
    assert list(skipped["scores"].values()) == pytest.approx([1, 1, 2 / 3])
    assert skipped["steps"]["run-3"]["removed"] == []


def test_absent_rows_can_count_as_empty_once_their_question_has_come():
    table = table_of({"a": "RR-", "b": "-RR", "c": "RRR", "d": "RRR"})
    found = history(read_corpus(table, history=True, missing="empty"))
    assert (found["latest"]["broken"], found["steps"]["run-2"]["added"]) == (["a"], ["b"])
    assert list(found["scores"].values()) == [1, 1, 0.75]


def test_a_question_with_samples_is_right_if_most_of_them_are(write):
    runs = {
        "monday": {"a": "RRR", "b": "RRR", "c": "WWR", "d": "RR"},
        "tuesday": {"a": "RRW", "b": "WWR", "c": "R", "d": "RRRRR"},
    }
    for day, samples in runs.items():
        rows = (
            {"id": name, "sample": n, "reference": "12", "output": "12" if each == "R" else "7"}
            for name, pattern in samples.items()
            for n, each in enumerate(pattern)
        )
        write(f"{day}.jsonl", "\n".join(map(json.dumps, rows)))
    found = history("monday.jsonl", "tuesday.jsonl")
    assert found["latest"] == {"fixed": ["c"], "broken": ["b"]}
    assert list(found["segments"]) == list("abcd")
    assert found["scores"] == pytest.approx(
        {"monday": (3 + 1 / 3) / 4, "tuesday": (2 / 3 + 1 / 3 + 2) / 4}
    )
    assert found["steps"]["tuesday"]["shared"] == 4


SENTENCES = [
    f"The ferry to pier {n} leaves the old harbour at noon on every working day." for n in range(12)
]


def test_a_score_changes_only_when_it_moves_well_beyond_the_usual():
    wobbling = [text.replace("working", "single") for text in SENTENCES]
    latest = ["Bananas grow quickly.", *SENTENCES[1:]]
    found = history(Corpus({"a": SENTENCES, "b": wobbling, "c": latest}, SENTENCES))
    assert (found["metric"], found["latest"]) == ("chrf", {"fixed": [], "broken": ["1"]})
    assert statuses(found) == {"1": ("broken", "c")} | {
        str(n): ("steady", None) for n in range(2, 13)
    }
    assert found["scores"]["c"] == pytest.approx(corpus_chrf(latest, [SENTENCES]).score / 100)
    wobble = 1 - corpus_chrf(wobbling[1:2], [SENTENCES[1:2]]).score / 100
    assert found["least_change"] == pytest.approx(min(0.5, 5 * wobble), abs=0.01)
    assert any("5 times the median change between runs" in note for note in found["notes"])


def test_a_collapse_of_everything_is_not_the_usual_change():
    found = history(Corpus({"a": SENTENCES, "b": ["Bananas grow quickly."] * 12}, SENTENCES))
    assert len(found["latest"]["broken"]) == 12
    assert found.sentence.endswith("worse in wording overall.")


def test_where_lower_is_better_a_rise_is_a_break():
    latest = ["Bananas grow quickly.", *SENTENCES[1:]]
    found = history(Corpus({"a": SENTENCES, "b": latest}, SENTENCES), metrics="ter")
    assert found["latest"] == {"fixed": [], "broken": ["1"]}


def test_without_references_the_findings_are_followed():
    latest = ["", *SENTENCES[1:]]
    found = history(Corpus({"a": SENTENCES, "b": latest}, [None] * 12))
    assert (found["metric"], found["latest"]["broken"]) == ("no-findings", ["1"])
    assert found["scores"] == pytest.approx({"a": 1, "b": 11 / 12})


def test_a_metric_that_cannot_score_is_refused():
    with pytest.raises(InputError, match=r"no score to follow.*needs references"):
        history(Corpus({"a": SENTENCES, "b": SENTENCES}, [None] * 12), metrics="chrf")


def test_frames_and_a_notebook_keep_text_as_text():
    table = table_of({"<b>a</b>": "RW", "b": "RR"})
    found = history(table, order=["run-2", "run-1"])
    assert found.to_frame()["Fixed"].tolist()[1] == 1
    assert found.to_frame(segments=True).loc["<b>a</b>", ["run-2", "run-1"]].tolist() == [0, 1]
    assert "&lt;b&gt;a" in found._repr_html_() and "<b>a</b>" not in found._repr_html_()
    with pytest.raises(InputError, match="must name each run"):
        history(table, order=["run-2"])


@pytest.mark.slow
def test_equal_runs_seldom_get_a_marked_step():
    random, marked = np.random.default_rng(0), 0
    for _ in range(40):
        outputs = np.where(random.random((8, 60)) < 0.7, "yes", "no").tolist()
        found = history(
            Corpus(dict(zip("abcdefgh", outputs, strict=True)), ["yes"] * 60), metrics="exact"
        )
        marked += any(step["p"] < 0.05 for step in found["steps"].values())
    assert sum(comb(40, n) * 0.05**n * 0.95 ** (40 - n) for n in range(marked, 41)) > 0.01
