"""Tokenisers, and where in the typed text each token stands."""

import string
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from importlib import import_module

import regex

from . import extra_tokenizers
from .extra_tokenizers import EXTRA_TOKENIZERS
from .language import UNSPACED
from .stemmer import stem

Span = tuple[int, int]  # the offsets of a start and an end in a text, as in a slice
Split = Callable[[str], list[str]]

_WORD = regex.compile(rf"[[{UNSPACED}]&&[\p{{L}}\p{{N}}]]\p{{M}}*|"
                      rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]][[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]*",
                      regex.V1)  # fmt: skip
_ASCII_MARKS_TO_SPACES = "".join(each if each.isalnum() else " " for each in map(chr, range(128)))
# What mteval's tokeniser rewrites before it splits, in its order.
_13A_REWRITES = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}


def _from_sacrebleu(module: str, name: str, **options: bool) -> Split:
    """Wrap a tokeniser of sacrebleu. It is imported on first use, since the import is slow."""

    @cache
    def tokenizer() -> Callable[[str], str]:
        kind = getattr(import_module(f"sacrebleu.tokenizers.{module}"), name)
        made: Callable[[str], str] = kind(**options)
        return made

    return lambda text: tokenizer()(text.rstrip()).split()


_mteval = _from_sacrebleu("tokenizer_13a", "Tokenizer13a")
_tercom = partial(
    _from_sacrebleu, "tokenizer_ter", "TercomTokenizer", normalized=True, case_sensitive=True
)


def _split_unicode_words(text: str) -> list[str]:
    if text.isascii():  # several times quicker than the pattern
        if (bare := text.rstrip(",.")).isalnum():
            return [bare]
        return text.translate(_ASCII_MARKS_TO_SPACES).split()
    words: list[str] = _WORD.findall(text)
    return words


@lru_cache(maxsize=1 << 16)
def _split_word_13a(word: str) -> list[str]:
    if word.isalnum():
        return [word]
    if word[-1] in ".,?!:;" and word[:-1].isalpha():
        return [word[:-1], word[-1]]
    return _mteval(word)


def _may_join_lines(text: str) -> bool:
    """Whether 13a may drop a hyphen and the line break after it, or after a <skipped> there."""
    return "-\n" in text or ">\n" in text


def _split_13a(text: str) -> list[str]:
    if _may_join_lines(text):
        return _mteval(text)
    # No other rule of 13a looks past a space, so each distinct word is split only once.
    return [token for word in text.split() for token in _split_word_13a(word)]


def _split_word_for_chrf(word: str) -> list[str]:
    """Splits a word as chrF++ does: one punctuation mark comes off, the last or else the first."""
    if len(word) > 1 and word[-1] in string.punctuation:
        return [word[:-1], word[-1]]
    if len(word) > 1 and word[0] in string.punctuation:
        return [word[0], word[1:]]
    return [word]


def _split_for_chrf(text: str) -> list[str]:
    return [token for word in text.split() for token in _split_word_for_chrf(word)]


_SPLITS: dict[str, Split] = {
    "13a": _split_13a,
    "intl": _from_sacrebleu("tokenizer_intl", "TokenizerV14International"),
    "zh": _from_sacrebleu("tokenizer_zh", "TokenizerZh"),
    "char": lambda text: list("".join(text.split())),
    "none": str.split,
    "tercom": _tercom(),
    "tercom-zh": _tercom(asian_support=True),
    "unicode-words": _split_unicode_words,
    "chrf-words": _split_for_chrf,
    **{name: partial(extra_tokenizers.split, name) for name in EXTRA_TOKENIZERS},
}
# The tokenisers that can split each space-separated word on its own.
_WORD_SPLITS: dict[str, Split] = {
    "13a": _split_word_13a,
    "none": str.split,
    "unicode-words": _split_unicode_words,
    "chrf-words": _split_word_for_chrf,
}


@dataclass(frozen=True)
class Tokenizer:
    name: str
    lowercase: bool = False
    stemmed: bool = False  # as in ROUGE: only words of more than three letters
    punctuation: bool = True

    def __call__(self, text: str) -> list[str]:
        tokens = _SPLITS[self.name](text.lower() if self.lowercase else text)
        return self.finished(tokens)

    def finished(self, tokens: list[str]) -> list[str]:
        """Drop punctuation tokens and stem the rest, if this tokeniser is set to."""
        if not self.punctuation:
            tokens = [token for token in tokens if any(map(str.isalnum, token))]
        if self.stemmed:
            tokens = [stem(token) if len(token) > 3 else token for token in tokens]
        return tokens

    def word_split(self, texts: Iterable[str]) -> Split | None:
        """Return a function that splits one space-separated word, or None if context matters.

        The function does not lower-case, stem or drop punctuation.
        """
        if self.name == "13a" and any(map(_may_join_lines, texts)):
            return None
        return _WORD_SPLITS.get(self.name)

    def ngrams(self, text: str, order: int) -> Counter[tuple[str, ...]]:
        """Count the n-grams of one text. For many texts, `ngrams.Tokens` is quicker."""
        tokens = self(text)
        return Counter(zip(*(tokens[skip:] for skip in range(order)), strict=False))

    def spans(self, text: str) -> list[Span]:
        """For each token, the characters of `text` that it came from."""
        if self.name in EXTRA_TOKENIZERS:
            return self._aligned_spans(text)
        seen, origins = self._preprocessed(text)
        spans, at = [], 0
        for token in replace(self, stemmed=False)(text):
            start = seen.index(token, at)
            at = start + len(token)
            spans.append((origins[start][0], origins[at - 1][1]))
        return spans

    def _aligned_spans(self, text: str) -> list[Span]:
        """The same as `spans`, for a tokeniser that may rewrite characters."""
        seen, origins = self._preprocessed(text)
        edges = [start for start, _ in origins] + [len(text)]
        tokens = _SPLITS[self.name](seen)
        spans = extra_tokenizers.aligned_spans(tokens, seen)
        return [
            (edges[start], edges[end])
            for token, (start, end) in zip(tokens, spans, strict=True)
            if self.punctuation or any(map(str.isalnum, token))
        ]

    def _preprocessed(self, text: str) -> tuple[str, list[Span]]:
        """Return the text as the splitter sees it, and the span in `text` of each of its characters."""
        origins = [(at, at + 1) for at in range(len(text))]
        if self.lowercase:
            # One letter may become two, as İ does.
            origins = [origin for origin in origins for _ in text[origin[0]].lower()]
            text = text.lower()
        text = text.rstrip()
        if self.name != "13a":
            return text, origins
        for old, new in _13A_REWRITES.items():
            for found in reversed(list(regex.finditer(regex.escape(old), text))):
                start, end = found.span()
                origins[start:end] = [(origins[start][0], origins[end - 1][1])] * len(new)
            text = text.replace(old, new)
        return text, origins
