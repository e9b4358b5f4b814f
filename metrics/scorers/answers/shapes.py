"""Tells what kind of answers a corpus expects, from a sample of its segments."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median

import regex

from ...core.corpus import Corpus
from ...core.tasks import is_translation
from ...text.language import UNSPACED
from ...text.quantities import DIGIT
from .forms.label import plain_label
from .forms.number import final_number
from .forms.phrase import Phrase
from .grading import Rules, final_answer, form_of
from .json_parsing import parse_json_leniently
from .question import AskedQuestion

_SAMPLE = 500
_SAMPLED_QUESTIONS = 100
_UNSPACED_CHARACTER = regex.compile(f"[{UNSPACED}]")
_MOST = 0.8
_SHORT_WORDS = 3
_ANSWER_WORDS = 6  # beside a question, so many words are still a short answer
_PROSE_WORDS = 15
_MOST_LABELS = 200
_USUAL_LABEL = 0.05  # of a mixed test set's questions
_QUESTION = re.compile(r"[?？]|^\W*(?:wh\w+|how|name)\b", re.IGNORECASE)
_CHARACTERS_PER_WORD = 2  # in scripts without spaces
# After a final answer there may be a unit and punctuation, as in "72 clips."
_AFTER_AN_ANSWER = re.compile(r"\W*(?:[^\W\d]{1,15}\W*)?")
# The start of an object anywhere, or of an array at the start of a line. "[Music]" is neither.
_JSON_OPENING = re.compile(
    r"""\{\s*["'}] | ^\[\s*(?:[\[{"\]] | [-\d.]+\s*(?:,|\]$) | true | false | null)""",
    re.VERBOSE | re.MULTILINE,
)


def expects_answers(corpus: Corpus) -> bool:
    """Whether most segments' references hold an answer that can be checked."""
    if corpus.pool:
        return False
    segments = [at for at, references in enumerate(corpus.references) if references]
    segments = segments[:: max(1, len(segments) // _SAMPLED_QUESTIONS)]
    # A translation may be as short as a button's label, and is still no answer.
    questions = sum(bool(_QUESTION.search(corpus.source_of(at))) for at in segments)
    may_be_a_phrase = questions > len(segments) / 2 or not is_translation(corpus)
    answers = sum(_holds_an_answer(corpus, at, may_be_a_phrase) for at in segments)
    return answers > len(segments) / 2


def _holds_an_answer(corpus: Corpus, segment: int, may_be_a_phrase: bool) -> bool:
    references, source = corpus.references[segment], corpus.source_of(segment)
    keys = [final_answer(each) for each in references]
    if not isinstance(form_of(keys, AskedQuestion(source), Rules()), Phrase):
        return True
    shortest = min(keys, key=_length_in_words)
    length = _length_in_words(shortest)
    if not may_be_a_phrase or shortest.endswith(("!", "?", "！", "？")):
        return False
    if length > 2 and shortest.endswith((".", "。")):  # a short sentence, as in a dialogue
        return False
    return length <= (_ANSWER_WORDS if _QUESTION.search(source) else _SHORT_WORDS)


def is_prose(references: Sequence[str], source: str) -> bool:
    """Whether every reference is a sentence or more, with no answer stated in it."""
    if not all(map(_is_a_sentence, references)):
        return False
    keys = [final_answer(each) for each in references]
    if not all(map(_is_a_sentence, keys)):
        return False
    return isinstance(form_of(keys, AskedQuestion(source), Rules()), Phrase)


def class_labels(corpus: Corpus) -> frozenset[str]:
    """Return the labels of a classification task: short references that recur. Empty for other tasks."""
    questions = {
        (corpus.source_of(at) or corpus.ids[at], plain_label(references[0]))
        for at, references in enumerate(corpus.references)
        if len(references) == 1 and len(references[0]) <= 60
    }
    counts = Counter(label for _, label in questions if len(label) > 1 and label[0].isalpha())
    if "maybe" not in counts:  # plain yes-or-no questions have rules of their own
        for label in ("yes", "no", "true", "false"):
            del counts[label]
    is_all_classification = len(counts) <= _MOST_LABELS and 2 * len(counts) <= counts.total()
    if not is_all_classification:
        least = max(3, _USUAL_LABEL * len(questions))
        counts = Counter({label: count for label, count in counts.items() if count >= least})
    return frozenset(counts if len(counts) > 1 else ())


def _is_a_sentence(text: str) -> bool:
    most = _ANSWER_WORDS if text.rstrip().endswith((".", "!", "?", "。")) else _PROSE_WORDS
    return _length_in_words(text) > most


def _length_in_words(text: str) -> float:
    unspaced = 0 if text.isascii() else len(_UNSPACED_CHARACTER.findall(text))
    return max(len(text.split()), unspaced / _CHARACTERS_PER_WORD)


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


def expects_worked_sums(corpus: Corpus) -> bool:
    """Whether most references work their way to a number, without saying which is the answer."""
    return _most(_sampled_references(corpus), lambda text: "=" in text) and expects_numbers(corpus)


def expects_json(corpus: Corpus) -> bool:
    """Whether most references are JSON objects or arrays."""
    return _most(_sampled_references(corpus), lambda text: parse_json_leniently(text).has_fields)


def attempts_json(corpus: Corpus) -> bool:
    """Whether most outputs of some system look like JSON, valid or not."""
    return any(_most(_sampled(outputs), looks_like_json) for outputs in corpus.systems.values())


def looks_like_json(text: str) -> bool:
    return bool(_JSON_OPENING.search(text))


def _ends_in_number(text: str) -> bool:
    number = final_number(text, "en") if DIGIT.search(text[-30:]) else None
    return number is not None and bool(_AFTER_AN_ANSWER.fullmatch(text, number.span[1]))


def _sampled_references(corpus: Corpus) -> Sequence[str]:
    if corpus.pool:
        return _sampled(corpus.references[0])
    return _sampled([references[0] for references in corpus.references if references])


def _sampled(texts: Sequence[str]) -> Sequence[str]:
    return texts[:: max(1, len(texts) // _SAMPLE)]


def _most(texts: Sequence[str], holds: Callable[[str], bool]) -> bool:
    """Whether a condition holds for at least four in five of the texts."""
    return bool(texts) and sum(map(holds, texts)) >= _MOST * len(texts)
