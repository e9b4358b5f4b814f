"""Cuts texts into windows of word pieces that a model can read, with each piece's characters."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ...text.tokenizers import Span
from .network import Network

_MARKER: Span = (0, 0)  # of a piece that the tokenizer adds, such as [CLS]


class Window(NamedTuple):
    ids: list[int]
    spans: list[Span]


def windows_of(network: Network, texts: Sequence[str]) -> list[list[Window]]:
    """For each text, its consecutive windows. An empty text has one."""
    if not network.tokenizer.is_fast:
        return [_windows_by_word(network, text) for text in texts]
    encoded = network.tokenize(
        texts,
        truncation=True,
        max_length=network.window,
        return_overflowing_tokens=True,
        return_offsets_mapping=True,
    )
    windows: list[list[Window]] = [[] for _ in texts]
    for number, text in enumerate(encoded["overflow_to_sample_mapping"]):
        windows[text].append(
            Window(encoded["input_ids"][number], encoded["offset_mapping"][number])
        )
    return windows


def _windows_by_word(network: Network, text: str) -> list[Window]:
    """For a tokenizer that gives neither windows nor offsets, such as BERTweet's or ByT5's."""
    (ids,) = network.tokenize([text], add_special_tokens=False)["input_ids"]
    spans = _spans_by_word(network, text, len(ids))
    opening, closing = _markers(network)
    room = network.window - len(opening) - len(closing)
    return [
        Window(
            [*opening, *ids[start : start + room], *closing],
            [*[_MARKER] * len(opening), *spans[start : start + room], *[_MARKER] * len(closing)],
        )
        for start in range(0, max(1, len(ids)), room)
    ]


def _markers(network: Network) -> tuple[list[int], list[int]]:
    """The pieces that the tokenizer puts before a text, and after it."""
    (bare,) = network.tokenize(["a"], add_special_tokens=False)["input_ids"]
    (whole,) = network.tokenize(["a"])["input_ids"]
    start = whole.index(bare[0])
    return whole[:start], whole[start + len(bare) :]


def _spans_by_word(network: Network, text: str, count: int) -> list[Span]:
    """Gives each of the text's `count` pieces the span of the word that it is a part of."""
    if not (words := list(re.finditer(r"(\S+)\s*", text))):
        return [_MARKER] * count
    pieces = network.tokenize([word[0] for word in words], add_special_tokens=False)["input_ids"]
    by_word = ([word.span(1)] * len(ids) for word, ids in zip(words, pieces, strict=True))
    # A tokenizer that normalises a text can split it a little differently from its words.
    return list(chain(*by_word, [words[-1].span(1)] * count))[:count]
