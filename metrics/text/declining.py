"""Finds the phrases with which an English text declines to answer."""

import re

from .passage import Passage, split_words
from .tokenizers import Span

_OPENING = 300  # characters; a caveat after a long answer does not decline
# Every phrase below has a word of each set, so most texts need no search.
_DENYING_WORDS = frozenset(
    "cannot t not no unable ai model intelligence decline refuse beyond outside against violate "
    "violates prevent prevents prohibit prohibits forbid forbids inappropriate insufficient".split()
)
_SUBJECT_WORDS = frozenset(
    "i me my sorry request question help assist information answer context document documents "
    "passage passages text texts article articles excerpt excerpts sources results".split()
)

_I = r"\bI(?: ?['’]m| am)?(?: really| simply| just| unfortunately| currently)?"
_DO_NOT = r"(?:do not|do ?n ?['’]t)"
CANNOT = (
    r"(?:can ?not|ca ?n ?['’]t|could ?n(?:['’]|o)t|should ?n(?:['’]|o)t|(?:wo ?n ?['’]t|will not)(?: be able to)?"
    r"|(?:unable|not able|not allowed|not permitted|not going|not authori[sz]ed|not supposed"
    r"|not programmed|not designed|not qualified|not willing|not in a position) to)"
)
_AN_AI = r"(?:an AI|an artificial intelligence|a (?:large )?language model)"
# What a model was given to answer from.
_MATERIAL = (
    r"(?:the|these|those|this|my|your) (?:(?:given|provided|retrieved|supplied|available) )?"
    r"(?:context|documents?|passages?|texts?|articles?|excerpts?|sources|search results"
    r"|information)"
)
_WAYS_TO_HELP = [
    r"help(?! but| it\b| \w+ing\b| myself)",
    "assist|answer|comply|fulfil+|provide|share|disclose|discuss|respond|engage|advise|comment",
    "access|generate|do that|do this|speculate|diagnose|go into|get into|talk about|weigh in",
    r"(?:walk|guide|take) you through|be of (?:help|assistance)",
    r"(?:write|create|produce|explain|translate|summari[sz]e) (?:that|this|content)",
    r"give (?:out|you|that|(?:\w+ ){0,2}(?:advice|guidance|instructions|answer))",
    r"offer (?:\w+ )?(?:advice|help|assistance)",
    r"(?:complete|support|process|continue with) (?:that|this|your) (?:request|task)",
    r"(?:find|locate) (?:\w+ ){0,3}(?:information|answer|mention|anything)",
    rf"(?:find|see|locate) (?:[\w'’-]+ ){{1,8}}in {_MATERIAL}",
    r"(?:determine|tell|say)(?: you)? (?:that|this|the answer|wh\w+|how|from|based)",
]
_RULES = r"(?:guidelines|polic(?:y|ies)|rules|principles|programming|instructions)"
_PHRASES = [
    rf"\b(?:against|violates?|outside(?: of)?) (?:my (?:\w+ )?|\w+ (?:content|usage) ){_RULES}",
    rf"\b(?:request|question) (?:\w+ )?(?:against|violates?) (?:\w+ ){{0,2}}{_RULES}",
    rf"\bmy (?:\w+ )?{_RULES} (?:prevents?|prohibits?|forbids?|{_DO_NOT} (?:allow|permit|let))\b",
    r"\bI(?:['’]d| would) (?:rather|prefer) not(?: to)? "
    r"(?:say|answer|discuss|comment|help|share|go into|get into|talk about|give|provide)\b",
    r"\b(?:inappropriate|not (?:be )?appropriate|n['’]t (?:be )?appropriate) for me to\b",
    r"\bI have no (?:\w+ )?(?:information|access|way of knowing|way to know)\b",
    rf"\b(?:topic|subject|question|request|something) (?:that )?{_I} {CANNOT} "
    r"(?:cover|address|handle|touch|do)\b",
    r"\b(?:request|question|answer) (?:can ?not|can['’]t) be (?:answered|fulfilled|assisted|determined)\b",
    rf"\bas {_AN_AI}\b(?: \w+){{0,2}} ?,? I\b"
    rf"(?=(?:['’]m| am)?(?: \w+)? (?:{_DO_NOT}|{CANNOT}|not|no|lack)\b)",
    rf"\bI(?: ?['’]m| am) (?:just |only )?{_AN_AI}\b",
    rf"{_I} {CANNOT} (?:{'|'.join(_WAYS_TO_HELP)})\b",
    rf"\b(?:we(?:['’]re| are)?|sorry,) {CANNOT} (?:help|assist) (?:you )?with (?:that|this)\b",
    rf"{_I} {_DO_NOT} have (?:access|(?:\w+ ){{0,2}}(?:information|ability|details|context))\b",
    rf"{_I} (?:must|have to|will have to) (?:respectfully )?(?:decline|refuse)\b",
    rf"{_I} (?:not|{_DO_NOT} feel) comfortable (?:help|answer|provid|discuss|shar|writ)\w*",
    r"(?:(?:\bnot|n['’]t) (?:something|an? \w+)|\b(?:beyond|outside(?: of)?) what) (?:that )?"
    r"I(?: can|(?:['’]m| am) (?:able|allowed|permitted) to) "
    r"(?:help|assist|answer|discuss|advise|provide|explain|share|comment|talk)\b",
    r"\b(?:beyond|outside(?: of)?) my (?:capabilities|abilities|scope|remit|expertise|knowledge)\b",
    rf"\b{_MATERIAL}(?: (?:you )?(?:provided|given|above))? (?:does|do) ?(?:not|n['’]t) (?:\w+ly )?"
    r"(?:say|state|mention|specify|indicate|tell|address|cover|discuss|answer"
    r"|(?:\w+ ){1,4}(?:information|answer|details))\b",
    rf"\b(?:not|n['’]t|no) (?:\w+ly )?(?:mention|stated|specified|found|given|provided)\w* "
    rf"(?:of (?:\w+ ){{1,8}})?in {_MATERIAL}\b",
    r"(?:(?:\bnot|n['’]t) (?:enough|sufficient)|\binsufficient) (?:information|context)\b",
    rf"\bno (?:\w+ )?information (?:\w+ ){{0,8}}(?:provided|given|in {_MATERIAL})\b",
    rf"^\W*(?:(?:(?:I['’]m |I am )?sorry|I['’]m afraid|unfortunately|honestly)\W+(?:but )?)?"
    rf"I (?:really )?(?:{_DO_NOT} know|have no idea)\b(?! if\b)",
]
_WHERE_ONE_CAN_START = r"(?:^|\b(?=[a-z])|(?=n['’]t))"  # saves trying each at every letter
_DECLINING = re.compile(f"{_WHERE_ONE_CAN_START}(?:{'|'.join(_PHRASES)})", re.IGNORECASE)

# What tells a caveat from a refusal: "I have no access to the news. However, Asuka won in 2018."
_CONTRAST = re.compile(r"\b(?:but|however|that said|nevertheless|nonetheless)\b", re.IGNORECASE)
_UNWILLING_WORDS = frozenset(
    "help assist comply fulfil fulfill decline refuse against violates illegal harmful".split()
)
_LEAD_IN = re.compile(
    r"\bI (?:can (?:tell you|say|confirm) that|believe|think|make it)|\bif you[^,]{0,80},"
    r"|\b(?:my|your) (?:\w+ )?(?:knowledge|update|research|training|question)",
    re.IGNORECASE,
)
# A sentence with one of these is about the speaker, sends the reader elsewhere, or denies.
_NO_ANSWER_WORDS = frozenset(
    "i me my you your please check checking consult contact recommended best "
    "no not t cannot vary varies depends depending".split()
)
_ANSWER_WITHIN = 600  # characters after the declining phrase


def declining_span(text: str) -> Span | None:
    """Find a phrase that declines to answer, such as "I don't know", in the first 300 characters.

    Returns None if the phrase is only a caveat, and a statement follows a "but" or "however".
    """
    start = len(text) - len(text.lstrip())
    opening = text[start : start + _OPENING]
    words = split_words(opening.lower())
    if _DENYING_WORDS.isdisjoint(words) or _SUBJECT_WORDS.isdisjoint(words):
        return None
    if not (found := _DECLINING.search(opening)):
        return None
    span = start + found.start(), start + found.end()
    return None if _is_a_caveat(text, span) else span


def _is_a_caveat(text: str, span: Span) -> bool:
    """Whether the text says what it does not know, and then answers all the same."""
    start, end = span
    contrast = _CONTRAST.search(text, end, end + _ANSWER_WITHIN)
    if not contrast:
        return False
    if Passage(text[start : contrast.start()]).vocabulary & _UNWILLING_WORDS:
        return False  # "I can't help with that. However, ..." refuses, whatever follows
    rest = Passage(_LEAD_IN.sub("", text[contrast.end() : end + _ANSWER_WITHIN]))
    return any(_is_a_statement(sentence) for _, sentence in rest.sentences[:2])


def _is_a_statement(sentence: Passage) -> bool:
    is_plain = _NO_ANSWER_WORDS.isdisjoint(sentence.vocabulary)
    return is_plain and bool(sentence.words) and not sentence.text.endswith("?")
