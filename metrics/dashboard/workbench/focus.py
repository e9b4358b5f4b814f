"""The metric and the systems that a view is about. The choices carry over between views."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ... import Corpus, InputError
from ...core.measurement import Measurement
from ...evaluation.marks import Marks
from ...evaluation.ranking import best_first
from ...human.column_metric import measure_column, numeric_columns
from ...human.own_marks import OwnMarks
from ...reports.score_sheets import reasons_and_notes
from ...scorers.answers.corrections import NO_CORRECTIONS, Corrections
from ..frame import end_page, folded_notes, say
from ..judge_menu import judge_scores
from ..loaded_corpus import Loaded, corpus_scores, loaded, stop_if_unreadable
from ..own_pyramids import own_pyramids
from ..state import latest
from ..widgets import Field, choose, number_box
from .lapsed import show_lapsed_choices

_WARNINGS_IN_VIEW = 3


@dataclass(frozen=True)
class Bench:
    """A corpus with the measurements that are ready. At least one of them has a score."""

    source: Loaded
    measured: dict[str, Measurement]
    marks: Marks | None = None  # those that decide the verdict
    corrections: Corrections = NO_CORRECTIONS
    own_marks: OwnMarks | None = None  # where a corrected grade is saved

    @property
    def corpus(self) -> Corpus:
        return self.source.corpus

    @property
    def names(self) -> list[str]:
        return list(self.corpus.systems)

    @property
    def scored(self) -> dict[str, Measurement]:
        return {name: each for name, each in self.measured.items() if each.rows is not None}

    @property
    def ranked_names(self) -> list[str]:
        """Best first, by the first metric."""
        return [self.names[at] for at in best_first(next(iter(self.scored.values())))]

    def suiting_the_data(self) -> "Bench":
        """Without the metrics for another kind of data, such as JSON, unless they were asked for."""
        kept = {
            name: each
            for name, each in self.measured.items()
            if each.metric.suits(self.corpus) or self.source.wants(name)
        }
        return replace(self, measured=kept) if kept.keys() & self.scored.keys() else self

    def choice(self, name: str) -> Field:
        """A field of the run's FocusChoices."""
        return Field(self.source.focus, name)

    def metric(
        self, label: str = "Metric", choice: str = "metric", default: str | None = None
    ) -> Measurement:
        scored = self.scored
        labels = {name: each.metric.label for name, each in scored.items()}
        return scored[
            choose(
                label, list(scored), self.choice(choice), default, format_func=labels.get, width=180
            )
        ]

    def system(self) -> int:
        return self.corpus.system_number(
            choose("System", self.ranked_names, self.choice("system"), width=180)
        )

    def pair(self) -> list[int]:
        """Two different systems, or the only one."""
        if len(self.names) == 1:
            return [0]
        first = self.system()
        others = [name for name in self.ranked_names if name != self.names[first]]
        return [
            first,
            self.corpus.system_number(choose("Against", others, self.choice("rival"), width=180)),
        ]


def seed_input(bench: Bench) -> int:
    return number_box("Seed", bench.choice("seed"), 0, 999_999, width=120)


def _own_columns(source: Loaded) -> dict[str, Measurement]:
    """The numeric columns that the user has made metrics."""
    ways = dict.fromkeys(source.view.higher_columns, True)
    ways |= dict.fromkeys(source.view.lower_columns, False)

    def measured() -> dict[str, Measurement]:
        names = [name for name in ways if name in numeric_columns(source.corpus)]
        columns = (measure_column(source.corpus, name, ways[name]) for name in names)
        return {each.metric.card.id: each for each in columns}

    return latest("own columns", (source.corpus, ways), measured)


def open_bench(judge_place: DeltaGenerator | None = None, warns: bool = True) -> Bench:
    """Shows the corpus's warnings and progress, and ends the page if there is no score yet."""
    stop_if_unreadable()
    if loaded().wants("pyramid"):
        with suppress(InputError):  # the Rate page says what is wrong with the saved ones
            own_pyramids()
    source = loaded()
    with st.container():  # one place whatever it holds, so that what follows keeps its state
        show_lapsed_choices(source)
        if warns:
            say("warning", *source.warnings[:_WARNINGS_IN_VIEW])
            folded_notes("More warnings", source.warnings[_WARNINGS_IN_VIEW:])
    with judge_place or nullcontext():
        judged = judge_scores("corpus", source.settings, source.corpus)
    bench = Bench(source, corpus_scores(source) | judged | _own_columns(source))
    if not bench.scored:
        say("info", *reasons_and_notes(list(bench.measured.values()))[:3])
        end_page()
    return bench
