"""Models that read two texts together: natural-language inference, and BLEURT."""

from collections.abc import Sequence

import numpy as np

from ...core.arrays import Flags, Floats
from ...core.errors import NoScore
from ...store.provenance import code_digest, hashed
from ...store.score_cache import usual_cache
from .cache import BoundedCache
from .catalogue import short_name
from .loading import loaded
from .network import Network

DEFAULT_MODEL = "nli-deberta-v3-xsmall"
ENTAILS, NEUTRAL, CONTRADICTS = range(3)

Pair = tuple[str, str]

# A value is the logits, then 1 if the pair was cut to fit.
READINGS: BoundedCache[Pair, Floats] = BoundedCache(
    most_bytes=100_000_000, size_of=lambda pair, _: 400 + len(pair[0]) + len(pair[1])
)


class PairReader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.network = Network(name, "AutoModelForSequenceClassification")
        self.labels = [
            label.lower() for _, label in sorted(self.network.model.config.id2label.items())
        ]

    def read(self, pairs: Sequence[Pair]) -> tuple[Floats, Flags]:
        """Each pair's logits, and whether it was too long for the window."""
        values = np.reshape(
            READINGS.get_all(self.network.identity, pairs, self._read_with_disk_cache),
            (len(pairs), len(self.labels) + 1),
        )
        return values[:, :-1], values[:, -1] > 0

    def _read_with_disk_cache(self, pairs: list[Pair]) -> list[Floats]:
        """Read pairs through the score cache, so that findings with a model outlast a restart."""
        if not (cache := usual_cache()):
            return self._read(pairs)
        owner = hashed("reading", self.network.identity, code_digest())
        keys = {pair: bytes.fromhex(hashed(owner, pair)[:32]) for pair in pairs}
        saved = cache.get(keys.values())
        if missing := [pair for pair in pairs if keys[pair] not in saved]:
            readings = zip(missing, self._read(missing), strict=True)
            fresh = {keys[pair]: values.tobytes() for pair, values in readings}
            cache.put(fresh)
            saved |= fresh
        return [np.frombuffer(saved[keys[pair]]) for pair in pairs]

    def _read(self, pairs: list[Pair]) -> list[Floats]:
        network = self.network
        has_segments = getattr(network.model.config, "type_vocab_size", 0) > 1
        inputs = network.tokenize(
            [first for first, _ in pairs],
            [second for _, second in pairs],
            truncation=True,
            max_length=network.window,
            return_attention_mask=False,
            return_token_type_ids=has_segments,
        )
        values = np.zeros((len(pairs), len(self.labels) + 1))
        values[:, -1] = [
            len(ids) == network.window and self._is_too_long(pair)
            for ids, pair in zip(inputs["input_ids"], pairs, strict=True)
        ]
        for numbers, output in network.run(dict(inputs)):
            values[numbers, :-1] = output.logits.cpu().numpy()
        return [row.copy() for row in values]

    def _is_too_long(self, pair: Pair) -> bool:
        (ids,) = self.network.tokenize([pair[0]], [pair[1]])["input_ids"]
        return len(ids) > self.network.window


def pair_reader(model: str) -> PairReader:
    return loaded(PairReader, short_name(model))


def classify(model: str, pairs: Sequence[Pair]) -> tuple[Floats, Flags]:
    """Run an entailment model on (premise, hypothesis) pairs.

    Returns each pair's probabilities of ENTAILS, NEUTRAL and CONTRADICTS, and whether it was cut.
    """
    reader = pair_reader(model)
    columns = [
        next((at for at, label in enumerate(reader.labels) if label.startswith(start)), None)
        for start in ("entail", "neutral", "contradict")
    ]
    if None in columns:
        raise NoScore(
            f"{model} is not an entailment model: its labels are {', '.join(reader.labels[:5])}."
        )
    logits, was_cut = reader.read(pairs)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return (odds / odds.sum(axis=1, keepdims=True))[:, np.array(columns)], was_cut


def infer(model: str, pairs: Sequence[Pair]) -> Floats:
    """The same as `classify`, but return only the probabilities."""
    return classify(model, pairs)[0]
