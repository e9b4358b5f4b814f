"""What every metric is: a card, typed options, rows of statistics, and a score from their sum."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from typing import ClassVar, Self

import numpy as np

from .arrays import Flags, Floats, Ints, ratio
from .batch import Batch
from .core.corpus import Corpus
from .evidence import Working
from .options import Option, Value

# Given some of a batch's segments and candidates within them: those candidates' rows,
# under the weights that these segments alone would give.
Reweigh = Callable[[Ints, Ints], Floats]

OWN_FAMILY = "Your functions"
COLUMN_FAMILY = "Your columns"
EVALUATE_FAMILY = "From evaluate"
OWN_FAMILIES = OWN_FAMILY, COLUMN_FAMILY, EVALUATE_FAMILY
COLUMN_PREFIX = "column:"  # of the id of a metric that is a column of the user's file


@dataclass(frozen=True)
class Card:
    id: str
    name: str
    family: str
    idea: str
    blind_spots: str
    citation: str
    held_to: str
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
    """A row of statistics for each candidate of a batch."""

    values: Floats
    # Each note or reason, with the candidates that it is about.
    notes: dict[str, Flags] = field(default_factory=dict)
    left_out: dict[str, Flags] = field(default_factory=dict)
    reweigh: Reweigh | None = None
    reasons: Sequence[str] = ()  # for each candidate, if the metric explains its scores in words


@dataclass(frozen=True)
class Metric(ABC):
    """An instance is a metric with its settings. It holds no state, so it can be a cache key."""

    card: ClassVar[Card]

    @abstractmethod
    def rows(self, batch: Batch) -> Rows: ...

    def score(self, sums: Floats, count: Floats) -> Floats:
        """The score of `count` segments whose rows add up to `sums`, over any leading axes."""
        return ratio(sums[..., 0], count)

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        """Named figures that stand beside one score, such as precision and recall."""
        return {}

    def notes(self, sums: Floats, count: float) -> list[str]:
        return []

    def working(self, output: Batch) -> Working:
        """How the score of one output (see Batch.of_output) comes about. By default, just the score."""
        working = Working()
        working.step(self.label, self.score(self.rows(output).values[0], np.ones(())))
        return working

    def models(self) -> dict[str, str]:
        """The models to download once it is fitted, each with how it reads (see scorers/learned/costs.py)."""
        return {}

    def fitted_to(self, corpus: Corpus) -> Self:
        """The metric with every 'auto' option decided. Only the references may decide."""
        return self

    def suits(self, corpus: Corpus) -> bool:
        """Whether it is made for this kind of data. If not, a table shows it only on request."""
        return True

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        return []

    def system_notes(self, corpus: Corpus, system: str, rows: Floats) -> list[str]:
        """Notes that take a second look at one system's text. `rows` has one for each segment."""
        return []

    @property
    def uses_references(self) -> bool:
        """If not, its batches hold no references."""
        return self.card.needs_references

    @property
    def uses_source(self) -> bool:
        """Whether it holds an output to the source."""
        return self.card.needs_sources

    @property
    def scores_silence(self) -> bool:
        """Whether a segment with no reference counts, as one in which nothing should be said."""
        return False

    @property
    def reads_text(self) -> bool:
        """If not, it cannot score any text but the corpus's own."""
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
        """Whether it asks a server. `rows` then gets all segments, and no text that we made up."""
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
        """Whether the settings, the references and one system's outputs settle that system's rows."""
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
