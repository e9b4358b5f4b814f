"""Contextual vectors for the word pieces of a text, computed once per model and text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np

from ...core.arrays import Flags, Floats, Ints
from ...core.corpus import Corpus
from .cache import BoundedCache
from .checkpoint import ENCODER
from .network import Network
from .windows import windows_of


@dataclass(frozen=True)
class Encoded:
    """One text's word pieces. Each array has an item for each piece."""

    ids: Ints
    spans: Ints  # the characters of each piece
    vectors: Floats  # of length 1
    is_marker: Flags  # [CLS], [SEP] and their like
    is_unknown: Flags
    windows: int

    @property
    def is_empty(self) -> bool:
        return bool(self.is_marker.all())

    @property
    def is_unreadable(self) -> bool:
        return bool((self.is_marker | self.is_unknown).all())


ENCODINGS: BoundedCache[str, Encoded] = BoundedCache(
    most_bytes=600_000_000, size_of=lambda text, encoded: len(text) + encoded.vectors.nbytes
)


class Encoder:
    def __init__(self, name: str, layer: int) -> None:
        self.name, self.layer = name, layer
        self.network = Network(name, ENCODER, layers=layer)
        self._frequencies: WeakKeyDictionary[Corpus, tuple[Floats, int]] = WeakKeyDictionary()

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        return ENCODINGS.get_all((self.network.identity, self.layer), texts, self._encode)

    @cached_property
    def input_embeddings(self) -> Floats:
        with self.network.using_device:
            return np.asarray(self.network.model.get_input_embeddings().weight.detach().cpu())

    def document_frequencies(self, corpus: Corpus) -> tuple[Floats, int]:
        """Count the corpus's references that have each word piece. Also return the number of references."""
        if corpus not in self._frequencies:
            references = [text.strip() for text in chain.from_iterable(corpus.reference_sets)]
            counts: Counter[int] = Counter()
            for start in range(0, len(references), 1000):
                for ids in self.network.tokenize(references[start : start + 1000])["input_ids"]:
                    counts.update(set(ids))
            frequencies = np.zeros(len(self.network.tokenizer))
            frequencies[list(counts)] = list(counts.values())
            self._frequencies[corpus] = frequencies, len(references)
        return self._frequencies[corpus]

    def _encode(self, texts: list[str]) -> list[Encoded]:
        """Computes the vectors of the texts' word pieces.

        A text longer than the model's window is read in consecutive windows, not cut.
        """
        by_text = windows_of(self.network, [text.strip() for text in texts])
        ids = [window.ids for windows in by_text for window in windows]
        vectors: dict[int, Floats] = {}
        for numbers, output in self.network.run({"input_ids": ids}):
            states = output.last_hidden_state
            unit = (states / states.norm(dim=-1, keepdim=True)).cpu().numpy()
            vectors |= {number: unit[row, : len(ids[number])] for row, number in enumerate(numbers)}

        in_order = (vectors[number] for number in range(len(ids)))
        tokenizer = self.network.tokenizer
        opening, closing = tokenizer.cls_token_id, tokenizer.sep_token_id
        unknown = tokenizer.unk_token_id
        encoded = []
        for text, windows in zip(texts, by_text, strict=True):
            pieces = np.concatenate([window.ids for window in windows])
            spans = np.concatenate([window.spans for window in windows])
            stacked = np.concatenate([next(in_order) for _ in windows])
            spans += len(text) - len(text.lstrip())
            # T5's closing piece counts as a word, as in bert-score, but alone it is no text.
            is_marker = (pieces == opening) | (pieces == closing) | (not text.strip())
            encoded.append(
                Encoded(pieces, spans, stacked, is_marker, pieces == unknown, len(windows))
            )
        return encoded
