"""What every metric is: a card, typed options, rows of statistics, and a score from their sum."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from typing import ClassVar, Self

import numpy as np

from .arrays import Flags, Floats, Ints, ratio
from .batch import Batch
from .corpus import Corpus
from .evidence import Working
from .options import Option, Value

# For a metric whose weights come from the corpus, such as NIST. It takes some groups of a batch
# and some of their candidates, and returns those candidates' rows as if there were no other groups.
Reweigh = Callable[[Ints, Ints], Floats]

OWN_FAMILY = "Your functions"
COLUMN_FAMILY = "Your columns"
EVALUATE_FAMILY = "From evaluate"
OWN_FAMILIES = OWN_FAMILY, COLUMN_FAMILY, EVALUATE_FAMILY
COLUMN_PREFIX = "column:"  # of the id of a metric that is a column of the user's file


@dataclass(frozen=True)
class Card:
    """What a metric says about itself, for the Guide, the tables and the engine."""

    id: str
    name: str
    family: str
    idea: str
    blind_spots: str
    citation: str
    held_to: str  # the tool or published figure that the tests compare it with
    formula: str = ""
    departures: str = ""  # where a default or a variant differs from the paper or the usual tool
    low: float | None = 0
    high: float | None = 1
    higher_is_better: bool = True
    is_fraction: bool = True  # whether the x100 switch applies
    judges_quality: bool = True  # False for one that describes text, and so casts no vote
    is_slow: bool = False  # the dashboard shows the quick ones first
    needs_model: bool = False
    needs_references: bool = True
    needs_sources: bool = False
    needs_only_texts: bool = False  # `rows` never reads the corpus, so another process can run it
    not_in_pool: str = ""  # why the metric makes no sense against a reference pool, if so
    pairwise: bool = True  # whether it compares with each reference in turn
    fewest_segments: int = 1
    drift: str = ""  # why the score moves with the size of the corpus, if it does

    @property
    def direction(self) -> str:
        return "higher" if self.higher_is_better else "lower"


@dataclass(frozen=True)
class Rows:
    """A metric's result for a batch: one row of statistics for each candidate."""

    values: Floats
    # Each of these two maps a message to the candidates that it is about.
    notes: dict[str, Flags] = field(default_factory=dict)
    left_out: dict[str, Flags] = field(default_factory=dict)
    reweigh: Reweigh | None = None
    reasons: Sequence[str] = ()  # for each candidate, if the metric explains its scores in words


@dataclass(frozen=True)
class Metric(ABC):
    """A metric with its settings. It holds no other state, so it can be a cache key."""

    card: ClassVar[Card]

    @abstractmethod
    def rows(self, batch: Batch) -> Rows:
        """Compute the statistics of each candidate. Rows must add up over segments."""

    def score(self, sums: Floats, count: Floats) -> Floats:
        """Turn the summed rows of `count` segments into a score. By default, the mean.

        The arrays may have leading axes, such as one for systems and one for resamples.
        """
        return ratio(sums[..., 0], count)

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        """Named figures that stand beside one score, such as precision and recall."""
        return {}

    def notes(self, sums: Floats, count: float) -> list[str]:
        return []

    def working(self, output: Batch) -> Working:
        """Show how one output gets its score. `output` comes from `Batch.of_output`."""
        working = Working()
        working.step(self.label, self.score(self.rows(output).values[0], np.ones(())))
        return working

    def models(self) -> dict[str, str]:
        """The models that it needs, each with the texts that it reads (see learned/costs.py)."""
        return {}

    def fitted_to(self, corpus: Corpus) -> Self:
        """Return the metric with every 'auto' option decided, from the references alone."""
        return self

    def suits(self, corpus: Corpus) -> bool:
        """Whether it is made for this kind of data. If not, a table shows it only on request."""
        return True

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        return []

    def system_notes(self, corpus: Corpus, system: str, rows: Floats) -> list[str]:
        """Notes on one system that need its text. `rows` has a row for each segment."""
        return []

    @property
    def uses_references(self) -> bool:
        """Whether it reads the references. If not, its batches hold none."""
        return self.card.needs_references

    @property
    def uses_source(self) -> bool:
        """Whether it compares an output with the source."""
        return self.card.needs_sources

    @property
    def scores_silence(self) -> bool:
        """Whether it scores a segment with no reference, expecting an empty output there."""
        return False

    @property
    def reads_text(self) -> bool:
        """Whether it can score any text. A column of ready-made scores cannot."""
        return True

    @property
    def keeps_systems_apart(self) -> bool:
        """Whether each group holds every system's output in order, even where some are equal."""
        return not self.uses_references

    @property
    def has_corpus_weights(self) -> bool:
        """Whether rows depend on the other segments. `rows` then gets them all, and can reweigh."""
        return False

    @property
    def sends_text(self) -> bool:
        """Whether it asks a server. It then gets all segments at once, and only real outputs."""
        return False

    @property
    def checks_meaning(self) -> bool:
        """Whether a verdict may take it as evidence about meaning."""
        return self.card.needs_model

    @property
    def has_frozen_weights(self) -> bool:
        """Whether rows use weights from the whole corpus, which a subset of it keeps."""
        return False

    @property
    def uses_units(self) -> bool:
        """Whether rows depend on the corpus's content units."""
        return False

    @property
    def has_reusable_rows(self) -> bool:
        """Whether a system's rows can be saved: they depend on nothing but settings and texts."""
        return self.reads_text

    @property
    def variants(self) -> list[str]:
        """Settings that make this a different method from the one the name stands for."""
        return []

    @property
    def label(self) -> str:
        return f"{self.card.name} ({', '.join(self.variants)})" if self.variants else self.card.name

    @property
    def title(self) -> str:
        """The label in a table, with an arrow where lower is better."""
        return self.label if self.card.higher_is_better else f"{self.label} ↓"

    @property
    def settings(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.options()}

    def signature_fields(self, segments: int) -> dict[str, Value]:
        return self.settings

    def sacrebleu_signature(self, corpus: Corpus) -> str | None:
        """The signature under which sacrebleu gives the same score, if it has these settings."""
        return None

    def revisions(self) -> list[str]:
        """Which version of each of its models is on this machine."""
        return []

    @classmethod
    def model_option(cls) -> str | None:
        """The option that takes a hub name or a path, if there is one."""
        return next((name for name, each in cls.options().items() if each.open_ended), None)

    @classmethod
    def options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls) if each.metadata}


@dataclass(frozen=True)
class PrecisionRecall(Metric):
    """A metric whose rows start with F, precision and recall, each averaged over segments."""

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        return {"precision": sums[1] / count, "recall": sums[2] / count}
