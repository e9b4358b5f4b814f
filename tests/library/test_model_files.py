"""Faulty folders and a faulty hub: each gets a message that names the cause, and never a score."""

import hashlib
import json
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch
import transformers
from huggingface_hub import constants, file_download
from huggingface_hub.utils import _http
from pytest import approx
from tiny_checkpoints.making import OUTPUTS, REFERENCES, SOURCES, write_comet

from metrics import Corpus, score
from metrics.scorers.cached_rows import metric_key
from metrics.scorers.learned import device
from metrics.scorers.learned.catalogue import local_folder, revision
from metrics.scorers.learned.loading import loaded
from metrics.scorers.learned.model_metric import ModelMetric
from metrics.scorers.learned.network import Network
from metrics.scorers.registry import configure

COMMIT = "0123456789abcdef0123456789abcdef01234567"
WEIGHTS = "model.safetensors"


def save_bert(folder, seed=0, **saving):
    torch.manual_seed(seed)
    words = "[PAD] [UNK] [CLS] [SEP] [MASK] a red car auto".split()
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 8}
    config = transformers.BertConfig(**sizes, num_hidden_layers=2, vocab_size=len(words))
    transformers.BertModel(config).save_pretrained(folder, **saving)
    (folder / "vocab.txt").write_text("\n".join(words))
    return folder


def bertscore(model):
    return score("a red auto", "a red car", "bertscore", {"bertscore.model": model})["bertscore"]


def halve(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def as_halved_pickle(folder):
    (folder / WEIGHTS).unlink()
    torch.save({"a": torch.zeros(99)}, folder / "pytorch_model.bin")
    halve(folder / "pytorch_model.bin")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: (folder / "vocab.txt").unlink(), "no tokenizer files"),
        (lambda folder: (folder / "vocab.txt").rename(folder / "spm.model"), "tokenizer"),
        (lambda folder: (folder / "config.json").unlink(), "no config.json"),
        (lambda folder: (folder / WEIGHTS).unlink(), "no PyTorch weights"),
        (lambda folder: halve(folder / WEIGHTS), f"{WEIGHTS} is cut short"),
        (lambda folder: halve(folder / "config.json"), "config.json is cut short"),
        (as_halved_pickle, "pytorch_model.bin is cut short"),
        (lambda folder: (folder / WEIGHTS).write_text("version https://git-lfs"), "git lfs pull"),
        (lambda folder: (folder / "saved_model.pb").touch() or (folder / "config.json").unlink(), "TensorFlow"),
        (shutil.rmtree, "There is no folder"),
    ],
)  # fmt: skip
def test_a_faulty_folder(spoil, cause, tmp_path):
    spoil(save_bert(tmp_path / "mine"))
    assert cause in bertscore(tmp_path / "mine").reason


def test_a_folders_revision_follows_its_contents_and_so_does_the_score(tmp_path):
    folder = save_bert(tmp_path / "mine")
    first = bertscore(folder)
    assert f"|revision:{revision(str(folder))}|" in first.signature
    copy = shutil.copytree(folder, tmp_path / "copy", copy_function=shutil.copy)
    assert revision(str(copy)) == revision(str(folder))
    save_bert(folder, seed=1)
    second = bertscore(folder)
    assert second.signature != first.signature
    assert second.score == approx(bertscore(save_bert(tmp_path / "other", seed=1)).score)
    assert second.score != approx(first.score)


def test_saved_scores_are_dropped_when_any_of_a_metrics_models_changes(tmp_path):
    first, second = save_bert(tmp_path / "first"), save_bert(tmp_path / "second")
    comet, pipeline, vectors = (
        write_comet(tmp_path, "wmt22"),
        tmp_path / "spacy",
        tmp_path / "v.txt",
    )
    whole = shutil.copytree(comet, tmp_path / "whole")
    shutil.copytree(tmp_path / "encoder", whole, dirs_exist_ok=True)
    (pipeline / "parser").mkdir(parents=True)
    for path in (vectors, pipeline / "config.cfg", pipeline / "parser/model"):
        path.write_text("a 1")
    two_models = {"model": first, "entailment_model": second}
    for name, chosen, files in (
        ("meaning", two_models, [first / WEIGHTS, second / "vocab.txt"]),
        ("faithfulness", {"model": first}, [first / "config.json"]),
        ("comet", {"model": comet}, [comet / "checkpoints/model.ckpt", tmp_path / "encoder/tokenizer.json"]),
        ("comet", {"model": whole}, [whole / "tokenizer.json"]),
        ("spice", {"parser": pipeline}, [pipeline / "parser/model"]),
        ("meant", {"parser": pipeline, "vectors": vectors}, [pipeline / "parser/model", vectors]),
    ):  # fmt: skip
        (metric,) = configure(name, {f"{name}.{key}": path for key, path in chosen.items()})
        for file in files:
            before = metric_key(metric)
            assert metric_key(metric) == before
            file.write_bytes(file.read_bytes() + b" ")
            assert metric_key(metric) != before, (name, file.name)


def test_every_metric_with_a_model_gives_its_revision():
    corpus = Corpus({"a": ["the"]}, ["the"])
    with_models = [each for each in configure("all") if each.fitted_to(corpus).models()]
    assert [each.card.id for each in with_models if not isinstance(each, ModelMetric)] == []


@pytest.mark.slow
def test_signatures_and_costs_import_no_torch(tmp_path):
    code = (
        "import sys; from metrics import Corpus; from metrics.scorers.registry import configure\n"
        "from metrics.scorers.learned.costs import cost_of; from metrics.core.measurement import Measurement\n"
        "corpus = Corpus({'a': ['the']}, ['the'])\n"
        "metrics = configure('all', {'bertscore.model': sys.argv[1]}); cost_of(corpus, metrics)\n"
        "print(*(Measurement(each.fitted_to(corpus), corpus).signature for each in metrics))\n"
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", code, save_bert(tmp_path / "mine")]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "|revision:local-" in done.stdout


class MockHub(BaseHTTPRequestHandler):
    """Serves the folders under `server.root` as a mirror of the hub may: it lists no tree, and its
    API names another commit than that of its files. `server.fault` spoils an answer."""

    def do_GET(self):
        words = self.path.partition("?")[0].strip("/").split("/")
        is_listing = words[0] == "api"
        folder = self.server.root.joinpath(*(words[2:4] if is_listing else words[:2]))
        file = "listing" if is_listing else "/".join(words[4:])
        self.server.asked.append(file)
        if not folder.is_dir():
            return self.answer(401, {"X-Error-Code": "RepoNotFound"})
        fault = (403, {}) if "tree" in words else self.server.fault.get(file)
        if isinstance(fault, tuple):
            return self.answer(*fault)
        if is_listing:
            files = [each.relative_to(folder) for each in folder.rglob("*") if each.is_file()]
            siblings = [{"rfilename": each.as_posix()} for each in files]
            listing = {"id": "any", "sha": "f" * 40, "siblings": siblings}
            return self.answer(200, {}, json.dumps(listing).encode())
        body = (folder / file).read_bytes()
        about = {"X-Repo-Commit": self.server.commit, "ETag": hashlib.sha256(body).hexdigest()}
        sent = body[:50] if fault == "breaks off" else body
        self.answer(200, about | {"Content-Length": len(body)}, sent)

    do_HEAD = do_GET

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), MockHub) as server:
        server.root, server.fault, server.asked = tmp_path / "hub", {}, []
        server.commit = COMMIT
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        for name, value in (
            *(("ENDPOINT", address), ("HUGGINGFACE_CO_URL_TEMPLATE", template)),
            *(("HF_HUB_CACHE", str(tmp_path / "cache")), ("HF_HUB_OFFLINE", False)),
            ("HF_HUB_DISABLE_IMPLICIT_TOKEN", True),
        ):
            monkeypatch.setattr(constants, name, value)
        for module in (_http, file_download):  # the client's pauses between its tries
            monkeypatch.setattr(module, "time", SimpleNamespace(**vars(time) | {"sleep": bool}))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"config.json": (401, {"X-Error-Code": "GatedRepo"})}, "is gated. Accept its terms"),
        ({"listing": (403, {"X-Error-Code": "GatedRepo"})}, "is gated. Accept its terms"),
        ({"listing": (403, {})}, "it refused, status 403"),
        ({"listing": (429, {})}, "too many requests"),
        ({WEIGHTS: (429, {})}, "too many requests"),
        ({"listing": (503, {})}, "out of service, status 503"),
        ({WEIGHTS: (503, {})}, "out of service, status 503"),
        ({"vocab.txt": (404, {})}, "lacks the model or one of its files"),
        ({WEIGHTS: "breaks off"}, "the download broke off"),
    ],
)
def test_a_faulty_hub_and_the_next_try(fault, cause, hub, cli):
    save_bert(hub.root / "our/bert")
    hub.fault = fault
    assert (cli.run("fetch", "our/bert"), cli.out) == (1, "")
    assert cause in cli.err
    assert local_folder("our/bert") is None
    hub.fault = {}
    assert cli.text("fetch", "our/bert") == "Ready: our/bert\n"


def test_a_mirror_may_lack_a_listed_file_that_the_tokenizer_does_not_need(hub, cli):
    folder = save_bert(hub.root / "our/mirrored")
    expected = bertscore(folder).score
    transformers.AutoTokenizer.from_pretrained(folder).save_pretrained(folder)
    hub.fault = {"vocab.txt": (404, {}), "tokenizer_config.json": (404, {})}
    assert cli.run("fetch", "our/mirrored") == 1  # its settings could change the score
    del hub.fault["tokenizer_config.json"]
    assert bertscore("our/mirrored").score == approx(expected)


def test_an_unknown_name(hub, cli):
    assert cli.run("fetch", "our/absent") == 1
    assert "has no public model of that name" in cli.err


def test_a_file_that_is_cut_short_is_never_ready_and_is_fetched_again(hub, cli):
    weights = save_bert(hub.root / "our/bert") / WEIGHTS
    whole = weights.read_bytes()
    halve(weights)  # as a proxy may have kept it
    assert cli.run("fetch", "our/bert") == 1
    assert f"{WEIGHTS} is cut short" in cli.err
    weights.write_bytes(whole)
    assert cli.run("fetch", "our/bert") == 0

    cached = local_folder("our/bert") / WEIGHTS
    halve(cached)
    hub.fault = {"listing": (503, {})}
    assert cli.run("fetch", "our/bert") == 1
    assert f"In the copy on this machine, {WEIGHTS} is cut short" in cli.err
    hub.fault = {}
    assert cli.run("fetch", "our/bert") == 0
    assert cached.read_bytes() == whole


def test_sharded_weights_score_as_one_file_does(hub, tmp_path):
    folder = save_bert(hub.root / "our/sharded", max_shard_size="10KB")
    shards = sorted(folder.glob("*.safetensors"))
    assert len(shards) > 1
    result = bertscore("our/sharded")
    assert result.score == approx(bertscore(save_bert(tmp_path / "one")).score)
    assert f"|revision:{COMMIT[:8]}|" in result.signature
    shards[1].unlink()
    assert f"{shards[1].name} is missing" in bertscore(folder).reason


def test_a_newer_commit_in_the_cache_replaces_the_loaded_model(hub):
    folder = save_bert(hub.root / "our/updated")
    old = bertscore("our/updated")
    save_bert(folder, seed=1)
    hub.commit = "a" * 40
    for file in folder.iterdir():  # as another program may, while the dashboard runs
        file_download.hf_hub_download("our/updated", file.name)
    new = bertscore("our/updated")
    assert "|revision:aaaaaaaa|" in new.signature
    assert new.score == approx(bertscore(folder).score) and new.score != approx(old.score)


def test_a_model_that_was_just_downloaded_is_loaded_once(hub):
    save_bert(hub.root / "our/once")
    assert loaded(Network, "our/once", "AutoModel") is loaded(Network, "our/once", "AutoModel")


def test_comet_comes_with_its_encoders_tokenizer_and_not_its_weights(hub, cli, tmp_path):
    folder = write_comet(hub.root / "our", "wmt22")
    corpus = Corpus({"a": OUTPUTS}, REFERENCES, sources=SOURCES)
    expected = score(corpus, metrics="comet", settings={"comet.model": folder})["comet"].score
    (hub.root / "our/encoder" / WEIGHTS).write_bytes(b"large")
    (folder / "hparams.yaml").write_text(
        "class_identifier: regression_metric\npretrained_model: our/encoder\n"
    )
    assert (
        cli.text("fetch", "-m", "comet", "--set", "comet.model=our/wmt22") == "Ready: our/wmt22\n"
    )
    assert WEIGHTS not in hub.asked
    hub.asked.clear()
    result = score(corpus, metrics="comet", settings={"comet.model": "our/wmt22"})["comet"]
    assert (result.score, hub.asked) == (approx(expected), [])


def test_the_device_can_be_named(cli, write, tmp_path, monkeypatch):
    monkeypatch.setenv("SCORELENS_DEVICE", "auto")  # so that the flag ends with the test
    words = [
        "score",
        "-r",
        write("r.txt", "a red car"),
        write("a.txt", "a red auto"),
        "-m",
        "bertscore",
    ]
    assert "--device takes" in cli.refusal(*words, "--device", "gpu")
    absent = cli.json(
        "--device", "cuda:99", *words, "--set", f"bertscore.model={save_bert(tmp_path / 'a')}"
    )
    assert "no device cuda:99 here" in absent["systems"]["a"]["bertscore"]["reason"]


def test_cpu_is_obeyed_where_there_is_a_gpu(monkeypatch):
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    assert device.chosen_device() == "mps"
    monkeypatch.setenv("SCORELENS_DEVICE", "cpu")
    assert device.chosen_device() == "cpu"


@pytest.mark.slow
def test_where_one_thread_may_work_no_two_models_run_at_once(tmp_path, monkeypatch):
    """The CPU stands in for Apple's GPU."""
    assert "mps" in device.ONE_THREAD_ONLY
    monkeypatch.setenv("SCORELENS_DEVICE", "cpu")
    monkeypatch.setattr("metrics.scorers.learned.network.ONE_THREAD_ONLY", {"cpu"})
    monkeypatch.setattr(device, "ONE_THREAD_ONLY", {"cpu"})
    folders = [save_bert(tmp_path / name) for name in "ab"]
    events, forward = [], Network._forward

    def slowly(self, inputs):
        events.append("start")
        time.sleep(0.2)
        events.append("end")
        return forward(self, inputs)

    monkeypatch.setattr(Network, "_forward", slowly)
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(bertscore, folders)
    assert events == ["start", "end"] * 2
    assert first.score == approx(second.score) and first.score > 0
