"""A transformers model with its tokeniser, on the best device, run in well-filled batches."""

import threading
from collections.abc import Iterator, Sequence
from typing import Any

from .. import progress
from ..errors import NoScore
from .catalogue import fetch
from .loading import one_at_a_time

_TOKENS_AT_ONCE = {"cpu": 512, "mps": 4096, "cuda": 16384}
_USUAL_WINDOW = 512


class Network:
    def __init__(self, name: str, auto_class: str, layers: int | None = None) -> None:
        """`layers` keeps only that many of the model's first layers."""
        folder = fetch(name)
        progress.report(f"Loading {name}")
        with one_at_a_time:
            import torch
            import transformers

            transformers.logging.set_verbosity_error()
            transformers.logging.disable_progress_bar()
            safely = {"local_files_only": True, "trust_remote_code": False}
            config = transformers.AutoConfig.from_pretrained(folder, **safely)
            if layers is not None:
                config.num_hidden_layers = layers
            # RoBERTa's first word needs the space that every other word has before it.
            spacing = {"add_prefix_space": True} if config.model_type == "roberta" else {}
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **spacing, **safely)
            model, loading = getattr(transformers, auto_class).from_pretrained(
                folder, config=config, dtype=torch.float32, output_loading_info=True, **safely
            )
        # transformers fills missing weights at random, which would give confident nonsense.
        if missing := sorted(key for key in loading["missing_keys"] if "pooler" not in key):
            raise NoScore(f"{name} was not trained for this: it has no weights for {missing[0]}.")
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        if torch.backends.mps.is_available():
            self.device = "mps"
        self.model = model.to(self.device).eval()
        stated = self.tokenizer.model_max_length
        positions = getattr(config, "max_position_embeddings", _USUAL_WINDOW)
        offset = 2 * config.model_type.endswith("roberta")  # their positions start at 2
        self.window = int(min(stated, positions - offset))
        self._tokenizing = threading.Lock()
        self._running = threading.Lock()

    def tokenize(self, *texts: Sequence[str], **settings: Any) -> Any:
        with self._tokenizing:  # the settings of a call are stored in the tokeniser
            return self.tokenizer(*map(list, texts), **settings)

    def run(self, inputs: dict[str, list[list[int]]]) -> Iterator[tuple[list[int], Any]]:
        """The model's output for a few inputs of like length at a time, with their numbers."""
        import torch

        lengths = [len(ids) for ids in inputs["input_ids"]]
        waiting = sorted(range(len(lengths)), key=lambda number: -lengths[number])
        total, done = sum(lengths), 0
        while waiting:
            width = lengths[waiting[0]]
            size = max(1, _TOKENS_AT_ONCE[self.device] // width)
            numbers, waiting = waiting[:size], waiting[size:]
            rows = {name: [column[n] for n in numbers] for name, column in inputs.items()}
            rows["attention_mask"] = [[1] * lengths[number] for number in numbers]
            padded = {
                name: torch.tensor([row + [0] * (width - len(row)) for row in column])
                for name, column in rows.items()
            }
            # The lock covers one batch only, so a quick request slips in beside a long one.
            with self._running, torch.inference_mode():
                output = self.model(**{name: each.to(self.device) for name, each in padded.items()})
            yield numbers, output
            done += sum(lengths[number] for number in numbers)
            progress.report("Running the model", done / total)
