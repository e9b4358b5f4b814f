"""Where the Guide sends someone who wants to see a metric at work."""

from typing import NamedTuple
from urllib.parse import urlencode

from .. import Corpus
from ..api.runs.model import SAMPLE_PREFIX
from ..core.metric import Card
from ..scorers.registry import METRICS
from .pair.examples import Example, examples

_WITH_A_DOCUMENT = "source"
_EXAMPLE_BY_TASK = {
    "translation": "ferry",
    "summary": "summary",
    "source": _WITH_A_DOCUMENT,
    "dialogue": "reply",
    "short answer": "chat-answer",
    "caption": "caption",
    "simplification": "simpler",
    "no reference": _WITH_A_DOCUMENT,
}
_EXAMPLE_BY_FAMILY = {
    "ROUGE": "summary",
    "Alignment": "synonyms",
    "Structure": "roles",
    "Entailment": "roles",
}
_SAMPLE_BY_TASK = {"translation": "translation", "summary": "summaries", "dialogue": "dialogue"}


class Link(NamedTuple):
    page: str  # its file
    path: str
    query: dict[str, str]

    @property
    def address(self) -> str:
        return f"./{self.path}?{urlencode(self.query)}".rstrip("?")


def live_example(card: Card, task: str = "") -> Link:
    """An example of the task that suits the metric, or else another that does."""
    if card.id == "pyramid":
        return Link("pages/rate.py", "rate", {})
    if card.fewest_segments > 1:
        run = SAMPLE_PREFIX + _SAMPLE_BY_TASK.get(task, "interiors")
        return Link("pages/corpus.py", "corpus", {"run": run, "view": "all-metrics"})
    bundled, metric = examples("compare"), METRICS[card.id]()
    usual = _EXAMPLE_BY_FAMILY.get(card.family, "synonyms" if card.needs_model else "ferry")
    wishes = [_EXAMPLE_BY_TASK.get(task, usual), usual, _WITH_A_DOCUMENT, *bundled]
    wishes = [name for name in wishes if name in bundled]
    chosen = next((name for name in wishes if metric.suits(corpus_of(bundled[name]))), usual)
    return Link("pages/compare.py", "", {"example": chosen, "metric": card.id})


def corpus_of(example: Example) -> Corpus:
    outputs = {str(number): [text] for number, text in enumerate(example.candidates)}
    sources = [example.source] if example.source else None
    return Corpus(outputs, [example.references], sources=sources)
