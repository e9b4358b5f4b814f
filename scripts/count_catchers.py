"""Count what catches each kind of fault in the failure suite, for the Failure cases page.

python -m scripts.count_catchers    # needs the default encoder and the entailment model
"""

import json

from metrics.findings.registry import KINDS
from metrics.lab.cases import bundled_cases
from metrics.lab.catchers import COUNTS_FILE, count
from metrics.lab.suite import corpus_of
from metrics.scorers.registry import configure, default_ids

_WITH_A_MODEL = ["bertscore", "entailment", "meaning"]

if __name__ == "__main__":
    suite = corpus_of(bundled_cases())
    metrics = [
        metric
        for metric in configure([*default_ids(), *_WITH_A_MODEL])
        if metric.card.judges_quality and (metric.suits(suite) or metric.card.id == "correct")
    ]
    catchers = [each for each in count(metrics, KINDS) if any(each.caught.values())]
    lines = ",\n".join(json.dumps(each) for each in catchers)
    COUNTS_FILE.write_text(f'{{"version": 1, "catchers": [\n{lines}\n]}}\n', "utf-8")
