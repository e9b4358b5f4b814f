"""The Guide's rows and the examples that they link to."""

import pytest

from metrics.dashboard.guide_examples import corpus_of, link_to_variant, live_example
from metrics.dashboard.guide_rows import rows_for, where_to_start
from metrics.dashboard.pair.examples import examples
from metrics.dashboard.pair.links import unpacked
from metrics.evaluation.recommendations import TASKS, recommendation_for
from metrics.reading.samples import load_sample
from metrics.scorers.engine import measure
from metrics.scorers.registry import METRICS, configure


@pytest.mark.parametrize("task", TASKS)
def test_a_task_lists_its_leaders_and_its_usual_metrics_once_each(task):
    advice = recommendation_for(task)
    rows = rows_for(advice)
    listed = [row for row in rows if row.is_prominent]
    assert listed and len({row.key for row in rows}) == len(rows)
    assert set(advice.usual) <= {row.key for row in listed}
    assert {row.figure for row in rows if row.figure} == set(advice.ranking)
    assert {advice.best, advice.best_without_model} - {None} <= {row.figure for row in listed}
    assert f"tart with {listed[0].label}" in where_to_start(advice)[0]


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("chosen", [{}, {"meaning.variant": "fitted", "bleu.order": 2}])
def test_try_it_opens_the_variant_that_a_row_names_whatever_the_user_has_set(task, chosen):
    for row in rows_for(recommendation_for(task)):
        query = link_to_variant(row.card, task, row.setting, chosen).query
        if row.figure and "metric" in query:
            if "pair" in query:
                settings = unpacked(query["pair"]).settings
            else:
                settings = examples("compare")[query["example"]].settings | chosen
            assert configure(query["metric"], settings)[0].label == row.label


def test_with_no_reference_every_metric_that_needs_none_is_listed():
    advice = recommendation_for("no reference")
    listed = [row.card for row in rows_for(advice) if row.is_prominent]
    assert listed[0].name in where_to_start(advice)[0]
    needing_none = {name for name, kind in METRICS.items() if not kind.card.needs_references}
    assert {card.id for card in listed} >= needing_none


@pytest.mark.parametrize("task", ["", *TASKS])
def test_each_metrics_example_suits_it_and_gets_a_score(task):
    cards = [kind.card for kind in METRICS.values()]
    if task:
        cards = [row.card for row in rows_for(recommendation_for(task))]
    for card in cards:
        query, metric = live_example(card, task).query, METRICS[card.id]()
        if "run" in query:
            assert len(load_sample(query["run"].removeprefix("sample-"))) >= card.fewest_segments
        elif query:
            corpus = corpus_of(examples("compare")[query["example"]])
            assert metric.suits(corpus), card.id
            if not card.needs_model:
                assert measure(corpus, [metric])[card.id].reason is None, card.id
