"""Puts a scene into words, with a random choice of sentence pattern and synonyms."""

import random
import re

from .corpus import read_json
from .scenes import Scene

PHRASES = read_json("interior_phrases.json")
MIN_WORDS, MAX_WORDS = 12, 35


def describe(scene: Scene, count: int, rng: random.Random) -> list[str]:
    """Return `count` descriptions of the scene, each opening with a different pattern."""
    by_opening: dict[str, str] = {}
    while len(by_opening) < count:
        opening = rng.choice(PHRASES["openings"])
        sentences = [_fill_opening(opening, scene, rng), _word_details(scene, rng)]
        text = " ".join(f"{sentence}." for sentence in sentences if sentence)
        if MIN_WORDS <= len(text.split()) <= MAX_WORDS:
            by_opening[opening] = _capitalise_sentences(_agree_articles(text))
    return list(by_opening.values())


def _fill_opening(opening: str, scene: Scene, rng: random.Random) -> str:
    position, verbs = scene["position"], PHRASES["verbs"]
    finish = f"{scene['colour']} {scene['material']}"
    return opening.format(
        room=scene["room"],
        style=scene["style"],
        piece=f"{finish} {scene['piece']}",
        piece_in=f"{scene['piece']} in {finish}",
        place=f" {scene['place']}" if "place" in scene else "",
        companion=f"{scene['companion material']} {scene['companion']}",
        position=rng.choice(PHRASES["positions"].get(position, [position])),
        verb=rng.choice(verbs.get(position) or verbs.get(scene["companion"]) or verbs["other"]),
        **{name: rng.choice(words) for name, words in PHRASES["synonyms"].items()},
    )


def _word_details(scene: Scene, rng: random.Random) -> str:
    clauses = [
        rng.choice(patterns).format(scene[detail])
        for detail, patterns in PHRASES["details"].items()
        if detail in scene
    ]
    rng.shuffle(clauses)
    joiner: str = rng.choice(PHRASES["joiners"])
    return joiner.join(clauses)


def _agree_articles(text: str) -> str:
    # Spelling is enough here: the lexicon has no word like "hour" or "uniform".
    return re.sub(r"\b([Aa]) (?=[AEIOUaeiou])", r"\1n ", text)


def _capitalise_sentences(text: str) -> str:
    return re.sub(r"(?:^|\. )[a-z]", lambda start: start.group().upper(), text)
