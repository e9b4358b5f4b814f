"""What running model metrics would cost, so that a page can say so before it starts."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...core.corpus import Corpus
from ...core.metric import Metric
from .catalogue import known_model, local_folder

# Characters that two CPU cores read in a second with a model of 268 MB. It gives a rough estimate.
_CHARACTERS_PER_SECOND = 8000
_USUAL_MEGABYTES = 268
_QUICK_SECONDS = 10
_SENTENCE = 120  # characters
_READ_PER_CLAIM = 4  # times its own length, with its passages


@dataclass(frozen=True)
class Cost:
    downloads: dict[str, int]  # megabytes by model; 0 where the size is unknown
    seconds: float

    @property
    def megabytes(self) -> int:
        return sum(self.downloads.values())

    def describe(self) -> str:
        """Put the cost in words, such as 'downloads 283 MB, about 2 min'. Empty if it is slight."""
        parts = []
        if self.megabytes >= 1000:
            parts.append(f"downloads {self.megabytes / 1000:.1f} GB")
        elif self.megabytes:
            parts.append(f"downloads {self.megabytes} MB")
        elif self.downloads:
            parts.append("downloads a model")
        if self.seconds >= 55:
            parts.append(f"about {self.seconds / 60:,.0f} min on a CPU")
        elif self.seconds > _QUICK_SECONDS:
            parts.append(f"about {round(self.seconds, -1):.0f} s on a CPU")
        return ", ".join(parts)


def cost_of(corpus: Corpus, metrics: Iterable[Metric]) -> Cost:
    """Estimate the cost of running these metrics on a corpus. Work that they share counts once."""
    uses: set[tuple[str, str]] = set()
    for metric in metrics:
        fitted = metric.fitted_to(corpus)
        if _can_run(fitted, corpus):
            uses.update(fitted.models().items())
    downloads: dict[str, int] = {}
    seconds = 0.0
    for model, way in uses:
        cost = cost_of_reading(model, _characters(corpus, way))
        downloads |= cost.downloads
        seconds += cost.seconds
    return Cost(downloads, seconds)


def _can_run(metric: Metric, corpus: Corpus) -> bool:
    if metric.uses_references and (corpus.pool or not any(corpus.references)):
        return False
    return not metric.card.needs_sources or any(corpus.sources or ())


def cost_of_reading(model: str, characters: float) -> Cost:
    """Estimate the cost of one model reading this many characters."""
    size = known.megabytes if (known := known_model(model)) else 0
    seconds = characters * (size or _USUAL_MEGABYTES) / _USUAL_MEGABYTES / _CHARACTERS_PER_SECOND
    return Cost({} if local_folder(model) else {model: size}, seconds)


def _characters(corpus: Corpus, way: str) -> float:
    """Estimate the characters that a model reads when it is used in this way (see Metric.models)."""
    total = 0.0
    step = max(1, len(corpus) // 200)
    for at in range(0, len(corpus), step):
        outputs = {texts[at] for texts in corpus.systems.values()}
        references = () if corpus.pool else corpus.references[at]
        ours, theirs = sum(map(len, outputs)), sum(map(len, references))
        source = len(corpus.source_of(at))
        pairs = ours * len(references) + theirs * len(outputs)
        by_way = {
            "outputs": ours,
            "words": ours / 20,
            "texts": ours + theirs,
            "texts again": ours + theirs,  # at another layer, so nothing is shared with "texts"
            "texts and source": ours + theirs + source,
            "pairs": pairs,
            "two ways": 2 * pairs,
            "passages": _READ_PER_CLAIM * ours if source else 0,
            "sentences": 2 * ours * source / _SENTENCE,
        }
        total += by_way.get(way, pairs)
    return total * step
