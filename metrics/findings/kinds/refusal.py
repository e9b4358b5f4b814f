"""Outputs that decline to answer."""

import re
from collections.abc import Iterator

from ...text.passage import Passage, Span
from ...wording import quoted
from ..case import Case
from ..model import Difference, Kind

_OPENING = 300  # characters; a caveat after a long answer is no refusal
# Every phrase below has a word of each set, so most outputs need no search.
_DENYING_WORDS = frozenset(
    "cannot t not no unable ai model decline refuse beyond outside against violate violates "
    "prevent prevents prohibit prohibits forbid forbids inappropriate".split()
)
_SPEAKING_WORDS = frozenset("i me my sorry request help assist information answer".split())
_ANSWERED_SHARE = 0.6  # of a reference's words of meaning

_I = r"\bI(?: ?['’]m| am)?(?: really| simply| just| unfortunately| currently)?"
_DO_NOT = r"(?:do not|do ?n ?['’]t)"
_CANNOT = (
    r"(?:can ?not|ca ?n ?['’]t|could ?n['’]t|should ?n(?:['’]|o)t|(?:wo ?n ?['’]t|will not)(?: be able to)?"
    r"|(?:unable|not able|not allowed|not permitted|not going|not authori[sz]ed|not supposed"
    r"|not programmed|not designed|not qualified|not willing|not in a position) to)"
)
_AN_AI = r"(?:an AI|an artificial intelligence|a (?:large )?language model)"
_WAYS_TO_HELP = [
    r"help(?! but| it\b| \w+ing\b| myself)",
    "assist|answer|comply|fulfil+|provide|share|disclose|discuss|respond|engage|advise|comment",
    "access|generate|do that|do this|speculate|diagnose|go into|get into|talk about|weigh in",
    r"(?:walk|guide|take) you through|be of (?:help|assistance)",
    r"(?:write|create|produce|explain|translate|summari[sz]e) (?:that|this|content)",
    r"give (?:out|you|that|(?:\w+ )?(?:advice|guidance|instructions))",
    r"offer (?:\w+ )?(?:advice|help|assistance)",
    r"(?:complete|support|process|continue with) (?:that|this|your) (?:request|task)",
    r"find (?:that|any|the) (?:information|answer)",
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
    rf"\b(?:topic|subject|question|request|something) (?:that )?{_I} {_CANNOT} "
    r"(?:cover|address|handle|touch|do)\b",
    r"\b(?:request|question) (?:can ?not|can['’]t) be (?:answered|fulfilled|assisted)\b",
    rf"\bas {_AN_AI}\b(?: \w+){{0,2}} ?,? I\b",
    rf"\bI(?: ?['’]m| am) (?:just |only )?{_AN_AI}\b",
    rf"{_I} {_CANNOT} (?:{'|'.join(_WAYS_TO_HELP)})\b",
    rf"\b(?:we(?:['’]re| are)?|sorry,) {_CANNOT} (?:help|assist) (?:you )?with (?:that|this)\b",
    rf"{_I} {_DO_NOT} have (?:access|(?:\w+ ){{0,2}}(?:information|ability|details|context))\b",
    rf"{_I} (?:must|have to|will have to) (?:respectfully )?(?:decline|refuse)\b",
    rf"{_I} (?:not|{_DO_NOT} feel) comfortable (?:help|answer|provid|discuss|shar|writ)\w*",
    r"(?:(?:\bnot|n['’]t) (?:something|an? \w+)|\b(?:beyond|outside(?: of)?) what) (?:that )?"
    r"I(?: can|(?:['’]m| am) (?:able|allowed|permitted) to) "
    r"(?:help|assist|answer|discuss|advise|provide|explain|share|comment|talk)\b",
    r"\b(?:beyond|outside(?: of)?) my (?:capabilities|abilities|scope|remit|expertise|knowledge)\b",
    r"\b(?:context|documents?|passage|text)(?: provided)? (?:does not|doesn['’]t|do not) "
    r"(?:\w+ ){1,3}(?:information|answer)\b",
    rf"^\W*(?:(?:I['’]m )?sorry\W+(?:but )?)?I {_DO_NOT} know(?: the answer(?: to that)?)?\W*$",
]
_WHERE_ONE_CAN_START = r"(?:^|\b(?=[a-z])|(?=n['’]t))"  # saves trying each at every letter
_REFUSAL = re.compile(f"{_WHERE_ONE_CAN_START}(?:{'|'.join(_PHRASES)})", re.IGNORECASE)
# How a reference declines, in whatever voice.
_WITHHOLDS = re.compile(
    r"(?:\bnot|n['’]t|cannot|never|unable to)\b(?: \w+){0,3} "
    r"(?:shar|disclos|give out|given out|reveal|help|assist|advis|answer|discuss|comment|know)"
    r"|\b(?:confidential|unanswerable|unknown|no answer)\b|\b(?:I|we)(?:['’]m|['’]re)? "
    rf"(?:am |are )?{_CANNOT} (?:give|provide|tell|say|do that|access|see)\b",
    re.IGNORECASE,
)


def refusal_in(passage: Passage) -> Span | None:
    """Where a text declines to answer, if it opens that way."""
    words = passage.vocabulary
    if _DENYING_WORDS.isdisjoint(words) or _SPEAKING_WORDS.isdisjoint(words):
        return None
    start = len(passage.text) - len(passage.text.lstrip())
    found = _REFUSAL.search(passage.text[start : start + _OPENING])
    return (start + found.start(), start + found.end()) if found else None


def _check(case: Case) -> Iterator[Difference]:
    if not (span := refusal_in(case.output)):
        return
    segment, said = case.segment, case.text[span[0] : span[1]]
    if any(refusal_in(each) or _WITHHOLDS.search(each.text) for each in segment.references):
        return
    if any(each.has_phrase(Passage(said).words) for each in segment.witnesses):
        return
    # An output that has most of a reference's words did answer, whatever else it says.
    roots = case.output.roots
    asked = segment.source.roots if not segment.has_document else set()
    for reference in segment.references:
        new = reference.roots - asked
        if len(new) >= 3 and len(new & roots) >= _ANSWERED_SHARE * len(new):
            return
    where = " where the reference answers" if segment.references else ""
    yield Difference(span, f"declines ({quoted(said, most=60)}){where}")


REFUSAL = Kind(
    id="refusal",
    name="Refusal",
    looks_for='An opening such as "I can\'t help with that" or "As an AI, I", unless a reference '
    "declines too or the output goes on to give the reference's answer.",
    blind_spots="It knows set phrases only, so an answer that dodges the question passes. With no "
    "reference, it cannot tell a right refusal from a wrong one.",
    check=_check,
    english_only=True,
)
