"""A COMET checkpoint, run without COMET's package, which needs older versions of our libraries."""

import pickle
from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import Floats
from ...core.errors import NoScore
from .cache import BoundedCache
from .catalogue import fetch
from .checkpoint import ENCODER
from .model_files import comet_settings, comet_weights, is_comet
from .network import Network

# What COMET's package assumes where a checkpoint says nothing.
_DEFAULTS = {
    "encoder_model": "XLM-RoBERTa",
    "pool": "avg",
    "activations": "Tanh",
    "layer": "mix",
    "layer_transformation": "softmax",
    "layer_norm": True,
    "final_activation": None,
}
_ACTIVATIONS = ("Tanh", "Sigmoid", "Softplus", "Softsign")
# Lightning saves its settings in a kind of dict of its own. It is read as a plain one.
_LIGHTNING_DICTS = (
    "pytorch_lightning.utilities.parsing.AttributeDict",
    "lightning_fabric.utilities.data.AttributeDict",
)


class Embedded(NamedTuple):
    vector: Floats
    was_cut: bool


EMBEDDINGS: BoundedCache[str, Embedded] = BoundedCache(
    most_bytes=100_000_000, size_of=lambda text, embedded: len(text) + embedded.vector.nbytes
)


class CometNetwork(Network):
    """An encoder that makes one vector of each text, and a regressor on three such vectors."""

    def __init__(self, name: str) -> None:
        folder = fetch(name)
        if not is_comet(folder):
            raise NoScore(
                f"{name} is not a COMET checkpoint, which has hparams.yaml and "
                "checkpoints/model.ckpt."
            )
        kind = comet_settings(folder).get("class_identifier")
        if kind != "regression_metric":
            raise NoScore(
                f"{name} is COMET's {kind}. ScoreLens runs only its regression_metric, which "
                "takes a reference, such as Unbabel/wmt22-comet-da."
            )
        super().__init__(name, ENCODER)
        self.window = self.model.config.max_position_embeddings - 4  # where COMET cuts

    def embed(self, texts: Sequence[str]) -> list[Embedded]:
        return EMBEDDINGS.get_all(self.identity, texts, self._embed)

    def rate(self, sources: Floats, outputs: Floats, references: Floats) -> Floats:
        """The score for each row of the three arrays of vectors."""
        import torch

        features = [outputs, references, outputs * references, abs(outputs - references)]
        features += [outputs * sources, abs(outputs - sources)]
        with torch.inference_mode():
            return np.asarray(self._regressor(torch.from_numpy(np.hstack(features)))[:, 0], float)

    def _embed(self, texts: list[str]) -> list[Embedded]:
        inputs = self.tokenize(texts, truncation=True, max_length=self.window)
        vectors: dict[int, Floats] = {}
        for numbers, pooled in self.run({"input_ids": inputs["input_ids"]}):
            vectors.update(zip(numbers, pooled.cpu().numpy(), strict=True))
        return [
            Embedded(vectors[at].copy(), bool(each.overflowing))
            for at, each in enumerate(inputs.encodings)
        ]

    def _forward(self, inputs: dict[str, Any]) -> Any:
        """Mixes the encoder's layers, and takes the mean over each text's word pieces."""
        layers = self.model(**inputs, output_hidden_states=True).hidden_states
        mask = inputs["attention_mask"][:, :, None].float()
        if self._normalises_layers:
            layers = [_standardised(layer, mask) for layer in layers]
        mixed = sum(share * layer for share, layer in zip(self._shares, layers, strict=True))
        return (mixed * mask).sum(dim=1) / mask.sum(dim=1)

    def _read_model(self, folder: Path, config: Any, auto_class: str) -> Any:
        import torch
        import transformers

        weights, settings = _read_checkpoint(self.name, comet_weights(folder))
        kind = transformers.XLMRobertaModel  # importing it on the meta device breaks torch 2.6
        with torch.device("meta"):  # no time is spent on weights that are about to be replaced
            wanted = kind(config, add_pooling_layer=False).state_dict()
        try:
            encoder = {key: weights[f"encoder.model.{key}"] for key in wanted}
            self._shares = _layer_shares(weights, settings, config.num_hidden_layers + 1)
            self._regressor = _regressor(weights, settings)
        except KeyError as key:  # COMET's package would fill it at random
            raise NoScore(f"{self.name} is not whole: it has no weights for {key}.") from None
        self._normalises_layers = settings["layer"] == "mix" and settings["layer_norm"]
        return transformers.XLMRobertaModel.from_pretrained(
            None, config=config, state_dict=encoder, dtype=torch.float32, add_pooling_layer=False
        )


def _read_checkpoint(name: str, path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """Load a checkpoint's tensors and the settings that it was saved with. No code in it is run."""
    import torch

    try:
        with torch.serialization.safe_globals([(OrderedDict, each) for each in _LIGHTNING_DICTS]):
            saved = torch.load(path, map_location="cpu", weights_only=True)
    except pickle.UnpicklingError:
        raise NoScore(
            f"{name} was not loaded: {path.name} holds more than weights and settings, and "
            "loading the rest could run code."
        ) from None
    if not isinstance(saved, dict) or not {"state_dict", "hyper_parameters"} <= saved.keys():
        raise NoScore(f"{name} is not a COMET checkpoint: {path.name} lacks weights or settings.")
    settings = _DEFAULTS | dict(saved["hyper_parameters"])
    for setting, supported in (
        ("encoder_model", ["XLM-RoBERTa"]),
        ("pool", ["avg"]),
        ("activations", _ACTIVATIONS),
        ("final_activation", [None, *_ACTIVATIONS]),
    ):
        if settings[setting] not in supported:
            raise NoScore(f"{name} has {setting}: {settings[setting]}, which ScoreLens cannot run.")
    return saved["state_dict"], settings


def _layer_shares(weights: dict[str, Any], settings: dict[str, Any], layers: int) -> list[float]:
    """Return the weight of the embeddings and of each layer in COMET's mix of layers."""
    if settings["layer"] != "mix":
        return [float(each) for each in np.eye(layers)[settings["layer"]]]
    keys = [f"layerwise_attention.scalar_parameters.{at}" for at in range(layers)]
    logits = np.array([weights[key].item() for key in keys])
    if settings["layer_transformation"] == "sparsemax":  # Martins and Astudillo 2016
        thresholds = (np.cumsum(np.sort(logits)[::-1]) - 1) / np.arange(1, layers + 1)
        shares = np.maximum(logits - thresholds.max(), 0)
    else:
        shares = np.exp(logits - np.logaddexp.reduce(logits))
    return [float(share) * weights["layerwise_attention.gamma"].item() for share in shares]


def _regressor(weights: dict[str, Any], settings: dict[str, Any]) -> Any:
    """Build the feed-forward network that turns three texts' vectors into a rating."""
    import torch

    steps = torch.nn.Sequential()
    hidden = len(settings.get("hidden_sizes", (3072, 1024)))
    activations = [settings["activations"]] * hidden + [settings["final_activation"]]
    for number, activation in enumerate(activations):
        # In the checkpoint, an activation and a dropout stand between two linear layers.
        own = {
            part: weights[f"estimator.ff.{3 * number}.{part}"].float()
            for part in ("weight", "bias")
        }
        linear = torch.nn.Linear(*reversed(own["weight"].shape), device="meta")
        linear.load_state_dict(own, assign=True)
        steps.append(linear)
        if activation:
            steps.append(getattr(torch.nn, activation)())
    return steps


def _standardised(layer: Any, mask: Any) -> Any:
    """Scale a layer to mean 0 and variance 1, over all the numbers of each text."""
    count = mask.sum(dim=(1, 2), keepdim=True) * layer.shape[2]
    centred = layer - (layer * mask).sum(dim=(1, 2), keepdim=True) / count
    variance = (centred * mask).square().sum(dim=(1, 2), keepdim=True) / count
    return centred / (variance + 1e-12).sqrt()
