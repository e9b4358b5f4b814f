"""Perplexity: how surprising an output is to a causal language model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...core.arrays import Floats, ratio
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.evidence import HeatView, Working
from ...core.metric import Card, Rows
from ...core.options import option
from ...core.wording import quoted
from ...text.tokenizers import Span
from .cache import BoundedCache
from .catalogue import short_name
from .loading import loaded
from .model_metric import ModelMetric
from .network import Network

_MODELS = {"distilgpt2": "DistilGPT-2", "gpt2": "GPT-2"}


@dataclass(frozen=True)
class Surprisals:
    spans: list[Span]
    nats: Floats


SURPRISALS: BoundedCache[str, Surprisals] = BoundedCache(
    most_bytes=100_000_000, size_of=lambda text, found: len(text) + 130 * len(found.nats)
)


class LanguageModel:
    def __init__(self, name: str) -> None:
        self.name = name
        self.network = Network(name, "AutoModelForCausalLM")
        tokenizer = self.network.tokenizer
        self._end = tokenizer.eos_token_id
        self._start = self._end if tokenizer.bos_token_id is None else tokenizer.bos_token_id
        if self._end is None:
            raise NoScore(f"{name} is not a causal language model.")

    def surprisals(self, texts: Sequence[str]) -> list[Surprisals]:
        return SURPRISALS.get_all(self.network.identity, texts, self._surprisals)

    def _surprisals(self, texts: list[str]) -> list[Surprisals]:
        """The surprisal of each token of the texts.

        Windows overlap by half, and each token is scored in the first window that holds it.
        """
        import torch

        encoded = self.network.tokenize(
            texts, add_special_tokens=False, return_offsets_mapping=True
        )
        size = self.network.window
        windows = []
        places = []  # for each window: its text's number, and the first position that it scores
        for text, ids in enumerate(encoded["input_ids"]):
            ids = [self._start, *(ids or [self._end])]
            scored = 1
            for start in range(0, len(ids), size // 2):
                if scored < len(ids):
                    windows.append(ids[start : start + size])
                    places.append((text, scored - start))
                    scored = start + size
        found: dict[int, Floats] = {}
        for numbers, output in self.network.run({"input_ids": windows}):
            for row, number in enumerate(numbers):
                ids, first = windows[number], places[number][1]
                logits = output.logits[row, first - 1 : len(ids) - 1]
                targets = torch.tensor(ids[first:], device=logits.device)
                nats = torch.nn.functional.cross_entropy(logits, targets, reduction="none")
                found[number] = nats.cpu().numpy()
        parts: list[list[Floats]] = [[] for _ in texts]
        for number, (text, _) in enumerate(places):
            parts[text].append(found[number])
        return [
            Surprisals(spans or [(0, 0)], np.concatenate(each, dtype=float))
            for spans, each in zip(encoded["offset_mapping"], parts, strict=True)
        ]


@dataclass(frozen=True)
class Perplexity(ModelMetric):
    """The perplexity of the outputs under a language model.

    A row is the summed surprisal in nats, and the tokens.
    """

    card = Card(
        id="perplexity",
        name="Perplexity",
        family="No reference",
        idea="How surprised a language model is by the text: the number of equally likely "
        "tokens that would leave it as unsure, on average.",
        formula="exp(sum of −ln P(token | tokens before it) / tokens)",
        blind_spots="It knows nothing of the task. Dull or repetitive text scores best, rare "
        "names score badly, and values from different models cannot be compared.",
        citation="Jelinek et al. 1977",
        held_to="transformers' loss",
        departures="A start token comes first, so the first word is scored too. A corpus pools "
        "its tokens. An empty output is scored as the end token alone.",
        low=1,
        high=None,
        higher_is_better=False,
        is_fraction=False,
        judges_quality=False,
        needs_model=True,
        needs_references=False,
    )

    model: str = option("distilgpt2", "Language model", choices=_MODELS, open_ended=True)

    def fitted_to(self, corpus: Corpus) -> Self:
        return replace(self, model=short_name(self.model))

    def models(self) -> dict[str, str]:
        return {self.model: "outputs"}

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        if self.model in _MODELS and corpus.profile.language != "en":
            return [f"{self.model} was trained on English, and this text seems not to be."]
        return []

    def rows(self, batch: Batch) -> Rows:
        model = loaded(LanguageModel, self.model)
        values = np.array(
            [(each.nats.sum(), len(each.nats)) for each in model.surprisals(batch.texts)]
        )
        note = f"Text longer than the model's {model.network.window:,} tokens was read in a sliding window."
        return Rows(values, {note: values[:, 1] >= model.network.window})

    def score(self, sums: Floats, count: Floats) -> Floats:
        perplexity: Floats = np.exp(ratio(sums[..., 0], sums[..., 1]))
        return perplexity

    def working(self, output: Batch) -> Working:
        text = output.texts[-1]
        found = loaded(LanguageModel, self.model).surprisals([text])[0]
        bits = (found.nats / math.log(2)).tolist()
        working = Working([HeatView("bits of surprisal", found.spans, bits, hottest=20)])
        mean = working.share("Bits per token", sum(bits), len(bits))
        working.step(self.label, 2**mean, "2^{}", mean)
        if len(bits) > 1 and max(bits) > 2 * mean:
            start, end = found.spans[bits.index(max(bits))]
            working.reason = f"{quoted(text[start:end])} alone brings {max(bits) / sum(bits):.0%} of the surprise."
        return working
