"""Measures ScoreLens beside its peers, and prints one table.

python -m benchmarks [NAME ...]      the names are the keys of PARTS
"""

import sys
from collections.abc import Callable, Iterator

from . import (
    browser,
    classroom,
    documents,
    faithfulness_speed,
    first_start,
    history,
    limits,
    release,
    room,
    scale,
    screens,
    speed,
    waiting,
)
from .measuring import Finding

PARTS: dict[str, Callable[[], Iterator[Finding]]] = {
    "overlap": speed.overlap,
    "systems": speed.systems,
    "rust": speed.rust,
    "documents": documents.documents,
    "cancel": documents.cancelling,
    "curve": speed.size_curve,
    "pool": speed.pool,
    "bertscore": speed.bertscore,
    "faithfulness": faithfulness_speed.faithfulness,
    "answers": release.compare_on_answers,
    "scale": scale.scale,
    "install": first_start.first_verdict,
    "browser": browser.latencies,
    "screens": screens.first_screens,
    "classroom": classroom.classroom,
    "room": room.room,
    "cache": waiting.second_runs,
    "page": waiting.large_corpus,
    "history": history.opening,
    "limits": limits.limits,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from {', '.join(PARTS)}.")
print("| Work | ScoreLens | Beside | Result |\n|---|---|---|---|", flush=True)
for name in sys.argv[1:] or PARTS:
    for finding in PARTS[name]():
        print(f"| {' | '.join(finding)} |", flush=True)
