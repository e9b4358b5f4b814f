"""METEOR's links as NLTK finds them, for many pairs at once.

Three stages link equal words, then equal stems, then synonyms. Each goes through the candidate
from the right, and takes the last partner that is still free.
"""

import numpy as np

from ...core.arrays import Flags, Ints, stable_sort
from ...core.progress import with_checkpoints
from ...text.stemmer import stem
from ...text.synonyms import synonyms_of
from .meteor_alignment import EXACT, STEM, SYNONYM
from .pairs import Side


def align_as_nltk(ours: Side, theirs: Side, vocabulary: list[str]) -> tuple[Ints, Ints]:
    """For each candidate token, its partner's index in `theirs` or -1, and the kind of link."""
    partners, kinds = np.full(len(ours.ids), -1), np.full(len(ours.ids), EXACT)
    is_free = np.ones(len(theirs.ids), dtype=bool)
    terms = vocabulary  # what is compared: the words, and from the second stage on, their stems
    term_of: Ints = np.arange(len(vocabulary))
    for kind in (EXACT, STEM, SYNONYM):
        here, there = np.flatnonzero(partners < 0), np.flatnonzero(is_free)
        if not len(here) or not len(there):
            break
        if kind == STEM:
            terms, term_of = _stems(np.r_[ours.ids[here], theirs.ids[there]], vocabulary)
        # A key stands for one word or stem in one pair.
        our_keys = ours.pair[here] * len(terms) + term_of[ours.ids[here]]
        their_keys = theirs.pair[there] * len(terms) + term_of[theirs.ids[there]]
        if kind == SYNONYM:
            linked, partner = _link_synonyms(our_keys, their_keys, terms)
        else:
            linked, partner = _link_equals(our_keys, their_keys)
        partners[here[linked]], kinds[here[linked]] = there[partner], kind
        is_free[there[partner]] = False
    return partners, kinds


def starts_chunk(ours: Side, partners: Ints) -> Flags:
    """For each candidate token, whether it has a link that does not continue the one before."""
    before = np.roll(partners, 1)
    continues = (ours.position > 0) & (before >= 0) & (partners == before + 1)
    starts: Flags = (partners >= 0) & ~continues
    return starts


def _stems(used: Ints, vocabulary: list[str]) -> tuple[list[str], Ints]:
    """The stems of the words that are used, and for each of those words its stem's number."""
    number_of: dict[str, int] = {}
    stem_of = np.zeros(len(vocabulary), dtype=int)
    words = np.flatnonzero(np.bincount(used))
    stems = (stem(vocabulary[word]) for word in with_checkpoints(words.tolist(), every=1000))
    stem_of[words] = [number_of.setdefault(each, len(number_of)) for each in stems]
    return list(number_of), stem_of


def _link_equals(our_keys: Ints, their_keys: Ints) -> tuple[Ints, Ints]:
    """Links the last occurrence of a key on each side, the last but one, and so on."""
    (ours, our_order), (theirs, their_order) = stable_sort(our_keys), stable_sort(their_keys)
    from_the_end = np.searchsorted(ours, ours, "right") - np.arange(len(ours))
    partners = np.searchsorted(theirs, ours, "right") - from_the_end
    has_partner = (partners >= 0) & (theirs[np.maximum(partners, 0)] == ours)
    return our_order[has_partner], their_order[partners[has_partner]]


def _link_synonyms(our_keys: Ints, their_keys: Ints, stems: list[str]) -> tuple[Ints, Ints]:
    """Link each of our stems, from the right, to the last free stem of theirs that is a synonym."""
    our_stems = our_keys % len(stems)
    their_stems = {stems[number]: number for number in np.unique(their_keys % len(stems)).tolist()}
    synonyms: dict[int, list[int]] = {}
    for number in with_checkpoints(np.unique(our_stems).tolist(), every=1000):
        shared = their_stems.keys() & synonyms_of(stems[number])
        synonyms[number] = [their_stems[each] for each in shared]
    free: dict[int, list[int]] = {}
    for there, key in enumerate(their_keys.tolist()):
        free.setdefault(key, []).append(there)

    linked, partners = [], []
    words = zip(range(len(our_keys)), our_keys.tolist(), our_stems.tolist(), strict=True)
    for here, key, number in reversed(list(words)):
        latest: list[int] = []  # the free positions of the synonym that stands last
        for synonym in synonyms[number]:
            positions = free.get(key - number + synonym)  # the synonym's key in the same pair
            if positions and (not latest or positions[-1] > latest[-1]):
                latest = positions
        if latest:
            linked.append(here)
            partners.append(latest.pop())
    return np.array(linked, dtype=int), np.array(partners, dtype=int)
