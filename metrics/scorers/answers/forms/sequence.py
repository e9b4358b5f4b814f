"""Items whose order is the answer, such as sorted words or closing brackets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..grade import Grade, grade_answer
from ..reply import Reply

_ITEM = re.compile(r"-?\w+(?:['’&.-]\w+)*|[^\w\s,.;:*\"`]")
_ASKS_FOR_AN_ORDER = re.compile(r"\b(?:sort|order|arrange|alphabeti|rank|revers)", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^ *(?:\d+[.)]|-) ", re.MULTILINE)


@dataclass(frozen=True)
class OrderedItems:
    keys: tuple[list[str], ...]
    possible_items: frozenset[str]  # the items that an answer could be made of
    expected: str

    @classmethod
    def of(cls, references: Sequence[str], prompt: str) -> "OrderedItems | None":
        """Return the form if the reference is only symbols, or the question's own items rearranged."""
        is_symbols = not any(map(str.isalnum, references[0]))
        if not is_symbols and not _ASKS_FOR_AN_ORDER.search(prompt):
            return None
        keys = tuple(_ITEM.findall(each.lower()) for each in references)
        listed = frozenset(_ITEM.findall(prompt.lower()))
        if is_symbols and keys[0]:
            return cls(keys, frozenset([*keys[0], *"()[]{}<>"]), references[0])
        if len(keys[0]) > 1 and listed.issuperset(keys[0]) and " ".join(keys[0]) != prompt.lower():
            return cls(keys, frozenset(keys[0]), references[0])
        return None

    def grade(self, reply: Reply) -> Grade | None:
        """Grade the longest run of the expected items, with nothing but "and" between them."""
        start, end = reply.stated_answers[0] if reply.stated_answers else reply.whole
        text = _LIST_NUMBER.sub(lambda found: " " * len(found[0]), reply.text)
        runs: list[list[re.Match[str]]] = [[]]
        for item in _ITEM.finditer(text, start, end):
            if item[0].lower() in self.possible_items:
                runs[-1].append(item)
            elif item[0] != "and" and runs[-1]:
                runs.append([])
        longest = max(reversed(runs), key=len)  # and of equal ones, the last
        if not longest:
            return None
        items, span = [item[0].lower() for item in longest], (longest[0].start(), longest[-1].end())
        return grade_answer(items in self.keys, " ".join(items), self.expected, span)
