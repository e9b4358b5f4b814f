"""Runs other libraries on one pair, by the same code that a user can copy, and says why they differ."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from ..core import progress
from ..core.corpus import Corpus
from ..core.measurement import Measurement
from ..core.metric import Metric
from ..core.options import Value, written
from ..scorers.engine import measure
from ..scorers.learned.catalogue import fetch, known_model
from ..scorers.learned.encoded_metric import EncodedMetric
from ..scorers.learned.loading import one_at_a_time

_EQUAL = 1e-4
_SPLIT = "[reference.split() for reference in references], candidate.split()"


@dataclass(frozen=True)
class Peer:
    """One metric in another library, and the code that calls it."""

    library: str
    metric: str
    code: str  # sets `result` from `candidate` and `references`
    settings: Mapping[str, Value]  # those of ours that make the same choices
    other_cause: str  # the cause of a difference that no setting removes
    scale: int = 1


def _rouge(kind: str) -> Peer:
    code = (
        "from rouge_score.rouge_scorer import RougeScorer\n"
        f'result = RougeScorer(["{kind}"]).score_multi(references, candidate)["{kind}"].fmeasure'
    )
    cause = "Tokeniser: it deletes all but a-z and 0-9, and we keep words in every script."
    return Peer("rouge-score", kind, code, {"stem": False, "references": "best"}, cause)


def _sacrebleu(metric: str, settings: Mapping[str, Value]) -> Peer:
    code = f"import sacrebleu\nresult = sacrebleu.sentence_{metric}(candidate, references).score"
    return Peer("sacrebleu", metric, code, settings, "It does not normalise Unicode.", scale=100)


_BLEU: dict[str, Value] = {"lowercase": False, "order": 4, "penalty": "standard"}
PEERS = [
    _sacrebleu("bleu", _BLEU | {"tokenizer": "13a", "smoothing": "exp"}),
    Peer(
        "nltk",
        "bleu",
        f"from nltk.translate.bleu_score import sentence_bleu\nresult = sentence_bleu({_SPLIT})",
        _BLEU | {"tokenizer": "none", "smoothing": "none"},
        "It gives about 0 to a candidate too short to have 4-grams; we use the orders that it has.",
    ),
    _sacrebleu("chrf", {"lowercase": False, "order": 6, "beta": 2.0}),
    _sacrebleu("ter", {"lowercase": True, "tokenizer": "none"}),
    Peer(
        "nltk",
        "gleu",
        f"from nltk.translate.gleu_score import sentence_gleu\nresult = sentence_gleu({_SPLIT})",
        {"tokenizer": "none", "lowercase": False, "order": 4},
        "It does not normalise Unicode.",
    ),
    Peer(
        "nltk",
        "meteor",
        f"from nltk.translate.meteor_score import meteor_score\nresult = meteor_score({_SPLIT})",
        {"tokenizer": "none", "lowercase": True, "variant": "nltk"},
        "Its copy of WordNet is not version 3.0.",
    ),
    *map(_rouge, ["rouge1", "rouge2", "rougeL"]),
    Peer(
        "bert-score",
        "bertscore",
        "import bert_score\n"
        "result = bert_score.score([candidate], [references], model_type=model, num_layers=layer)[2].item()",
        {"idf": False, "rescale": False},
        "It cuts long text, and under transformers 5 it drops the leading space that RoBERTa needs.",
    ),
]


@dataclass(frozen=True)
class PeerResult:
    peer: Peer
    label: str
    ours: float
    theirs: float | None
    why: str
    code: str


def run_peers(measured: Mapping[str, Measurement], system: str) -> list[PeerResult]:
    """Scores the first segment with each other library, for the metrics that we have scored."""
    results = []
    for at, peer in enumerate(PEERS):
        if peer.metric in measured and not measured[peer.metric].reason:
            progress.report(f"Running {peer.library}", at / len(PEERS))
            results.append(_run(peer, measured[peer.metric], system))
    return results


def _run(peer: Peer, measurement: Measurement, system: str) -> PeerResult:
    metric, corpus = measurement.metric, measurement.corpus
    ours = float(measurement.segment_scores[corpus.system_number(system), 0])
    pair = Corpus({system: corpus.systems[system][:1]}, corpus.references[:1])
    variables: dict[str, Any] = {
        "candidate": pair.systems[system][0],
        "references": list(pair.references[0]),
    }
    if isinstance(metric, EncodedMetric):
        known = known_model(metric.model)
        variables["model"] = known.hub_name if known else metric.model
        variables["layer"] = metric.tuned_layer
    assignments = "".join(f"{name} = {value!r}\n" for name, value in variables.items())
    code_to_copy = f"{assignments}\n{peer.code}\nprint(result)"
    if isinstance(metric, EncodedMetric):
        variables["model"] = str(fetch(metric.model))  # the same files, with no call to the hub

    theirs = None
    try:
        with one_at_a_time, warnings.catch_warnings(action="ignore"):
            exec(peer.code, variables)  # our own constant code; the user's text is only data to it
    except LookupError:
        why = "It needs WordNet: python -m nltk.downloader wordnet omw-1.4"
    except Exception as error:  # that a library fails on this text is itself worth showing
        why = f"It fails with {type(error).__name__}."
    else:
        theirs = float(variables["result"])
        why = _explain_difference(peer, metric, pair, theirs / peer.scale)
    return PeerResult(peer, metric.label, ours, theirs, why, code_to_copy)


def _explain_difference(peer: Peer, metric: Metric, pair: Corpus, theirs: float) -> str:
    """Name the fewest settings that, changed to the library's, give its result."""
    differing = [name for name, value in peer.settings.items() if metric.settings[name] != value]
    scale = ["Scale: it multiplies by 100."] if peer.scale == 100 else []
    for size in range(len(differing) + 1):
        for names in combinations(differing, size):
            changes: dict[str, Any] = {name: peer.settings[name] for name in names}
            tried = measure(pair, [replace(metric, **changes)])[peer.metric]
            if not tried.reason and abs(tried.scores[0] - theirs) < _EQUAL:
                causes = [_cause(metric, name, value) for name, value in changes.items()]
                return " ".join(causes + scale) or "The same."
    return " ".join([peer.other_cause, *scale])


def _cause(metric: Metric, name: str, their_value: Value) -> str:
    option, our_value = metric.options()[name], metric.settings[name]
    theirs = option.choices.get(str(their_value), written(their_value))
    ours = option.choices.get(str(our_value), written(our_value))
    return f"{option.label}: “{theirs}” there, “{ours}” here."
