"""Remakes the samples of the Labels page: `python -m samples.make.labels`.

The texts and their gold labels, in samples/labels/texts, are model-written and model-labelled.
Every prediction is a model's real output.
"""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from metrics.scorers.learned.network import Network
from metrics.scorers.learned.tagger import DEFAULT_TAGGER, tag_words

FOLDER = Path(__file__).parents[1] / "labels"
SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
NLI = "cross-encoder/nli-deberta-v3-xsmall"

STARS = {"negative": 1, "neutral": 3, "positive": 5}
HYPOTHESES = {"negative": "It is bad.", "neutral": "It is average.", "positive": "It is good."}

Chances = dict[str, float]


def words_and_tags(line: str) -> list[tuple[str, str]]:
    """From text in which an entity is written as [Marie Curie|PER]."""
    pairs = []
    for entity, kind, word in re.findall(r"\[(.+?)\|(\w+)\]|(\S+)", line):
        pairs += [(each, f"{'I' if at else 'B'}-{kind}") for at, each in enumerate(entity.split())]
        pairs += [(word, "O")] if word else []
    return pairs


def make_entities() -> None:
    lines = (FOLDER / "texts" / "entities.txt").read_text("utf-8").splitlines()
    gold = [words_and_tags(line) for line in lines]
    for name, is_cased in {"bert": True, "bert-lower-cased": False}.items():
        words = [[word if is_cased else word.lower() for word, _ in each] for each in gold]
        tagged = tag_words(DEFAULT_TAGGER, words)
        sentences = [
            "".join(f"{w} {tag} {found.tag}\n" for (w, tag), found in zip(*both, strict=True))
            for both in zip(gold, tagged, strict=True)
        ]
        (FOLDER / f"{name}.conll").write_text("\n".join(sentences), "utf-8")


def logits(model: str, *texts: Sequence[str]) -> tuple[Any, dict[str, int]]:
    network = Network(model, "AutoModelForSequenceClassification")
    inputs = network.tokenize(*texts, padding=True, return_tensors="pt").to(network.device)
    columns = {label.lower(): at for at, label in network.model.config.id2label.items()}
    return network.model.requires_grad_(False)(**inputs).logits, columns


def sst2_chances(texts: Sequence[str]) -> list[Chances]:
    scores, columns = logits(SST2, texts)
    return [dict(zip(columns, row, strict=True)) for row in scores.softmax(-1).tolist()]


def zero_shot_chances(texts: Sequence[str]) -> list[Chances]:
    """A softmax over how strongly a text entails each label's hypothesis."""
    premises = [text for text in texts for _ in HYPOTHESES]
    scores, columns = logits(NLI, premises, [*HYPOTHESES.values()] * len(texts))
    entailment = scores[:, columns["entailment"]].reshape(len(texts), -1)
    return [dict(zip(HYPOTHESES, row, strict=True)) for row in entailment.softmax(-1).tolist()]


def write_table(name: str, columns: dict[str, Iterable[object]]) -> None:
    with (FOLDER / name).open("w", encoding="utf-8", newline="") as file:
        rows = [list(columns), *zip(*columns.values(), strict=True)]
        csv.writer(file, lineterminator="\n").writerows(rows)


def make_reviews() -> None:
    lines = (FOLDER / "texts" / "reviews.tsv").read_text("utf-8").splitlines()[1:]
    stars, texts = zip(*(line.split("\t") for line in lines), strict=True)
    moods = ["negative" if s < "3" else "positive" if s > "3" else "neutral" for s in stars]
    classes: dict[str, Iterable[object]] = {"text": texts, "gold": moods}
    numbers: dict[str, Iterable[object]] = {"text": texts, "gold": stars}
    for system, rows in {
        "zero-shot": zero_shot_chances(texts),
        "sst2": sst2_chances(texts),
    }.items():
        classes[system] = [max(row, key=row.__getitem__) for row in rows]
        classes |= {f"{system}:{mood}": [f"{row[mood]:.5f}" for row in rows] for mood in rows[0]}
        numbers[system] = [f"{sum(STARS[m] * p for m, p in row.items()):.2f}" for row in rows]
    write_table("sentiment.csv", classes)
    write_table("stars.csv", numbers)


if __name__ == "__main__":
    make_entities()
    make_reviews()
