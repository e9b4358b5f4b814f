"""The bundled corpora."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..core.corpus import Corpus
from ..core.errors import InputError
from .read import read_corpus

SAMPLES_FOLDER = Path(__file__).parents[2] / "samples"


@dataclass(frozen=True)
class Sample:
    id: str
    title: str
    note: str
    is_history: bool = False


@cache
def samples() -> dict[str, Sample]:
    index = json.loads((SAMPLES_FOLDER / "corpora" / "index.json").read_text("utf-8"))
    return {entry["id"]: Sample(**entry) for entry in index["samples"]}


@cache
def load_sample(name: str) -> Corpus:
    if name not in samples():
        raise InputError(f"There is no sample called {name!r}. Choose from {', '.join(samples())}.")
    return read_corpus(
        SAMPLES_FOLDER / "corpora" / f"{name}.jsonl", history=samples()[name].is_history
    )
