"""METEOR's links between the words of a candidate and a reference, as its paper defines them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from ...core import progress
from ...core.jobs import run_cancellably
from ...text.stemmer import stem
from ...text.synonyms import synsets_of

EXACT, STEM, SYNONYM = range(3)
Link = tuple[int, int, int]  # place in the candidate, place in the reference, kind

MOST_POSSIBLE_LINKS = 3000
SOLVER_SECONDS = 5


class TooManyAlignments(Exception):
    pass


def count_chunks(links: Sequence[Link]) -> int:
    """Runs of links that are adjacent and in order on both sides."""
    linked = {(here, there) for here, there, _ in links}
    return sum((here - 1, there - 1) not in linked for here, there in linked)


def align_as_paper(candidate: list[str], reference: list[str]) -> list[Link]:
    """Aligns words as METEOR's paper defines it.

    The most exact links, then stem links, then synonym links; and of those, the fewest chunks.
    """
    if candidate == reference:
        return [(place, place, EXACT) for place in range(len(candidate))]
    ours, theirs = Counter(candidate), Counter(reference)
    spare_ours, spare_theirs = ours - theirs, theirs - ours
    our_stems = Counter(map(stem, spare_ours.elements()))
    their_stems = Counter(map(stem, spare_theirs.elements()))
    quotas = {EXACT: (ours & theirs).total(), STEM: (our_stems & their_stems).total()}

    kinds = {(word, word): EXACT for word in ours.keys() & theirs.keys()}
    for word in progress.with_checkpoints(spare_ours):
        for other in spare_theirs:
            if stem(word) == stem(other):
                kinds[word, other] = STEM
            elif not synsets_of(word).isdisjoint(synsets_of(other)):
                kinds[word, other] = SYNONYM
    if sum(ours[word] * theirs[other] for word, other in kinds) > MOST_POSSIBLE_LINKS:
        raise TooManyAlignments
    here_of, there_of = _places(candidate), _places(reference)
    possible = sorted(
        (here, there, kind)
        for (word, other), kind in kinds.items()
        for here in here_of[word]
        for there in there_of[other]
    )
    is_ambiguous = any(len({link[side] for link in possible}) < len(possible) for side in (0, 1))
    return _choose(possible, quotas) if is_ambiguous else possible


def _places(words: list[str]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, word in enumerate(words):
        places[word].append(place)
    return places


def _choose(possible: list[Link], quotas: dict[int, int]) -> list[Link]:
    """Chooses the best set of links.

    An integer programme with a variable for each link, and one for each two adjacent links.
    """
    from scipy.optimize import Bounds, LinearConstraint, milp  # late: slow to import
    from scipy.sparse import coo_array

    number_of = {link[:2]: number for number, link in enumerate(possible)}
    adjacent = [
        (number, number_of[here + 1, there + 1])
        for (here, there), number in number_of.items()
        if (here + 1, there + 1) in number_of
    ]
    rules: list[tuple[dict[int, int], float, float]] = []  # coefficients, least and greatest sum
    for side in (0, 1):
        rivals: dict[int, dict[int, int]] = defaultdict(dict)
        for number, link in enumerate(possible):
            rivals[link[side]][number] = 1
        rules += [(links, 0, 1) for links in rivals.values()]
    for kind, quota in quotas.items():
        rules.append(({n: 1 for n, link in enumerate(possible) if link[2] == kind}, quota, quota))
    for join, links in enumerate(adjacent, len(possible)):
        rules += [({join: 1, number: -1}, -1, 0) for number in links]

    # One more synonym is worth more than all joins together.
    gains = [len(adjacent) + 1 if kind == SYNONYM else 0 for *_, kind in possible]
    gains += [1] * len(adjacent)
    rows, columns, values = zip(
        *((row, *term) for row, rule in enumerate(rules) for term in rule[0].items()), strict=True
    )
    matrix = coo_array((values, (rows, columns)), shape=(len(rules), len(gains)))
    solve = partial(
        milp,
        -np.array(gains),
        integrality=np.ones(len(gains)),
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(
            matrix, [rule[1] for rule in rules], [rule[2] for rule in rules]
        ),
        options={"time_limit": SOLVER_SECONDS, "mip_rel_gap": 0},
    )
    solution = run_cancellably(solve, "Aligning words")
    if not solution.success:
        raise TooManyAlignments
    return [link for link, chosen in zip(possible, solution.x, strict=False) if chosen > 0.5]
