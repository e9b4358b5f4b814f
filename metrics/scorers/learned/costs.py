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
        """The cost in words, such as 'downloads 283 MB, about 2 min'. Empty if it is slight."""
        size = (
            f"{self.megabytes / 1000:.1f} GB" if self.megabytes >= 1000 else f"{self.megabytes} MB"
        )
        parts = []
        if self.downloads:
            parts.append(f"downloads {size if self.megabytes else 'a model'}")
        if self.seconds > _QUICK_SECONDS:
            amount = (
                f"{round(self.seconds, -1):.0f} s"
                if self.seconds < 55
                else f"{self.seconds / 60:,.0f} min"
            )
            parts.append(f"about {amount} on a CPU")
        return ", ".join(parts)


def cost_of(corpus: Corpus, metrics: Iterable[Metric]) -> Cost:
    """The cost of running these metrics on a corpus. Work that they share is counted once."""
    fitted = [metric.fitted_to(corpus) for metric in metrics]
    able = [
        each
        for each in fitted
        if not each.uses_references or (any(corpus.references) and not corpus.pool)
        if not each.card.needs_sources or any(corpus.sources or ())
    ]
    uses = {use for metric in able for use in metric.models().items()}
    sizes = {name: known.megabytes if (known := known_model(name)) else 0 for name, _ in uses}
    seconds = sum(
        _characters(corpus, way) * (sizes[name] or _USUAL_MEGABYTES) for name, way in uses
    )
    missing = {name: size for name, size in sizes.items() if not local_folder(name)}
    return Cost(missing, seconds / _USUAL_MEGABYTES / _CHARACTERS_PER_SECOND)


def cost_of_reading(model: str, characters: float) -> Cost:
    """The cost of one model reading this much text."""
    size = known.megabytes if (known := known_model(model)) else 0
    seconds = characters * (size or _USUAL_MEGABYTES) / _USUAL_MEGABYTES / _CHARACTERS_PER_SECOND
    return Cost({} if local_folder(model) else {model: size}, seconds)


def _characters(corpus: Corpus, way: str) -> float:
    """How much text a model reads when it is used in this way (see Metric.models)."""
    total = 0.0
    step = max(1, len(corpus) // 200)
    for at in range(0, len(corpus), step):
        outputs = {texts[at] for texts in corpus.systems.values()}
        ours = sum(map(len, outputs))
        references = () if corpus.pool else corpus.references[at]
        theirs = sum(map(len, references))
        pairs = ours * len(references) + theirs * len(outputs)
        source = len(corpus.sources[at]) if corpus.sources else 0
        amounts = {"texts": ours + theirs, "outputs": ours, "pairs": pairs, "two ways": 2 * pairs}
        amounts["texts again"] = ours + theirs  # at another layer, so nothing is shared
        amounts["texts and source"] = ours + theirs + source
        amounts["passages"] = _READ_PER_CLAIM * ours if source else 0
        total += (amounts | {"sentences": 2 * ours * source / _SENTENCE, "words": ours / 20}).get(
            way, pairs
        )
    return total * step
