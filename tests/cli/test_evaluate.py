import json
from pathlib import Path

import jiwer
import pytest
import sacrebleu
from pytest import approx

from metrics import Corpus, as_evaluate_metric, score
from metrics.scorers import registry

pytestmark = pytest.mark.slow  # evaluate takes seconds to import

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
    assert "does not average" in length["notes"][-1]
    assert length["interval"][0] < length["interval"][1]
    assert results["bleu"]["score"] is not None


@pytest.fixture
def module(evaluate, write, monkeypatch):
    """Writes a module around the body of its _compute. `calls` gets the size of each call."""
    compute = evaluate.EvaluationModule.compute

    def counted(self, **inputs):
        """evaluate appends to this docstring."""
        write_module.calls.append(len(inputs["predictions"]))
        return compute(self, **inputs)

    def write_module(name, parameters, body, more='"references": text'):
        code = MODULE.replace('"references": text', more).partition("    def _compute")[0]
        write(f"{name}/{name}.py", f"{code}    def _compute(self, {parameters}):\n        {body}\n")
        return str(Path(name).resolve())

    write_module.calls = []
    monkeypatch.setattr(evaluate.EvaluationModule, "compute", counted)
    return write_module


REFERENCES = ["the boat leaves at noon today", "our train was late again", "it rains a lot here"]
GOOD = ["the boat leaves at noon", "our train was late again", "it rains here"]
BAD = ["a ship goes at noon", "the bus was early", "it is dry"]
SEVERAL = '"references": datasets.Sequence(text)'


@pytest.fixture
def scored(cli, write):
    def run(*words, references=REFERENCES):
        lines = [
            json.dumps({"source": f"source {at}", "references": each, "good": good, "bad": bad})
            for at, (each, good, bad) in enumerate(zip(references, GOOD, BAD, strict=True))
        ]
        systems = cli.json("score", write("data.jsonl", "\n".join(lines)), "-m", "bleu", *words)[
            "systems"
        ]
        results = [list(systems[name].values())[-1] for name in ("good", "bad")]
        assert results[0]["reason"] is None
        return results

    return run


def test_wer_is_better_when_lower_and_is_called_once_for_each_system(module, scored):
    wer = module(
        "wer", "predictions, references", 'return __import__("jiwer").wer(references, predictions)'
    )
    good, bad = scored("--evaluate", wer)
    assert [good["score"], bad["score"]] == approx(
        [jiwer.wer(REFERENCES, each) for each in (GOOD, BAD)]
    )
    assert (module.calls, good["notes"]) == ([3, 3], [])
    assert not registry.METRICS["evaluate:wer"].card.higher_is_better
    good, _ = scored("--evaluate", wer, "--segments")
    assert good["segments"] == approx(list(map(jiwer.wer, REFERENCES, GOOD)))


def test_an_unknown_direction_is_admitted_and_can_be_given(module, scored, cli):
    own = module("own", "predictions, references", "return len(predictions)")
    assert "own,better=lower" in scored("--evaluate", own)[0]["notes"][0]
    assert scored("--evaluate", f"{own},better=lower")[0]["notes"] == []
    assert registry.METRICS["evaluate:own"].card.direction == "lower"
    assert "higher or lower" in cli.refusal("score", "data.jsonl", "--evaluate", f"{own},better=up")


def test_listed_scores_need_no_call_for_each_segment(module, scored):
    body = 'sizes = list(map(len, predictions)); return {"mean_score": sum(sizes) / len(sizes), "scores": sizes}'
    good, _ = scored(
        "--evaluate",
        module("listed", "predictions, references", body),
        "--segments",
        "--baseline",
        "bad",
    )
    assert good["segments"] == list(map(len, GOOD))
    assert module.calls == [3, 3]


def test_options_and_sources_reach_the_module(module, scored):
    body = 'return sum(weights) * len("".join(sources)) * (unit == "letters") * loud'
    own = module(
        "own",
        "predictions, references, sources, weights, unit, loud",
        body,
        '"references": text, "sources": text',
    )
    good, _ = scored(
        "--evaluate", f"{own},weights=[1,2],unit=letters", "--set", "evaluate:own.loud=true"
    )
    assert good["score"] == 3 * len("source 0source 1source 2")
    assert "|weights:[1, 2]|unit:letters|loud:true|" in good["signature"]


UNEVEN = [[REFERENCES[0], "at noon it goes"], [REFERENCES[1]], [REFERENCES[2]]]
EVENLY = "assert len(set(map(len, references))) == 1; "


def test_uneven_references_give_sacrebleus_own_score(module, scored):
    body = (
        EVENLY
        + 'return __import__("sacrebleu").corpus_ter(predictions, list(zip(*references))).score'
    )
    good, _ = scored(
        "--evaluate", module("ter", "predictions, references", body, SEVERAL), references=UNEVEN
    )
    expected = sacrebleu.corpus_ter(GOOD, [REFERENCES, [UNEVEN[0][1], None, None]]).score
    assert (good["score"], good["notes"]) == (approx(expected), [])


def test_a_module_that_takes_no_gaps_gets_repeats_and_a_note(module, scored):
    body = EVENLY + "return max(len(each) for texts in references for each in texts)"
    good, _ = scored(
        "--evaluate", module("chrf", "predictions, references", body, SEVERAL), references=UNEVEN
    )
    assert good["score"] == len(REFERENCES[0])
    assert "some were repeated" in good["notes"][0]


def test_ours_take_sources_and_uneven_references(evaluate):
    inputs = {
        "predictions": ["a b", "c"],
        "references": [["a b", "a"], ["c d"]],
        "sources": ["a b c", "c e"],
    }
    expected = score(
        Corpus({"a": inputs["predictions"]}, inputs["references"], sources=inputs["sources"]),
        metrics="sari",
    )
    assert as_evaluate_metric("sari").compute(**inputs)["sari"] == expected["sari"].score > 0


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
