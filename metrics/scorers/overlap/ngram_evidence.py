"""Helpers for the working of the n-gram metrics."""

from collections import Counter
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.evidence import NgramView
from ...text.matches import find_matches
from ...text.tokenizers import Tokenizer

Gram = tuple[str, ...]

_counts_by_corpus: WeakKeyDictionary[Corpus, dict[object, Counter[Gram]]] = WeakKeyDictionary()


def ngram_view(
    output: Batch, tokenizer: Tokenizer, orders: Iterable[int], only: int | None = None
) -> NgramView:
    """Match an output's n-grams against all its references at once, or against `only` that one."""
    references = range(len(output.texts) - 1) if only is None else [only]
    if only is not None:
        output = Batch([([output.texts[only]], output.texts[-1:])], output.corpus, output.segments)
    return NgramView(tokenizer, find_matches(output.tokens(tokenizer), orders), references)


def reference_counts(
    corpus: Corpus, tokenizer: Tokenizer, longest: int, once_a_segment: bool
) -> Counter[Gram]:
    """Count each n-gram in the corpus's references, or the segments whose references have it.

    The empty n-gram holds the total: of words, or of segments. The result is cached.
    """
    cached = _counts_by_corpus.setdefault(corpus, {})
    key = tokenizer, longest, once_a_segment
    if key not in cached:
        counts: Counter[Gram] = Counter()
        for references in filter(None, corpus.references):
            grams: Counter[Gram] = Counter()
            for text in references:
                grams[()] += len(tokenizer(text))
                for order in range(1, longest + 1):
                    grams.update(tokenizer.ngrams(text, order))
            counts.update(grams.keys() if once_a_segment else grams)
        cached[key] = counts
    return cached[key]
