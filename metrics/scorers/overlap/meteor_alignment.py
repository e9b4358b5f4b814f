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
Link = tuple[int, int, int]  # position in the candidate, position in the reference, kind

MOST_POSSIBLE_LINKS = 3000
SOLVER_SECONDS = 5


class TooManyAlignments(Exception):
    pass


def count_chunks(links: Sequence[Link]) -> int:
    """Count the runs of links that are adjacent and in order on both sides."""
    linked = {(here, there) for here, there, _ in links}
    return sum((here - 1, there - 1) not in linked for here, there in linked)


def align_as_paper(candidate: list[str], reference: list[str]) -> list[Link]:
    """Align words as METEOR's paper defines it.

    It takes the most exact links, then the most stem links, then the most synonym links. Of the
    alignments that have those, it takes one with the fewest chunks.
    """
    if candidate == reference:
        return [(position, position, EXACT) for position in range(len(candidate))]
    ours, theirs = Counter(candidate), Counter(reference)
    unmatched_ours, unmatched_theirs = ours - theirs, theirs - ours
    our_stems = Counter(map(stem, unmatched_ours.elements()))
    their_stems = Counter(map(stem, unmatched_theirs.elements()))
    quotas = {EXACT: (ours & theirs).total(), STEM: (our_stems & their_stems).total()}

    kinds = {(word, word): EXACT for word in ours.keys() & theirs.keys()}
    for word in progress.with_checkpoints(unmatched_ours):
        for other in unmatched_theirs:
            if stem(word) == stem(other):
                kinds[word, other] = STEM
            elif not synsets_of(word).isdisjoint(synsets_of(other)):
                kinds[word, other] = SYNONYM
    if sum(ours[word] * theirs[other] for word, other in kinds) > MOST_POSSIBLE_LINKS:
        raise TooManyAlignments
    here_of, there_of = _positions(candidate), _positions(reference)
    possible = sorted(
        (here, there, kind)
        for (word, other), kind in kinds.items()
        for here in here_of[word]
        for there in there_of[other]
    )
    linked_here = {here for here, _, _ in possible}
    linked_there = {there for _, there, _ in possible}
    is_ambiguous = min(len(linked_here), len(linked_there)) < len(possible)
    return _choose(possible, quotas) if is_ambiguous else possible


def _positions(words: list[str]) -> dict[str, list[int]]:
    positions = defaultdict(list)
    for position, word in enumerate(words):
        positions[word].append(position)
    return positions


def _choose(possible: list[Link], quotas: dict[int, int]) -> list[Link]:
    """Choose the best set of links with an integer programme. `quotas` is the links of each kind.

    It has a 0-or-1 variable for each link, and one for each join: two links that are adjacent on
    both sides. The most joins give the fewest chunks.
    """
    from scipy.optimize import Bounds, LinearConstraint, milp  # late: slow to import
    from scipy.sparse import coo_array

    number_of = {link[:2]: number for number, link in enumerate(possible)}
    adjacent = [
        (number, number_of[here + 1, there + 1])
        for (here, there), number in number_of.items()
        if (here + 1, there + 1) in number_of
    ]
    constraints: list[
        tuple[dict[int, int], float, float]
    ] = []  # coefficients, least and greatest sum
    for side in (0, 1):  # each word has at most one link
        rivals: dict[int, dict[int, int]] = defaultdict(dict)
        for number, link in enumerate(possible):
            rivals[link[side]][number] = 1
        constraints += [(links, 0, 1) for links in rivals.values()]
    for kind, quota in quotas.items():
        of_this_kind = {number: 1 for number, link in enumerate(possible) if link[2] == kind}
        constraints.append((of_this_kind, quota, quota))
    for join, links in enumerate(adjacent, len(possible)):  # a join needs both its links
        constraints += [({join: 1, number: -1}, -1, 0) for number in links]

    # One more synonym is worth more than all joins together.
    gains = [len(adjacent) + 1 if kind == SYNONYM else 0 for *_, kind in possible]
    gains += [1] * len(adjacent)
    coefficients, least, greatest = zip(*constraints, strict=True)
    cells = [(row, *cell) for row, each in enumerate(coefficients) for cell in each.items()]
    rows, columns, values = zip(*cells, strict=True)
    matrix = coo_array((values, (rows, columns)), shape=(len(constraints), len(gains)))
    solve = partial(
        milp,
        -np.array(gains),
        integrality=np.ones(len(gains)),
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(matrix, least, greatest),
        options={"time_limit": SOLVER_SECONDS, "mip_rel_gap": 0},
    )
    solution = run_cancellably(solve, "Aligning words")
    if not solution.success:
        raise TooManyAlignments
    return [link for link, chosen in zip(possible, solution.x, strict=False) if chosen > 0.5]
