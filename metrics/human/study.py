"""What a study asks about which outputs, and the order in which each rater meets them."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.wording import quoted

ONE_TO_FIVE = (1, 2, 3, 4, 5)
RIGHT_OR_WRONG = (0, 1)
MOST_ITEMS = 5000
MOST_DIMENSIONS = 12
_LONGEST_NAME = 80


class Purpose(StrEnum):
    RATE = "rate"  # every rater answers every item
    CHECK = "check"  # a verdict's random sample, whose raters share out the items
    CORRECT = "correct"  # grades that were set right while reading, which are no sample


class Dimension(NamedTuple):
    question: str
    low: str
    high: str
    comparison: str


# On the scale from 1 to 5, 5 is best.
DIMENSIONS = {
    "overall": Dimension(
        "How good is it overall?", "very poor", "excellent", "Which is better overall?"
    ),
    "fluency": Dimension(
        "Does it read naturally?", "unreadable", "natural", "Which reads more naturally?"
    ),
    "coherence": Dimension(
        "Does it hang together and fit its context?",
        "not at all",
        "fully",
        "Which hangs together better?",
    ),
    "factuality": Dimension(
        "Is what it says true to the source?",
        "mostly false",
        "all true",
        "Which is truer to the source?",
    ),
    "commonsense": Dimension(
        "Does it make sense in the real world?", "absurd", "sensible", "Which makes more sense?"
    ),
    "style": Dimension(
        "Does its style suit its purpose?",
        "not at all",
        "fully",
        "Whose style suits its purpose better?",
    ),
    "grammaticality": Dimension(
        "Is its grammar correct?", "full of errors", "flawless", "Which has better grammar?"
    ),
    "typicality": Dimension(
        "Is it what one would expect here?",
        "very odd",
        "typical",
        "Which is more what one would expect?",
    ),
    "redundancy": Dimension(
        "Is it free of repetition?",
        "very repetitive",
        "no repetition",
        "Which repeats itself less?",
    ),
}


def dimension_called(name: str) -> Dimension:
    return DIMENSIONS.get(name) or Dimension("How good is it?", "worst", "best", "Which is better?")


class Item(NamedTuple):
    """One output to rate or, with a rival, two to choose between."""

    segment: int
    system: int
    rival: int | None = None


@dataclass(frozen=True)
class Design:
    title: str
    dimensions: Sequence[str]
    items: Sequence[Item]
    shows_reference: bool
    corpus: Corpus  # only the segments that are asked about
    origin: str  # the text fingerprint of the corpus that they came from
    purpose: Purpose = Purpose.RATE
    scale: Sequence[int] = ONE_TO_FIVE  # unless its items are choices

    @property
    def is_right_or_wrong(self) -> bool:
        return not self.is_pairwise and tuple(self.scale) == RIGHT_OR_WRONG

    @property
    def is_pairwise(self) -> bool:
        return self.items[0].rival is not None

    def order_for(self, seed: str) -> list[tuple[int, bool]]:
        """Each item's number, and whether its two sides are swapped.

        A check keeps the order in which its segments were dealt, and shuffles each one's outputs.
        """
        chance = random.Random(seed)
        is_dealt = self.purpose == Purpose.CHECK
        # Only random() is promised to stay the same across Python versions; shuffle() is not.
        drawn = sorted(
            (item.segment if is_dealt else 0, chance.random(), at, chance.random() < 0.5)
            for at, item in enumerate(self.items)
        )
        return [(at, swapped and self.is_pairwise) for *_, at, swapped in drawn]


def items_per_segment(systems: int, pairwise: bool) -> int:
    return systems * (systems - 1) // 2 if pairwise else systems


def design_study(
    corpus: Corpus,
    title: str,
    dimensions: Sequence[str],
    size: int,
    *,
    pairwise: bool = False,
    scale: Sequence[int] = ONE_TO_FIVE,
    shows_reference: bool = True,
    spread: bool = False,
    seed: int = 0,
) -> Design:
    """`size` items from random segments, each used up before the next so that systems meet alike.

    With `spread`, a small study takes as many segments as it can instead.
    """
    title, names = " ".join(title.split()), _checked_dimensions(dimensions)
    if not title or len(title) > _LONGEST_NAME:
        raise InputError(f"Give the study a title of at most {_LONGEST_NAME} characters.")
    if pairwise and len(corpus.systems) < 2:
        raise InputError("An A/B study needs two systems, and this corpus has one.")
    if not 1 <= size <= MOST_ITEMS:
        raise InputError(f"A study has from 1 to {MOST_ITEMS:,} items.")
    check_ids(corpus)

    chance = random.Random(seed)
    subjects = list(combinations(range(len(corpus.systems)), 2 if pairwise else 1))
    needed = min(len(corpus), size if spread else -(-size // len(subjects)))
    segments = sorted(chance.sample(range(len(corpus)), needed))
    chance.shuffle(subjects)
    turns = range(min(size, needed * len(subjects)))
    places = [
        divmod(turn, needed)[::-1] if spread else divmod(turn, len(subjects)) for turn in turns
    ]
    items = [Item(at, *subjects[(at + number) % len(subjects)]) for at, number in places]
    part, origin = part_of(corpus, segments), corpus.text_fingerprint
    return Design(
        title, names, items, shows_reference and not corpus.pool, part, origin, scale=scale
    )


def check_ids(corpus: Corpus) -> None:
    name, times = Counter(corpus.ids).most_common(1)[0]
    if times > 1:
        raise InputError(
            f"Ratings are kept by id, and {times} segments have the id {quoted(name)}."
        )


def part_of(corpus: Corpus, segments: Sequence[int]) -> Corpus:
    """The texts of these segments, as a study keeps them."""
    return Corpus(
        {name: [texts[at] for at in segments] for name, texts in corpus.systems.items()},
        corpus.reference_sets if corpus.pool else [corpus.references[at] for at in segments],
        ids=[corpus.ids[at] for at in segments],
        sources=corpus.sources and [corpus.sources[at] for at in segments],
        pool=corpus.pool,
        clean=False,
    )


def _checked_dimensions(given: Sequence[str]) -> list[str]:
    tidied = filter(None, (" ".join(name.split()) for name in given))
    by_case = {
        name.lower(): name.lower() if name.lower() in DIMENSIONS else name for name in tidied
    }
    if not 1 <= len(by_case) <= MOST_DIMENSIONS:
        raise InputError(f"Choose from 1 to {MOST_DIMENSIONS} dimensions to ask about.")
    if len(longest := max(by_case.values(), key=len)) > _LONGEST_NAME:
        raise InputError(
            f"The dimension {quoted(longest)} is longer than {_LONGEST_NAME} characters."
        )
    return list(by_case.values())
