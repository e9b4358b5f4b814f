"""Texts that are scored together, tokenised once however many metrics ask."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from typing import Any, Self, TypeVar, cast

import numpy as np

from ..text.batch_layout import BatchLayout
from ..text.ngrams import Tokens
from ..text.tokenizers import Tokenizer
from . import progress
from .arrays import Ints, ranges, starts_of
from .corpus import Corpus

Group = tuple[Sequence[str], Sequence[str]]  # references, and the candidates to score against them
T = TypeVar("T")

_AT_SPACES = Tokenizer("none")
_TEXTS_AT_ONCE = 256


class Batch:
    """Some groups of a corpus. A group is a segment's references and the outputs to score.

    `texts` has them all in one list, and `layout` says which is which.
    """

    def __init__(self, groups: Sequence[Group], corpus: Corpus, segments: Sequence[int]) -> None:
        """`segments` says where in the corpus each group is from."""
        self.corpus = corpus
        self.groups = groups
        self.segments = segments
        self.system = ""  # whose output it is, in a batch of one
        self.texts = [text for group in groups for side in group for text in side]
        self.layout = BatchLayout(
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
        """A batch of one output, or of `text` in its place, with its references.

        The output is the last text, and pair i is with reference i.
        """
        output = corpus.systems[system][segment] if text is None else text
        batch = cls(
            [(corpus.references[segment] if references else (), [output])], corpus, [segment]
        )
        batch.system = system
        return batch

    @property
    def sources(self) -> list[str]:
        """The source of each group, or "" where there is none."""
        return [self.corpus.source_of(segment) for segment in self.segments]

    def remembered(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """Return work(*arguments), computed once for all the metrics that score this batch."""
        if (work, arguments) not in self._results:
            self._results[work, arguments] = work(*arguments)
        return cast(T, self._results[work, arguments])

    def forget(self) -> None:
        """Drop the tokens and results that were kept for other metrics."""
        self._tokens.clear()
        self._results.clear()

    def tokens(self, tokenizer: Tokenizer) -> Tokens:
        if tokenizer not in self._tokens:
            self._tokens[tokenizer] = self._tokenised(tokenizer)
        return self._tokens[tokenizer]

    def _tokenised(self, tokenizer: Tokenizer) -> Tokens:
        """Tokenise the texts. Where possible, split at spaces and treat each distinct word once."""
        if tokenizer.stemmed or not tokenizer.punctuation:
            whole = self.tokens(replace(tokenizer, stemmed=False, punctuation=True))
            return _resplit(whole, (tokenizer.finished([token]) for token in whole.vocabulary))
        if tokenizer.name == "char":
            return _characters(self, tokenizer)
        if tokenizer == _AT_SPACES:
            return Tokens(self.layout, *_numbered(map(str.split, self.texts)))
        if split := tokenizer.word_split(self.texts):
            words = self.tokens(_AT_SPACES)
            cased = map(str.lower, words.vocabulary) if tokenizer.lowercase else words.vocabulary
            return _resplit(words, map(split, cased))
        texts = progress.with_checkpoints(self.texts)
        return Tokens(self.layout, *_numbered(map(tokenizer, texts)))

    def candidates(self) -> Iterator[tuple[int, range]]:
        """Yield each candidate's position in `texts`, with the positions of its references."""
        layout = self.layout
        firsts = layout.first_of_group[layout.candidate_group].tolist()
        sizes = layout.references_per_candidate.tolist()
        for text, first, size in zip(layout.candidates.tolist(), firsts, sizes, strict=True):
            progress.checkpoint()
            yield text, range(first, first + size)


def _numbered(pieces: Iterable[list[str]]) -> tuple[Ints, Ints, list[str]]:
    """Number the tokens. Return all their ids in one array, each list's length, and the vocabulary."""
    id_of: dict[str, int] = defaultdict(count().__next__)
    ids, lengths = [np.zeros(0, dtype=np.int32)], list[int]()
    remaining = iter(pieces)
    while some := list(islice(remaining, _TEXTS_AT_ONCE)):
        progress.checkpoint()
        ids.append(np.fromiter(map(id_of.__getitem__, chain.from_iterable(some)), np.int32))
        lengths += map(len, some)
    return np.concatenate(ids), np.array(lengths, dtype=int), list(id_of)


def _resplit(tokens: Tokens, pieces: Iterable[list[str]]) -> Tokens:
    """Replace every token by its pieces. `pieces` has a list for each word of the vocabulary."""
    piece_ids, sizes, vocabulary = _numbered(pieces)
    pieces_of_token = sizes.take(tokens.ids)
    ids = piece_ids[ranges(starts_of(sizes).take(tokens.ids), pieces_of_token)]
    ends = np.r_[0, np.cumsum(pieces_of_token)][np.cumsum(tokens.lengths)]
    lengths = np.diff(ends, prepend=0)
    return Tokens(tokens.layout, ids, lengths, vocabulary)


def _characters(batch: Batch, tokenizer: Tokenizer) -> Tokens:
    """Make each character a token, in NumPy, since a Python string for each would be slow."""
    cased = map(str.lower, batch.texts) if tokenizer.lowercase else batch.texts
    squeezed = ["".join(text.split()) for text in cased]
    codes = np.frombuffer("".join(squeezed).encode("utf-32-le"), dtype="<u4")
    is_used = np.bincount(codes) > 0
    ids = (np.cumsum(is_used, dtype=np.int32) - 1)[codes]
    vocabulary = [chr(code) for code in np.flatnonzero(is_used)]
    return Tokens(batch.layout, ids, np.array([len(text) for text in squeezed]), vocabulary)
