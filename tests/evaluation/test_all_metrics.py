"""Which scores the All metrics tab leaves out."""

from metrics import Corpus
from metrics.dashboard.workbench.all_metrics import _would_mislead
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure


def test_a_score_from_a_few_odd_segments_of_prose_is_left_out():
    prose = "The old ferry leaves from the northern pier whenever the morning fog has lifted."
    texts = [prose] * 9 + ["42"]
    measured = measure(Corpus({"a": texts}, texts), configure("chrf,token-f1,number-match"))
    assert len(measured["number-match"].scored_segments) == 1
    assert [name for name, each in measured.items() if _would_mislead(each)] == ["number-match"]
