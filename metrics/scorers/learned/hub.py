"""Finds a model's files in the Hugging Face cache, or downloads them into it."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ...core import downloads, progress
from ...core.errors import NoScore
from . import model_files
from .model_files import (
    COMET_SETTINGS,
    COMET_WEIGHTS,
    INDEX,
    SMALL_FILES,
    TOKENIZER_PARTS,
    WHOLE_TOKENIZER,
)

_HUB_SECONDS = 15


def cached_folder(name: str) -> Path | None:
    """The cache's copy of the main branch, whole or not. The folder is named after its commit."""
    # The client has a function for this, but importing it would hold up a run from saved scores.
    from huggingface_hub import constants

    root = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
    try:
        folder = root / "snapshots" / (root / "refs" / "main").read_text("utf-8").strip()
    except (OSError, ValueError):
        return None
    return folder if folder.is_dir() else None


def download(name: str, with_weights: bool = True) -> Path:
    """Downloads what the cache lacks, and again whatever is damaged there."""
    downloads.check_permission(f"The model {name}")
    progress.report(f"Looking up {name}")
    try:
        _download_files(name, with_weights)
    except NoScore:
        raise
    except Exception as error:  # the client's errors for a missing network share no base class
        raise NoScore(_advice(name, error) + _about_the_copy(name)) from error
    folder = cached_folder(name)
    fault = model_files.fault(folder, with_weights) if folder else f"it has no {SMALL_FILES[0]}"
    if fault or not folder:
        raise NoScore(f"{name} cannot be used as {_host()} sent it: {fault}.")
    return folder


def _download_files(name: str, with_weights: bool) -> None:
    from huggingface_hub import HfApi

    siblings = HfApi().model_info(name, timeout=_HUB_SECONDS).siblings or []
    offered = {sibling.rfilename for sibling in siblings}
    files = [file for file in SMALL_FILES if file in offered]
    if with_weights and {COMET_SETTINGS, COMET_WEIGHTS} <= offered:
        files = [COMET_SETTINGS, COMET_WEIGHTS]
    elif with_weights:
        weights = model_files.weights_among(offered)
        if weights is None:
            raise NoScore(f"{name} has no PyTorch weights on {_host()}.")
        files.append(weights)
    for file in files:
        try:
            path = _download_file(name, file)
        except Exception as error:
            # A mirror may list every file, and keep only those that transformers reads.
            if _status(error) == 404 and file in TOKENIZER_PARTS and WHOLE_TOKENIZER in files:
                continue
            raise
        if file.endswith(INDEX):
            for shard in model_files.shards_in(path):
                _download_file(name, shard)


def _download_file(name: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    folder = cached_folder(name)
    is_damaged = False
    if folder and (folder / file).exists() and model_files.damage(folder / file):
        is_damaged = True
        (folder / file).unlink()  # the client would keep the old link, even when forced
    bar = _reporting_bar(name)
    return Path(hf_hub_download(name, file, force_download=is_damaged, tqdm_class=bar))


def _host() -> str:
    from huggingface_hub import constants

    return str(urlsplit(constants.ENDPOINT).hostname)


def _advice(name: str, error: BaseException) -> str:
    """Names the cause of a failed download, and what to do about it."""
    from huggingface_hub import errors

    host, causes, status = _host(), list(_causes(error)), _status(error)

    def is_due_to(kind: type[BaseException]) -> bool:
        return any(isinstance(each, kind) for each in causes)

    if is_due_to(errors.GatedRepoError):
        return (
            f"{name} is gated. Accept its terms on its page at {host}, then sign in with "
            "hf auth login, or set HF_TOKEN."
        )
    if is_due_to(errors.RepositoryNotFoundError) or is_due_to(errors.HFValidationError):
        return (
            f"{name} is not a folder here, and {host} has no public model of that name. For a "
            "private one, sign in with hf auth login."
        )
    if status == 429:
        cause, remedy = "too many requests, status 429", "Wait a few minutes, or sign in."
    elif status >= 500:
        cause, remedy = f"it is out of service, status {status}", "Try again later."
    elif status in (401, 403):
        cause, remedy = f"it refused, status {status}", "Check your token, and any proxy."
    elif status >= 400:
        cause, remedy = (
            f"it lacks the model or one of its files, status {status}",
            "Check the name.",
        )
    elif is_due_to(errors.OfflineModeIsEnabled):
        cause, remedy = "HF_HUB_OFFLINE is set", "Fetch it once without that."
    elif "Consistency check" in str(error) or "complete message body" in str(error):
        cause, remedy = "the download broke off", "Try again."
    elif isinstance(error, OSError) and error.errno:  # such as a full disk
        cause, remedy = str(error.strerror), "Mend that, and try again."
    else:
        cause, remedy = "no connection", "Connect once to fetch it; after that it works offline."
    return (
        f"It needs the model {name}, which could not be downloaded from {host} ({cause}). {remedy}"
    )


def _status(error: BaseException) -> int:
    """Return the status of the HTTP response behind an error, or 0 if there is none."""
    responses = (getattr(each, "response", None) for each in _causes(error))
    return next((each.status_code for each in responses if each is not None), 0)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def _about_the_copy(name: str) -> str:
    """Return a sentence on a damaged file in the cache's copy of a model, or "" if there is none."""
    folder = cached_folder(name)
    for path in model_files.files_of(folder) if folder else []:
        if path.exists() and (problem := model_files.damage(path)):
            return f" In the copy on this machine, {path.name} {problem}."
    return ""


def _reporting_bar(name: str) -> Any:
    """Make a tqdm class that prints nothing, and reports a large download to the progress watcher."""
    from tqdm import tqdm

    watcher = progress.current_watcher()  # downloads may report from threads of their own

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **settings: Any) -> None:
            super().__init__(*arguments, **settings | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if watcher and self.total and self.total > 5e6:
                megabytes = f"{self.n / 1e6:.0f} of {self.total / 1e6:.0f} MB"
                watcher(f"Downloading {name}: {megabytes}", min(1, self.n / self.total))

    return Bar
