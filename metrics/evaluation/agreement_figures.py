"""How far each metric agrees with people on public sets.

`python -m benchmarks.correlations --save` and `python -m benchmarks.faithfulness --save` write
the file.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FIGURES_FILE = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Figure:
    metric: str  # its id
    label: str
    tau: float  # Kendall's tau-b with the mean human rating of each output
    needs_model: bool = False
    setting: str = ""  # as `--set` takes it, where the figure is not for the defaults
    low: float | None = None  # tau's 95% interval, where the run that measured it kept one
    high: float | None = None


@dataclass(frozen=True)
class RatedSet:
    name: str
    task: str
    description: str  # what was rated, how much of it was used, and by whom
    figures: tuple[Figure, ...]


@cache
def rated_sets() -> tuple[RatedSet, ...]:
    saved = json.loads(FIGURES_FILE.read_text("utf-8"))["sets"]
    return tuple(
        RatedSet(
            name, each["task"], each["description"], tuple(Figure(*row) for row in each["figures"])
        )
        for name, each in saved.items()
    )
