"""The models that ScoreLens knows by name."""

from dataclasses import dataclass
from pathlib import Path

from . import hub


@dataclass(frozen=True)
class KnownModel:
    hub_name: str
    megabytes: int

    @property
    def name(self) -> str:
        return self.hub_name.partition("/")[2]


_MODELS = [
    KnownModel("distilbert/distilbert-base-uncased", 268),
    KnownModel("google-bert/bert-base-uncased", 440),
    KnownModel("google-bert/bert-base-multilingual-cased", 714),
    KnownModel("FacebookAI/roberta-base", 499),
    KnownModel("FacebookAI/roberta-large", 1422),
    KnownModel("FacebookAI/xlm-roberta-base", 1116),
    KnownModel("cross-encoder/nli-deberta-v3-xsmall", 283),
    KnownModel("distilbert/distilgpt2", 353),
    KnownModel("openai-community/gpt2", 548),
    KnownModel("Elron/bleurt-base-512", 438),
    KnownModel("dslim/bert-base-NER", 433),
]
_BY_NAME = {name: model for model in _MODELS for name in (model.name, model.hub_name)}


def known_model(name: str) -> KnownModel | None:
    return _BY_NAME.get(name)


def short_name(name: str) -> str:
    return _BY_NAME[name].name if name in _BY_NAME else name


def local_folder(name: str) -> Path | None:
    if known := known_model(name):
        return hub.local_folder([known.hub_name, known.name])
    folder = Path(name).expanduser()
    return folder if folder.is_dir() else hub.local_folder([name])


def fetch(name: str) -> Path:
    """The folder with the model's files, downloading them if need be."""
    known = known_model(name)
    return local_folder(name) or hub.download(known.hub_name if known else name)
