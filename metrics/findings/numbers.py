"""The numbers that a text states, and whether it has another text's number."""

import re
from collections.abc import Hashable
from functools import lru_cache

from ..text.identification import ENGLISH
from ..text.passage import CACHED_PASSAGES, Passage
from ..text.quantities import quantities_in
from ..text.quantity import Quantity
from .pairing import MOST_PAIRED

_BEFORE_A_LABEL = re.compile(r"(?:(?:^|\n)[\s#*>(-]*|[.;!?] \(?)$")
_AFTER_A_LABEL = re.compile(r"[.)][\s*]+\S|、")
_NAMED_LABEL = re.compile(r"(?:\b(?:step|option|method|tip) |\w ?\[|[.\]] ?\[)$", re.IGNORECASE)
_HEDGES = frozenset("about around roughly approximately nearly almost over under than some".split())
_HEDGED_TOLERANCE = 0.1
_MOST_PER_DIMENSION = 4 * MOST_PAIRED


class StatedNumbers:
    """A passage's quantities, without the labels of list items, steps and citations."""

    def __init__(self, passage: Passage, language: str) -> None:
        self.passage = passage
        found = quantities_in(passage, language or ENGLISH)
        self.quantities = [each for each in found if not _is_label(passage.text, each)]
        self._by_value: dict[Hashable, list[Quantity]] = {}
        self._by_dimension: dict[str, list[Quantity]] = {}
        distinct = {(each.values, each.amounts): each for each in self.quantities}
        for quantity in distinct.values():
            for value in quantity.values:
                self._by_value.setdefault(value, []).append(quantity)
            if quantity.dimension:
                self._by_dimension.setdefault(quantity.dimension, []).append(quantity)

    def missing(self, quantities: list[Quantity], origin: Passage) -> list[Quantity]:
        """Return those quantities of `origin` that this passage has neither exactly nor rounded."""
        missing = []
        for quantity in quantities:
            if not self._has_equal(quantity) and not self._has_unrounded(quantity, origin):
                missing.append(quantity)
            if len(missing) == MOST_PAIRED:
                break
        return missing

    def _has_equal(self, quantity: Quantity) -> bool:
        same_value = [each for value in quantity.values for each in self._by_value.get(value, ())]
        convertible = self._by_dimension.get(quantity.dimension, [])[:_MOST_PER_DIMENSION]
        return any(map(quantity.equals, same_value + convertible))

    def _has_unrounded(self, quantity: Quantity, origin: Passage) -> bool:
        """Whether the quantity is such as "about 1,200", and this passage has one such as 1,187."""
        word_before, _ = origin.words_around(quantity.span, 1)
        if _HEDGES.isdisjoint(word_before):
            return False
        return any(
            _rounds_to(exact, value) for value in quantity.values for exact in self._by_value
        )


@lru_cache(maxsize=CACHED_PASSAGES)
def stated_numbers(passage: Passage, language: str) -> StatedNumbers:
    return StatedNumbers(passage, language)


def _is_label(text: str, quantity: Quantity) -> bool:
    """Whether a number only labels something, as in "1. Open it", "step 2" or a citation's "[3]"."""
    start, end = quantity.span
    if end - start > 2:
        return False
    before = text[max(0, start - 10) : start]
    if _NAMED_LABEL.search(before):
        return True
    starts_a_list = before.endswith(": ") and 1 in quantity.values
    if not starts_a_list and not _BEFORE_A_LABEL.search(before):
        return False
    return bool(_AFTER_A_LABEL.match(text, end))


def _rounds_to(exact: Hashable, rounded: Hashable) -> bool:
    if not isinstance(exact, float) or not isinstance(rounded, float):
        return False
    step = _last_place(rounded)
    is_near = abs(rounded - exact) < min(step, _HEDGED_TOLERANCE * abs(exact))
    return is_near and _last_place(exact) < step


def _last_place(value: float) -> float:
    """Return the place value of the last digit that is not 0: 100 for 1,200, and 0.1 for 2.5."""
    digits, _, exponent = f"{abs(value):.12e}".partition("e")
    return 10.0 ** (int(exponent or 0) - len(digits[2:].rstrip("0")))
