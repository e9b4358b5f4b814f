"""Finds a model by its name or its folder, and knows a few by a short name."""

import os
from dataclasses import dataclass
from pathlib import Path

from ...core.errors import NoScore
from . import hub, model_files, packages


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
    KnownModel("FacebookAI/xlm-roberta-large", 2245),
    KnownModel("cross-encoder/nli-deberta-v3-xsmall", 283),
    KnownModel("distilbert/distilgpt2", 353),
    KnownModel("openai-community/gpt2", 548),
    KnownModel("Elron/bleurt-base-512", 438),
    KnownModel("lucadiliello/BLEURT-20", 2300),
    KnownModel("Unbabel/wmt22-comet-da", 2320),
    KnownModel("dslim/bert-base-NER", 433),
]
_BY_NAME = {name: model for model in _MODELS for name in (model.name, model.hub_name)}


def known_model(name: str) -> KnownModel | None:
    return _BY_NAME.get(name)


def short_name(name: str) -> str:
    return _BY_NAME[name].name if name in _BY_NAME else name


def local_folder(name: str) -> Path | None:
    """Return the user's own folder, a complete copy in the cache, or None. It never downloads."""
    if own := _own_path(name):
        return own if own.is_dir() else None
    folder = _complete_copy(name, with_weights=True)
    encoder = _encoder_of(folder) if folder else None
    if encoder and not _own_path(encoder) and not _complete_copy(encoder, with_weights=False):
        return None
    return folder


def fetch(name: str, with_weights: bool = True) -> Path:
    """Return the folder with the model's files, and download them if need be."""
    packages.require(*packages.FOR_NETWORKS)  # first, since the files are no use without them
    if folder := _own_path(name):
        fault = model_files.fault(folder, with_weights) if folder.is_dir() else "it is not a folder"
        if fault:
            raise NoScore(f"{name} cannot be used: {fault}.")
    elif name.startswith((".", "~")) or Path(name).is_absolute():
        raise NoScore(f"There is no folder {name}.")
    else:
        folder = _complete_copy(name, with_weights) or hub.download(
            _hub_names(name)[0], with_weights
        )
    if with_weights and _encoder_of(folder):
        tokenizer_folder(folder)
    return folder


def tokenizer_folder(folder: Path) -> Path:
    """Where a model's tokeniser and configuration are. COMET's are those of its encoder."""
    encoder = _encoder_of(folder)
    return fetch(encoder, with_weights=False) if encoder else folder


def revision(name: str) -> str | None:
    """Return a hub model's commit, a checksum of the user's own files, or None if it is not here.

    COMET's is followed by that of its encoder's tokeniser. This imports neither torch nor transformers.
    """
    try:
        path = _own_path(name) or local_folder(name)
        if path is None:
            return None
        parts = [_revision_of(name, with_weights=True)]
        if encoder := _encoder_of(path):
            parts.append(_revision_of(encoder, with_weights=False))
    except (OSError, NoScore):
        return None  # loading it gives the reason
    return "+".join(filter(None, parts)) if all(parts) else None


def _revision_of(name: str, with_weights: bool) -> str | None:
    if path := _own_path(name):
        return f"local-{model_files.checksum(path, with_weights)}"
    folder = _complete_copy(name, with_weights)
    return folder.name[:8] if folder else None


def _own_path(name: str) -> Path | None:
    """Return the name as a path, if it is one that exists and is not a known model's name."""
    path = os.path.expanduser(name)  # noqa: PTH111, since pathlib raises for an unknown user
    return Path(path) if name not in _BY_NAME and os.path.exists(path) else None  # noqa: PTH110


def _hub_names(name: str) -> list[str]:
    known = known_model(name)
    return [known.hub_name, known.name] if known else [name]


def _complete_copy(name: str, with_weights: bool) -> Path | None:
    copies = filter(None, map(hub.cached_folder, _hub_names(name)))
    return next((each for each in copies if not model_files.fault(each, with_weights)), None)


def _encoder_of(folder: Path) -> str | None:
    """The model whose tokeniser a COMET checkpoint needs, unless the folder has one itself."""
    if not model_files.is_comet(folder) or not model_files.fault(folder, with_weights=False):
        return None
    return str(model_files.comet_settings(folder).get("pretrained_model", "xlm-roberta-large"))
