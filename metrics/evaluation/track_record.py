"""How often the default verdict agrees with people, for each question that has been measured.

`python -m benchmarks.verdicts --save` writes the file.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .plan import Question

RECORD_FILE = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Record:
    """The verdicts on those pairs of one set's systems that people tell apart."""

    question: str
    test_set: str
    right: int
    open: int  # mixed, or no clear difference
    reversed: int

    @property
    def pairs(self) -> int:
        return self.right + self.open + self.reversed


@cache
def track_record(question: Question | None = None) -> tuple[Record, ...]:
    """The records for one question, or for all."""
    records = (Record(**each) for each in json.loads(RECORD_FILE.read_text("utf-8")))
    return tuple(each for each in records if question in (None, each.question))
