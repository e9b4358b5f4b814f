"""The model metrics in groups by what each is for, led by the best for a corpus's task."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.corpus import Corpus
from ..core.metric import Metric
from ..core.tasks import is_rewriting, is_translation
from ..scorers.learned.faithfulness import Faithfulness
from .agreement_figures import Figure
from .headline import has_long_references
from .recommendations import Recommendation, recommendation_for

_PURPOSES = {
    "Is it true to the source?": "faithfulness",
    "Does it mean what the reference means?": "meaning entailment",
    "How would people rate the translation?": "comet bleurt",
    "Is it like the reference, in any words?": "bertscore yisi moverscore sentence-mover "
    "greedy-matching wmd embedding-average vector-extrema",
    "Does it cover the reference's facts?": "pyramid meant spice",
    "Is it fluent?": "perplexity",
}
_OTHER = "Your own"


class MenuGroup(NamedTuple):
    title: str
    metrics: list[Metric]
    evidence: str = ""  # for a recommendation, the figures that it rests on


def model_menu(corpus: Corpus, offered: Sequence[Metric]) -> list[MenuGroup]:
    """Advice for the corpus's tasks, then the purposes. Each offered metric is in one group."""
    left = {each.card.id: each for each in offered}
    groups = []
    for advice in map(recommendation_for, _measured_tasks(corpus)):
        if best := advice.best:
            favoured = [left.pop(best.metric)] if best.metric in left else []
            groups.append(
                MenuGroup(f"Best for {advice.title.lower()}", favoured, _evidence(advice, best))
            )
    for title, ids in _PURPOSES.items():
        groups.append(MenuGroup(title, [left.pop(name) for name in ids.split() if name in left]))
    groups.append(MenuGroup(_OTHER, list(left.values())))
    return [group for group in groups if group.metrics or group.evidence]


def _measured_tasks(corpus: Corpus) -> Iterator[str]:
    """The tasks that the corpus plainly belongs to. Nothing tells dialogue from other sentences."""
    if is_translation(corpus):
        yield "translation"
        return
    if Faithfulness().suits(corpus):
        yield "source"
    if has_long_references(corpus) and not is_rewriting(corpus):
        yield "summary"


def _evidence(advice: Recommendation, best: Figure) -> str:
    if not best.needs_model:
        return f"{advice.sentence} It needs no model."
    if best.setting:
        return f"{advice.sentence} That is with the setting {best.setting}."
    return advice.sentence
