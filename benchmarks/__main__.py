"""Measures ScoreLens beside its peers, and prints one table.

python -m benchmarks [NAME ...]      NAME: overlap rust curve pool bertscore scale browser classroom limits
"""

import sys
from collections.abc import Callable, Iterator

from . import browser, classroom, limits, scale, speed
from .measuring import Finding

PARTS: dict[str, Callable[[], Iterator[Finding]]] = {
    "overlap": speed.overlap,
    "rust": speed.rust,
    "curve": speed.size_curve,
    "pool": speed.pool,
    "bertscore": speed.bertscore,
    "scale": scale.scale,
    "browser": browser.latencies,
    "classroom": classroom.classroom,
    "limits": limits.limits,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from {', '.join(PARTS)}.")
print("| Work | ScoreLens | Beside | Result |\n|---|---|---|---|", flush=True)
for name in sys.argv[1:] or PARTS:
    for finding in PARTS[name]():
        print(f"| {' | '.join(finding)} |", flush=True)
