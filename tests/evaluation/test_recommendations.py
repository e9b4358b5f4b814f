import re
from collections import Counter
from pathlib import Path

import pytest
from pytest import approx

from benchmarks import saving_figures
from metrics.evaluation import agreement_figures, recommendations
from metrics.evaluation.agreement_figures import rated_sets
from metrics.evaluation.model_menu import model_menu
from metrics.evaluation.recommendations import TASKS, recommendation_for
from metrics.reading.samples import load_sample
from metrics.scorers.registry import METRICS, configure

BLEU, CHRF, TER, BERTSCORE, DISTINCT = configure("bleu,chrf,ter,bertscore,distinct")


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Saves figures as a benchmark does, to a file of the test's own."""
    path = tmp_path / "figures.json"
    path.write_text('{"version": 1, "sets": {}}')
    monkeypatch.setattr(agreement_figures, "FIGURES_FILE", path)
    monkeypatch.setattr(saving_figures, "FIGURES_FILE", path)
    monkeypatch.setattr(recommendations, "rated_sets", rated_sets.__wrapped__)
    recommendation_for.cache_clear()
    yield lambda name, *figures: saving_figures.save_figures(name, "translation", "", *figures)
    recommendation_for.cache_clear()


def test_metrics_are_ranked_by_their_mean_over_all_the_sets(save):
    save("one", {BLEU: 0.3, CHRF: 0.1, BERTSCORE: 0.2, TER: 0.9, DISTINCT: 0.9})
    save("two", {BLEU: 0.1, CHRF: 0.1, BERTSCORE: 0.1, DISTINCT: 0.9})
    save("two", {BERTSCORE: 0.4})
    found = recommendation_for("translation")
    assert [(each.metric, each.tau) for each in found.ranking] == [
        ("bertscore", approx(0.3)),
        ("bleu", approx(0.2)),
        ("chrf", approx(0.1)),
    ]
    assert found.best_without_model.metric == "bleu"
    assert "2 public sets: Kendall τ 0.30, against 0.10 for chrF" in found.sentence


@pytest.mark.parametrize(
    ("intervals", "start"),
    [
        ({BERTSCORE: (0.19, 0.61), TER: (0.19, 0.41)}, "chrf"),
        ({BERTSCORE: (0.21, 0.59), TER: (0.21, 0.39)}, "bertscore"),
        ({BERTSCORE: (0.19, 0.61), TER: (0.21, 0.39)}, "ter"),
        ({}, "chrf"),
    ],
)
def test_the_usual_metric_gives_way_only_to_an_interval_above_its_own(save, intervals, start):
    save("one", {CHRF: 0.1, BERTSCORE: 0.4, TER: 0.3}, {CHRF: (0.0, 0.2)} | intervals)
    found = recommendation_for("translation")
    assert found.start.metric == start
    assert ("too close to call" in found.sentence) == (start != "bertscore")


def test_a_mean_over_sets_has_an_interval_if_each_set_has(save):
    save("one", {CHRF: 0.2, TER: 0.2}, {CHRF: (0.17, 0.26), TER: (0.1, 0.3)})
    save("two", {CHRF: 0.4, TER: 0.2}, {CHRF: (0.36, 0.48)})
    chrf, ter = recommendation_for("translation").ranking
    # Arms of 0.03 and 0.04 add up to 0.05, and those of 0.06 and 0.08 to 0.1. A mean has half.
    assert (chrf.low, chrf.high) == approx((0.3 - 0.025, 0.3 + 0.05))
    assert ter.low is None


def test_a_narrow_lead_is_called_one_and_a_variant_keeps_its_setting(save):
    save("one", {configure("bertscore", {"bertscore.idf": True})[0]: 0.11, CHRF: 0.1})
    found = recommendation_for("translation")
    assert (found.best.label, found.best.setting) == ("BERTScore (idf)", "bertscore.idf=true")
    assert found.figure_of("bertscore") is None
    assert "too close to call" in found.sentence


def test_the_model_menu_leads_with_the_best_for_the_task_and_offers_each_metric_once(save):
    offered = [each for each in configure("all") if each.card.needs_model]
    translations, replies = load_sample("translation"), load_sample("dialogue")
    save("one", {BERTSCORE: 0.3, CHRF: 0.1})
    advice, *rest = model_menu(translations, offered)
    assert (advice.title, advice.metrics) == ("Best for translation", [BERTSCORE])
    assert Counter(each for group in (advice, *rest) for each in group.metrics) == Counter(offered)
    assert not any(group.evidence for group in model_menu(replies, offered))

    save("one", {CHRF: 0.5})
    recommendation_for.cache_clear()
    advice = model_menu(translations, offered)[0]
    assert advice.metrics == [] and advice.evidence.startswith("chrF agreed best")


def test_where_nothing_was_measured_nothing_is_recommended():
    found = recommendation_for("caption")
    assert found.best is None and found.start is None and "no measure" in found.sentence


def test_the_figures_name_real_metrics_and_are_those_in_the_docs():
    docs = (Path(__file__).parents[2] / "docs" / "benchmarks.md").read_text("utf-8")
    docs = docs.replace("−", "-")
    assert {name for task in TASKS.values() for name in task.usual} <= set(METRICS)
    for rated in rated_sets():
        assert rated.task in TASKS
        for figure in rated.figures:
            settings = dict([figure.setting.split("=")]) if figure.setting else {}
            assert configure(figure.metric, settings)[0].label == figure.label
            assert re.search(rf"\| {re.escape(figure.label)} \|.*[ *]{figure.tau:.4f}", docs)
