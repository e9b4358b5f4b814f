"""A numeric column of the user's file, such as a judge's score or latency, as a metric."""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar
from weakref import WeakKeyDictionary

import numpy as np

from ..core.arrays import Floats
from ..core.batch import Batch
from ..core.corpus import Corpus
from ..core.errors import InputError, NoScore
from ..core.evidence import Working
from ..core.measurement import Measurement
from ..core.metric import COLUMN_FAMILY, COLUMN_PREFIX, Card, Metric, Rows
from ..core.options import Value
from ..core.wording import listed, quoted
from ..scorers.engine import measure
from .judgments import Judgments
from .reading import judgments_in


@dataclass(frozen=True)
class _Columns:
    values: dict[str, Floats]  # by name: systems x segments, NaN for an empty cell
    problems: list[str]  # why a column of numbers is not among them


# The engine asks for each block of a corpus in turn, and the cells are parsed only once.
_parsed: WeakKeyDictionary[Corpus, _Columns] = WeakKeyDictionary()


def numeric_columns(corpus: Corpus) -> list[str]:
    """The columns that give every system a number in at least one segment.

    In a wide table, "a_latency" and "b_latency" are the one column "latency".
    """
    return list(_columns(corpus).values)


def measure_column(corpus: Corpus, name: str, higher_is_better: bool = True) -> Measurement:
    """A column's Measurement. Raises InputError if it is not one of `numeric_columns`."""
    metric = column_metric(name, higher_is_better)
    check_column(corpus, metric)
    return measure(corpus, [metric])[metric.card.id]


def check_column(corpus: Corpus, metric: "ColumnMetric") -> None:
    """Raises InputError, with the likely cause, unless the corpus has the metric's column."""
    columns = _columns(corpus)
    if _values(corpus, metric.column) is None:
        has = listed(map(quoted, columns.values), most=12) or "none"
        advice = columns.problems[:1] or ["A column counts once its role is number or rating."]
        raise InputError(
            f"There is no numeric column called {quoted(metric.column)}. The corpus has {has}. "
            f"{advice[0]}",
            flag="--column",
        )


@dataclass(frozen=True)
class ColumnMetric(Metric):
    """A row is the output's cell, or the mean of its cells if several raters gave one."""

    column: ClassVar[str]

    @property
    def reads_text(self) -> bool:
        return False

    def signature_fields(self, segments: int) -> dict[str, Value]:
        return {"from": "your-file", "better": self.card.direction}

    def rows(self, batch: Batch) -> Rows:
        values = _values(batch.corpus, self.column)
        if values is None:
            raise NoScore(f"The corpus has no numeric column called {quoted(self.column)}.")
        cells = values[:, batch.segments].T.reshape(-1, 1)
        left_out = {"A system's cell is empty.": np.isnan(cells[:, 0])}
        return Rows(np.nan_to_num(cells), left_out=left_out)

    def working(self, output: Batch) -> Working:
        values = _values(output.corpus, self.column)
        assert values is not None
        working = Working(reason="The number is read from your file.")
        system = output.corpus.system_number(output.system)
        working.step(self.label, values[system, output.segments[0]])
        return working


@cache  # so that two metrics of one column are equal, as cache keys must be
def _metric_class(name: str, higher_is_better: bool) -> type[ColumnMetric]:
    card = Card(
        id=COLUMN_PREFIX + name,
        name=f"{name} (your column)",
        family=COLUMN_FAMILY,
        idea=f"The mean of the column {quoted(name)} in your file.",
        blind_spots="ScoreLens did not compute it, and knows only its direction.",
        citation="Your file",
        held_to="your file",
        low=None,
        high=None,
        higher_is_better=higher_is_better,
        is_fraction=False,
        needs_references=False,
    )
    return type("ColumnMetric", (ColumnMetric,), {"card": card, "column": name})


def column_metric(name: str, higher_is_better: bool = True) -> ColumnMetric:
    """The metric that reads this column, for `engine.measure`. Its id is "column:NAME"."""
    return _metric_class(name, higher_is_better)()


def _values(corpus: Corpus, name: str) -> Floats | None:
    by_lower_case = {known.lower(): values for known, values in _columns(corpus).values.items()}
    return by_lower_case.get(name.lower())


def _columns(corpus: Corpus) -> _Columns:
    if corpus not in _parsed:
        _parsed[corpus] = _read_columns(corpus)
    return _parsed[corpus]


def _read_columns(corpus: Corpus) -> _Columns:
    try:
        studies = judgments_in(corpus, turn_ranks=False)
    except InputError as error:
        return _Columns({}, [str(error)])
    everything = Judgments("", corpus, [entry for study in studies for entry in study.entries])
    columns = _Columns({}, [note for study in studies for note in study.notes])
    for name in everything.dimensions:
        means = everything.on(name).means
        if np.isnan(means).any(axis=0).all():
            columns.problems.insert(0, f"No segment has {quoted(name)} for every system.")
        else:
            columns.values[name] = means
    return columns
