"""COMET and BLEURT on tiny checkpoints, against what their own packages made of the same ones."""

import json
import shutil
import sys
from types import ModuleType

import pytest
import torch
from pytest import approx
from safetensors.torch import load_file, save_file
from test_working import check_working
from tiny_checkpoints.making import (
    BLEURTS,
    COMETS,
    HERE,
    OUTPUTS,
    REFERENCES,
    SOURCES,
    write_bleurt,
    write_comet,
)

from metrics import Corpus, score
from metrics.scorers.engine import measure
from metrics.scorers.learned.comet_network import CometNetwork
from metrics.scorers.learned.costs import cost_of
from metrics.scorers.registry import configure

THEIRS = json.loads((HERE / "scores.json").read_text())  # from tiny_checkpoints/freeze.py
TRANSLATIONS = Corpus({"a": OUTPUTS}, REFERENCES, sources=SOURCES)


def rated(name, folder, corpus=TRANSLATIONS):
    return score(corpus, metrics=name, settings={f"{name}.model": folder})[name]


@pytest.fixture
def comet(tmp_path):
    return write_comet(tmp_path, "wmt22")


def resave(folder, change):
    path = folder / "checkpoints/model.ckpt"
    saved = torch.load(path)
    change(saved)
    torch.save(saved, path)


@pytest.mark.parametrize("name", COMETS)
def test_comet_equals_the_official_package(name, tmp_path):
    result = rated("comet", write_comet(tmp_path, name))
    assert result.segments == approx(THEIRS[name], abs=2e-6), result.reason
    assert result.label == f"COMET ({name}, unchecked)"
    assert "unchecked against published values" in result.notes[0]
    assert "|revision:local-" in result.signature
    assert "In segment 4: The output is empty" in " ".join(result.notes)
    assert "In segment 5: A text is longer" in " ".join(result.notes)


def test_the_best_reference_counts_and_the_working_shows_it(comet):
    def corpus(references):
        return Corpus({"a": OUTPUTS[:1], "b": ["<b>."]}, [references], sources=SOURCES[:1])

    metrics = configure("comet", {"comet.model": comet})
    alone = [measure(corpus([each]), metrics)["comet"].scores for each in REFERENCES[:3]]
    together = measure(corpus(REFERENCES[:3]), metrics)["comet"]
    assert together.scores == approx([max(each) for each in zip(*alone, strict=True)], abs=1e-6)
    check_working(together)


def test_comet_encodes_each_text_once(comet, monkeypatch):
    seen, embed = [], CometNetwork._embed
    monkeypatch.setattr(
        CometNetwork, "_embed", lambda self, texts: seen.extend(texts) or embed(self, texts)
    )
    corpus = Corpus({"a": OUTPUTS, "b": REFERENCES}, REFERENCES, sources=SOURCES)
    measure(corpus, configure("comet", {"comet.model": comet}))
    assert sorted(seen) == sorted(SOURCES + OUTPUTS + REFERENCES)


def test_comet_needs_sources_and_downloads_nothing_without_them(comet):
    bare = Corpus({"a": OUTPUTS}, REFERENCES)
    assert score(bare, metrics="comet")["comet"].reason == "COMET needs sources."
    assert cost_of(bare, configure("comet")).downloads == {}
    gap = rated("comet", comet, Corpus({"a": OUTPUTS}, REFERENCES, sources=["", *SOURCES[1:]]))
    assert gap.segments == approx([None, *THEIRS["wmt22"][1:]], abs=2e-6)


def test_a_folder_with_its_own_tokenizer_needs_no_other(comet, tmp_path):
    shutil.copytree(tmp_path / "encoder", comet, dirs_exist_ok=True)
    shutil.rmtree(tmp_path / "encoder")
    (comet / "checkpoints/model.ckpt").rename(comet / "checkpoints/epoch=1.ckpt")
    assert rated("comet", comet).segments == approx(THEIRS["wmt22"], abs=2e-6)


def test_loading_a_checkpoint_runs_none_of_its_code(comet, tmp_path):
    marker = tmp_path / "ran"

    class LeavesAMarker:
        def __reduce__(self):
            return open, (str(marker), "w")

    resave(comet, lambda saved: saved.update(callbacks=LeavesAMarker()))
    with (comet / "hparams.yaml").open("a") as file:
        file.write(f"extra: !!python/object/apply:builtins.open ['{marker}', w]\n")
    assert "could run code" in rated("comet", comet).reason
    assert not marker.exists()


def test_lightnings_own_kind_of_dict_is_read_without_lightning(comet, monkeypatch):

    kind = type("AttributeDict", (dict,), {"__module__": "lightning_fabric.utilities.data"})
    with monkeypatch.context() as patch:
        for name in ("lightning_fabric", "lightning_fabric.utilities", kind.__module__):
            patch.setitem(sys.modules, name, ModuleType(name))
        sys.modules[kind.__module__].AttributeDict = kind
        resave(comet, lambda saved: saved.update(hyper_parameters=kind(saved["hyper_parameters"])))
    assert rated("comet", comet).segments == approx(THEIRS["wmt22"], abs=2e-6)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda saved: saved["state_dict"].pop("estimator.ff.6.weight"), "no weights for 'estimator"),
        (lambda saved: saved["state_dict"].pop("encoder.model.embeddings.LayerNorm.bias"), "no weights"),
        (lambda saved: saved["hyper_parameters"].update(pool="max"), "pool: max"),
        (lambda saved: saved.pop("state_dict"), "not a COMET checkpoint"),
    ],
)  # fmt: skip
def test_a_checkpoint_that_cannot_be_run_as_saved_gives_no_score(change, cause, comet):
    resave(comet, change)
    assert cause in rated("comet", comet).reason


def test_other_models_do_not_pass_for_comet_nor_comet_for_them(comet, tmp_path):
    assert "not a COMET checkpoint" in rated("comet", write_bleurt(tmp_path, "BLEURT-20")).reason
    assert "only the metric comet" in rated("bleurt", comet).reason
    (comet / "hparams.yaml").write_text(
        (comet / "hparams.yaml").read_text().replace("regression_metric", "unified_metric")
    )
    assert "COMET's unified_metric" in rated("comet", comet).reason


@pytest.mark.parametrize("name", BLEURTS)
def test_bleurt_equals_bleurt_pytorch(name, tmp_path):
    result = rated("bleurt", write_bleurt(tmp_path, name))
    assert result.segments == approx(THEIRS[name], abs=2e-6), result.reason


def test_bleurt_without_its_pooler_gives_no_score(tmp_path):
    path = write_bleurt(tmp_path, "BLEURT-20") / "model.safetensors"
    save_file({k: v.clone() for k, v in load_file(path).items() if "pooler" not in k}, path)
    assert "no weights for rembert.pooler" in rated("bleurt", path.parent).reason


def test_bleurt_says_when_its_checkpoint_knows_only_english():
    german = Corpus({"a": ["Der Zug kommt nicht."]}, ["Der Zug kommt heute nicht."])
    default, multilingual = (
        configure("bleurt", each)[0] for each in ({}, {"bleurt.model": "BLEURT-20"})
    )
    unchecked, english_only = default.corpus_notes(german)
    assert "English only" in english_only and "unchecked against published values" in unchecked
    assert default.corpus_notes(TRANSLATIONS) == multilingual.corpus_notes(german) == [unchecked]
    assert (default.label, multilingual.label) == (
        "BLEURT (unchecked)",
        "BLEURT (BLEURT-20, unchecked)",
    )
