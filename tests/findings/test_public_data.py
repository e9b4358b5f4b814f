"""The kinds that need no model, held to their targets and to the figures that the Guide shows."""

import pytest

from benchmarks.finding_data import evouna_wrong
from benchmarks.findings import ANY, rule_figures, wrong_answers
from benchmarks.measuring import public_corpus
from metrics.findings.figures import figures_of
from metrics.findings.search import find


@pytest.fixture(scope="module")
def figures(shared):
    return list(rule_figures())


@pytest.mark.parametrize(
    ("kind", "least"), [("number", 0.92), ("negation", 0.78), ("name", 0.84), ("repetition", 0.98)]
)
def test_demetrs_changes_are_found(figures, kind, least):
    [figure] = [each for each in figures if (each.kind, each.verb) == (kind, "Finds")]
    assert figure.flags.mean() >= least


@pytest.mark.parametrize(
    ("outputs", "most"),
    [("in DEMETR", 0.02), ("TED", 0.05), ("tokenised", 0.009), ("lower-cased", 0.009)],
)
def test_right_translations_are_left_alone(figures, outputs, most):
    [figure] = [each for each in figures if each.kind == ANY and outputs in each.outputs]
    assert figure.flags.mean() <= most


def test_a_kind_that_flags_many_answers_flags_those_that_people_marked_wrong(shared):
    corpus = public_corpus("evouna-nq")
    wrong, findings = evouna_wrong(corpus), find(corpus)
    flags = {kind: findings.flags(kind) for kind in findings.kinds}
    shares = {kind: wrong[each].mean() for kind, each in flags.items() if each.sum() >= 100}
    assert set(shares) == {"number", "name", "refusal"}
    assert min(shares.values()) >= 0.85


def test_the_guides_figures_are_current(figures):
    stale = [each.sentence() for each in figures if each.sentence() not in figures_of(each.kind)]
    stale += [each for kind, each in wrong_answers().items() if each not in figures_of(kind)]
    assert not stale, "Run python -m benchmarks.findings --no-model --save"
