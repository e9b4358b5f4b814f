"""The metric and the systems that a view is about. The choices carry over between views."""

from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from metrics import Corpus, InputError
from metrics.analysis.ranking import best_first
from metrics.measurement import Measurement
from metrics.report.score_sheets import reasons_and_notes

from ..frame import folded_notes, say
from ..human.pyramid_desk import own_pyramids
from ..loaded_corpus import Loaded, corpus_scores, loaded
from ..state import choose

_WARNINGS_IN_VIEW = 3


@dataclass(frozen=True)
class Bench:
    """A corpus with the measurements that are ready. At least one of them has a score."""

    source: Loaded
    measured: dict[str, Measurement]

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

    def metric(
        self, label: str = "Metric", key: str = "metric", default: str | None = None
    ) -> Measurement:
        scored = self.scored
        labels = {name: each.metric.label for name, each in scored.items()}
        return scored[
            choose(label, list(scored), f"focus {key}", default, format_func=labels.get, width=180)
        ]

    def system(self) -> int:
        return self.corpus.system_number(
            choose("System", self.ranked_names, "focus system", width=180)
        )

    def pair(self) -> list[int]:
        """Two different systems, or the only one."""
        if len(self.names) == 1:
            return [0]
        first = self.system()
        others = [name for name in self.ranked_names if name != self.names[first]]
        return [
            first,
            self.corpus.system_number(choose("Against", others, "focus rival", width=180)),
        ]


def seed_input() -> int:
    return int(
        st.number_input("Seed", 0, 999_999, 0, key="seed", persist_state="session", width=120)
    )


def open_bench() -> Bench:
    """Shows the corpus's warnings and progress, and ends the page if there is no score yet."""
    if loaded().wants("pyramid"):
        with suppress(InputError):  # the Rate page says what is wrong with the saved ones
            own_pyramids()
    source = loaded()
    with st.container():  # one place whatever it holds, so that what follows keeps its state
        say("warning", *source.warnings[:_WARNINGS_IN_VIEW])
        folded_notes("More warnings", source.warnings[_WARNINGS_IN_VIEW:])
    bench = Bench(source, corpus_scores(source))
    if not bench.scored:
        say("info", *reasons_and_notes(list(bench.measured.values()))[:3])
        st.stop()
    return bench
