"""What the judge is told to look for."""

from dataclasses import dataclass

CORRECTNESS, FAITHFULNESS, FLUENCY, OWN = "correctness", "faithfulness", "fluency", "own"


@dataclass(frozen=True)
class Rubric:
    criterion: str
    scale: str = "5 meets the rubric fully, 3 in part, and 1 not at all."
    reads_source: bool = True  # if the segment has one
    reads_references: bool = True


RUBRICS = {
    CORRECTNESS: Rubric(
        "Correctness: does it say what a reference says? Other wording is no fault. A changed "
        "fact, number, name or negation is one, and so is leaving out something that matters.",
        "5: the same meaning. 4: a minor detail differs. 3: partly right. 2: mostly wrong. "
        "1: wrong, contradictory or empty.",
    ),
    FAITHFULNESS: Rubric(
        "Faithfulness: does the source support every claim that it makes? Use no outside "
        "knowledge. Leaving things out is no fault.",
        "5: all is supported. 4: a minor detail is not. 3: a claim that matters is not. "
        "2: several are not. 1: it contradicts the source, or nothing is supported.",
        reads_references=False,
    ),
    FLUENCY: Rubric(
        "Fluency: is it grammatical, natural and easy to read in its own language? Whether it is "
        "true does not matter.",
        "5: flawless. 4: a small slip. 3: awkward but clear. 2: hard to follow. "
        "1: unreadable or empty.",
        reads_source=False,
        reads_references=False,
    ),
}
