import pytest
from pytest import approx

from metrics import as_evaluate_metric, registry

MODULE = """
import datasets
import evaluate


class LengthRatio(evaluate.Metric):
    def _info(self):
        text = datasets.Value("string")
        features = datasets.Features({"predictions": text, "references": text})
        return evaluate.MetricInfo(description="", citation="", features=features)

    def _compute(self, predictions, references):
        return {"ratio": len("".join(predictions)) / len("".join(references)), "texts": len(predictions)}
"""


@pytest.fixture
def evaluate(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_EVALUATE_OFFLINE", "1")
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path / "modules"))
    known = dict(registry.METRICS)
    yield pytest.importorskip("evaluate")
    registry.METRICS.clear()
    registry.METRICS.update(known)


def test_a_local_module_is_scored_like_any_metric(evaluate, cli, write):
    write("length/length.py", MODULE)
    files = "-r", write("r.txt", "ab\nabcdefgh\n"), write("a.txt", "a\nabcdefgh\n")
    results = cli.json(
        "score", *files, "-m", "bleu", "--evaluate", "length", "--segments", "--baseline", "a"
    )["systems"]["a"]
    length = results["evaluate:length"]
    assert (length["score"], length["segments"]) == (approx(9 / 10), [0.5, 1])
    assert "does not average" in length["notes"][0]
    assert length["interval"][0] < length["interval"][1]
    assert results["bleu"]["score"] is not None


def test_ours_combine_in_evaluate(evaluate):
    both = evaluate.combine([as_evaluate_metric("bleu"), as_evaluate_metric("rouge2")])
    result = both.compute(
        predictions=["this movie was awesome too"], references=[["this movie was awesome"]]
    )
    assert [result["bleu"], result["rouge2"], result["rouge2_precision"]] == approx(
        [0.66874, 0.857143, 0.75], abs=1e-5
    )
    single = as_evaluate_metric("bleu", {"bleu.order": 1})
    assert single.compute(predictions=["a b"], references=["a c"])["bleu"] == approx(0.5)


def test_fetch_reports_what_is_ready(cli, need_model):
    need_model("distilbert-base-uncased")
    assert (
        cli.text("fetch", "-m", "bleu,bertscore,wmd") == "Ready: distilbert-base-uncased (268 MB)\n"
    )
