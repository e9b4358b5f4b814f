"""Texts that are scored together, tokenised once however many metrics ask."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import count
from typing import Any, Self, TypeVar, cast

import numpy as np

from ..corpus.model import Corpus
from .layout import Layout
from .ngrams import Tokens
from .tokenizers import Tokenizer

Group = tuple[Sequence[str], Sequence[str]]  # references, and the candidates that face them
T = TypeVar("T")


class Batch:
    def __init__(self, groups: Sequence[Group], corpus: Corpus, segments: Sequence[int]) -> None:
        """`segments` says where in the corpus each group is from."""
        self.corpus = corpus
        self.segments = segments
        self.system = ""  # whose output it is, in a batch of one
        self.texts = [text for group in groups for side in group for text in side]
        self.layout = Layout(
            np.array([len(references) for references, _ in groups]),
            np.array([len(candidates) for _, candidates in groups]),
        )
        self._tokens: dict[Tokenizer, Tokens] = {}
        self._results: dict[Hashable, Any] = {}

    @classmethod
    def of_output(
        cls,
        corpus: Corpus,
        system: str,
        segment: int,
        references: bool = True,
        text: str | None = None,
    ) -> Self:
        """One output, or `text` in its place. It is the last text, and pair i is with reference i."""
        output = corpus.systems[system][segment] if text is None else text
        batch = cls(
            [(corpus.references[segment] if references else (), [output])], corpus, [segment]
        )
        batch.system = system
        return batch

    def remembered(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """work(*arguments), done once for all the metrics that score this batch."""
        if (work, arguments) not in self._results:
            self._results[work, arguments] = work(*arguments)
        return cast(T, self._results[work, arguments])

    def tokens(self, tokenizer: Tokenizer) -> Tokens:
        if tokenizer not in self._tokens:
            is_plain = tokenizer.name == "char" and tokenizer.punctuation
            self._tokens[tokenizer] = (_characters if is_plain else _words)(self, tokenizer)
        return self._tokens[tokenizer]

    def candidates(self) -> Iterator[tuple[int, range]]:
        """The text number of each candidate, with those of its references."""
        layout = self.layout
        firsts = layout.first_of_group[layout.candidate_group].tolist()
        sizes = layout.references_per_candidate.tolist()
        for text, first, size in zip(layout.candidates.tolist(), firsts, sizes, strict=True):
            yield text, range(first, first + size)


def _words(batch: Batch, tokenizer: Tokenizer) -> Tokens:
    id_of: dict[str, int] = defaultdict(count().__next__)
    ids, lengths = array("i"), []
    for text in batch.texts:
        tokens = tokenizer(text)
        ids.extend(map(id_of.__getitem__, tokens))
        lengths.append(len(tokens))
    return Tokens(batch.layout, np.array(ids, dtype=np.int32), np.array(lengths), list(id_of))


def _characters(batch: Batch, tokenizer: Tokenizer) -> Tokens:
    """The same as `_words`, without making an object of every character."""
    cased = map(str.lower, batch.texts) if tokenizer.lowercase else batch.texts
    squeezed = ["".join(text.split()) for text in cased]
    codes = np.frombuffer("".join(squeezed).encode("utf-32-le"), dtype="<u4")
    is_used = np.bincount(codes) > 0
    ids = (np.cumsum(is_used, dtype=np.int32) - 1)[codes]
    vocabulary = [chr(code) for code in np.flatnonzero(is_used)]
    return Tokens(batch.layout, ids, np.array([len(text) for text in squeezed]), vocabulary)
