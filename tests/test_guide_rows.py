"""The Guide's rows and the examples that they link to."""

import pytest

from metrics.dashboard.guide_examples import corpus_of, live_example
from metrics.dashboard.guide_tasks import rows_for, where_to_start
from metrics.dashboard.pair.examples import examples
from metrics.evaluation.recommendations import TASKS, recommendation_for
from metrics.reading.samples import load_sample
from metrics.scorers.engine import measure
from metrics.scorers.registry import METRICS


@pytest.mark.parametrize("task", TASKS)
def test_a_task_lists_its_leaders_and_its_usual_metrics_once_each(task):
    advice = recommendation_for(task)
    rows = rows_for(advice)
    listed = [row for row in rows if row.reasons]
    assert listed and len({row.key for row in rows}) == len(rows)
    assert set(advice.usual) <= {row.key for row in listed}
    assert [row.figure for row in rows if row.figure] == list(advice.ranking)
    for leader in filter(None, [advice.best, advice.best_without_model]):
        assert leader in [row.figure for row in listed] and leader.label in where_to_start(advice)


def test_with_no_reference_every_metric_that_needs_none_is_listed():
    advice = recommendation_for("no reference")
    listed = [row.card for row in rows_for(advice) if row.reasons]
    assert listed[0].name in where_to_start(advice)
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
