"""Finds a model's files: in a folder, in the Hugging Face cache, or by downloading them."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .. import progress
from ..errors import NoScore

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "spm.model", "spiece.model")
_SMALL_FILES = (
    *_VOCABULARIES,
    *("config.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("merges.txt", "sentencepiece.bpe.model"),
)
_HUB_SECONDS = 15


def local_folder(names: Sequence[str]) -> Path | None:
    """The complete copy on this machine under any of a model's names. Never uses the network."""
    from huggingface_hub import try_to_load_from_cache

    for name in names:
        try:
            config = try_to_load_from_cache(name, "config.json")
        except ValueError:  # not a valid hub name
            continue
        if isinstance(config, str):
            folder = Path(config).parent
            needed = _WEIGHTS, _VOCABULARIES
            if all(any((folder / file).exists() for file in files) for files in needed):
                return folder
    return None


def download(name: str) -> Path:
    from huggingface_hub import HfApi, hf_hub_download

    progress.report(f"Looking up {name}")
    try:
        siblings = HfApi().model_info(name, timeout=_HUB_SECONDS).siblings or []
        offered = {sibling.rfilename for sibling in siblings}
        weights = next((file for file in _WEIGHTS if file in offered), None)
        if weights is None:
            raise NoScore(f"{name} has no single file of PyTorch weights.")
        # The weights come last, so a copy that has them is complete.
        for file in (*(file for file in _SMALL_FILES if file in offered), weights):
            path = hf_hub_download(name, file, tqdm_class=_reporting_bar(name))
    except NoScore:
        raise
    except Exception as error:  # the client's errors for a missing network share no base class
        raise NoScore(_download_advice(name, error)) from error
    return Path(path).parent


def _download_advice(name: str, error: Exception) -> str:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403, 404) or isinstance(error, ValueError):
        return f"{name} is not a folder here, and huggingface.co does not offer it."
    cause = error.strerror if isinstance(error, OSError) and error.errno else "no connection"
    return (
        f"It needs the model {name}, which could not be downloaded from huggingface.co ({cause}). "
        "Connect once to fetch it; after that it works offline."
    )


def _reporting_bar(name: str) -> Any:
    from tqdm import tqdm

    watcher = progress.current_watcher()  # downloads may report from threads of their own

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **settings: Any) -> None:
            super().__init__(*arguments, **settings | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if self.total and self.total > 5e6:
                megabytes = f"{self.n / 1e6:.0f} of {self.total / 1e6:.0f} MB"
                watcher(f"Downloading {name}: {megabytes}", min(1, self.n / self.total))

    return Bar
