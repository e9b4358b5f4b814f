"""How pages round scores."""

import pytest

from metrics.reports.brief import brief_score, brief_scores
from metrics.reports.markup import table_html
from metrics.reports.sheet import Heading, Sheet
from metrics.scorers.registry import METRICS


@pytest.mark.parametrize(
    ("metric", "scores", "x100", "shown"),
    [
        ("bleu", [0.3826, 0.5969], False, "0.38 0.60"),
        ("bleu", [0.3826, 0.5969], True, "38 60"),
        ("bleu", [0.5, 0.5, 1.0, 0.0], False, "0.50 0.50 1.00 0.00"),
        ("bertscore", [0.9796, 0.9781], False, "0.980 0.978"),
        ("bleu", [0.9962], False, "0.996"),
        ("bleu", [0.0012, 0.4], True, "0.1 40.0"),
        ("nist", [2.25, 12.6667], True, "2.25 12.7"),
    ],
)
def test_a_third_digit_is_shown_only_where_two_would_mislead(metric, scores, x100, shown):
    written = brief_scores(scores, METRICS[metric].card, x100)
    assert [each.striptags() for each in written] == shown.split()


def test_all_digits_are_in_the_tooltip_and_stay_in_files():
    score = brief_score(0.41837, METRICS["bleu"].card)
    assert score.striptags() == "0.418" and 'title="0.4184"' in score
    sheet = Sheet("Scores", [Heading("BLEU", "fraction")], [[0.41837]])
    assert table_html(sheet).striptags().endswith("0.4184")
    assert table_html(sheet, is_brief=True).striptags().endswith("0.418")
