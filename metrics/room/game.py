"""Fool the metric: a wrong sentence that scores high, or a right one that scores low."""

import secrets
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.limits import refuse_beyond
from ..core.metric import Metric
from ..core.options import Value
from ..scorers.engine import measure
from ..scorers.registry import configure

MOST_CHARACTERS = 300  # of the reference, and of an entry
# Each scores one sentence on this machine, and higher is better.
METRIC_IDS = ("bleu", "chrf", "meteor", "rouge1", "rougeL", "bertscore", "meaning")

WRONG, RIGHT = "wrong", "right"
AIMS = {WRONG: "Wrong, but scores high", RIGHT: "Right, but scores low"}
TASKS = {
    WRONG: "Change the meaning, and keep the score as high as you can.",
    RIGHT: "Keep the meaning, and bring the score as near to 0 as you can.",
}
WAITING, SHOWN, PASSED = "waiting", "shown", "passed"  # an entry's standing; PASSED is passed over


@dataclass(frozen=True)
class GameEntry:
    id: str
    aim: str
    text: str
    score: float
    standing: str = SHOWN


@dataclass(frozen=True)
class Game:
    reference: str
    metric_id: str
    settings: dict[str, Value] = field(default_factory=dict)  # so that all entries score alike

    @classmethod
    def of(cls, reference: str, metric_id: str, settings: Mapping[str, Value]) -> Self:
        own = {key: value for key, value in settings.items() if key.startswith(f"{metric_id}.")}
        return cls(checked_sentence(reference, "The reference"), metric_id, own)

    @property
    def metric(self) -> Metric:
        return configure([self.metric_id], self.settings)[0]

    def checked_entry(self, aim: str, text: str) -> str:
        """Return a student's sentence on one line, or raise InputError if it cannot be entered."""
        if aim not in AIMS:
            raise InputError("Say whether the sentence is wrong or right.")
        sentence = checked_sentence(text, "Your sentence")
        if sentence.casefold().rstrip(".") == self.reference.casefold().rstrip("."):
            raise InputError("That is the reference itself. Change a word.")
        return sentence

    def entry(self, aim: str, text: str) -> GameEntry:
        """Check and score a student's sentence."""
        sentence = self.checked_entry(aim, text)
        return GameEntry(secrets.token_hex(8), aim, sentence, self.score(sentence), WAITING)

    def score(self, sentence: str) -> float:
        corpus = Corpus({"entry": [sentence]}, [self.reference])
        measurement = measure(corpus, [self.metric])[self.metric_id]
        if measurement.reason:
            raise InputError(measurement.reason)
        return float(measurement.scores[0])


def checked_sentence(text: str, subject: str) -> str:
    """Return the text on one line, without control characters and lone surrogates, which break a page.

    Raises InputError, with a message that starts with `subject`, if it is empty or too long.
    """
    refuse_beyond(MOST_CHARACTERS, len(text.strip()), subject, "characters")
    visible = "".join(" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    if not visible.strip():
        raise InputError(f"{subject} is empty.")
    return " ".join(visible.split())


def board(
    entries: Iterable[GameEntry], aim: str, standing: str = SHOWN
) -> list[tuple[int, GameEntry]]:
    """Rank an aim's entries as (place, entry), the best first. Equal scores share a place."""
    ranked = [each for each in entries if each.aim == aim and each.standing == standing]
    ranked.sort(key=lambda each: round(each.score, 6), reverse=aim == WRONG)
    place_by_score: dict[float, int] = {}
    placed = []
    for number, entry in enumerate(ranked, 1):
        place = place_by_score.setdefault(round(entry.score, 6), number)
        placed.append((place, entry))
    return placed


def best_opposite(entry: GameEntry, entries: Iterable[GameEntry]) -> GameEntry | None:
    """The entry on the other board that makes the hardest failure case with this one."""
    others = board(entries, RIGHT if entry.aim == WRONG else WRONG)
    return others[0][1] if others else None
