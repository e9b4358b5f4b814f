"""How the verdict by marks holds up, on marks drawn from the ratings of public test sets.

python -m benchmarks.marks [--trials 1000]
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from metrics import Corpus
from metrics.core.arrays import Floats, Ints, seeded
from metrics.core.measurement import Measurement
from metrics.evaluation.marks import Marks, Scale
from metrics.evaluation.people import People, PeopleFigures, predictions
from metrics.evaluation.sample_check import doubt_about
from metrics.evaluation.significance import SIGNIFICANT
from metrics.scorers.answers.corrections import NO_CORRECTIONS
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

from .verdicts import ANSWERS, SUMMARIES, TED, RatedSet

SIZES = (20, 40, 100, 300)
_EVERY_MARK_UP_TO = 100  # after that, the user looks each time that the marks have grown by a tenth


@dataclass(frozen=True)
class Pair:
    """Two systems, with all of people's marks and a metric's scores."""

    ratings: Floats
    helper: Measurement
    scale: Scale

    @property
    def gap(self) -> float:
        return float((self.ratings[1] - self.ratings[0]).mean())

    def people(self, segments: Ints, helper: Measurement | None) -> People:
        values = np.full_like(self.ratings, np.nan)
        values[:, segments] = self.ratings[:, segments]
        marks, corpus = Marks(self.scale, values, were_dealt=True), self.helper.corpus
        return People(marks, corpus, helper, NO_CORRECTIONS, np.ones(len(corpus), bool), 0, "", "")

    def figures(self, segments: Ints, helper: Measurement | None) -> PeopleFigures:
        return self.people(segments, helper).figures[1]

    def width(self, segments: Ints, helper: Measurement | None) -> float:
        low, high = self.figures(segments, helper).interval or (0, 0)
        return high - low

    def made_equal(self, random: np.random.Generator) -> "Pair":
        """The two trade outputs by the toss of a coin, so that any gap is chance."""
        swapped = random.integers(2, size=self.ratings[0].shape)
        rows = self.helper.scored_rows
        helper = replace(self.helper, rows=np.where(swapped[:, None], rows[::-1], rows))
        return Pair(np.where(swapped, self.ratings[::-1], self.ratings), helper, self.scale)


class Trials:
    def __init__(self, rated: RatedSet, metric: str, count: int) -> None:
        self.rated, self.metric, self.count = rated, metric, count
        self.size, self.random = len(rated.corpus), seeded(0)

    @cached_property
    def pairs(self) -> list[Pair]:
        corpus, ratings = self.rated.corpus, self.rated.ratings
        (whole,) = measure(corpus, configure(self.metric)).values()
        scale = Scale.RIGHT_OR_WRONG if self.metric == "correct" else Scale.RATING
        names, pairs = list(corpus.systems), []
        for pair in map(list, combinations(range(len(names)), 2)):
            two: Corpus = corpus.with_systems([names[at] for at in pair])
            pairs.append(
                Pair(ratings[pair], Measurement(whole.metric, two, whole.scored_rows[pair]), scale)
            )
        return pairs

    def draws(self) -> Iterator[tuple[Pair, Ints]]:
        """Each pair of systems in turn, with an order in which to mark its segments."""
        for trial in range(self.count):
            yield self.pairs[trial % len(self.pairs)], self.random.permutation(self.size)

    def row(self, marked: int) -> str:
        covered, undisputed, refused, widths = [], [], [], []
        for pair, order in self.draws():
            sample, helper = order[:marked], pair.helper
            low, high = pair.figures(sample, helper).interval or (0, 0)
            covered.append(low - 1e-9 <= pair.gap <= high + 1e-9)
            if not np.diff(helper.segment_scores - pair.ratings, axis=0)[0, sample].any():
                undisputed.append(covered[-1])
            from_a_file = replace(pair.people(sample, helper).marks, were_dealt=False)
            predicted = predictions(helper, helper.corpus)
            refused.append(bool(doubt_about(from_a_file, helper.corpus, predicted, "", 0)))
            useless = replace(
                helper, rows=helper.scored_rows[:, self.random.permutation(self.size)]
            )
            more = order[: round(1.5 * marked)]
            alone = pair.width(sample, None), pair.width(more, None)
            widths.append([high - low, pair.width(sample, useless), *alone])
        helped, useless_width, alone_width, more_alone = np.mean(widths, axis=0)
        cells = [
            f"{np.mean(covered):.1%}",
            f"{sum(undisputed)} of {len(undisputed)}" if undisputed else "",
            f"{helped / alone_width:.2f}",
            f"{useless_width / alone_width:.3f}",
            f"{helped / more_alone:.2f}" if 1.5 * marked < self.size else "",
            f"{np.mean(refused):.1%}",
        ]
        return f"| {self.rated.title} | {marked} | {' | '.join(cells)} |"

    def false_verdicts(self) -> str:
        """How often a user who stops at the first verdict gets one, by the last mark but one and in all."""
        looks = list(range(1, min(_EVERY_MARK_UP_TO, self.size)))
        while (look := round(1.1 * looks[-1])) < self.size:
            looks.append(look)
        early, in_all = [], []
        for pair, order in self.draws():
            equal = pair.made_equal(self.random)
            early.append(any(_is_clear(equal, order[:marked]) for marked in looks))
            in_all.append(early[-1] or _is_clear(equal, order))
        return f"| {self.rated.title} | {np.mean(early):.1%} | {np.mean(in_all):.1%} |"


def _is_clear(pair: Pair, segments: Ints) -> bool:
    return (pair.figures(segments, pair.helper).p or 1) < SIGNIFICANT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    count = parser.parse_args().trials
    sets = [
        Trials(ANSWERS, "correct", count),
        Trials(TED, "chrf", count),
        Trials(SUMMARIES[0], "chrf", count),
    ]
    print(
        "| Test set | Marked | Covered | Of those with no disagreement | Width | With a useless metric "
        "| Beside 1.5 times the marks | Refused as a file |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    )
    for trials in sets:
        for marked in (size for size in SIZES if size <= trials.size):
            print(trials.row(marked), flush=True)
    print(
        "\n| Equal systems | A false verdict before the end | With everything marked too |\n|---|--:|--:|"
    )
    for trials in sets:
        print(trials.false_verdicts(), flush=True)


if __name__ == "__main__":
    main()
