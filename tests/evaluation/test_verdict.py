from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from benchmarks.equal_systems import EqualSystems
from metrics import Corpus
from metrics.core.corpus import RatingCell
from metrics.evaluation.evaluate import evaluate, finding_name
from metrics.evaluation.finding_tests import mcnemar
from metrics.evaluation.first_look import first_look, sample_size
from metrics.evaluation.plan import Plan
from metrics.evaluation.significance import simes
from metrics.findings.findings import Findings
from metrics.findings.model import Finding
from metrics.human.column_metric import measure_column
from metrics.reading.samples import load_sample
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

REFERENCE = "the last ferry leaves the harbour at noon"
FAR, NEAR = "a boat sails at midday", "the last ferry leaves at noon"


def corpus_of(size=40, **outputs):
    return Corpus({name: [text] * size for name, text in outputs.items()}, [REFERENCE] * size)


def findings_in(corpus, kind="number", **segments):
    items = [
        Finding(kind, corpus.system_number(name), segment, None, "differs")
        for name, its_segments in segments.items()
        for segment in its_segments
    ]
    return Findings(corpus, (kind,), tuple(items))


def verdict_on(measurements, findings, **choices):
    """The verdict of these measurements, as if the user had named their metrics."""
    measured = {each.metric.card.id: each for each in measurements}
    metrics = tuple(each.metric for each in measured.values())
    plan = Plan(metrics, headline=tuple(measured), **choices)
    return evaluate(findings.corpus, plan, measured, findings).verdict


def judged(corpus, ids="chrf,bleu", baseline="", **flagged):
    headline = measure(corpus, configure(ids)).values()
    return verdict_on(headline, findings_in(corpus, **flagged), baseline=baseline)


@pytest.mark.parametrize(
    ("a", "b", "flagged", "outcome", "words"),
    [
        (FAR, NEAR, {}, "better", "closer to the references' wording (chrF +"),
        (NEAR, FAR, {}, "worse", "further from the references' wording (chrF −"),
        (NEAR, NEAR, {}, "no clear difference", 'neither it nor "a" has findings'),
        (FAR, NEAR, {"b": range(18)}, "mixed", "but 18 of its 40 outputs have findings, against none"),
        (NEAR, FAR, {"a": range(18)}, "mixed", 'none of its 40 outputs has findings, against 18 for "a"'),
        (NEAR, NEAR, {"b": range(18)}, "mixed", "but 18 of its 40"),
        (NEAR, NEAR, {"a": range(18)}, "no clear difference", "but none of its 40"),
        # Five findings to none have p = 1/16: too few to decide, but enough to contradict.
        (NEAR, NEAR, {"b": range(5)}, "no clear difference", "5 of its 40 outputs have findings"),
        (FAR, NEAR, {"b": range(5)}, "mixed", "could be chance"),
        (FAR, NEAR, {"b": range(2)}, "better", "but 2 of its 40 outputs have findings"),
        # On different outputs these have p = 0.42, yet a lead on overlap cannot outweigh them.
        (FAR, NEAR, {"a": range(5), "b": range(5, 14)}, "mixed", "but 9 of its 40"),
        (NEAR, FAR, {"b": range(5), "a": range(5, 14)}, "mixed", "but 5 of its 40"),
        (NEAR, NEAR, {"a": range(5), "b": range(5, 14)}, "no clear difference", "9 of its 40"),
        (FAR, NEAR, {"a": range(3), "b": range(3, 9)}, "better", "but 6 of its 40"),
        (FAR, NEAR, {"a": range(10), "b": range(10, 24)}, "better", "but 14 of its 40"),
    ],
)  # fmt: skip
def test_outcomes(a, b, flagged, outcome, words):
    verdict = judged(corpus_of(a=a, b=b), **flagged)
    assert [each.outcome for each in verdict.systems] == [None, outcome]
    assert words in verdict.sentence
    assert verdict.sentence == verdict.systems[1].sentence


def test_a_few_findings_among_many_outputs_are_mentioned_but_do_not_contradict():
    verdict = judged(corpus_of(500, a=FAR, b=NEAR), b=range(5))
    assert verdict.systems[1].outcome == "better"
    assert "but 5 of its 500 outputs have findings" in verdict.sentence


def test_overlap_alone_claims_only_wording():
    verdict = judged(corpus_of(a=FAR, b=NEAR), None)
    assert verdict.evidence.is_meaning_unchecked
    assert verdict.sentence.endswith("meaning is unchecked.")
    assert "better" not in verdict.sentence


def test_a_metric_of_meaning_can_contradict_the_wording():
    corpus = corpus_of(a=FAR, b=NEAR)
    (chrf,) = measure(corpus, configure("chrf")).values()
    rows = np.ones((2, 40, 2))
    rows[1, :, 0] = 0.25
    entailment = replace(chrf, metric=configure("entailment")[0], rows=rows)
    verdict = verdict_on([chrf, entailment], findings_in(corpus))
    assert (verdict.systems[1].outcome, verdict.evidence.is_meaning_unchecked) == ("mixed", False)
    assert "but does worse on meaning (Entailment −75.0 points)" in verdict.sentence
    assert len(verdict.systems[1].regressed) == 40


def test_overlap_metrics_that_conflict_are_mixed():
    corpus = Corpus({"a": ["a b c"] * 20, "b": ["d c b a"] * 20}, ["a b c d"] * 20)
    assert judged(corpus, "rouge1,rouge2").systems[1].outcome == "mixed"


def test_many_overlap_metrics_that_agree_weigh_as_one():
    # Seven wins in seven have p = 1/64. That passes beside the findings, but not beside 18 more.
    assert judged(corpus_of(7, a=FAR, b=NEAR), None).systems[1].outcome == "better"


@pytest.mark.parametrize(("higher_is_better", "outcome"), [(True, "better"), (False, "mixed")])
def test_a_column_votes_in_its_direction(higher_is_better, outcome):
    cells = [RatingCell("cost", at, text, name) for at in range(9) for name, text in ("a1", "b3")]
    corpus = Corpus({"a": [FAR] * 9, "b": [NEAR] * 9}, [REFERENCE] * 9, ratings=cells)
    measured = measure(corpus, configure("chrf"))
    measured["column:cost"] = measure_column(corpus, "cost", higher_is_better)
    verdict = verdict_on(measured.values(), findings_in(corpus))
    assert verdict.systems[1].outcome == outcome
    assert "cost (your column) by 2" in verdict.sentence


def test_findings_never_outvote_a_column_and_a_partial_column_has_no_vote():
    cells = [RatingCell("mark", at, text, name) for at in range(40) for name, text in ("a1", "b3")]
    for rated, outcome in [(cells, "better"), (cells[:40], "no clear difference")]:
        corpus = Corpus({"a": [FAR] * 40, "b": [FAR] * 40}, [REFERENCE] * 40, ratings=rated)
        column = measure_column(corpus, "mark")
        verdict = verdict_on([column], findings_in(corpus, b=range(30)))
        assert (verdict.question, verdict.systems[1].outcome) == ("own", outcome)
    assert "its score is partial" in verdict.sentence and column.title.endswith("(partial)")


def test_a_sure_gap_in_wording_that_people_would_not_see_is_no_clear_difference():
    long = " ".join([REFERENCE] * 6)
    verdict = judged(Corpus({"a": [long + "."] * 40, "b": [long] * 40}, [long] * 40), "chrf")
    assert verdict.systems[1].outcome == "no clear difference"
    assert "(+0.10 points, p = 0.001; people seldom see a gap under 1.5 points)" in verdict.sentence


@pytest.mark.parametrize(("flagged", "regressed"), [([0], (39,)), (range(18), (*range(18), 39))])
def test_improved_and_regressed_follow_the_findings_only_where_those_had_a_say(flagged, regressed):
    corpus = Corpus({"a": [FAR] * 39 + [REFERENCE], "b": [NEAR] * 40}, [REFERENCE] * 40)
    b = judged(corpus, b=flagged).systems[1]
    assert (b.regressed, len(b.improved)) == (regressed, 40 - len(regressed))


def test_marking_findings_as_fine_changes_the_verdict():
    corpus = corpus_of(a=FAR, b=NEAR)
    findings = findings_in(corpus, b=range(18))
    headline = measure(corpus, configure("chrf")).values()
    fine = tuple(finding_name(each, corpus) for each in findings.items)
    assert verdict_on(headline, findings, fine=fine).systems[1].outcome == "better"


def test_the_opening_sentence_for_one_system_and_for_no_references():
    assert judged(corpus_of(a=REFERENCE), a=[3]).sentence == (
        '"a" scores 100.0 points on chrF and 100.0 points on BLEU, and 1 of its 40 outputs has findings.'
    )
    unreferenced = Corpus({"a": [FAR] * 20, "b": [NEAR] * 20}, [[]] * 20)
    verdict = judged(unreferenced, "distinct,chrf", b=range(9))
    assert (verdict.systems[1].outcome, verdict.title) == ("worse", "Worse on findings:")
    assert verdict.sentence.startswith(
        '"b" was not scored for quality (there are no references), and 9 of its 20'
    )


def test_many_systems_with_no_references_are_not_called_equal_in_quality():
    unreferenced = Corpus({name: [FAR] * 20 for name in "abc"}, [[]] * 20)
    assert judged(unreferenced, "distinct,chrf").sentence == (
        'Against the baseline "a": "b" and "c" show no clear difference in findings; '
        "quality was not scored (there are no references)."
    )


def test_one_flagged_output_does_not_contradict_a_lead():
    assert judged(corpus_of(10, a=FAR, b=NEAR), b=[0]).systems[1].outcome == "better"


def test_a_lead_on_meaning_outweighs_a_gap_in_findings_that_could_be_chance():
    corpus = corpus_of(a=FAR, b=NEAR)
    (chrf,) = measure(corpus, configure("chrf")).values()
    rows = np.ones((2, 40, 2))
    rows[0, :, 0] = 0.25
    entailment = replace(chrf, metric=configure("entailment")[0], rows=rows)
    findings = findings_in(corpus, a=range(5), b=range(5, 14))
    assert verdict_on([chrf, entailment], findings).systems[1].outcome == "better"


@pytest.mark.parametrize("size", [1, 5])
def test_a_tiny_corpus_says_that_it_is_too_small(size):
    verdict = judged(corpus_of(size, a=FAR, b=NEAR))
    assert verdict.systems[1].outcome == "no clear difference"
    assert f"a test needs more than {size} segment" in verdict.sentence


@pytest.mark.parametrize("copies", [9, 40])
def test_many_systems_are_ranked_and_each_has_its_verdict(copies):
    outputs = {f"far {n}": FAR for n in range(copies)}
    corpus = corpus_of(base=NEAR, faulty=REFERENCE, **outputs)
    verdict = judged(corpus, "rouge1", faulty=range(18))
    # NEAR has 6 of the reference's 8 words, and nothing else: F = 12/14. FAR has 1 in 5: 2/13.
    assert verdict.sentence.startswith(
        "Closest to the references' wording (ROUGE-1 points; meaning is unchecked): "
        '"faulty" 100.0; "base" 85.7; "far 0" 15.4, not separable from "far 1"; '
    )
    assert verdict.sentence.endswith(
        f'then {copies - 3} more. "faulty" scores higher than "base" but has more outputs with findings.'
    )
    assert [each.outcome for each in verdict.systems] == [None, "mixed", *["worse"] * copies]


@pytest.mark.parametrize("baseline", ["prompt_a", "prompt_b"])
def test_the_support_sample_is_mixed(baseline):
    corpus = load_sample("support")
    verdict = evaluate(corpus, Plan(tuple(configure()), baseline)).verdict
    assert {each.outcome for each in verdict.systems} == {None, "mixed"}
    assert [each.flagged for each in verdict.systems] == [0, 16]


@pytest.mark.slow
@pytest.mark.parametrize("size", [8, 40])
def test_equal_systems_seldom_get_a_verdict(size):
    assert EqualSystems(load_sample("support")).false_verdicts(size, 400) <= 0.06


@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=60))
def test_mcnemar_equals_scipys_binomial_test(pairs):
    ours, theirs = np.array([(True, False), *pairs]).T
    expected = stats.binomtest(int((ours > theirs).sum()), int((ours != theirs).sum())).pvalue
    assert mcnemar(ours, theirs) == approx(expected)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=8))
def test_simes_equals_the_least_of_scipys_benjamini_hochberg(p_values):
    assert simes(p_values) == approx(np.min(stats.false_discovery_control(p_values)))


@pytest.mark.slow
def test_a_first_look_is_a_marked_verdict_on_a_random_sample_with_its_findings():
    references = [
        f"Ferry {n} leaves the old stone pier at noon, in any weather." for n in range(9000)
    ]
    # Only the second half refuses, so the first segments would be a misleading sample.
    refusing = [*references[:4500], *["I'm sorry, but I can't help with that."] * 4500]
    corpus = Corpus({"a": references, "b": refusing}, references)
    plan = Plan(tuple(configure()))
    look = first_look(corpus, plan)
    sampled, judged = len(look.evaluation.corpus), look.evaluation.verdict.systems[1]
    assert sampled < 3000 and f"a random {sampled:,} of the 9,000 segments" in look.caveat
    assert judged.outcome == "worse"
    assert judged.findings["refusal"] / sampled == pytest.approx(0.5, abs=0.04)
    assert sample_size(corpus.with_segments(range(3000)), plan) == 0


def test_a_first_look_with_a_model_asks_about_meaning_on_a_smaller_sample(need_metric):
    need_metric("bertscore")
    references = [f"Ferry {n} leaves the old stone pier at noon." * 5 for n in range(200)]
    corpus = Corpus({"a": references, "b": ["We had soup for lunch." * 10] * 200}, references)
    plan = Plan(tuple(configure("all")))
    assert sample_size(corpus, plan) == 0
    look = first_look(corpus, plan, configure("bertscore"))
    verdict = look.evaluation.verdict
    assert len(look.evaluation.corpus) == 50
    assert (verdict.evidence.question, verdict.systems[1].outcome) == ("meaning", "worse")
