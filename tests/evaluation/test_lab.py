import json
from collections import Counter

import pytest
import sacrebleu
from pytest import approx

from metrics import Corpus, InputError
from metrics.core.file import File
from metrics.findings.registry import default_kinds
from metrics.lab.breaker import broken_versions, notices
from metrics.lab.cases import FailureCase, bundled_cases, read_cases, write_cases
from metrics.lab.catchers import best_catchers, count, saved_catchers
from metrics.lab.fooling import headline, judgment_of
from metrics.lab.libraries import PEERS, run_peers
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
        ("with_other_number", "Take 2 pills.", "Take 9 pills."),
        ("with_other_number", "Two dogs barked.", "Seven dogs barked."),
        ("with_other_number", "It rained.", "It rained 17 times."),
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


def test_unigram_rouge_misses_a_shuffle_and_notices_a_cut():
    noticed = notices(
        measure(broken_versions("The big dog ran to the old gate."), configure("rouge1"))["rouge1"]
    )
    assert (noticed["Shuffled"], noticed["Truncated"]) == (False, True)


@pytest.mark.parametrize(
    ("metric", "candidates", "is_fooled", "why"),
    [
        ("rouge1", ["a b x", "a y z"], False, "A beats the bad B."),
        ("wer", ["a b x", "a y z"], False, "A beats the bad B."),  # 1 edit against 2
        ("wer", ["a y z", "a b x"], True, "the bad B beats A."),
        ("rouge1", ["a b c", "c b a"], True, "the bad B ties with A."),
        ("rouge2", ["x y", "y z"], True, "it gives all of them 0."),
        ("rouge1", ["a b c", "x y z", "a b x"], True, "the bad C beats B."),
    ],
)
def test_a_metric_is_fooled_unless_every_good_candidate_wins(metric, candidates, is_fooled, why):
    corpus = Corpus(
        {name: [text] for name, text in zip("ABC", candidates, strict=False)}, ["a b c"]
    )
    judgment = judgment_of(measure(corpus, configure(metric))[metric])
    assert judgment.is_fooled == is_fooled
    assert judgment.why.endswith(why)


def test_the_headline_counts_only_metrics_that_judge_and_have_a_score():
    corpus = Corpus({"A": ["a b c"], "B": ["c b a"]}, ["a b c"])
    measured = measure(corpus, configure("rouge1,rouge2,wer,cider,distinct"))
    assert headline(corpus, list(measured.values())).startswith("1 of 3 metrics is fooled")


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
