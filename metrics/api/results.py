"""What the functions return: plain dicts that also make a DataFrame, and draw themselves."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from ..core.measurement import Measurement, Result
from ..evaluation.curve import Curve, CurvePoint
from ..evaluation.evaluate import Evaluation
from ..evaluation.history import History
from ..findings.findings import Findings
from ..reports.finding_sheets import findings_json
from ..reports.history_sheets import history_json, questions_sheet, runs_sheet
from ..reports.verdict_sheets import evaluation_json
from . import notebook

Row = dict[str, Any]
T = TypeVar("T")


def _frame(rows: list[Row], columns: list[str] | None = None) -> Any:
    import pandas  # late: slow to import

    return pandas.DataFrame(rows, columns=columns)


class _Plain(dict[str, T]):
    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a plain dict, without the corpus behind it."""
        return dict, (dict(self),)


class Scores(_Plain[Result]):
    """One system's results, by metric id."""

    def __init__(self, measured: Mapping[str, Measurement], system: int) -> None:
        super().__init__({name: each.result(system) for name, each in measured.items()})
        self._measured, self._system = measured, system

    def to_frame(self, segments: bool = False) -> Any:
        """A row for each metric or, with `segments`, for each segment."""
        if segments:
            return _frame(_segment_rows(self._measured, self)).set_index("id")
        return _frame([{"metric": n, **r.as_json()} for n, r in self.items()]).set_index("metric")

    def _repr_html_(self) -> str:
        return notebook.scores_html(list(self._measured.values()), [self._system])


class CorpusScores(_Plain[Scores]):
    """Results by system, and then by metric id."""

    def __init__(self, measured: Mapping[str, Measurement]) -> None:
        systems = next(iter(measured.values())).corpus.systems
        super().__init__({name: Scores(measured, at) for at, name in enumerate(systems)})
        self._measured = measured

    def to_frame(self, segments: bool = False) -> Any:
        """A column for each metric, and a row for each system or, with `segments`, each output."""
        if segments:
            rows = [
                {"system": system, **row}
                for system, scores in self.items()
                for row in _segment_rows(self._measured, scores)
            ]
            return _frame(rows).set_index(["system", "id"])
        rows = [
            {"system": system, **{name: result.score for name, result in scores.items()}}
            for system, scores in self.items()
        ]
        return _frame(rows).set_index("system")

    def _repr_html_(self) -> str:
        return notebook.scores_html(list(self._measured.values()), range(len(self)))


def _segment_rows(measured: Mapping[str, Measurement], scores: Scores) -> list[Row]:
    ids = next(iter(measured.values())).corpus.ids
    columns: dict[str, Any] = {name: result.segments for name, result in scores.items()}
    columns |= {f"{name} reason": each.reasons for name, each in scores.items() if each.reasons}
    return [
        {"id": segment, **{name: column[at] for name, column in columns.items()}}
        for at, segment in enumerate(ids)
    ]


class Curves(_Plain[dict[str, list[CurvePoint]]]):
    """Points by system, and then by metric id."""

    def __init__(self, measured: Mapping[str, Measurement], curves: Mapping[str, Curve]) -> None:
        systems = next(iter(measured.values())).corpus.systems
        for at, system in enumerate(systems):
            self[system] = {n: curves[n].points(at) if n in curves else [] for n in measured}

    def to_frame(self) -> Any:
        """A row for each system, metric and size."""
        return _frame(
            [
                {"system": system, "metric": metric, **asdict(point)}
                for system, by_metric in self.items()
                for metric, points in by_metric.items()
                for point in points
            ]
        )

    def _repr_html_(self) -> str:
        return str(self.to_frame().to_html(index=False, max_rows=60))


@dataclass(frozen=True)
class Finding:
    """A difference worth a look. `span` and `text` are None when it is about something absent."""

    id: str  # the segment's
    kind: str
    span: tuple[int, int] | None  # in the output's characters
    text: str | None
    message: str


class FindingsBySystem(_Plain[list[Finding]]):
    """Each system's findings. `notes` say which kinds could not look at some outputs."""

    def __init__(self, findings: Findings) -> None:
        for system, found in findings_json(findings)["systems"].items():
            self[system] = [Finding(**e | {"span": e["span"] and tuple(e["span"])}) for e in found]
        self.notes, self._findings = findings.notes, findings

    def to_frame(self) -> Any:
        """A row for each finding."""
        rows = [{"system": name, **asdict(each)} for name, own in self.items() for each in own]
        return _frame(rows, ["system", "id", "kind", "span", "text", "message"])

    def _repr_html_(self) -> str:
        return notebook.findings_html(self._findings)


class Comparison(_Plain[Any]):
    """The same as the JSON of `scorelens compare`: "sentence", "baseline", "systems" and more."""

    def __init__(self, evaluation: Evaluation) -> None:
        super().__init__(evaluation_json(evaluation))
        self._evaluation = evaluation

    @property
    def warnings(self) -> list[str]:
        """What in the input may spoil the scores."""
        return list(self["warnings"])

    @property
    def sentence(self) -> str:
        return str(self["sentence"])

    @property
    def verdicts(self) -> dict[str, str | None]:
        """By system: better, worse, mixed or no clear difference, and None for the baseline."""
        return {name: each["verdict"] for name, each in self["systems"].items()}

    def to_frame(self) -> Any:
        """A row for each system: its verdict, its counts, and each headline metric's figures."""
        rows = []
        for name, system in self["systems"].items():
            counts = "verdict", "improved", "regressed", "outputs_with_findings"
            row = {"system": name, **{key: system[key] for key in counts}}
            for metric, figures in system["metrics"].items():
                low, high = figures["interval"] or (None, None)
                row |= {metric: figures["score"], f"{metric} low": low, f"{metric} high": high}
                row |= {f"{metric} gap": figures["gap"], f"{metric} p": figures["p"]}
            rows.append(row)
        return _frame(rows).set_index("system")

    def _repr_html_(self) -> str:
        return notebook.comparison_html(self._evaluation)


class HistoryResult(_Plain[Any]):
    """The same as the JSON of `scorelens history`: "runs", "scores", "segments", "latest" and more."""

    def __init__(self, history: History) -> None:
        super().__init__(history_json(history))
        self._history = history

    @property
    def sentence(self) -> str:
        return str(self["sentence"])

    def to_frame(self, segments: bool = False) -> Any:
        """A row for each run or, with `segments`, for each question, with a column for each run."""
        names, rows = (questions_sheet if segments else runs_sheet)(self._history).as_data()
        return _frame([dict(zip(names, row, strict=True)) for row in rows]).set_index(names[0])

    def _repr_html_(self) -> str:
        return notebook.history_in_brief(self._history)
