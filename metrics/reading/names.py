"""The words that people name columns and files with, and what a name says of the contents."""

import re
from functools import lru_cache

from .table import Role


def _words(text: str) -> frozenset[str]:
    return frozenset(word + ending for word in text.split() for ending in ("", "s"))


GOLD = _words("reference ref gold golden truth groundtruth expected")
TARGET = _words("target tgt trg")
OBSERVED = _words("actual true observed human")
PREDICTED = _words("hypothesis hypotheses hyp hypo prediction predicted predict pred output")
GENERATED = _words("candidate cand generated generation mt")
SOURCE = _words("source src input prompt context article question mr original instruction query")
SYSTEM = _words("system sys model engine method generator llm")
ID = _words("id idx index key uid uuid guid no nr num number line row # segid qid")
SEGMENT = _words("segment seg item example sample sentence sent utterance utt doc document")
TAG = _words(
    "tag domain category categories genre topic lang language lp split subset type doc docid "
    "difficulty phenomenon group dataset"
)
RATING = _words("score rating judgment judgement grade rank ranking mqm da")
QUALITY = _words(
    "overall quality fluency adequacy coherence consistency relevance naturalness accuracy "
    "informativeness grammar grammaticality correctness helpfulness faithfulness readability "
    "simplicity engagingness engaging natural style stars"
)
MEASURE = _words(
    "trust confidence time duration second ms latency length len token word char count cost "
    "price age year temperature seed tstamp timestamp weight logprob"
)
RATER = _words("rater annotator worker judge evaluator coder")
DIMENSION = _words("dimension aspect criterion")
WINNER = _words("winner choice preference preferred")
LABEL = _words("label tag class classes category target y value rating answer ner upos pos chunk")
PROBABILITY = _words("score prob proba probability probabilities p confidence conf logit")
TEXT = _words("text word token form sentence input source review tweet document premise question")
UNIT = _words("unit scu")
# Either side may go by these. They name the reference when nothing else does.
ANSWER = _words("answer caption")
REPLY = _words("response completion summary summaries translation transcript transcription")
CONTENT = ANSWER | REPLY | _words("text content")
ASIDE = _words("note comment remark date time timestamp url path file filename")
_DOCUMENT = frozenset(
    "doc docid docname document article talk story book chapter paragraph passage conversation "
    "conv dialog dialogue thread session meeting episode video recording speaker".split()
)
_SAMPLE = frozenset("sample epoch repeat repetition rep trial attempt rollout seed".split())
_AROUND_A_NAME = frozenset("id idx index name no num number title src source".split())
_BY_PRODUCT = _words("hash rater annotator worker")
_REASONS = _words("reason reasoning rationale explanation thought feedback")
_WHOSE_REASONS = RATER | _words("eval grader score model")
_GOLD_IN_OTHER_LANGUAGES = re.compile(
    "r[eé]f[eé]r[eê]n[czt]|riferiment|lösung|эталон|参考|参照|正解|정답"
)
_LIKELY_GOLD = OBSERVED | ANSWER | _words("label highlight abstract ideal correct solution")
_FILLER = CONTENT | _words("sentence human ground standard")
_SOURCE_QUALIFIER = _words("user customer retrieved retrieval origin system full")
_USUAL = (
    GOLD | TARGET | OBSERVED | PREDICTED | GENERATED | SOURCE | SYSTEM | ID | SEGMENT | TAG
    | RATING | QUALITY | RATER | DIMENSION | WINNER | LABEL | PROBABILITY | TEXT | UNIT | CONTENT
    | ASIDE | _words("unnamed ground weight")
)  # fmt: skip
_MODEL = re.compile(
    r"gpt|llama|bert|bart|t5|pegasus|claude|gemini|gemma|mi[sx]tral|qwen|deepseek|nllb|marian|"
    r"whisper|lstm|baseline|model|system|\db\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    found = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|#|[^\W\d_]+", name)
    return tuple(word.lower() for word in found)


def plain_name(name: str) -> str:
    """A column's name without case, punctuation, or an "id" or "name" at its end."""
    words = words_of(name)
    return " ".join(words[:-1] if words[1:] and words[-1] in ("id", "name") else words)


def as_part_of_a_name(word: str) -> re.Pattern[str]:
    """Finds "bart" in "BART_score", but not in "barter"."""
    return re.compile(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", re.IGNORECASE)


def is_usual_name(name: str) -> bool:
    """Whether a cell could be a header's: short, and made mostly of the usual words."""
    if len(name) > 60 or name.endswith(("?", "!")):
        return False
    words = words_of(name)
    words = tuple(word for word in words if len(word) > 1 and not word.isdigit()) or words
    return 0 < len(words) <= 4 and 2 * sum(word in _USUAL for word in words) >= len(words)


def names_a_rating(name: str) -> bool:
    """Whether a column of numbers is named like "fluency", "human" or "rater2"."""
    words = set(words_of(name))
    if words & MEASURE or plain_name(name) in RATER:
        return False
    return bool(words & (RATING | QUALITY | RATER | {"human"}))


def names_documents(name: str) -> bool:
    """Whether a column such as "doc_id" or "talk" says which document or conversation a row is of."""
    words = set(words_of(name)) - _AROUND_A_NAME
    return bool(words) and words <= _DOCUMENT


def names_tasks(name: str) -> bool:
    """Whether a tag such as "task" or "benchmark" divides a test set into separate tasks."""
    words = set(words_of(name)) - _AROUND_A_NAME - {"type"}
    return bool(words) and words <= {"task", "subtask", "benchmark", "dataset", "subject"}


def names_samples(name: str) -> bool:
    """Whether a column such as "epoch" or "sample_idx" may number the outputs for one question."""
    words = set(words_of(name)) - _AROUND_A_NAME
    return bool(words) and words <= _SAMPLE


def names_a_model(name: str) -> bool:
    return bool(_MODEL.search(name))


def role_by_name(name: str) -> Role | None:
    """The role that a column of a corpus has by its name alone."""
    words = words_of(name[:200])
    if len(words) > 5 or not words:
        return None
    if plain_name(name) in SYSTEM:
        return Role.SYSTEM
    if words in (("units",), ("content", "units"), ("scus",)):
        return Role.UNITS
    if words[-2:] in (("finish", "reason"), ("stop", "reason"), ("done", "reason")):
        return Role.FINISH
    # "no" and "line" are ids alone or after "segment", but not in "the_output_no".
    if words[-1] == "id" or (words[-1] in ID and len(words) <= 2):
        return Role.ID
    for role, known in (Role.TAG, TAG), (Role.RATING, RATING), (Role.IGNORE, ASIDE | _BY_PRODUCT):
        if words[-1] in known:
            return role
    if words[-1] in _REASONS and set(words[:-1]) <= _WHOSE_REASONS:  # with_reasoning is a system
        return Role.IGNORE
    telling = {word for word in words if word not in _FILLER and not word.isdigit()}
    if telling & (GOLD | TARGET) and _are_marks(telling - GOLD - TARGET - {"output", "outputs"}):
        return Role.REFERENCE
    if telling & SOURCE and _are_marks(telling - SOURCE - _SOURCE_QUALIFIER):
        return Role.SOURCE
    return Role.OUTPUT if telling & (PREDICTED | GENERATED) else None


def _are_marks(words: set[str]) -> bool:
    """ref_A and source_en only mark a kind of column. no_ref and target_model are systems."""
    return all(len(word) <= 2 and word != "no" for word in words)


def may_name_references(name: str) -> bool:
    """Whether a name such as "answer" or "Corpus_Reference" means references, if no other does."""
    words = words_of(name)
    if not words or {"no", "with", "without"} & set(words):
        return False
    is_foreign = bool(_GOLD_IN_OTHER_LANGUAGES.search(name.casefold()))
    return words[0] in _LIKELY_GOLD or bool(GOLD & set(words)) or is_foreign


def role_by_file_name(name: str) -> Role | None:
    """Reference or source, for names such as ted_ref.txt, test.ref and newstest.src.de."""
    words = set(words_of(name))
    if words & (PREDICTED - {"output", "outputs"} | GENERATED - {"mt"} | SYSTEM | {"no", "with"}):
        return None
    if words & GOLD:
        return Role.REFERENCE
    if words & {"output", "outputs", "out"}:
        return None
    if words & TARGET:
        return Role.REFERENCE
    return Role.SOURCE if words & {"source", "sources", "src"} else None
