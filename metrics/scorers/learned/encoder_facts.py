"""The layer and the rescaling baselines that BERTScore's authors published for each encoder.

They are read from the files of the bert-score package, because importing it would import torch.
"""

import ast
import csv
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path, PurePath
from typing import NamedTuple

from ...core.errors import NoScore
from . import packages
from .catalogue import local_folder
from .model_files import config_of


class Shape(NamedTuple):
    """Enough of a model's config to recognise it under another name."""

    model_type: str
    vocabulary_size: int
    layers: int


# The encoders that ScoreLens offers by name.
SHAPES = {
    "distilbert-base-uncased": Shape("distilbert", 30522, 6),
    "bert-base-uncased": Shape("bert", 30522, 12),
    "bert-base-multilingual-cased": Shape("bert", 119547, 12),
    "roberta-base": Shape("roberta", 50265, 12),
    "roberta-large": Shape("roberta", 50265, 24),
    "xlm-roberta-base": Shape("xlm-roberta", 250002, 12),
}
# The hub has moved the models that had no owner to these.
_NEW_OWNERS = "albert distilbert FacebookAI google-bert google-t5 openai-community xlnet".split()
_LAYER_KEYS = (
    "encoder_layers num_encoder_layers num_hidden_layers num_layers n_layers n_layer".split()
)


@dataclass(frozen=True)
class EncoderFacts:
    name: str  # in bert-score's table
    layer: int
    guessed_from: str = ""  # "name" or "shape", where the model is not surely that one

    @property
    def baselines(self) -> dict[str, list[float]]:
        """By language: precision, recall, F."""
        return _baselines(self.name, self.layer)


def facts_for(model: str) -> EncoderFacts | None:
    """Looks up an encoder by its name, by its folder's name, or by the shape of its network."""
    layers = published_layers()
    if name := _listed_name(model):
        return EncoderFacts(name, layers[name])
    if (shape := shape_of(model)) is None:
        return None
    for name in _names_in_path(model):
        if layers[name] <= shape.layers:
            return EncoderFacts(name, layers[name], "name")
    alike = next((name for name, known in SHAPES.items() if known == shape), None)
    return EncoderFacts(alike, layers[alike], "shape") if alike else None


def shape_of(model: str) -> Shape | None:
    """Return a model's shape, or None if it is neither on this machine nor offered by name."""
    if model in SHAPES:
        return SHAPES[model]
    folder = local_folder(model)
    if folder is None:
        return None
    config = config_of(folder)
    try:
        layers = next(config[key] for key in _LAYER_KEYS if key in config)
        return Shape(config["model_type"], config["vocab_size"], int(layers))
    except (KeyError, ValueError, TypeError, StopIteration) as error:
        raise NoScore(f"{model} has no config.json that describes a text encoder.") from error


@cache
def published_layers() -> dict[str, int]:
    """Read the table `model2layers` from bert-score's source."""
    source = (_package_folder() / "utils.py").read_text("utf-8")
    start = source.index("{", source.index("\nmodel2layers = "))
    return dict(ast.literal_eval(source[start : source.index("}", start) + 1]))


def _listed_name(model: str) -> str | None:
    owner, _, rest = model.partition("/")
    name = rest if owner in _NEW_OWNERS else model
    return name if name in published_layers() else None


def _names_in_path(model: str) -> list[str]:
    """The listed models that a folder is named after, as by git clone or by the hub's cache."""
    path = Path(model).expanduser()
    if not path.is_dir():
        return []
    path = path.absolute()
    called = path.parent.parent.name if path.parent.name == "snapshots" else path.name
    return [name for name in published_layers() if PurePath(name).name == called.split("--")[-1]]


@cache
def _baselines(name: str, layer: int) -> dict[str, list[float]]:
    baselines = {}
    for language in sorted((_package_folder() / "rescale_baseline").iterdir()):
        if (table := language / f"{name}.tsv").is_file():
            rows = list(csv.reader(table.read_text("utf-8").splitlines()))
            baselines[language.name] = list(map(float, rows[1 + layer][1:]))
    return baselines


def _package_folder() -> Path:
    package = find_spec("bert_score")
    if not (package and package.origin and packages.are_present("bert_score")):
        raise NoScore(packages.INSTALL_ADVICE)
    return Path(package.origin).parent
