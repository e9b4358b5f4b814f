"""A judge's pairwise comparison as a sentence, as sheets and as JSON.

A duel is one system against the baseline. Each of its pairs is judged in both orders.
"""

from collections.abc import Sequence

from ..core.wording import counted, quoted
from ..evaluation.significance import SIGNIFICANT
from ..scorers.judge.pairwise import Duel, Pair, PairOutcome, Pairwise
from ..scorers.judge.replies import JudgeReply
from ..scorers.judge.rubrics import OWN
from .formats import Json
from .sheet import Heading, Sheet, Value

_METHOD = (
    "A win or a loss holds in both orders. The win rate counts a tie, the same text and a pair that "
    "the order decided as half a win. p is the sign test's, uncorrected for several systems."
)
_COUNTS = {
    PairOutcome.WIN: "Wins",
    PairOutcome.LOSS: "Losses",
    PairOutcome.TIE: "Ties",
    PairOutcome.ORDER: "Order decided",
    PairOutcome.SAME: "Same text",
    PairOutcome.MISSING: "No answer",
}


def duel_sentence(pairwise: Pairwise, duel: Duel) -> str:
    """Say which of the two the judge prefers, and how often the order alone decided."""
    system, baseline, counts = quoted(duel.system), quoted(pairwise.baseline), duel.counts
    if not duel.answered:
        replies = (reply for pair in duel.pairs for reply in _replies(pair))
        problems = (reply.problem for reply in replies if reply.problem)
        why = next(problems, "Their outputs are the same.")
        return f"The judge decided no pair of {system} and {baseline}. {why}"
    wins, losses = counts[PairOutcome.WIN], counts[PairOutcome.LOSS]
    if duel.p is not None and duel.p < SIGNIFICANT:
        better, worse = (system, baseline) if wins > losses else (baseline, system)
        opening = f"prefers {better} to {worse}, by {max(wins, losses):,} to {min(wins, losses):,}"
    else:
        opening = (
            f"has no clear preference between {system} and {baseline} ({wins:,} to {losses:,})"
        )
    order = f"{counts[PairOutcome.ORDER]:,} of {counted(duel.answered, 'pair')} ({duel.order_share:.0%})"
    rubric = "your rubric" if pairwise.judge.rubric == OWN else pairwise.judge.rubric
    return f"On {rubric}, the judge {opening}. The order decided {order}."


def duels_sheet(pairwise: Pairwise, duels: Sequence[Duel]) -> Sheet:
    """List each system's wins, losses and ties against the baseline."""
    headings = [Heading("System"), Heading("Win rate", "share"), Heading("p", "p")]
    headings += [Heading(title, "count") for title in _COUNTS.values()]
    rows: list[list[Value]] = [
        [duel.system, duel.win_rate, duel.p, *(duel.counts[each] for each in _COUNTS)]
        for duel in duels
    ]
    notes = [*_notes(duels), _METHOD, pairwise.signature]
    return Sheet(f"Against {pairwise.baseline}", headings, rows, notes)


def pairs_sheet(pairwise: Pairwise, duels: Sequence[Duel]) -> Sheet:
    """List each pair of outputs, with the judge's reply in each order."""
    corpus = pairwise.corpus
    titles = ["Id", "System", "Outcome", "Its output", "The baseline's"]
    titles += ["With its output as A", "With its output as B"]
    rows: list[list[Value]] = [
        [
            corpus.ids[pair.segment],
            duel.system,
            pair.outcome.value,
            *(corpus.systems[name][pair.segment] for name in (duel.system, pairwise.baseline)),
            *map(_reply_text, (pair.system_first, pair.baseline_first)),
        ]
        for duel in duels
        for pair in duel.pairs
    ]
    return Sheet("Pairs", list(map(Heading, titles)), rows, [pairwise.signature])


def pairwise_json(pairwise: Pairwise, duels: Sequence[Duel]) -> Json:
    def reply_json(reply: JudgeReply | None) -> Json | None:
        return None if reply is None else {"winner": reply.answer, "reason": reply.said}

    def duel_json(duel: Duel) -> Json:
        counts = {
            title.lower().replace(" ", "_"): duel.counts[outcome]
            for outcome, title in _COUNTS.items()
        }
        return {
            "sentence": duel_sentence(pairwise, duel),
            "win_rate": duel.win_rate,
            "p": duel.p,
            **counts,
            "order_decided_share": duel.order_share,
            "always_first": duel.always_chose("A"),
            "always_second": duel.always_chose("B"),
            "pairs": [
                {
                    "id": pairwise.corpus.ids[pair.segment],
                    "outcome": pair.outcome.value,
                    "system_first": reply_json(pair.system_first),
                    "baseline_first": reply_json(pair.baseline_first),
                }
                for pair in duel.pairs
            ],
        }

    return {
        "version": 1,
        "baseline": pairwise.baseline,
        "signature": pairwise.signature,
        "notes": _notes(duels),
        "systems": {duel.system: duel_json(duel) for duel in duels},
    }


def _notes(duels: Sequence[Duel]) -> list[str]:
    """Collect the replies' notes and problems, and say if the judge favoured a position."""
    replies = [reply for duel in duels for pair in duel.pairs for reply in _replies(pair)]
    messages = dict.fromkeys(reply.note or reply.problem for reply in replies)
    notes = [message for message in messages if message]
    first = sum(duel.always_chose("A") for duel in duels)
    second = sum(duel.always_chose("B") for duel in duels)
    if first or second:
        notes.append(
            f"In {counted(first, 'pair')} the judge chose whichever output came first, "
            f"and in {second:,} whichever came second."
        )
    return notes


def _replies(pair: Pair) -> list[JudgeReply]:
    return list(filter(None, (pair.system_first, pair.baseline_first)))


def _reply_text(reply: JudgeReply | None) -> str:
    if reply is None:
        return ""
    return reply.said if reply.problem else f"{reply.answer}: {reply.said}"
