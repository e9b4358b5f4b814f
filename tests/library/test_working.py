"""For every metric: the evidence adds up to the score, and the formulas shown are true."""

import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from metrics import Corpus
from metrics.core.evidence import LinkView
from metrics.evaluation.explanation import explain
from metrics.reports.working import explanation_html
from metrics.scorers.engine import measure
from metrics.scorers.registry import METRICS, configure, default_ids

CORPUS = Corpus(
    {
        "near": [
            "At noon the the boat is leaving <b>. It sails to the big island.",
            "Our bus was late.",
            "yes",
        ],
        "far": ["", "Late was train our, again!", "No, thank you very much"],
    },
    [
        [
            "The ferry leaves at noon. It goes to the large island.",
            "At midday a boat departs for the island.",
        ],
        ["Our train was late again."],
        ["Yes, the man said."],
    ],
    sources=["The ferry leaves at noon. It is red.", "The train was late.", "He agreed."],
)
VARIANTS = [
    {"bleu.smoothing": "add-k", "bleu.penalty": "simple"},
    {"bleu.smoothing": "none", "bleu.order": 2},
    {"meteor.variant": "paper"},
    {"rouge2.references": "pooled", "rouge2.stem": True},
    {"rougeSU.gap": 2, "rougeSU.references": "best"},
    {"exact.order": 2},
    {"bertscore.idf": True, "bertscore.rescale": True},
    {"entailment.against": "source"},
    {"meaning.variant": "fitted"},
]
# COMET's and BLEURT's workings are tested with tiny checkpoints, the pyramid's with its content units, and
# those of answers, numbers and JSON on such text. The judge's is tested with its server.
TESTED_ELSEWHERE = (
    "bleurt",
    "comet",
    "judge",
    "pyramid",
    "correct",
    "number-match",
    "json-valid",
    "json-fields",
)
EVERY_METRIC = [(name, {}) for name in METRICS if name not in TESTED_ELSEWHERE and ":" not in name]


def evaluated(formula):
    python = formula.replace("×", "*").replace("−", "-").replace("^", "**")
    assert re.fullmatch(r"(?:[\d.+\-*/(), ]|exp|ln|min)+", python), formula
    return eval(python, {"exp": math.exp, "ln": math.log})


def check_working(measurement):
    """Returns how many formulas it checked."""
    formulas = 0
    corpus = measurement.corpus
    assert len(measurement.scored_segments)
    for segment in measurement.scored_segments.tolist():
        explanation = explain(measurement, segment, list(corpus.systems))
        assert "<b>." not in explanation_html(explanation, x100=True)
        assert list(explanation.workings) == list(corpus.systems)
        for system, working in enumerate(explanation.workings.values()):
            assert working.score == approx(
                measurement.segment_scores[system, segment], rel=1e-4, abs=1e-5
            )
            for step in (step for step in working.steps if step.formula):
                assert evaluated(step.formula) == approx(step.value, rel=5e-3, abs=1e-3), step
                formulas += 1
    return formulas


@pytest.mark.parametrize(
    ("name", "chosen"), EVERY_METRIC + [(next(iter(v)).split(".")[0], v) for v in VARIANTS]
)
def test_the_working_gives_the_score(name, chosen, need_metric):
    need_metric(name)
    measurement = measure(CORPUS, configure(name, chosen))[name]
    assert len(measurement.scored_segments) == 3
    assert check_working(measurement) > 0 or name == "exact-match"  # it has no arithmetic


TEXTS = st.lists(st.sampled_from("the a cat cats big large The sat . ,".split()), max_size=9).map(
    " ".join
)


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(TEXTS, st.lists(TEXTS.filter(bool), min_size=1, max_size=3)),
        min_size=1,
        max_size=3,
    )
)
def test_the_working_gives_the_score_on_generated_text(segments):
    outputs, references = zip(*segments, strict=True)
    measured = measure(Corpus({"a": outputs}, references), configure(default_ids()))
    scored = [name for name, measurement in measured.items() if not measurement.reason]
    assert "chrf" in scored and "bleu" in scored  # they score any text
    for name in scored:
        check_working(measured[name])


def explained(name, candidate, reference, **chosen):
    metrics = configure(name, {f"{name}.{option}": value for option, value in chosen.items()})
    return explain(measure(Corpus({"a": [candidate]}, [reference]), metrics)[name], 0, ["a"])


@pytest.mark.parametrize(
    ("name", "candidate", "reference", "reason"),
    [
        ("bleu", "a b c x d", "a b c y d", "No 4-gram matches"),
        ("bleu", "yes !", "Heck yes !", "The length penalty took 39%"),  # 1 - exp(1 - 3/2)
        ("bleu", "The Cat sat", "the cat sat", "Only letter case differs"),
        ("rouge1", "man bites dog", "dog bites man", "another order, which this metric cannot see"),
        ("wer", "yes I think so", "yes", "passes 1"),
    ],
)
def test_reasons(name, candidate, reference, reason):
    assert reason in explained(name, candidate, reference).workings["a"].reason


@pytest.mark.parametrize(
    ("name", "candidate", "reference", "links"),
    [
        ("meteor", "red cars ran", "red car", [(0, 0, "match"), (1, 1, "stem")]),
        ("meteor", "car", "auto", [(0, 0, "synonym")]),
        ("ter", "c a b", "a b c", [(0, 2, "shift"), (1, 0, "match"), (2, 1, "match")]),
        ("wer", "a x c d", "a b c", [(0, 0, "match"), (1, 1, "substitute"), (2, 2, "match")]),
        ("ribes", "a c b", "a b c", [(0, 0, "match"), (1, 2, "crossing"), (2, 1, "crossing")]),
        ("rougeL", "a x c", "a c", [(0, 0, "match"), (2, 1, "match")]),
    ],
)
def test_links(name, candidate, reference, links):
    (view,) = explained(name, candidate, reference).workings["a"].views
    assert isinstance(view, LinkView)
    assert sorted((link.here, link.there, link.kind) for link in view.links) == links


def test_anchors_make_a_high_bertscore_read_as_unrelated(need_metric):
    need_metric("bertscore")
    explanation = explained(
        "bertscore",
        "Her uncle collects antique stamps from Peru.",
        "The last ferry leaves at noon.",
    )
    identical, shuffled, unrelated = (anchor.score for anchor in explanation.anchors.values())
    assert approx(1) == identical
    assert identical > shuffled > unrelated > 0.6
    assert explanation.reads_as(explanation.workings["a"].score) == "unrelated"
