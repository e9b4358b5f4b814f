"""Draws the attributes of an interior scene: what is in the room, not how it is worded."""

import random

from .corpus import read_json

Scene = dict[str, str]

LEXICON = read_json("interior_lexicon.json")
SLOTS: tuple[str, ...] = (
    "room",
    "style",
    "piece",
    "colour",
    "material",
    "place",
    "companion",
    "companion material",
    "position",
    *LEXICON["details"],
)


def draw_scene(rng: random.Random) -> Scene:
    """Draw one scene. Each choice narrows the next, so no kitchen gets a velvet bathtub."""
    room_name = rng.choice(list(LEXICON["rooms"]))
    room = LEXICON["rooms"][room_name]
    piece = rng.choice(list(room["pieces"]))
    finish = LEXICON["finishes"][room["pieces"][piece]]
    companion_name = rng.choice(room["companions"])
    companion = LEXICON["companions"][companion_name]
    scene = {
        "room": room_name,
        "style": rng.choice(LEXICON["styles"]),
        "piece": piece,
        "colour": rng.choice(finish["colours"]),
        "material": rng.choice(finish["materials"]),
        "companion": companion_name,
        "companion material": rng.choice(companion["materials"]),
        "position": rng.choice(companion["positions"]),
    }
    # The optional attributes are what make some descriptions short and others long.
    if rng.random() < 0.5:
        scene["place"] = rng.choice(room["places"])
    for detail in rng.sample(list(LEXICON["details"]), k=rng.choice([0, 1, 1, 2, 2])):
        scene[detail] = rng.choice(LEXICON["details"][detail])
    return scene


def format_scene(scene: Scene) -> str:
    return "; ".join(f"{slot}: {scene[slot]}" for slot in SLOTS if slot in scene)


def draw_distinct_scenes(count: int, rng: random.Random) -> list[Scene]:
    scenes: dict[str, Scene] = {}
    while len(scenes) < count:
        scene = draw_scene(rng)
        scenes[format_scene(scene)] = scene
    return list(scenes.values())
