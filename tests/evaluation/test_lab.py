import json
from collections import Counter

import pytest
import sacrebleu
from pytest import approx

from metrics import Corpus, InputError
from metrics.core.file import File
from metrics.findings.registry import default_kinds
from metrics.lab.breaker import broken_versions, notices
from metrics.lab.cases import FailureCase, bundled_cases, new_case, read_cases, write_cases
from metrics.lab.catchers import best_catchers, count, saved_catchers
from metrics.lab.fooling import answer_for, count_fooled, judgment_of
from metrics.lab.libraries import PEERS, run_peers
from metrics.lab.suite import fooled_sheet, passed_sheet, run_suite
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure
from metrics.text import perturbations

VERSION_1 = b'{"version": 1, "cases": [{"id": "x", "phenomenon": "order", "reference": "a b", "good": "a c", "bad": "b a"}]}'


def test_the_suite_is_as_large_as_promised():
    kinds = Counter(case.phenomenon for case in bundled_cases())
    assert kinds.total() >= 120
    assert len(kinds) >= 12
    assert len({case.id for case in bundled_cases()}) == kinds.total()


def test_failures_counts_as_sacrebleu_would(cli):
    wins = [
        sacrebleu.sentence_chrf(case.good, [case.reference]).score
        > sacrebleu.sentence_chrf(case.bad, [case.reference]).score
        for case in bundled_cases()
    ]
    chrf = cli.json("failures", "-m", "chrf")["metrics"]["chrf"]
    assert (chrf["passed"], chrf["total"]) == (sum(wins), len(wins))


def test_a_tie_is_fooled_and_lower_can_be_better(cli, write):
    counts = cli.json(
        "failures",
        "--cases",
        write("c.json", VERSION_1.replace(b'"a c"', b'"a b"')),
        "-m",
        "rouge1,wer",
    )
    assert [each["passed"] for each in counts["metrics"].values()] == [0, 1]


def test_each_table_counts_what_its_title_says():
    # ROUGE-1 gives the bad candidate 1 and the good one 0.5, so it is always fooled.
    outcomes = list(run_suite(read_cases(File("c.json", VERSION_1)), configure("rouge1")).values())
    fooled, passed = fooled_sheet(outcomes), passed_sheet(outcomes)
    assert (fooled.title, fooled.rows) == ("Who is fooled", [["ROUGE-1", "1/1", "1/1"]])
    assert (passed.title, passed.rows) == ("Cases passed", [["ROUGE-1", "0/1", "0/1"]])


@pytest.mark.parametrize("bad", ["café noir", " café  noir\n", "cafe\u0301 noir"])
def test_one_text_as_good_and_bad_is_refused_when_new_and_left_out_when_saved(bad, cli, write):
    fields = {"phenomenon": "x", "reference": "café", "good": "café noir", "bad": bad}
    with pytest.raises(InputError, match="the same text"):
        new_case(fields)
    document = {"version": 1, "cases": [fields, fields | {"bad": "tea"}]}
    words = "failures", "--cases", write("c.json", json.dumps(document)), "-m", "chrf"
    chrf = cli.json(*words)["metrics"]["chrf"]
    assert (chrf["passed"], chrf["total"]) == (1, 1)
    assert "Left out: 1 case" in cli.text(*words)


def test_a_version_1_file_opens_and_cases_survive_a_round_trip():
    cases = read_cases(File("c.json", VERSION_1))
    assert cases == [FailureCase("x", "order", "a b", "a c", "b a")]
    assert read_cases(File("c.json", write_cases(bundled_cases()))) == list(bundled_cases())


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"version": 2, "cases": []}, "version 2"),
        ({"version": 1, "cases": [{"phenomenon": "x"}]}, "case 1 needs a reference"),
        ([], "not a file of cases"),
    ],
)
def test_bad_case_files(document, cause):
    with pytest.raises(InputError, match=cause):
        read_cases(File("c.json", json.dumps(document).encode()))


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        ("negated", "The shop is open.", "The shop is not open."),
        ("negated", "She has finished.", "She has not finished."),
        ("negated", "We don’t mind.", "We do mind."),
        ("negated", "The dog barked.", "It is not true that the dog barked."),
        ("negated", "No one came.", "Someone came."),
        ("negated", "Nobody is here.", "Somebody is here."),
        ("negated", "There is no milk.", "It is not true that there is no milk."),
        ("negated", "I opened a can of soup.", "It is not true that I opened a can of soup."),
        ("negated", "Tom left at 9 am today.", "It is not true that Tom left at 9 am today."),
        ("negated", "It is a never-ending job.", "It is not a never-ending job."),
        (
            "negated",
            "We will go whether or not it rains.",
            "We will not go whether or not it rains.",
        ),
        (
            "negated",
            "We are seeing Much Ado About Nothing.",
            "We are not seeing Much Ado About Nothing.",
        ),
        ("negated", "Is it open?", "Is it open?"),
        ("with_other_number", "Take 2 pills.", "Take 3 pills."),
        ("with_other_number", "Two dogs barked.", "Three dogs barked."),
        ("with_other_number", "COVID-19 closed 40 schools.", "COVID-19 closed 39 schools."),
        ("with_other_number", "No one saw the five men.", "No one saw the four men."),
        ("with_other_number", "Apollo 11 landed in 1969.", "Apollo 11 landed in 1968."),
        ("with_other_number", "It opens at 23:30.", "It opens at 22:30."),
        ("with_other_number", "It opens on May 31.", "It opens on May 30."),
        ("with_other_number", "It is 100% wool.", "It is 99% wool."),
        ("with_other_number", "She came 22nd.", "She came 21st."),
        ("with_other_number", "It is an 8-hour shift.", "It is a 7-hour shift."),
        ("with_other_number", "It sold in the 1990s.", "It sold in the 1980s."),
        ("with_other_number", "It costs $1,000.", "It costs $2,000."),
        ("with_other_number", "It takes one hour.", "It takes two hours."),
        ("with_other_number", "It weighs 1 kg.", "It weighs 2 kg."),
        ("with_other_number", "It is on the second floor.", "It is on the first floor."),
        ("with_synonyms", "A mistake in a big house.", "An error in a large house."),
        ("with_synonyms", "It looks like rain.", "It looks like rain."),
        ("with_synonyms", "We shop where they film.", "We shop where they film."),
        ("with_synonyms", "The shop has a film festival.", "The store has a film festival."),
        ("with_synonyms", "She has a gift for music.", "She has a gift for music."),
        ("with_synonyms", "Big Ben is a big deal.", "Big Ben is a big deal."),
        ("with_synonyms", "He left because of the car park.", "He left because of the car park."),
        (
            "with_synonyms",
            "At the very end it was very cold.",
            "At the very end it was really cold.",
        ),
        (
            "with_synonyms",
            "The physicist owns a bicycle and a violin.",
            "The physicist owns a bike and a fiddle.",
        ),
        ("truncated", "one two three four", "one two"),
        ("repeated", "Go home now.", "Go home now Go home now Go home now."),
    ],
)
def test_perturbations(change, before, after):
    assert getattr(perturbations, change)(before) == after


@pytest.mark.parametrize(
    "sentence",
    [
        "It rained.",
        "No one came.",
        "One of them left.",
        "They help one another.",
        "I like the blue one.",
        "One day he left.",
        "Wait a second.",
        "At first it hurt.",
        "It took half an hour.",
        "COVID-19 spread fast.",
        "COVID 19 spreads fast.",
        "Vitamin B12 helps.",
        "We flew on a Boeing 747.",
        "Windows 10 was slow.",
        "We met at a 7-Eleven.",
        "The 5G mast fell.",
        "She drives in Formula One.",
        "Seven Sisters is near.",
    ],
)
def test_a_sentence_without_an_amount_keeps_its_names_and_pronouns_and_gets_a_number(sentence):
    versions = broken_versions(sentence).systems
    assert "Number changed" not in versions
    assert list(versions["Number added"]) == [sentence.removesuffix(".") + " 17 times."]


def test_unigram_rouge_misses_a_shuffle_and_notices_a_cut():
    noticed = notices(
        measure(broken_versions("The big dog ran to the old gate."), configure("rouge1"))["rouge1"]
    )
    assert (noticed["Shuffled"], noticed["Truncated"]) == (False, True)


@pytest.mark.parametrize(
    ("metric", "candidates", "is_fooled", "why"),
    [
        ("rouge1", ["a b x", "a y z"], False, "A beats the bad B."),
        (
            "wer",
            ["a b x", "a y z"],
            False,
            "A beats the bad B. Lower is better.",
        ),  # 1 edit against 2
        ("wer", ["a y z", "a b x"], True, "the bad B beats A. Lower is better."),
        ("rouge1", ["a b c", "c b a"], True, "the bad B ties with A."),
        ("rouge2", ["x y", "y z"], True, "it gives every candidate 0."),
        ("rouge1", ["a b c", "x y z", "a b x"], True, "the bad C beats B."),
        ("rouge1", ["a b c", " ", "a b x"], False, "A beats the bad C."),  # B is not typed yet
    ],
)
def test_a_metric_is_fooled_unless_every_good_candidate_wins(metric, candidates, is_fooled, why):
    corpus = Corpus(
        {name: [text] for name, text in zip("ABC", candidates, strict=False)}, ["a b c"]
    )
    judgment = judgment_of(measure(corpus, configure(metric))[metric])
    assert judgment.is_fooled == is_fooled
    assert judgment.sentence.endswith(why)


def test_the_line_for_the_rest_counts_only_metrics_that_judge_and_have_a_score():
    corpus = Corpus({"A": ["a b c"], "B": ["c b a"]}, ["a b c"])
    measured = measure(corpus, configure("rouge1,rouge2,wer,cider,distinct"))
    assert count_fooled(measured.values()) == "1 of 3 metrics is fooled"


def test_no_metric_is_called_fooled_by_two_copies_of_one_text():
    measured = measure(Corpus({"A": ["a b"], "B": ["a  b "]}, ["a b c"]), configure("chrf"))
    assert count_fooled(measured.values()) == ""
    assert "are the same text" in answer_for(measured["chrf"])


def test_the_saved_counts_of_what_catches_a_fault_are_up_to_date():
    saved = [each for each in saved_catchers() if not each.needs_model]
    metrics = configure(each.id for each in saved if not each.is_finding)
    fresh = [each for each in count(metrics, default_kinds()) if any(each.caught.values())]
    assert fresh == saved, "run python -m scripts.count_catchers"
    assert best_catchers("wrong number")[0][0].id == "number"  # a rule comes before a model
    assert {total for _, _, total in best_catchers("sarcasm")} == {len(bundled_cases())}


def test_the_code_to_copy_runs_and_differences_are_explained(wordnet, need_model, capsys):
    need_model("distilbert-base-uncased")
    corpus = Corpus(
        {"a": ['The "schön" car, it\'s\nparked by the old mill today.']},
        [["The schän auto, it's parked by the old mill."]],
    )
    results = run_peers(measure(corpus, configure({peer.metric for peer in PEERS})), "a")
    assert len(results) == len(PEERS)
    for result in results:
        exec(result.code, {})
        assert float(capsys.readouterr().out.split()[-1]) == approx(result.theirs)
    why = {(result.peer.library, result.peer.metric): result.why for result in results}
    assert why["sacrebleu", "bleu"] == "Scale: it multiplies by 100."
    assert why["nltk", "bleu"].startswith("Tokeniser")
    assert "a-z" in why["rouge-score", "rouge1"]
    assert why["bert-score", "bertscore"] == "The same."
