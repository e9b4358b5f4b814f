"""What people said about a corpus, in the one form that every source of it takes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.corpus import Corpus
from ..core.errors import AmbiguousInput, Answer, InputError
from ..core.wording import counted, listed, quoted
from ..reading.names import names_a_metric, names_a_model, names_people

DEFAULT_DIMENSION = "overall"
UNNAMED = "slot"  # slot1, slot2 ...: an output's first and second rating, by whoever gave them
WINS = {"a": 1.0, "tie": 0.5, "b": 0.0}
_DIGITS = 10  # sums in another order differ past this, and would break real ties


class Judgment(NamedTuple):
    """A rating of one output or, with a `rival`, a choice whose value is one of WINS."""

    segment: int
    system: int
    rater: str
    dimension: str
    value: float
    rival: int | None = None


class ErrorSpan(NamedTuple):
    """A span that a rater marked as an error: of the output or, for an omission, of the source."""

    start: int
    end: int
    text: str
    category: str
    severity: str  # "major" or "minor"
    is_in_source: bool = False

    @property
    def title(self) -> str:
        return f"{self.severity.title()}: {self.category}"


Marks = Mapping[tuple[int, int], Sequence[ErrorSpan]]  # by system and segment


@dataclass(frozen=True)
class Choices:
    """A/B choices between the outputs of two systems, as arrays.

    `wins` is 1 where the first system's output was chosen, 0 for the second's, 0.5 for a tie.
    """

    segments: Ints
    first: Ints
    second: Ints
    wins: Floats


@dataclass(frozen=True, eq=False)
class Judgments:
    """One study: all ratings, or all choices."""

    title: str
    corpus: Corpus
    entries: Sequence[Judgment]
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()  # likely slips, which were read as they stand
    unsure: frozenset[str] = frozenset()  # dimensions that are numbers, but perhaps not ratings
    marks: Marks = field(default_factory=dict)
    has_texts: bool = True  # if not, the corpus only names the segments and systems
    off_scale: Mapping[Judgment, str] = field(default_factory=dict)  # see `off_scale.on_scale`
    were_dealt: bool = False  # ScoreLens drew the segments at random, and hid the systems' names

    @property
    def are_choices(self) -> bool:
        return self.entries[0].rival is not None

    @cached_property
    def dimensions(self) -> list[str]:
        """The names of the rated dimensions, with the default first."""
        found = dict.fromkeys(entry.dimension for entry in self.entries)

        def doubts(name: str) -> tuple[bool, ...]:
            is_overall = name.lower() == DEFAULT_DIMENSION
            return name in self.unsure, not is_overall, not names_people(name), names_a_model(name)

        return sorted(found, key=doubts)

    def on(self, dimension: str | None = None) -> "Verdicts":
        if dimension is None and self.dimensions[0] in self.unsure:
            raise AmbiguousInput(
                f"{self.title}: no column is named like a human rating. Say which of "
                f"{listed(map(quoted, self.dimensions), most=12)} is one.",
                "--dimension",
                [
                    Answer.of(quoted(n), "dimension", n)
                    for n in self.dimensions
                    if not names_a_metric(n)
                ],
            )
        wanted = self.dimensions[0] if dimension is None else dimension
        matches = [name for name in self.dimensions if name.lower() == wanted.lower()]
        if not matches:
            names = listed(map(quoted, self.dimensions), most=12)
            raise InputError(f"{self.title} has no dimension {quoted(wanted)}. It has {names}.")
        name = wanted if wanted in matches else matches[0]
        entries = [entry for entry in self.entries if entry.dimension == name]
        return Verdicts(self.corpus, name, entries, self.marks)


class Verdicts:
    """A study's judgments on one dimension, as arrays with an entry for each."""

    def __init__(
        self,
        corpus: Corpus,
        dimension: str,
        entries: Sequence[Judgment],
        marks: Marks | None = None,
    ) -> None:
        self.corpus, self.dimension, self.marks = corpus, dimension, marks or {}
        segments, systems, raters, _, values, rivals = zip(*entries, strict=True)
        self.segments: Ints = np.array(segments)
        self.systems: Ints = np.array(systems)
        self.values: Floats = np.array(values, dtype=float)
        self.rivals: Ints | None = None if rivals[0] is None else np.array(rivals)
        self.rater_names: list[str] = sorted(set(raters))
        number_of = {name: number for number, name in enumerate(self.rater_names)}
        self.raters: Ints = np.array([number_of[name] for name in raters])

    @property
    def raters_are_known(self) -> bool:
        return not all(re.match(rf"{UNNAMED}\d+\b", name) for name in self.rater_names)

    @property
    def summary(self) -> str:
        amount = counted(len(self.values), "rating" if self.rivals is None else "choice")
        by = f" by {counted(len(self.rater_names), 'rater')}" if self.raters_are_known else ""
        return f"{amount}{by} on {counted(len(np.unique(self.segments)), 'segment')}"

    @cached_property
    def means(self) -> Floats:
        """The mean ratings, as systems x segments. NaN for an output that nobody rated."""
        return self.means_of(np.arange(len(self.values)))

    @cached_property
    def rated_outputs(self) -> frozenset[tuple[int, str]]:
        """The segment and the text of each output that was rated, or was part of a choice."""
        outputs = list(self.corpus.systems.values())
        sides = [self.systems] if self.rivals is None else [self.systems, self.rivals]
        return frozenset(
            (segment, outputs[system][segment])
            for systems in sides
            for system, segment in zip(systems.tolist(), self.segments.tolist(), strict=True)
        )

    def means_of(self, entries: Ints) -> Floats:
        shape = len(self.corpus.systems), len(self.corpus)
        cells = np.ravel_multi_index((self.systems[entries], self.segments[entries]), shape)
        counts = np.bincount(cells, minlength=shape[0] * shape[1])
        sums = np.bincount(cells, self.values[entries], minlength=len(counts))
        return without_noise(sums / np.where(counts, counts, np.nan)).reshape(shape)

    @cached_property
    def choices(self) -> Choices:
        """The choices made, or those implied by the mean ratings of a segment's outputs."""
        if self.rivals is not None:
            return Choices(self.segments, self.systems, self.rivals, self.values)
        rated = np.unique(self.segments)
        first, second = np.triu_indices(len(self.corpus.systems), 1)
        gaps = self.means[:, rated][first] - self.means[:, rated][second]
        pairs, places = np.nonzero(~np.isnan(gaps))
        wins = (np.sign(gaps[pairs, places]) + 1) / 2
        return Choices(rated[places], first[pairs], second[pairs], wins)


def without_noise(values: Floats) -> Floats:
    return np.round(values, _DIGITS)


def pooled(studies: Sequence[Judgments]) -> Judgments:
    """Merges several studies into one, with a note that says so. Their raters stay distinct."""
    if len({study.are_choices for study in studies}) > 1:
        raise InputError("Ratings and A/B choices cannot be pooled.")
    entries = [
        entry._replace(rater=f"{entry.rater} ({number})")
        for number, study in enumerate(studies, 1)
        for entry in study.entries
    ]
    warning = (
        f"{len(studies)} studies are pooled: {listed(study.title for study in studies)}. "
        "Their scales and instructions may differ."
    )
    warnings = [warning for study in studies for warning in study.warnings]
    notes = dict.fromkeys([warning, *(note for study in studies for note in study.notes)])
    unsure = frozenset[str]().union(*(study.unsure for study in studies))
    strays = {
        entry._replace(rater=f"{entry.rater} ({number})"): sentence
        for number, study in enumerate(studies, 1)
        for entry, sentence in study.off_scale.items()
    }
    corpus = studies[0].corpus
    return Judgments(
        "Pooled studies", corpus, entries, list(notes), warnings, unsure, off_scale=strays
    )
