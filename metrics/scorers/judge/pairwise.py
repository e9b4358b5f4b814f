"""Which of two outputs is better? Each pair is asked in both orders, to cancel the judge's bias."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.options import written
from ...core.version import __version__
from .asking import replies_to
from .metric import Judge
from .questions import WINNER, JudgeRequest, comparing_instructions, digest_of
from .replies import JudgeReply


class PairOutcome(StrEnum):
    """How a system did against the baseline on one segment."""

    WIN = "win"
    LOSS = "loss"
    TIE = "tie"
    ORDER = "order decided"  # the two orders gave different answers
    SAME = "same text"  # and so not sent
    MISSING = "no answer"


@dataclass(frozen=True)
class Pair:
    """The two replies about a segment. Both are None if the outputs are the same."""

    segment: int
    system_first: JudgeReply | None = None
    baseline_first: JudgeReply | None = None

    @property
    def outcome(self) -> PairOutcome:
        if self.system_first is None or self.baseline_first is None:
            return PairOutcome.SAME
        if self.system_first.problem or self.baseline_first.problem:
            return PairOutcome.MISSING
        agreed = {
            ("A", "B"): PairOutcome.WIN,
            ("B", "A"): PairOutcome.LOSS,
            ("tie", "tie"): PairOutcome.TIE,
        }
        return agreed.get(self.answers, PairOutcome.ORDER)

    @property
    def answers(self) -> tuple[str, str]:
        """The judge's choices, such as ("A", "B"): with the system first, and with the baseline first."""
        if self.system_first is None or self.baseline_first is None:
            return "", ""
        return str(self.system_first.answer), str(self.baseline_first.answer)


@dataclass(frozen=True)
class Duel:
    """One system against the baseline."""

    system: str
    pairs: Sequence[Pair]

    @cached_property
    def counts(self) -> Counter[PairOutcome]:
        return Counter(pair.outcome for pair in self.pairs)

    @property
    def answered(self) -> int:
        """The pairs with an answer in both orders."""
        return len(self.pairs) - self.counts[PairOutcome.SAME] - self.counts[PairOutcome.MISSING]

    @property
    def order_share(self) -> float | None:
        """The share of the answered pairs in which the order decided."""
        return self.counts[PairOutcome.ORDER] / self.answered if self.answered else None

    def always_chose(self, place: str) -> int:
        """The pairs in which the judge chose "A", or "B", whichever output stood there."""
        return sum(pair.answers == (place, place) for pair in self.pairs)

    @property
    def win_rate(self) -> float | None:
        """A tie, the same text, and a pair that the order decided each count as half a win."""
        if not self.answered and self.counts[PairOutcome.MISSING]:
            return None
        lead = self.counts[PairOutcome.WIN] - self.counts[PairOutcome.LOSS]
        return 0.5 + lead / 2 / (self.answered + self.counts[PairOutcome.SAME])

    @property
    def p(self) -> float | None:
        """The p-value of the exact two-sided sign test on the wins and losses."""
        from scipy.special import bdtr  # late: slow to import

        wins, losses = self.counts[PairOutcome.WIN], self.counts[PairOutcome.LOSS]
        if not wins + losses:
            return 1.0 if self.answered else None
        return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))


@dataclass(frozen=True)
class Pairwise:
    """Some systems against a baseline. `judge` is fitted to the corpus."""

    judge: Judge
    corpus: Corpus
    baseline: str
    systems: tuple[str, ...]

    @cached_property
    def _instructions(self) -> str:
        return comparing_instructions(self.judge.chosen_rubric)

    @property
    def signature(self) -> str:
        fields = self.judge.signature_fields(len(self.corpus))
        fields |= {"prompt": digest_of(self._instructions)[:8], "orders": "both"}
        settings = (f"{name}:{written(value)}" for name, value in fields.items())
        return "|".join(["judge-pairwise", *settings, f"scorelens:{__version__}"])

    def questions(self) -> Iterator[JudgeRequest]:
        self.judge.check_usable(self.corpus)
        if not self.systems:
            raise NoScore("A pairwise comparison needs two systems, and there is only one.")
        for system in self.systems:
            for segment in range(len(self.corpus)):
                yield from self._both_orders(system, segment)

    def duels(self) -> list[Duel]:
        """Judge each system against the baseline. Raises NoScore unless every question has a reply."""
        replies = replies_to(self.questions(), self.judge.only)

        def pair(system: str, segment: int) -> Pair:
            if lack := self.judge.lacks(self.corpus, segment):
                return Pair(segment, JudgeReply(problem=lack), JudgeReply(problem=lack))
            return Pair(segment, *(replies[each] for each in self._both_orders(system, segment)))

        segments = range(len(self.corpus))
        return [Duel(name, [pair(name, at) for at in segments]) for name in self.systems]

    def _both_orders(self, system: str, segment: int) -> list[JudgeRequest]:
        ours, theirs = (self.corpus.systems[name][segment] for name in (system, self.baseline))
        if ours == theirs or self.judge.lacks(self.corpus, segment):
            return []
        context, tokens = self.judge.context(self.corpus, segment), self.judge.reply_tokens
        return [
            JudgeRequest(
                self._instructions, (*context, ("A", first), ("B", second)), WINNER, tokens
            )
            for first, second in ((ours, theirs), (theirs, ours))
        ]


def against_baseline(judge: Judge, corpus: Corpus, baseline: str | None = None) -> Pairwise:
    """Every other system against the baseline, which is the first by default."""
    baseline = baseline or next(iter(corpus.systems))
    corpus.system_number(baseline)  # refuses an unknown name
    others = tuple(name for name in corpus.systems if name != baseline)
    return Pairwise(judge.fitted_to(corpus), corpus, baseline, others)
