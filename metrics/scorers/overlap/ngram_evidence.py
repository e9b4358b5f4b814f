"""What the working of n-gram metrics has in common."""

from collections import Counter
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.evidence import NgramView
from ...text.matches import find_matches
from ...text.tokenizers import Tokenizer

Gram = tuple[str, ...]

_tallies: WeakKeyDictionary[Corpus, dict[object, Counter[Gram]]] = WeakKeyDictionary()


def ngram_view(
    output: Batch, tokenizer: Tokenizer, orders: Iterable[int], only: int | None = None
) -> NgramView:
    """An output's n-gram matches against all its references at once, or against `only` that one."""
    references = range(len(output.texts) - 1) if only is None else [only]
    if only is not None:
        output = Batch([([output.texts[only]], output.texts[-1:])], output.corpus, output.segments)
    return NgramView(tokenizer, find_matches(output.tokens(tokenizer), orders), references)


def reference_tally(
    corpus: Corpus, tokenizer: Tokenizer, longest: int, once_a_segment: bool
) -> Counter[Gram]:
    """How often each n-gram is in the corpus's references. The empty one counts words, or segments."""
    known = _tallies.setdefault(corpus, {})
    if (key := (tokenizer, longest, once_a_segment)) not in known:
        tally: Counter[Gram] = Counter()
        for references in filter(None, corpus.references):
            grams: Counter[Gram] = Counter()
            for text in references:
                grams[()] += len(tokenizer(text))
                for order in range(1, longest + 1):
                    grams.update(tokenizer.ngrams(text, order))
            tally.update(grams.keys() if once_a_segment else grams)
        known[key] = tally
    return known[key]
