"""ScoreLens as a library. The names in `__all__` are public, and nothing else is."""

from .analysis.curve import CurvePoint
from .api import curve, score, score_corpus
from .corpus.checks import check_corpus
from .corpus.model import Corpus
from .corpus.reading import read_corpus
from .errors import InputError
from .evaluate_bridge import as_evaluate_metric
from .measurement import Result
from .version import __version__

__all__ = [
    "Corpus",
    "CurvePoint",
    "InputError",
    "Result",
    "__version__",
    "as_evaluate_metric",
    "check_corpus",
    "curve",
    "read_corpus",
    "score",
    "score_corpus",
]
