"""A vote for the best reply, and how the metrics' choices compare with the room's."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.limits import refuse_beyond
from ..core.measurement import Measurement
from ..core.wording import counted, listed
from ..evaluation.ranking import ranks

MOST_CHARACTERS = 10_000  # of all its texts, which every phone fetches again and again


@dataclass(frozen=True)
class Poll:
    source: str
    references: tuple[str, ...]
    replies: tuple[str, ...]

    def corpus(self) -> Corpus:
        """Each reply is a system, named by its number from 1."""
        systems = {str(number): [reply] for number, reply in enumerate(self.replies, 1)}
        return Corpus(systems, [self.references], sources=[self.source] if self.source else None)


def poll_of(references: Sequence[str], candidates: Sequence[str], source: str = "") -> Poll:
    """Make a poll. The candidates are shuffled, since examples put the good one first.

    The order depends only on the texts, so asking the same question again gives the same poll.
    """
    replies = {each.strip() for each in candidates if each.strip()}
    if len(replies) < 2:
        raise InputError("A vote needs two different candidates.")
    size = sum(map(len, [source, *references, *replies]))
    refuse_beyond(MOST_CHARACTERS, size, "The text to vote on", "characters")
    in_order = sorted(replies, key=lambda reply: hashlib.sha256(ascii(reply).encode()).digest())
    return Poll(source, tuple(each for each in references if each.strip()), tuple(in_order))


def leaders(counts: Sequence[int]) -> set[int]:
    """The replies with the most votes, or none before the first vote."""
    return {at for at, count in enumerate(counts) if count == max(counts) > 0}


def favourites(measurement: Measurement) -> set[int]:
    """The replies that a metric scores best."""
    return {at for at, place in enumerate(ranks(measurement)) if place == 1}


def agrees(measurement: Measurement, counts: Sequence[int]) -> bool:
    """Whether every reply that the metric puts first is one that the room put first."""
    return favourites(measurement) <= leaders(counts)


def outcome(counts: Sequence[int], measurements: Sequence[Measurement]) -> str:
    """Say what the room chose, and how many of the metrics agree."""
    chosen = sorted(leaders(counts))
    if not chosen:
        return "Nobody voted."
    numbers, votes = listed((at + 1 for at in chosen), len(chosen)), counted(sum(counts), "vote")
    if len(chosen) == 1:
        choice = f"The room chose reply {numbers}, with {max(counts):,} of {votes}."
    else:
        choice = (
            f"The room is split between replies {numbers}, with {max(counts):,} of {votes} each."
        )
    if not measurements or len(chosen) == len(counts):
        return choice
    agreeing = sum(agrees(each, counts) for each in measurements)
    verb = "agrees" if agreeing == 1 else "agree"
    return f"{choice} {agreeing} of {counted(len(measurements), 'metric')} {verb}."
