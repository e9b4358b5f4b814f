"""English words that can be swapped for another without changing what a sentence says.

A dictionary of synonyms is no help here: it would make "looks enjoy rain" of "looks like rain".
The words below keep one everyday sense. Those with a second part of speech are swapped only where
the words around them settle it, and none is swapped inside a set phrase or a name.
"""

import re
from collections.abc import Iterator

from .english import FUNCTION_WORDS


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


def _with_plurals(pairs: str) -> dict[str, str]:
    singular = _table(pairs)
    return singular | {f"{word}s": f"{other}s" for word, other in singular.items()}


_ANYWHERE = _table(
    """
    quickly:rapidly rapidly:quickly swiftly:quickly often:frequently frequently:often
    almost:nearly maybe:perhaps perhaps:maybe usually:normally rarely:seldom seldom:rarely
    mainly:chiefly entirely:completely completely:entirely totally:completely
    immediately:instantly extremely:exceedingly approximately:roughly obviously:evidently
    especially:particularly suddenly:abruptly previously:formerly currently:presently
    although:though whilst:while toward:towards towards:toward among:amongst
    everyone:everybody everybody:everyone someone:somebody somebody:someone anyone:anybody
    anybody:anyone huge:enormous enormous:huge big:large tiny:minuscule rapid:swift
    wealthy:rich difficult:tough famous:well-known beautiful:lovely delicious:tasty
    expensive:costly inexpensive:cheap dangerous:hazardous suitable:appropriate entire:whole
    sufficient:adequate additional:extra annual:yearly obvious:evident frightened:scared
    unhappy:miserable happy:pleased excellent:superb terrible:awful strange:odd numerous:many
    begin:start begins:starts began:started begun:started buys:purchases bought:purchased
    choose:select chooses:selects chose:selected assist:help assists:helps assisted:helped
    very:really because:since purchased:bought shouted:yelled replied:responded clever:smart
    obtain:get obtains:gets postponed:deferred seems:appears seemed:appeared
    """
)
# Nouns with no other part of speech. They are left alone before another noun, as in "car park".
_NOUNS = _with_plurals(
    """
    movie:film physician:doctor sofa:couch error:mistake automobile:car car:automobile
    bicycle:bike photograph:photo taxi:cab lawyer:attorney attorney:lawyer
    lorry:truck violin:fiddle midday:noon noon:midday customer:client
    """
) | _table("children:kids child:kid illness:sickness medicine:medication")
# These are verbs too, so they must follow a word such as "the".
_NOUNS_AFTER_A_DETERMINER = _with_plurals(
    "shop:store gift:present mistake:error doctor:physician film:movie couch:sofa journey:trip"
) | _table("kids:children kid:child")
_DETERMINERS = frozenset(
    "a an the my your his our their its every each another these those".split()
)
_ADJECTIVES = frozenset(
    "big large small little old new young good bad first last two three".split()
)
_SET_PHRASES = re.compile(
    r"""\b(?:
      big\ (?:deal|bang|brother|sister|day|time|picture|data|toe|fan)s?
    | (?:it|too|think|thinks|win|won)\ big | because\ of | (?:is|was|just|only|not|partly|simply)\ because
    | (?:the|this|that|its|their|his|her|my|our|your|not|n't)\ very | very\ (?:much|many|few|own)
    | happy\ (?!with|to|that|about)\w+
    | (?:to\ )?begin\ with | (?:how|so|more|most|less|as)\ often | and\ error | of\ errors?
    | gifts?\ (?:for|of) | films?\ of | (?:only|inner)\ child | with\ child
    | (?:of|in|studied|studies|study|modern|traditional)\ medicine | (?:cable|dining|sports|police)\ cars?
    | choose?s?\ (?:to|not|between|whether) | chose\ (?:to|not|between|whether) | bought\ (?:into|time|off|out|up)
    | assist(?:s|ed)?\ in | (?:standard|human)\ errors? | high\ noon | frightened\ (?:off|away)
    | (?:be|is|are|was|were|more|most|so|too|less)\ numerous | (?:is|was|are|were)\ (?:entire|additional)
    | (?:an?|the)\ (?:assist|annual(?=\W*$)) | famous\ for
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")


def safe_swaps(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each word that can be swapped, with the word to put in its place."""
    phrases = [range(*found.span()) for found in _SET_PHRASES.finditer(text)]
    words = list(_WORD.finditer(text))
    for at, word in enumerate(words):
        following = ""
        if at + 1 < len(words) and text.startswith(" ", word.end()):
            following = words[at + 1][0]
        # The first word has a capital anyway, so it is a name only if the next has one too.
        is_name = not word[0].islower() and (at > 0 or following[:1].isupper())
        if is_name or any(word.start() in phrase for phrase in phrases):
            continue
        before = [each[0].lower() for each in words[max(0, at - 2) : at]]
        if other := _synonym(word[0].lower(), before, following.lower()):
            yield word, other


def _synonym(word: str, before: list[str], following: str) -> str | None:
    """Return a word's synonym, if the words around it make the swap safe."""
    if word in _ANYWHERE:
        return _ANYWHERE[word]
    is_plural = word.endswith("s") or word == "children"
    may_precede_a_noun = (
        following and following not in FUNCTION_WORDS and not following.endswith("ed")
    )
    if may_precede_a_noun and not is_plural:
        return None
    if word in _NOUNS:
        return _NOUNS[word]
    leading = [each for each in before if each not in _ADJECTIVES]
    if leading and leading[-1] in _DETERMINERS:
        return _NOUNS_AFTER_A_DETERMINER.get(word)
    return None
