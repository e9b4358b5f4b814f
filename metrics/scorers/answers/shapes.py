"""What a corpus's answers look like, judged from a sample of its segments."""

import re
from collections.abc import Callable, Sequence
from statistics import median

from ...corpus.model import Corpus
from .parsing import last_number, parse_json_leniently

_SAMPLE = 500
_MOST = 0.8
_SHORT_WORDS = 3
_CHARACTERS_PER_WORD = 2  # in scripts without spaces
# After a final answer there may be a unit and punctuation, as in "72 clips."
_AFTER_AN_ANSWER = re.compile(r"\W*(?:[^\W\d]{1,15}\W*)?")
# The start of an object anywhere, or of an array at the start of a line. "[Music]" is neither.
_JSON_OPENING = re.compile(
    r"""\{\s*["'}] | ^\[\s*(?:[\[{"\]] | [-\d.]+\s*(?:,|\]$) | true | false | null)""",
    re.VERBOSE | re.MULTILINE,
)


def typical_reference_words(corpus: Corpus) -> float:
    """The median length of the references in words, or 0 if there are none."""
    references = _sampled_references(corpus)
    if not references:
        return 0
    if corpus.profile.script == "spaced":
        return median(len(text.split()) for text in references)
    return median(map(len, references)) / _CHARACTERS_PER_WORD


def expects_short_answers(corpus: Corpus) -> bool:
    return 0 < typical_reference_words(corpus) <= _SHORT_WORDS and not expects_json(corpus)


def expects_numbers(corpus: Corpus) -> bool:
    """Whether most references end in a number, as a worked sum does."""
    return _most(_sampled_references(corpus), _ends_in_number) and not expects_json(corpus)


def expects_json(corpus: Corpus) -> bool:
    """Whether most references are JSON objects or arrays."""
    return _most(_sampled_references(corpus), lambda text: parse_json_leniently(text).has_fields)


def attempts_json(corpus: Corpus) -> bool:
    """Whether most outputs of some system look like JSON, valid or not."""
    return any(_most(_sampled(outputs), looks_like_json) for outputs in corpus.systems.values())


def looks_like_json(text: str) -> bool:
    return bool(_JSON_OPENING.search(text))


def _ends_in_number(text: str) -> bool:
    number = last_number(text)
    return number is not None and bool(_AFTER_AN_ANSWER.fullmatch(text, number.span[1]))


def _sampled_references(corpus: Corpus) -> Sequence[str]:
    if corpus.pool:
        return _sampled(corpus.references[0])
    return _sampled([references[0] for references in corpus.references if references])


def _sampled(texts: Sequence[str]) -> Sequence[str]:
    return texts[:: max(1, len(texts) // _SAMPLE)]


def _most(texts: Sequence[str], holds: Callable[[str], bool]) -> bool:
    return bool(texts) and sum(map(holds, texts)) >= _MOST * len(texts)
