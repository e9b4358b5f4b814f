"""Each kind's figures on public data. `python -m benchmarks.findings --save` writes the file."""

import json
from functools import cache
from pathlib import Path

FIGURES_FILE = Path(__file__).with_suffix(".json")


@cache
def figures_of(kind: str) -> list[str]:
    """Return a kind's figures as sentences. The id "any" stands for all kinds that need no model."""
    return list(json.loads(FIGURES_FILE.read_text("utf-8")).get(kind, []))
