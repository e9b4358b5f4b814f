"""English function words, and the roots of the other words, which are called content words."""

from collections.abc import Iterable
from functools import lru_cache

from .stemmer import stem
from .synonyms import base_form

# With the halves of contractions, since words are split at apostrophes.
FUNCTION_WORDS = frozenset(
    """a an the this that these those some any each every all both either neither such other another
    i me my mine we us our ours you your yours he him his she her hers it its they them their theirs
    who whom whose which what when where why how there here whatever whenever wherever whoever
    myself yourself himself herself itself ourselves themselves
    anyone anything anybody everyone everything everybody someone something somebody
    am is are was were be been being do does did have has had having
    can cannot could may might must shall should will would
    s t d m n ll re ve ca wo don doesn didn isn aren wasn weren hasn haven hadn couldn shouldn wouldn
    of in on at to for from by with without about into onto over under up down out off as than
    through throughout during before after until till since between among against within across
    per via upon toward towards despite unlike amid beside besides
    and or but nor so if unless because while whilst although though whether whereas then however
    not no never yes also just very too only even still yet ever already now more most much many
    please really actually currently unfortunately""".split()
)
MONTHS = frozenset(
    "january february march april may june july august september october november december".split()
)


@lru_cache(maxsize=1 << 16)
def root(word: str) -> str:
    """Stem a lower-case word, irregular verbs included: "flee", "fled" and "fleeing" have one root."""
    return stem(base_form(word))


def content_roots(words: Iterable[str]) -> set[str]:
    """The roots of the lower-case words that are not function words."""
    return {root(word) for word in words if word not in FUNCTION_WORDS}
