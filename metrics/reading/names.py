"""The words that people name columns and files with, and what a name says of the contents."""

import re
from functools import lru_cache

from .table import Role


def _words(text: str) -> frozenset[str]:
    return frozenset(word + ending for word in text.split() for ending in ("", "s"))


GOLD = _words("reference ref refr gold golden gt truth groundtruth expected")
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
METRIC = _words(
    "bleu sacrebleu rouge rougel chrf meteor ter wer cer bert bertscore bleurt comet cider sari "
    "f em exact match similarity sim cosine metric auto automatic llm gpt judge reward perplexity"
)
_DOCUMENT = _words(
    "doc docid docname document article talk story book chapter paragraph passage conversation "
    "conv dialog dialogue thread session meeting episode video recording speaker"
)
_SAMPLE = _words("sample epoch repeat repetition rep trial attempt rollout seed")
_RUN = _words(
    "date day night weekday week month time timestamp created at run build commit checkpoint version"
)
_AROUND_A_NAME = frozenset("id idx index name no num number title src source".split())
_BY_PRODUCT = _words("hash rater annotator worker")
_OPTION = _words("option opt choice ending alternative")
_PASSAGE = _words(
    "context ctx passage evidence document doc snippet chunk knowledge background paragraph "
    "story dialog dialogue conversation history problem task premise body fact support"
)
_INPUT = SOURCE | _PASSAGE | _words("orig complex noisy claim message table schema")
_ABOUT = _words(
    "reason reasoning rationale explanation thought thinking feedback justification analysis "
    "critique trace hint rubric criteria log error title name author speaker image video audio "
    "status verdict version family size level subject keyword meta metadata info"
)
_COPY = _words(
    "norm normalised normalized clean cleaned lower lowercase lc tok tokenised tokenized "
    "processed preprocessed stripped str"
)
_VERDICT = _words("correct right wrong is if has pass passed success ok hit flag acc result")
_GRADE = _words("correct right pass passed success judge judged mark marked verdict accepted")
_SIDE = _words(
    "old new before after base baseline ours tuned finetuned sft rag shot cot greedy beam "
    "small large with without no run variant"
)
_TEXT_ITSELF = CONTENT | PREDICTED | GENERATED | _words("raw value aliases solution")
_SAID = _words("response completion reply")
_MODELS_OWN = SYSTEM | _words("ai bot assistant extracted parsed")
_GOLD_IN_OTHER_LANGUAGES = re.compile(
    "r[eé]f[eé]r[eê]n[czt]|riferiment|lösung|эталон|参考|参照|正解|정답"
)
_OTHER_ANSWERS = _words("best incorrect wrong false distractor hallucinated rejected")
_RIGHT = _words("correct right true ideal possible accepted acceptable")
_LIKELY_GOLD = OBSERVED | ANSWER | _RIGHT | _words("label highlight abstract solution")
_FILLER = CONTENT | _words("sentence human ground standard")
_SOURCE_QUALIFIER = _words("user customer retrieved retrieval origin system full")
_USUAL = (
    GOLD | TARGET | OBSERVED | PREDICTED | GENERATED | SOURCE | SYSTEM | ID | SEGMENT | TAG
    | RATING | QUALITY | RATER | DIMENSION | WINNER | LABEL | PROBABILITY | TEXT | UNIT | CONTENT
    | ASIDE | _words("unnamed ground weight")
)  # fmt: skip
_MODEL = re.compile(
    r"gpt|llama|bert|bart|t5|pegasus|claude|gemini|gemma|mi[sx]tral|qwen|deepseek|nllb|marian|"
    r"whisper|lstm|baseline|model|system|\db\b|\b(?:sys|v|prompt[\W_]*v?)[\W_]*(?:\d|[a-z]\b)",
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
    """Whether a column is named like "fluency", "human" or "rater2", and not like "bleu_score"."""
    is_named = not (RATING | QUALITY | RATER | {"human"}).isdisjoint(words_of(name))
    return is_named and may_be_rated(name) and plain_name(name) not in RATER


def may_be_rated(name: str) -> bool:
    """False for what people do not rate, such as "latency" and "bleu_score"."""
    return MEASURE.isdisjoint(words_of(name)) and not names_a_metric(name)


def names_a_metric(name: str) -> bool:
    """Whether a name says that a program gave the scores. "gpt_fluency" may rate a system's."""
    words = set(words_of(name))
    return bool(words & (METRIC - {"bert", "gpt"})) and not names_people(name)


def names_people(name: str) -> bool:
    words = set(words_of(name))
    return bool(words & (RATER - {"judge", "judges"} | _words("human manual expert crowd")))


def names_a_grade(name: str) -> bool:
    """Whether a column such as "is_correct" or "judge_a" says if an output is right, whoever found so."""
    return not _GRADE.isdisjoint(words_of(name))


def names_a_measurement(name: str) -> bool:
    """Whether a column such as "latency", "em" or "is_correct" is a figure about an output."""
    return names_a_metric(name) or not (MEASURE | _VERDICT).isdisjoint(words_of(name))


def _is_made_of(name: str, known: frozenset[str]) -> bool:
    words = set(words_of(name)) - _AROUND_A_NAME
    return bool(words) and words <= known


def names_documents(name: str) -> bool:
    """Whether a column such as "doc_id" or "talk" says which document or conversation a row is of."""
    return _is_made_of(name, _DOCUMENT)


def names_tasks(name: str) -> bool:
    """Whether a tag such as "task" or "benchmark" divides a test set into separate tasks."""
    words = set(words_of(name)) - _AROUND_A_NAME - {"type"}
    return bool(words) and words <= {"task", "subtask", "benchmark", "dataset", "subject"}


def names_samples(name: str) -> bool:
    """Whether a column such as "epoch" or "sample_idx" may number the outputs for one question."""
    return _is_made_of(name, _SAMPLE)


def names_runs(name: str) -> bool:
    return not _RUN.isdisjoint(words_of(name)) and not names_samples(name)


def names_only_runs(name: str) -> bool:
    """True for "run_id" and "date", but not for "run_a", which may hold one run's outputs."""
    return _is_made_of(name, _RUN)


def names_options(name: str) -> bool:
    """Whether it is named like "choices", "answer_options", "option_a" or "ending0"."""
    words = {word for word in words_of(name) if len(word) > 1} - ANSWER
    return bool(words) and words <= _OPTION


def names_text(name: str) -> bool:
    """Whether a name says only that this is the text itself, as "content" and "answer" do."""
    words = set(words_of(name))
    return bool(words) and words <= _TEXT_ITSELF


def names_a_model(name: str) -> bool:
    return bool(_MODEL.search(name))


def names_a_system(name: str) -> bool:
    """Whether it is named like a model, or like a side of a comparison: "b", "old", "answer_a"."""
    words = words_of(name)
    is_lettered = bool(re.fullmatch("[a-z]", words[-1])) if words else False
    return names_a_model(name) or is_lettered or not _SIDE.isdisjoint(words)


def _ends_in(name: str, known: frozenset[str]) -> bool:
    """Whether its last word is one of these. But "no_context" names a system."""
    words = [word for word in words_of(name) if not word.isdigit()]
    return bool(words) and words[-1] in known and {"no", "with", "without"}.isdisjoint(words)


def names_an_input(name: str) -> bool:
    return _ends_in(name, _INPUT)


def names_an_aside(name: str) -> bool:
    """Whether a column such as "notes", "title" or "judge_reasoning" is a remark about its row."""
    return _ends_in(name, ASIDE | _ABOUT)


def names_whose_text(name: str) -> bool:
    """Whether it is named like "heron_answer" or "summary_v2": a word for a text, and whose it is."""
    words = words_of(name)
    return len(words) > 1 and not (ANSWER | REPLY | _SAID).isdisjoint((words[0], words[-1]))


def names_another_answer(name: str) -> bool:
    """Whether it is named like "incorrect_answers", which a test set may have beside the right one."""
    return not _OTHER_ANSWERS.isdisjoint(words_of(name))


def names_a_copy(name: str) -> bool:
    return not _COPY.isdisjoint(words_of(name))


def role_by_name(name: str) -> Role | None:
    """The role that a column of a corpus has by its name alone."""
    name = _own_name(name[:200])
    words = words_of(name)
    if len(words) > 5 or not words:
        return None
    if plain_name(name) in SYSTEM:
        return Role.SYSTEM
    if words in (("units",), ("content", "units"), ("scus",)):
        return Role.UNITS
    if words[-2:] in (("finish", "reason"), ("stop", "reason"), ("done", "reason")):
        return Role.FINISH
    # "no" and "line" are ids alone or after "segment", but not in "the_output_no" or "answer_key".
    is_of_an_answer = words[0] in ANSWER | PREDICTED | GOLD | _RIGHT
    if words[-1] == "id" or (words[-1] in ID and len(words) <= 2 and not is_of_an_answer):
        return Role.ID
    for role, known in (Role.TAG, TAG), (Role.RATING, RATING), (Role.IGNORE, ASIDE | _BY_PRODUCT):
        if words[-1] in known:
            return role
    keywords = {word for word in words if word not in _FILLER and not word.isdigit()}
    if keywords & (GOLD | TARGET) and _are_suffixes(keywords - GOLD - TARGET - _words("output")):
        return Role.REFERENCE
    if keywords & SOURCE and _are_suffixes(keywords - SOURCE - _SOURCE_QUALIFIER):
        return Role.SOURCE
    return Role.OUTPUT if keywords & (PREDICTED | GENERATED) else None


def _own_name(name: str) -> str:
    """Without the part of a flattened path that misleads, as in "inputs.answer" or "outputs.context"."""
    parent, _, last = name.rpartition(".")
    return last if parent.lower() == "inputs" or last.lower() in SOURCE else name


def _are_suffixes(words: set[str]) -> bool:
    """True for the "a" of ref_a and the "en" of source_en, but not for no_ref or target_model."""
    return all(len(word) <= 2 and word != "no" for word in words)


def may_name_outputs(name: str) -> bool:
    """Whether a name such as "output", "response" or "model_answer" plainly means an output."""
    words = set(words_of(_own_name(name)))
    is_the_models = bool(words & _MODELS_OWN and words & CONTENT) and not names_an_aside(name)
    is_said = bool(words & _SAID) and words <= _SAID | CONTENT | {"raw", "final", "full"}
    role = role_by_name(name)
    return role == Role.OUTPUT or (role is None and (is_said or is_the_models))


def may_name_references(name: str) -> bool:
    return reference_rank(name) > 0


def reference_rank(name: str) -> int:
    """How surely it names references: "gold" is 4, "correct_answer" 3, "answer" 2 and "label" 1."""
    if role := role_by_name(name):
        return 4 if role == Role.REFERENCE else 0
    words = words_of(_own_name(name))
    is_other = names_an_aside(name) or _ends_in(name, MEASURE | _PASSAGE | _OPTION - {"option"})
    if not words or is_other or {"no", "with", "without"} & set(words):
        return 0
    if GOLD & set(words) or _GOLD_IN_OTHER_LANGUAGES.search(name.casefold()):
        return 3
    if words[0] not in _LIKELY_GOLD or (names_a_system(name) and words[0] != "human"):
        return 0
    if words[0] in _RIGHT and ANSWER & set(words):
        return 3
    return 2 if words[0] in ANSWER else 1


def are_numbered(keys: list[str]) -> bool:
    """Whether they differ only in a number or a hash, as "q1" and "q2" do."""
    stems = {re.sub(r"[\da-f]+", lambda m: m[0] if m[0].isalpha() else "#", key) for key in keys}
    return len(stems) == 1 and "#" in stems.pop()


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
