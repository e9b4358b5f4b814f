"""Where the Guide sends someone who wants to see a metric at work."""

from collections.abc import Mapping
from typing import NamedTuple

from .. import Corpus
from ..api.runs.model import SAMPLE_PREFIX
from ..core.metric import Card
from ..core.options import Value
from ..scorers.registry import METRICS, configure
from .pair.draft import Draft
from .pair.examples import Example, examples
from .pair.links import packed
from .settings import checked_setting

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


class PageLink(NamedTuple):
    page: str  # its file
    query: dict[str, str]


def live_example(card: Card, task: str = "") -> PageLink:
    """An example of the task that suits the metric, or else another that does."""
    if card.id == "pyramid":
        return PageLink("pages/rate.py", {})
    if card.fewest_segments > 1:
        run = SAMPLE_PREFIX + _SAMPLE_BY_TASK.get(task, "interiors")
        return PageLink("pages/corpus.py", {"run": run, "view": "all-metrics"})
    bundled, metric = examples("compare"), METRICS[card.id]()
    usual = _EXAMPLE_BY_FAMILY.get(card.family, "synonyms" if card.needs_model else "ferry")
    wishes = [_EXAMPLE_BY_TASK.get(task, usual), usual, _WITH_A_DOCUMENT, *bundled]
    wishes = [name for name in wishes if name in bundled]
    chosen = next((name for name in wishes if metric.suits(corpus_of(bundled[name]))), usual)
    return PageLink("pages/compare.py", {"example": chosen, "metric": card.id})


def link_to_variant(card: Card, task: str, setting: str, chosen: Mapping[str, Value]) -> PageLink:
    """Link to an example that is scored with just this `setting`, which is "" for the defaults.

    A bundled example takes its own settings and those that the user has `chosen`. Where they give
    another variant, the link carries the text and its settings, and so changes none of the user's.
    """
    link = live_example(card, task)
    if "example" not in link.query:
        return link
    example = examples("compare")[link.query["example"]]
    key, _, value = setting.partition("=")
    settings = {key: checked_setting(key, value)} if setting else {}
    (wanted,) = configure(card.id, settings)
    (as_bundled,) = configure(card.id, {**example.settings, **chosen})
    if wanted.label == as_bundled.label:
        return link
    return PageLink(link.page, {"pair": packed(Draft.of(example, ""), settings), "metric": card.id})


def corpus_of(example: Example) -> Corpus:
    outputs = {str(number): [text] for number, text in enumerate(example.candidates)}
    sources = [example.source] if example.source else None
    return Corpus(outputs, [example.references], sources=sources)
