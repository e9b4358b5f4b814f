"""A transformers model with its tokeniser, on the best device, run in well-filled batches."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ...core import progress
from ...core.errors import NoScore
from . import checkpoint
from .catalogue import fetch, revision, tokenizer_folder
from .device import ONE_THREAD_ONLY, chosen_device, lock_for
from .loading import one_at_a_time
from .model_files import is_comet

_TOKENS_AT_ONCE = {"cpu": 512, "mps": 4096, "cuda": 16384}
_USUAL_WINDOW = 512
_POSITIONS_FROM_TWO = ("roberta", "xlm-roberta", "camembert", "longformer", "mpnet")


class Network:
    def __init__(self, name: str, auto_class: str, layers: int | None = None) -> None:
        """`layers` keeps only that many of the model's first layers."""
        folder = fetch(name)
        self.name = name
        self.identity = name, revision(name)  # the cache key of its results
        progress.report(f"Loading {name}")
        with one_at_a_time:
            import transformers

            transformers.logging.set_verbosity_error()
            transformers.logging.disable_progress_bar()
            self.device = chosen_device()
            config = checkpoint.read_config(tokenizer_folder(folder))
            if layers is not None:
                checkpoint.keep_first_layers(config, layers)
            self.tokenizer = checkpoint.read_tokenizer(
                name, tokenizer_folder(folder), config, auto_class
            )
            model = self._read_model(folder, config, auto_class)
        self.using_device = lock_for(self.device)
        with self.using_device:
            self.model = model.to(self.device).eval()
        self.window = _window(config, self.tokenizer.model_max_length)
        # ConvBERT's convolutions ignore the mask, so a score would depend on the other texts.
        self._reads_padding = config.model_type == "convbert"
        self._tokenizing = threading.Lock()

    def _read_model(self, folder: Path, config: Any, auto_class: str) -> Any:
        if is_comet(folder):
            raise NoScore(
                f"{self.name} is a COMET checkpoint, which only the metric comet can use."
            )
        return checkpoint.read_model(self.name, folder, config, auto_class)

    def _forward(self, inputs: dict[str, Any]) -> Any:
        return self.model(**inputs)

    def tokenize(self, *texts: Sequence[str], **settings: Any) -> Any:
        with self._tokenizing:  # the settings of a call are stored in the tokeniser
            return self.tokenizer(*map(list, texts), **settings)

    def run(self, inputs: dict[str, list[list[int]]]) -> Iterator[tuple[list[int], Any]]:
        """Run the model in batches of inputs of similar length. Yields (the inputs' numbers, the output)."""
        import torch

        lengths = [len(ids) for ids in inputs["input_ids"]]
        waiting = sorted(range(len(lengths)), key=lambda number: -lengths[number])
        total, done = sum(lengths), 0
        while waiting:
            width = lengths[waiting[0]]
            size = max(1, _TOKENS_AT_ONCE[self.device.partition(":")[0]] // width)
            if self._reads_padding:
                size = sum(lengths[number] == width for number in waiting[:size])
            numbers, waiting = waiting[:size], waiting[size:]
            rows = {name: [column[n] for n in numbers] for name, column in inputs.items()}
            rows["attention_mask"] = [[1] * lengths[number] for number in numbers]
            padded = {
                name: torch.tensor([row + [0] * (width - len(row)) for row in column])
                for name, column in rows.items()
            }
            # The lock covers one batch only, so a quick request slips in beside a long one.
            with self.using_device, torch.inference_mode():
                output = self._forward(
                    {name: each.to(self.device) for name, each in padded.items()}
                )
                if self.device in ONE_THREAD_ONLY:  # the caller works on it outside the lock
                    output = _on_cpu(output)
            yield numbers, output
            done += sum(lengths[number] for number in numbers)
            progress.report("Running the model", done / total)


def _on_cpu(output: Any) -> Any:
    """Move a tensor, or the tensors among a model's named outputs, to the CPU."""
    if hasattr(output, "cpu"):
        return output.cpu()
    return SimpleNamespace(**{name: x.cpu() for name, x in output.items() if hasattr(x, "cpu")})


def _window(config: Any, stated: int) -> int:
    """The most word pieces that the model reads at once."""
    positions = getattr(config, "max_position_embeddings", 0)
    if positions <= 0:  # its positions are relative
        positions = _USUAL_WINDOW
    offset = 2 if config.model_type in _POSITIONS_FROM_TWO else 0
    return int(min(stated, positions - offset))
