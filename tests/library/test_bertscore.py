import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import bert_score
import numpy as np
import pytest
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from tiny_checkpoints import making

from metrics import Corpus, score
from metrics.scorers.learned.cache import BoundedCache
from metrics.scorers.learned.encoder_facts import SHAPES, facts_for, published_layers
from metrics.scorers.registry import configure

MODEL = "distilbert-base-uncased"
WORDS = "the ferry boat leaves departs at noon unbelievably late , . Harbour 1984".split()
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=9).map(" ".join)


@pytest.fixture(scope="module")
def tool(need_model):
    folder = need_model(MODEL)
    baselines = Path(bert_score.__file__).parent / f"rescale_baseline/en/{MODEL}.tsv"
    return bert_score.BERTScorer(
        str(folder), num_layers=5, lang="en", nthreads=0, baseline_path=str(baselines)
    )


@settings(max_examples=15)
@given(
    st.lists(st.tuples(TEXTS, st.lists(TEXTS, min_size=1, max_size=3)), min_size=1, max_size=3),
    st.booleans(),
    st.booleans(),
)
def test_equals_bert_score(tool, segments, idf, rescale):
    # A reference with no word in common with the others keeps every idf sum above 0.
    candidates, references = map(list, zip(*segments, ("quiet", ["silence"]), strict=True))
    tool._idf, tool._rescale_with_baseline, tool._idf_dict = idf, rescale, None
    if idf:
        tool.compute_idf([text for each in references for text in each])
    precision, recall, f = (each.numpy() for each in tool.score(candidates, references))
    result = score(
        candidates,
        references,
        "bertscore",
        {
            "bertscore.idf": idf,
            "bertscore.rescale": rescale,
            "bertscore.model": MODEL,
            "bertscore.language": "en",
        },
    )["bertscore"]
    assert result.segments == approx(f, abs=2e-5)
    assert list(result.parts.values()) == approx([precision.mean(), recall.mean()], abs=2e-5)


def test_the_table_of_layers_is_bert_scores():
    assert published_layers() == bert_score.utils.model2layers
    assert set(SHAPES) <= set(published_layers())


@pytest.mark.parametrize(
    ("model", "layer"),
    [
        ("microsoft/deberta-xlarge-mnli", 40),
        ("bert-base-chinese", 8),
        ("google-bert/bert-base-chinese", 8),
        ("roberta-large-mnli", 19),
        ("FacebookAI/roberta-large-mnli", 19),
    ],
)
def test_a_listed_model_gets_its_layer_and_no_note(model, layer):
    metric = configure("bertscore", {"bertscore.model": model})[0]
    assert metric.signature_fields(2)["layer"] == layer
    assert metric.corpus_notes(Corpus({"a": ["x"]}, ["x"])) == []


def test_baselines_are_those_that_bert_score_reads():
    table = Path(bert_score.__file__).parent / "rescale_baseline/zh/bert-base-chinese.tsv"
    row = next(row for row in csv.DictReader(table.read_text().splitlines()) if row["LAYER"] == "8")
    assert facts_for("bert-base-chinese").baselines == {"zh": [float(row[key]) for key in "PRF"]}


def test_a_folders_name_counts_before_its_shape(tmp_path):
    for name, layer in (("roberta-large-mnli", 19), ("mine", 17)):
        transformers.RobertaConfig(num_hidden_layers=24, vocab_size=50265).save_pretrained(
            tmp_path / name
        )
        assert facts_for(str(tmp_path / name)).layer == layer


@pytest.mark.parametrize("kind", ["bart", "t5"])
def test_only_the_encoder_of_an_encoder_decoder_is_used(kind, tmp_path):
    folder = tmp_path / kind
    torch.manual_seed(0)
    if kind == "bart":
        sizes = {
            f"{side}_{name}": 4
            for side in ("encoder", "decoder")
            for name in ("layers", "ffn_dim", "attention_heads")
        }
        config = transformers.BartConfig(vocab_size=130, d_model=16, init_std=0.3, **sizes)
        marks = {"cls_token": "<s>", "sep_token": "</s>"}
    else:
        config = transformers.T5Config(vocab_size=130, d_model=16, d_kv=4, d_ff=8, num_layers=4)
        marks = {}
    transformers.AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(making.HERE / "xlm-roberta-tokenizer.json"),
        pad_token="<pad>",
        model_max_length=64,
        **marks,
    ).save_pretrained(folder)
    candidates, references = making.OUTPUTS[:3], making.REFERENCES[:3]
    theirs = bert_score.BERTScorer(str(folder), num_layers=2, nthreads=0).score(
        candidates, references
    )[2]
    chosen = {"bertscore.model": folder, "bertscore.layer": 2}
    ours = score([*candidates, ""], [*references, "Yes!"], "bertscore", chosen)["bertscore"]
    assert ours.segments == approx([*theirs.tolist(), 0], abs=1e-5), ours.reason


def test_a_folder_finds_the_same_layer_and_baseline(need_model, tmp_path):
    shutil.copytree(need_model(MODEL), tmp_path / "mine")
    for model in (f"distilbert/{MODEL}", tmp_path / "mine"):
        chosen = {"bertscore.model": model, "bertscore.rescale": True}
        result = score("we sail at dawn", "we leave at dawn", "bertscore", chosen)["bertscore"]
        assert result.score == approx(0.796662, abs=1e-4)
        assert result.label == "BERTScore (rescaled)"


@pytest.mark.parametrize(
    ("reference", "is_english"),
    [
        ("Heck yes!", True),
        ("a red auto", True),
        ("The café in Zürich was closed.", True),
        ("Orejuela appeared calm", True),
        ("Der Zug kommt heute nicht.", False),
        ("le café est fermé cet été", False),
        ("Huomenna sataa lunta koko päivän", False),
        ("поезд уходит в полдень", False),
        ("他昨天坐火车去上海", False),
    ],
)
def test_the_language_picks_the_model(reference, is_english):
    metric = configure("bertscore")[0].fitted_to(Corpus({"a": ["x"]}, [reference]))
    assert metric.model == (MODEL if is_english else "bert-base-multilingual-cased")


def test_idf_on_one_reference_gives_a_reason(need_model):
    need_model(MODEL)
    assert (
        "several references"
        in score("a b", "a c", "bertscore", {"bertscore.idf": True})["bertscore"].reason
    )


@pytest.mark.slow
def test_without_a_network_the_rest_works_and_bertscore_says_what_it_needs(tmp_path, write):
    write("ref.txt", "a red car")
    write("a.txt", "a red auto")
    root = str(Path(__file__).parents[2])
    offline = {
        **os.environ,
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "PYTHONPATH": root,
    }
    command = [
        sys.executable,
        "-m",
        "metrics",
        "score",
        "-r",
        "ref.txt",
        "a.txt",
        "-m",
        "meteor,bertscore",
        "--format",
        "json",
    ]
    results = json.loads(
        subprocess.run(command, env=offline, capture_output=True, check=True).stdout
    )["systems"]["a"]
    assert results["meteor"]["score"] == approx(0.981481, abs=1e-6)
    assert results["bertscore"]["score"] is None
    assert MODEL in results["bertscore"]["reason"]
    assert "could not be downloaded" in results["bertscore"]["reason"]


def test_the_cache_computes_each_key_once_and_stays_within_its_size():
    cache, asked = BoundedCache(250, lambda key, value: value.nbytes), []

    def compute(keys):
        asked.extend(keys)
        return [np.zeros(100, dtype=np.uint8) for _ in keys]

    for keys in ("aab", "a", "c", "ab"):
        assert len(cache.get_all("model", keys, compute)) == len(keys)
    assert asked == ["a", "b", "c", "b"]
    assert cache.bytes == 200
