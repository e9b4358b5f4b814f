"""One of our metrics in the form of Hugging Face's `evaluate`."""

from collections.abc import Mapping
from typing import Any

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..scorers.learned.packages import INSTALL_ADVICE
from ..scorers.registry import configure
from .functions import score


def as_evaluate_metric(metric: str, settings: Mapping[str, object] | None = None) -> Any:
    """One of our metrics as an `evaluate.Metric`, for `evaluate.combine` or a Trainer.

    Its `compute(predictions=, references=)` gives {id: score}, with each part as id_part. It
    takes `sources=` too.
    """
    (configured, *others) = configure([metric], settings)
    card = configured.card
    if others:
        raise InputError("Name one metric; evaluate.combine joins several.")
    try:
        import datasets
        import evaluate
    except ImportError:
        raise InputError(INSTALL_ADVICE) from None

    def info(self: Any) -> Any:
        text = datasets.Value("string")
        sources = {"sources": text} if card.needs_sources else {}
        layouts = [
            {"predictions": text, "references": each, **sources}
            for each in (datasets.Sequence(text), text)
        ]
        features = list(map(datasets.Features, layouts))
        return evaluate.MetricInfo(description=card.idea, citation=card.citation, features=features)

    def compute(
        self: Any, predictions: list[str], references: list[Any], sources: list[str] | None = None
    ) -> dict[str, float]:
        corpus = Corpus({"predictions": predictions}, references, sources=sources)
        result = score(corpus, None, [card.id], settings)[card.id]
        if result.score is None:
            raise InputError(str(result.reason))
        return {card.id: result.score} | {
            f"{card.id}_{name}": value for name, value in result.parts.items()
        }

    name = "".join(filter(str.isalnum, card.id.replace("+", "p").title()))
    return type(name, (evaluate.Metric,), {"_info": info, "_compute": compute})(keep_in_memory=True)
