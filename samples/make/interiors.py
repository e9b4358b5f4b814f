"""Interior scenes from a seeded grammar, described by an LSTM early and late in its training."""

import random

from .corpus import Segment
from .lstm_training import train
from .scene_grammar import describe
from .scenes import draw_distinct_scenes, format_scene

SEED = 7
TEST_SCENES, TRAINING_SCENES = 1_000, 20_000
# Early enough to garble sentences; late enough to be fluent yet still get some attributes wrong.
CHECKPOINT_STEPS = {"lstm-early": 150, "lstm-late": 700}


def build() -> list[Segment]:
    rng = random.Random(SEED)
    # Splitting one draw of distinct scenes keeps the test scenes out of the training data.
    scenes = draw_distinct_scenes(TEST_SCENES + TRAINING_SCENES, rng)
    test_scenes, training_scenes = scenes[:TEST_SCENES], scenes[TEST_SCENES:]
    references = [describe(scene, 2, rng) for scene in test_scenes]
    training_texts = [describe(scene, 1, rng)[0] for scene in training_scenes]

    models = train(training_scenes, training_texts, CHECKPOINT_STEPS.values(), SEED)
    outputs = {name: models[step].describe(test_scenes) for name, step in CHECKPOINT_STEPS.items()}
    return [
        Segment(
            id=f"interiors-{row + 1:04d}",
            source=format_scene(scene),
            references=references[row],
            outputs={system: texts[row] for system, texts in outputs.items()},
            tags={"room": scene["room"], "style": scene["style"]},
        )
        for row, scene in enumerate(test_scenes)
    ]
