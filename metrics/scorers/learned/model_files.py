"""Checks that a model's folder has the files it needs, undamaged. It never imports torch."""

import json
import zipfile
import zlib
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ...core.errors import NoScore

CONFIG = "config.json"
COMET_SETTINGS = "hparams.yaml"
COMET_WEIGHTS = "checkpoints/model.ckpt"
INDEX = ".index.json"  # ends the name of a file that lists the shards of the weights
WEIGHTS = (  # in the order in which transformers looks for them
    "model.safetensors",
    f"model.safetensors{INDEX}",
    "pytorch_model.bin",
    f"pytorch_model.bin{INDEX}",
)
WHOLE_TOKENIZER = "tokenizer.json"
_VOCABULARIES = (
    WHOLE_TOKENIZER,
    "vocab.txt",
    "vocab.json",
    "spm.model",
    "spiece.model",
    "sentencepiece.bpe.model",
    "sentencepiece.model",
    "tokenizer.model",
)
TOKENIZER_PARTS = (*_VOCABULARIES[1:], "merges.txt")  # what the whole tokeniser's file repeats
SMALL_FILES = (
    CONFIG,
    WHOLE_TOKENIZER,
    *TOKENIZER_PARTS,
    "bpe.codes",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
)
_SPACY_CONFIG = "config.cfg"
_GIT_LFS_POINTER = b"version https://git-lfs"
_CUT_SHORT = "is cut short or damaged"


class _Stamp(NamedTuple):
    """A file's path, size and time: a cache key that changes when the file does."""

    path: Path
    size: int
    modified: int

    @classmethod
    def of(cls, path: Path) -> "_Stamp":
        status = path.stat()
        return cls(path, status.st_size, status.st_mtime_ns)


def is_comet(folder: Path) -> bool:
    return (folder / COMET_SETTINGS).is_file() and (folder / "checkpoints").is_dir()


def comet_weights(folder: Path) -> Path:
    """The usual file or, as training leaves it, the folder's only checkpoint."""
    found = list(folder.glob("checkpoints/*.ckpt"))
    return found[0] if len(found) == 1 else folder / COMET_WEIGHTS


def weights_among(names: Collection[str]) -> str | None:
    return next((name for name in WEIGHTS if name in names), None)


def shards_in(index: Path) -> list[str]:
    try:
        return sorted(set(map(str, json.loads(index.read_bytes())["weight_map"].values())))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []  # `damage` reports it


def files_of(folder: Path, with_weights: bool = True) -> list[Path]:
    """The files that loading reads. Some of the weights may be missing."""
    if with_weights and is_comet(folder):
        return [folder / COMET_SETTINGS, comet_weights(folder)]
    present = {path.name for path in folder.iterdir() if path.is_file()}
    names = [name for name in SMALL_FILES if name in present]
    if with_weights and (weights := weights_among(present)):
        names.append(weights)
        if weights.endswith(INDEX):
            names += shards_in(folder / weights)
    return [folder / name for name in names]


def fault(folder: Path, with_weights: bool = True) -> str | None:
    """Say why a folder cannot be loaded, in words such as "it has no config.json". None if it can."""
    try:
        files = files_of(folder, with_weights)
        for path in files:
            if problem := damage(path):
                return f"its file {path.name} {problem}"
    except OSError as error:
        return f"it cannot be read ({error.strerror})"
    names = {path.name for path in files}
    if COMET_SETTINGS in names:
        return None
    if CONFIG not in names and (folder / "saved_model.pb").exists():
        return "it is saved for TensorFlow. Name a PyTorch copy, such as lucadiliello/BLEURT-20"
    if CONFIG not in names:
        return f"it has no {CONFIG}"
    if names.isdisjoint(_VOCABULARIES) and not _reads_bytes(files):
        return "it has no tokenizer files, such as tokenizer.json. Save the tokenizer beside it"
    if with_weights and not weights_among(names):
        return f"it has no PyTorch weights, such as {WEIGHTS[0]}"
    return None


def _reads_bytes(files: list[Path]) -> bool:
    """Whether the tokenizer is ByT5's, which needs no vocabulary."""
    configs = (path for path in files if path.name.endswith(CONFIG))
    return any(b'"ByT5Tokenizer"' in path.read_bytes() for path in configs)


def damage(path: Path) -> str | None:
    """Say what is wrong with a file, in words such as "is missing", or return None.

    Only the file's start and end are read.
    """
    return _damage(_Stamp.of(path)) if path.is_file() else "is missing"


@lru_cache(maxsize=256)
def _damage(stamp: _Stamp) -> str | None:
    path = stamp.path
    with path.open("rb") as file:
        start = file.read(64)
        file.seek(max(0, stamp.size - 64))
        end = file.read().rstrip()
    if start.startswith(_GIT_LFS_POINTER):
        return "is only a Git LFS pointer. Run git lfs pull"
    if path.suffix == ".safetensors":
        is_whole = _stated_size(path, stamp.size) == stamp.size
    elif path.name.endswith(INDEX):
        is_whole = bool(shards_in(path))
    elif path.suffix == ".json":
        is_whole = end.endswith(b"}")
    elif start.startswith(b"PK\3\4"):  # torch.save writes a zip, whose directory comes last
        is_whole = zipfile.is_zipfile(path)
    else:
        is_whole = stamp.size > 0
    return None if is_whole else _CUT_SHORT


def _stated_size(path: Path, size: int) -> int | None:
    """Return the size that a safetensors file should have by its header, or None if that is unreadable.

    The file is the length of its header, that header, and the data that the header lists.
    """
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        try:
            tensors = json.loads(file.read(length)) if length < size else {}
            tensors.pop("__metadata__", None)
            return 8 + length + int(max(each["data_offsets"][1] for each in tensors.values()))
        except (ValueError, LookupError, TypeError, AttributeError):
            return None


def checksum(path: Path, with_weights: bool = True) -> str:
    """Return a checksum of a model's folder or of one file. Each file is read once in a process."""
    if not path.is_dir():
        files = [path]
    elif (path / _SPACY_CONFIG).is_file():
        files = sorted(path.rglob("*"))
    elif is_comet(path):  # which may hold its encoder's tokeniser too
        files = files_of(path) + files_of(path, with_weights=False)
    else:
        files = files_of(path, with_weights)
    sums = [_checksum(_Stamp.of(file)) for file in files if file.is_file()]
    return f"{zlib.crc32(repr(sums).encode()):08x}"


@lru_cache(maxsize=256)
def _checksum(stamp: _Stamp) -> int:
    total = 0
    with stamp.path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def config_of(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / CONFIG).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise NoScore(f"{folder} has no {CONFIG} that describes a model.") from error


def comet_settings(folder: Path) -> dict[str, Any]:
    """Read a COMET checkpoint's hparams.yaml. All values stay text, and no YAML tag is acted on."""
    import yaml

    try:
        return dict(yaml.load((folder / COMET_SETTINGS).read_bytes(), yaml.BaseLoader))
    except (OSError, ValueError, TypeError, yaml.YAMLError) as error:
        raise NoScore(f"{folder} has no {COMET_SETTINGS} that describes a model.") from error
