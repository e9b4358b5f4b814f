"""ScoreLens as a library. The names in `__all__` are public, and nothing else is."""

from .api.as_evaluate import as_evaluate_metric
from .api.functions import compare, curve, findings, history, pairwise, score, score_corpus
from .api.plugins import finder, scorer
from .api.results import Finding
from .core.checks import check_corpus
from .core.corpus import Corpus
from .core.errors import InputError, ReadWarning
from .core.measurement import Result
from .core.read_spec import ReadSpec
from .core.version import __version__
from .evaluation.curve import CurvePoint
from .reading.read import read_corpus

__all__ = [
    "Corpus",
    "CurvePoint",
    "Finding",
    "InputError",
    "ReadSpec",
    "ReadWarning",
    "Result",
    "__version__",
    "as_evaluate_metric",
    "check_corpus",
    "compare",
    "curve",
    "finder",
    "findings",
    "history",
    "pairwise",
    "read_corpus",
    "score",
    "score_corpus",
    "scorer",
]
