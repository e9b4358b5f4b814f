"""The layer and the rescaling baselines that BERTScore's authors published for each encoder.

encoder_facts.json holds those figures from bert-score 0.3.13, and a test checks it against them.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..errors import NoScore
from .catalogue import local_folder

_SHAPE_KEYS = [("model_type",), ("vocab_size",), ("num_hidden_layers", "n_layers")]


@dataclass(frozen=True)
class EncoderFacts:
    name: str
    shape: list[str | int]  # model type, vocabulary size, layers
    layer: int
    baselines: dict[str, list[float]]  # by language: precision, recall, F


@cache
def published_facts() -> dict[str, EncoderFacts]:
    table = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))
    return {name: EncoderFacts(name, **facts) for name, facts in table.items()}


def facts_for(model: str) -> EncoderFacts | None:
    """By name; or, for a folder or another hub model that is here, by the shape of its network."""
    if model in published_facts():
        return published_facts()[model]
    shape = shape_of(model)
    return next((facts for facts in published_facts().values() if facts.shape == shape), None)


def shape_of(model: str) -> list[str | int] | None:
    if (folder := local_folder(model)) is None:
        return None
    try:
        config = json.loads((folder / "config.json").read_text("utf-8"))
        return [next(config[key] for key in keys if key in config) for keys in _SHAPE_KEYS]
    except (OSError, ValueError, TypeError, StopIteration) as error:
        raise NoScore(f"{model} has no config.json that describes a text encoder.") from error
