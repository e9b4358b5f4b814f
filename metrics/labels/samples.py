"""The bundled examples of labels and numbers."""

from dataclasses import dataclass

from ..core.file import File
from ..reading.files import load_file
from ..reading.samples import SAMPLES_FOLDER
from .reading import Given


@dataclass(frozen=True)
class LabelSample:
    title: str
    file_names: tuple[str, ...]
    note: str

    def files(self) -> Given:
        folder = SAMPLES_FOLDER / "labels"
        return [(File(name, load_file(folder / name).data), None) for name in self.file_names]


SAMPLES = {
    "entities": LabelSample(
        "Entities",
        ("bert.conll", "bert-lower-cased.conll"),
        "Model-written, model-labelled sentences, tagged by dslim/bert-base-NER as they are and "
        "in lower case.",
    ),
    "sentiment": LabelSample(
        "Sentiment",
        ("sentiment.csv",),
        "Model-written, model-labelled reviews, many of them tricky, classified by nli-deberta-v3-xsmall "
        "(zero-shot) and by DistilBERT tuned on SST-2, which has no neutral class.",
    ),
    "stars": LabelSample(
        "Star ratings",
        ("stars.csv",),
        "Model-written reviews with model-labelled stars. A prediction is the mean of 1, 3 and 5, "
        "weighted by a sentiment model's probabilities.",
    ),
}
